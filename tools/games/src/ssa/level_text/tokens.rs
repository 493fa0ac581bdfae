//! Reading words and numbers, with an error for whatever else is found.

use std::ops::RangeInclusive;

use camwheel_compiler::{Report, Span, suggest};
use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\f\u{A0}\u{FEFF}]+|(//|#)[^\n]*")]
pub enum Kind {
    #[regex("[a-z_][a-z0-9_]*")]
    Word,
    #[regex("[-+]?[0-9][a-z0-9_.]*")]
    Number,
    #[token(",")]
    Comma,
    #[token("{")]
    Open,
    #[token("}")]
    Close,
    #[token("\n")]
    LineEnd,
    Stray,
    TextEnd,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

/// A cursor over text in lower case. `None` means that an error has been recorded.
pub struct Tokens<'a> {
    lexer: Lexer<'a, Kind>,
    pub next: Token<'a>,
    /// The token that an inserted line end stands before.
    held: Option<Token<'a>>,
    /// The line of `next`, from 1.
    pub line: u32,
    pub report: Report,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let next = Token { kind: Kind::LineEnd, text: "", span: Span::default() };
        let mut tokens =
            Self { lexer: Kind::lexer(text), next, held: None, line: 0, report: Report::default() };
        tokens.advance();
        tokens
    }

    pub fn advance(&mut self) -> Token<'a> {
        if let Some(held) = self.held.take() {
            return std::mem::replace(&mut self.next, held);
        }
        let kind = match self.lexer.next().filter(|_| !self.report.is_halted()) {
            Some(kind) => kind.unwrap_or(Kind::Stray),
            None => Kind::TextEnd,
        };
        let range = self.lexer.span();
        let span = Span { file: 0, start: range.start as u32, end: range.end as u32 };
        self.line += u32::from(self.next.kind == Kind::LineEnd);
        std::mem::replace(&mut self.next, Token { kind, text: self.lexer.slice(), span })
    }

    /// Makes the next token begin a line, so that recovery from a mistake does not pass it.
    pub fn insert_line_end(&mut self) {
        self.held = Some(self.next);
        self.next = Token { kind: Kind::LineEnd, text: "", ..self.next };
    }

    pub fn take(&mut self, kind: Kind) -> Option<Token<'a>> {
        (self.next.kind == kind).then(|| self.advance())
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        self.next.text == word && self.take(Kind::Word).is_some()
    }

    pub fn skip_blank_lines(&mut self) {
        while self.take(Kind::LineEnd).is_some() {}
    }

    pub fn is_at_line_end(&self) -> bool {
        matches!(self.next.kind, Kind::LineEnd | Kind::Close | Kind::TextEnd)
    }

    /// Records that the next token is not what was `wanted`.
    pub fn expected<T>(
        &mut self,
        wanted: &str,
        help: impl Into<camwheel_compiler::Help>,
    ) -> Option<T> {
        const LONGEST_QUOTE: usize = 40;
        let Token { kind, text, span } = self.next;
        let found = match kind {
            Kind::LineEnd => "the end of the line".to_owned(),
            Kind::TextEnd => "the end of the text".to_owned(),
            _ => format!("`{}`", text[..text.floor_char_boundary(LONGEST_QUOTE)].escape_debug()),
        };
        self.report.fail(span, format!("expected {wanted}, found {found}"), help)
    }

    /// One of `words`.
    pub fn keyword(&mut self, words: &[&str], wanted: &str, help: &str) -> Option<&'a str> {
        if words.contains(&self.next.text) {
            return Some(self.advance().text);
        }
        self.expected(wanted, suggest(self.next.text, words.iter().copied(), help))
    }

    /// A decimal or hexadecimal number within `range`.
    pub fn number(&mut self, wanted: &str, range: RangeInclusive<i64>) -> Option<i64> {
        let text = self.next.text;
        let unsigned = text.trim_start_matches(['-', '+']).replace('_', "");
        let (digits, radix) =
            unsigned.strip_prefix("0x").map_or((&*unsigned, 10), |digits| (digits, 16));
        let sign = if text.starts_with('-') { -1 } else { 1 };
        let value = i64::from_str_radix(digits, radix).ok().map(|magnitude| sign * magnitude);
        if self.next.kind == Kind::Number && value.is_some_and(|value| range.contains(&value)) {
            self.advance();
            return value;
        }
        self.expected(
            wanted,
            format!("write a whole number from {} to {}", range.start(), range.end()),
        )
    }

    /// Any 32-bit word.
    pub fn word(&mut self, wanted: &str) -> Option<u32> {
        self.number(wanted, 0..=u32::MAX.into()).map(|value| value as u32)
    }

    /// After a mistake, passes the rest of the line and any block that it opens.
    pub fn recover(&mut self) {
        let mut depth = 0_usize;
        loop {
            match self.next.kind {
                Kind::TextEnd => return,
                Kind::LineEnd | Kind::Close if depth == 0 => return,
                Kind::Open => depth += 1,
                Kind::Close => depth -= 1,
                _ => {}
            }
            self.advance();
        }
    }
}
