//! A file as the formatter sees it: tokens, the gaps between them, and the brackets around them.

use std::iter;
use std::ops::Range;

use crate::syntax::{Token, TokenRole};

pub struct Page<'a> {
    /// The last is the end of the file.
    pub pieces: Vec<Piece<'a>>,
    /// In the order of their openers. The first is the whole file.
    pub groups: Vec<Group>,
}

/// What white space does before a token or a comment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    SameLine,
    NewLine,
    Blank,
}

pub struct Comment<'a> {
    pub gap: Gap,
    pub text: &'a str,
}

/// A token, and what lies between it and the one before.
pub struct Piece<'a> {
    pub comments: Vec<Comment<'a>>,
    /// After the comments.
    pub gap: Gap,
    pub token: Token,
    pub role: TokenRole,
    pub text: &'a str,
    /// Whether it begins a declaration, a statement or an element of a list.
    pub starts_item: bool,
    /// The group that it is in. A closer is in the group that it closes, and an opener is outside.
    pub group: usize,
    pub opens: Option<usize>,
    /// For a token of `if … else …`, where the first `if` is.
    pub chain: Option<usize>,
    /// The column in which the author began it.
    pub column: usize,
    /// The level of the line that it is on.
    pub indent: usize,
    /// Spaces before it that line it up with others.
    pub padding: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The file, or the body of a controller, a behaviour or a script format.
    Parts,
    Block,
    Arms,
    /// The members of a declaration, or the fields of a record.
    Members,
    Brackets,
    Parentheses,
}

/// A pair of brackets of any sort.
pub struct Group {
    pub kind: Kind,
    pub opener: usize,
    pub closer: usize,
    /// The token that begins a body's heading, such as `if`. For a list, its opener.
    pub head: usize,
    pub items: usize,
    /// Whether the author ended it with a comma, which is not among the pieces.
    pub had_last_comma: bool,
    /// Whether its contents have lines of their own.
    pub is_spread: bool,
}

impl Kind {
    /// Whether no two of its items share a line once it is spread. The other kinds keep their rows.
    pub fn has_an_item_a_line(self) -> bool {
        matches!(self, Self::Parts | Self::Block | Self::Arms)
    }
}

impl Group {
    pub fn is_empty(&self) -> bool {
        self.closer == self.opener + 1
    }
}

impl Piece<'_> {
    pub fn is_closer(&self) -> bool {
        use Token::{CloseBrace, CloseBracket, CloseParenthesis, End};
        matches!(self.token, CloseBrace | CloseBracket | CloseParenthesis | End)
    }

    /// How tightly it binds, if it is a binary operator.
    pub fn precedence(&self) -> Option<u8> {
        match self.token {
            Token::Operator(operator) if self.role != TokenRole::Prefix => {
                Some(operator.precedence())
            }
            _ => None,
        }
    }

    /// The gap before each of its comments, and then its own.
    pub fn gaps(&mut self) -> impl Iterator<Item = &mut Gap> {
        self.comments.iter_mut().map(|comment| &mut comment.gap).chain(iter::once(&mut self.gap))
    }

    /// Whether it is the first token on its line.
    pub fn starts_line(&self) -> bool {
        self.gap > Gap::SameLine || self.comments.iter().any(|comment| comment.gap > Gap::SameLine)
    }

    pub fn start_line(&mut self) {
        if !self.starts_line() {
            self.gap = Gap::NewLine;
        }
    }

    /// Moves it up to the token before, unless a comment is in the way.
    pub fn join(&mut self) {
        if self.comments.is_empty() {
            self.gap = Gap::SameLine;
        }
    }
}

impl Page<'_> {
    /// The pieces of each line of code.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let starts = (0..self.pieces.len()).filter(|&at| self.pieces[at].starts_line());
        starts.clone().zip(starts.skip(1)).map(|(start, end)| start..end).collect()
    }

    /// The pieces from `range` that are not inside a group which opens there. Closers are passed over too.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let next = |&at: &usize| {
            let last = self.pieces.get(at)?.opens.map_or(at, |group| self.groups[group].closer);
            Some(last + 1)
        };
        iter::successors(Some(range.start), next).take_while(move |&at| at < range.end)
    }

    /// Whether a clause of a heading, such as `within 60`, begins at `at`.
    pub fn starts_clause(&self, at: usize) -> bool {
        let piece = &self.pieces[at];
        match piece.text {
            "for" => self.pieces[at - 1].token == Token::Text,
            "when" | "within" => piece.role == TokenRole::Keyword,
            _ => false,
        }
    }

    /// Whether a space parts the piece at `at` from the one before, when they share a line.
    pub fn is_spaced(&self, at: usize) -> bool {
        use Token as T;
        let (before, piece) = (&self.pieces[at - 1], &self.pieces[at]);
        match (before.token, piece.token) {
            (_, T::Comma | T::Colon | T::Semicolon | T::CloseParenthesis | T::CloseBracket)
            | (T::OpenParenthesis | T::OpenBracket | T::Dot | T::Until | T::Through, _)
            | (_, T::Dot | T::Until | T::Through)
            | (T::OpenBrace, T::CloseBrace) => false,
            _ => before.role != TokenRole::Prefix && piece.role != TokenRole::Suffix,
        }
    }

    /// Whether the piece at `at` is the last of a list that ends with a comma.
    pub fn has_last_comma(&self, at: usize) -> bool {
        let Some(closer) = self.pieces.get(at + 1).filter(|next| next.is_closer()) else {
            return false;
        };
        let group = &self.groups[closer.group];
        let is_due = match group.kind {
            Kind::Parts | Kind::Block => false,
            Kind::Arms => self.pieces[at].token != Token::CloseBrace,
            Kind::Members => true,
            Kind::Brackets | Kind::Parentheses => group.items > 1,
        };
        group.is_spread && !group.is_empty() && (is_due || group.had_last_comma)
    }

    /// The characters that these pieces take on one line, comments aside.
    pub fn width(&self, range: Range<usize>) -> usize {
        let width = |at: usize| {
            let is_spaced = at > range.start && self.is_spaced(at);
            self.pieces[at].text.chars().count()
                + usize::from(is_spaced)
                + usize::from(self.has_last_comma(at))
        };
        range.clone().map(width).sum()
    }
}
