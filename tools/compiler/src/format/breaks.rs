//! Decides which of the author's line ends stay, and which others follow from them.

use std::mem;

use super::page::{Gap, Kind, Page};
use crate::syntax::{Token, TokenRole};

/// The most statements in a block on one line.
const MOST_STATEMENTS: usize = 2;
/// The most bodies inside one another on one line.
const MOST_DEPTH: usize = 2;

impl Page<'_> {
    /// Joins lines that were broken where the style has no break.
    pub fn drop_stray_breaks(&mut self) {
        for at in 1..self.pieces.len() - 1 {
            // An operator goes at the start of a line.
            if let [operator, operand, ..] = &mut self.pieces[at..]
                && operator.precedence().is_some()
                && operator.comments.is_empty()
                && operand.starts_line()
                && operand.comments.iter().all(|comment| !comment.text.starts_with("///"))
            {
                let moved = (mem::take(&mut operand.comments), operand.gap);
                (operator.comments, operator.gap) = moved;
                operand.gap = Gap::SameLine;
            }
            if !self.may_start_line(at) {
                self.pieces[at].join();
            }
            let piece = &mut self.pieces[at];
            if !piece.starts_item && !piece.is_closer() {
                piece.gaps().for_each(|gap| *gap = Gap::NewLine.min(*gap));
            }
        }
    }

    fn may_start_line(&self, at: usize) -> bool {
        use Token as T;
        let (before, piece) = (&self.pieces[at - 1], &self.pieces[at]);
        match (before.token, piece.token) {
            _ if piece.is_closer() => before.opens.is_none(),
            _ if piece.starts_item || piece.precedence().is_some() => true,
            (T::Comma, _) => true,
            (_, T::OpenBrace) => false,
            (T::Assign | T::Update(_) | T::FatArrow, _) => true,
            (T::CloseParenthesis | T::CloseBracket, T::Dot) => true,
            (_, T::Else) => piece.chain.is_some(),
            // On the same line, the parser would take the word for the kind that is referred to.
            (_, T::Word) if before.text == "ref" && piece.role == TokenRole::Keyword => true,
            _ => self.starts_clause(at),
        }
    }

    /// Spreads each group that cannot stay on one line, and ends lines to match.
    pub fn settle_breaks(&mut self) {
        self.choose_spread_groups();
        self.spread_chains();
        // For each group, the last of its own pieces that began a line.
        let mut last_start = vec![0; self.groups.len()];
        for at in 0..self.pieces.len() {
            let follows_spread =
                self.pieces[at].token == Token::Else && self.pieces[at - 1].starts_line();
            let piece = &mut self.pieces[at];
            let group = &self.groups[piece.group];
            let is_due = group.kind.has_an_item_a_line() || at == group.opener + 1;
            if group.is_spread && piece.is_closer() {
                piece.gap = Gap::NewLine;
            } else if group.is_spread && piece.starts_item && is_due {
                piece.start_line();
            } else if follows_spread {
                piece.join();
            } else if let Some(body) = piece.opens.map(|body| &self.groups[body])
                && body.is_spread
                && body.head < last_start[piece.group]
            {
                // Otherwise the heading's last line would look like the body's first.
                piece.start_line();
            }
            if piece.starts_line() {
                last_start[piece.group] = at;
            }
        }
    }

    fn choose_spread_groups(&mut self) {
        let mut holds_break = vec![false; self.groups.len()];
        for piece in self.pieces.iter().filter(|piece| piece.starts_line()) {
            holds_break[piece.group] = true;
            self.groups[piece.group].is_spread |= piece.starts_item || piece.is_closer();
        }
        // How many bodies lie inside one another within each group.
        let mut depths = vec![0; self.groups.len()];
        for (index, group) in self.groups.iter_mut().enumerate().skip(1).rev() {
            let (is_broken, depth) = (holds_break[index], depths[index]);
            let is_crowded = depth >= MOST_DEPTH || (depth > 0 && group.items > 1);
            group.is_spread |= match group.kind {
                Kind::Parts => !group.is_empty(),
                Kind::Block => is_broken || is_crowded || group.items > MOST_STATEMENTS,
                Kind::Arms => is_broken || is_crowded,
                Kind::Members | Kind::Brackets => is_broken,
                // They may hug a record or a `match` that is spread.
                Kind::Parentheses => false,
            };
            let outer = self.pieces[group.opener].group;
            holds_break[outer] |= is_broken || group.is_spread;
            depths[outer] = depths[outer].max(depth + usize::from(group.kind.has_an_item_a_line()));
        }
    }

    /// Spreads every block of an `if` that has one spread.
    fn spread_chains(&mut self) {
        let mut is_spread = vec![false; self.pieces.len()];
        for group in &self.groups {
            if let Some(chain) = self.pieces[group.opener].chain {
                is_spread[chain] |= group.is_spread;
            }
        }
        for group in self.groups.iter_mut().filter(|group| !group.is_empty()) {
            group.is_spread |= self.pieces[group.opener].chain.is_some_and(|at| is_spread[at]);
        }
    }

    /// Leaves no blank line at the top of a group, and one around each declaration whose code is spread.
    pub fn space_declarations(&mut self) {
        let mut was_spread = false;
        let outermost = self.outermost(0..self.pieces.len());
        let mut starts: Vec<_> = outermost.filter(|&at| self.pieces[at].starts_item).collect();
        starts.push(self.pieces.len() - 1);
        for pair in starts.windows(2) {
            let last = &self.pieces[pair[1] - 1];
            let is_spread = last.token == Token::CloseBrace
                && last.starts_line()
                && self.groups[last.group].kind.has_an_item_a_line();
            let first = &mut self.pieces[pair[0]];
            if (mem::replace(&mut was_spread, is_spread) || is_spread)
                && first.gaps().all(|gap| *gap < Gap::Blank)
                && let Some(gap) = first.gaps().find(|gap| **gap == Gap::NewLine)
            {
                *gap = Gap::Blank;
            }
        }
        for group in &self.groups[1..] {
            let first = &mut self.pieces[group.opener + 1];
            if let Some(gap) = first.gaps().find(|gap| **gap > Gap::SameLine) {
                *gap = Gap::NewLine;
            }
        }
    }
}
