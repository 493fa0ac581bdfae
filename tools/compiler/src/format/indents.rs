//! Gives each line its level.

use super::page::Page;
use crate::syntax::Token;

/// The latest item of a group.
#[derive(Clone, Default)]
struct Item {
    /// The level of its first line.
    indent: usize,
    /// The precedences at which it is broken, loosest first. Each is one level deeper.
    breaks: Vec<u8>,
}

impl Page<'_> {
    pub fn indent(&mut self) {
        let mut items = vec![Item::default(); self.groups.len()];
        let mut indent = 0;
        for at in 0..self.pieces.len() {
            let item = &mut items[self.pieces[at].group];
            if self.pieces[at].starts_line() {
                indent = self.set_indent(at).unwrap_or_else(|| {
                    let precedence = self.pieces[at].precedence().unwrap_or(0);
                    item.breaks.retain(|&looser| looser < precedence);
                    item.breaks.push(precedence);
                    item.indent + item.breaks.len()
                });
            }
            if self.pieces[at].starts_item {
                *item = Item { indent, breaks: Vec::new() };
            }
            self.pieces[at].indent = indent;
        }
    }

    /// The level of the line that begins at `at`, unless it merely continues an item.
    fn set_indent(&self, at: usize) -> Option<usize> {
        let piece = &self.pieces[at];
        if piece.is_closer() || piece.starts_item {
            let outside = self.pieces[self.groups[piece.group].head].indent;
            return Some(outside + usize::from(piece.starts_item && piece.group > 0));
        }
        let partner = match piece.token {
            Token::Else => piece.chain.filter(|&first| self.pieces[first].starts_line()),
            _ => piece.opens.map(|body| self.groups[body].head).filter(|&head| head < at),
        };
        partner.map(|partner| self.pieces[partner].indent)
    }
}
