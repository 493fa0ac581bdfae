//! Keeps in line what the author lined up: the arrows of a `match`, and the columns of a table of numbers.

use std::ops::Range;

use super::page::{Group, Kind, Page};
use super::{INDENT, WIDTH};
use crate::syntax::{Token, TokenRole};

/// For each line of a table, the pieces of each number.
type Rows = Vec<Vec<Range<usize>>>;

impl Page<'_> {
    pub fn align_columns(&mut self) {
        let mut paddings = Vec::new();
        for group in self.groups.iter().filter(|group| group.is_spread) {
            let found = match group.kind {
                Kind::Arms => self.arrow_paddings(group),
                Kind::Brackets => self.table(group).and_then(|rows| self.table_paddings(&rows)),
                _ => None,
            };
            paddings.extend(found.into_iter().flatten());
        }
        for (at, padding) in paddings {
            self.pieces[at].padding = padding;
        }
    }

    fn fits(&self, start: usize, padding: usize) -> bool {
        let end = (start + 1..self.pieces.len()).find(|&at| self.pieces[at].starts_line());
        let width = self.width(start..end.unwrap_or(start));
        self.pieces[start].indent * INDENT + width + padding <= WIDTH
    }

    /// Whether these pieces are on one line, and no comment is among them.
    fn is_unbroken(&self, range: Range<usize>) -> bool {
        let rest = &self.pieces[range.start + 1..range.end];
        rest.iter().all(|piece| !piece.starts_line() && piece.comments.is_empty())
    }

    fn arrow_paddings(&self, group: &Group) -> Option<Vec<(usize, usize)>> {
        let inside = self.outermost(group.opener + 1..group.closer);
        let starts = inside.clone().filter(|&at| self.pieces[at].starts_item);
        let arrows = inside.filter(|&at| self.pieces[at].token == Token::FatArrow);
        let mut patterns: Vec<_> = starts.zip(arrows).map(|(start, arrow)| start..arrow).collect();
        let column = self.pieces[patterns.first()?.end].column;
        // The arm for everything else may stand apart.
        patterns.pop_if(|last| {
            self.pieces[last.start].text == "_" && self.pieces[last.end].column != column
        });
        let is_in_line = |pattern: &Range<usize>| {
            self.pieces[pattern.end].column == column
                && self.is_unbroken(pattern.start..pattern.end + 1)
        };
        patterns.iter().all(is_in_line).then_some(())?;
        let widest = patterns.iter().map(|pattern| self.width(pattern.clone())).max()?;
        let padded = |pattern: Range<usize>| {
            let padding = widest - self.width(pattern.clone());
            (padding == 0 || self.fits(pattern.start, padding)).then_some((pattern.end, padding))
        };
        patterns.into_iter().map(padded).collect()
    }

    /// The numbers on each line of an array that holds nothing else, or only arrays of them.
    fn table(&self, group: &Group) -> Option<Rows> {
        let mut rows: Rows = Vec::new();
        let mut start = None;
        for at in group.opener + 1..group.closer {
            let piece = &self.pieces[at];
            if piece.starts_line() {
                (piece.starts_item && self.groups[piece.group].opener == group.opener)
                    .then_some(())?;
                rows.push(Vec::new());
            } else if !piece.comments.is_empty() {
                return None;
            }
            match piece.token {
                Token::Number => rows.last_mut()?.push(start.take().unwrap_or(at)..at + 1),
                _ if piece.role == TokenRole::Prefix => start = start.or(Some(at)),
                Token::Comma | Token::OpenBracket | Token::CloseBracket => {}
                _ => return None,
            }
        }
        Some(rows)
    }

    /// Numbers are in line when they end in the same column.
    fn table_paddings(&self, rows: &Rows) -> Option<Vec<(usize, usize)>> {
        let line_start = |row: &Vec<Range<usize>>| {
            (0..=row.first()?.start).rfind(|&at| self.pieces[at].starts_line())
        };
        // For each column, where the author ended it, and the room that it needs after the one before.
        let mut columns: Vec<(usize, usize)> = Vec::new();
        let mut cells = Vec::new();
        for row in rows {
            let mut from = line_start(row)?;
            for (index, cell) in row.iter().enumerate() {
                let last = &self.pieces[cell.end - 1];
                let end = last.column + last.text.len();
                let width =
                    self.width(from..cell.end) - usize::from(self.has_last_comma(cell.end - 1));
                match columns.get_mut(index) {
                    None => columns.push((end, width)),
                    Some((same, widest)) if *same == end => *widest = width.max(*widest),
                    Some(_) => return None,
                }
                cells.push((cell.start, index, width));
                from = cell.end;
            }
        }
        let padded = |(at, index, width): (usize, usize, usize)| (at, columns[index].1 - width);
        let paddings: Vec<_> = cells.into_iter().map(padded).collect();
        let mut amounts = paddings.iter().map(|&(_, padding)| padding);
        for row in rows {
            self.fits(line_start(row)?, amounts.by_ref().take(row.len()).sum()).then_some(())?;
        }
        Some(paddings)
    }
}
