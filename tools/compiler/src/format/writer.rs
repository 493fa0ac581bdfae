//! Turns a page into text.

use std::iter;

use super::page::{Gap, Page};
use super::{INDENT, WIDTH};
use crate::syntax::Token;

#[derive(Default)]
struct Line {
    code: String,
    /// The comments that follow the code.
    remark: String,
}

#[derive(Default)]
struct Writer {
    done: Vec<Line>,
    line: Line,
}

impl Page<'_> {
    pub fn text(&self) -> String {
        let mut writer = Writer::default();
        for (at, piece) in self.pieces.iter().enumerate() {
            // A comment before a closer is still inside the group.
            let is_inside = piece.is_closer() && piece.token != Token::End;
            let mut is_remark = at > 0 && piece.starts_line();
            for (index, comment) in piece.comments.iter().enumerate() {
                is_remark &= comment.gap == Gap::SameLine;
                if is_remark {
                    writer.remark(comment.text);
                    continue;
                }
                let opens_list = index == 0
                    && at > 0
                    && matches!(
                        self.pieces[at - 1].token,
                        Token::OpenParenthesis | Token::OpenBracket
                    );
                writer.part(comment.gap, piece.indent + usize::from(is_inside), !opens_list);
                writer.line.code += comment.text;
            }
            let is_spaced = if piece.comments.is_empty() {
                at > 0 && self.is_spaced(at)
            } else {
                !matches!(piece.text, "," | ";" | ")" | "]")
            };
            writer.part(piece.gap, piece.indent, is_spaced);
            writer.line.code.extend(iter::repeat_n(' ', piece.padding));
            writer.line.code += piece.text;
            if self.has_last_comma(at) {
                writer.line.code.push(',');
            }
        }
        joined(&writer.done)
    }
}

impl Writer {
    /// Writes the white space before a token or a comment.
    fn part(&mut self, gap: Gap, indent: usize, is_spaced: bool) {
        if self.line.code.is_empty() {
            return;
        }
        if gap == Gap::SameLine {
            self.line.code.extend(is_spaced.then_some(' '));
            return;
        }
        let next = Line { code: " ".repeat(indent * INDENT), remark: String::new() };
        self.done.push(std::mem::replace(&mut self.line, next));
        self.done.extend((gap == Gap::Blank).then(Line::default));
    }

    fn remark(&mut self, text: &str) {
        self.line.remark.push(' ');
        self.line.remark += text;
    }
}

/// The remarks of neighbouring lines begin in one column, if they all fit there.
fn joined(lines: &[Line]) -> String {
    let width = |text: &str| text.chars().count();
    let has_short_remark = |line: &Line| !line.remark.is_empty() && !line.remark.contains('\n');
    let mut text = String::new();
    for run in lines.chunk_by(|one, next| has_short_remark(one) && has_short_remark(next)) {
        let column = run.iter().map(|line| width(&line.code)).max().unwrap_or(0);
        let fits = run.iter().all(|line| column + width(&line.remark) <= WIDTH);
        for Line { code, remark } in run {
            text += code;
            text.extend(iter::repeat_n(' ', if fits { column - width(code) } else { 0 }));
            text += remark;
            text.push('\n');
        }
    }
    text
}
