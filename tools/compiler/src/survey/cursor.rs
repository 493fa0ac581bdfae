//! What the tokens alone say about a place in a file.

use std::ops::Range;

use crate::diagnostic::Report;
use crate::limits::MAX_NAME_LENGTH;
use crate::syntax::token::{Lexeme, Token, tokenise};

pub(super) fn lexemes(text: &str) -> Vec<Lexeme> {
    let mut lexemes = tokenise(0, text, &mut Report::default());
    lexemes.pop();
    lexemes
}

/// Where the names and unreserved keywords stand.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> + use<> {
    lexemes(text).into_iter().filter(|it| it.token == Token::Word).map(|word| word.span.range())
}

/// Whether something can be called so.
pub fn is_name(text: &str) -> bool {
    text != "_" && text.len() <= MAX_NAME_LENGTH && words(text).next() == Some(0..text.len())
}

/// The places among these of the brackets that are still open at their end, outermost first.
pub(super) fn open_brackets(lexemes: &[Lexeme]) -> Vec<usize> {
    let mut open = Vec::new();
    for (at, lexeme) in lexemes.iter().enumerate() {
        match lexeme.token {
            Token::OpenParenthesis | Token::OpenBracket | Token::OpenBrace => open.push(at),
            Token::CloseParenthesis | Token::CloseBracket => _ = open.pop(),
            // It also ends whatever was left open inside its block.
            Token::CloseBrace => {
                while open.pop().is_some_and(|at| lexemes[at].token != Token::OpenBrace) {}
            }
            _ => {}
        }
    }
    open
}

/// A call whose arguments are being written.
#[derive(Debug, PartialEq, Eq)]
pub struct OpenCall<'a> {
    /// What it calls.
    pub name: &'a str,
    /// How many arguments come before this one.
    pub position: usize,
    /// This argument's name, if it has one.
    pub label: Option<&'a str>,
}

/// The innermost call that is open at the end of a text.
pub fn open_call(text: &str) -> Option<OpenCall<'_>> {
    let lexemes = lexemes(text);
    let word = |at: usize| {
        lexemes.get(at).filter(|it| it.token == Token::Word).map(|it| &text[it.span.range()])
    };
    let is_call = |&at: &usize| {
        lexemes[at].token == Token::OpenParenthesis && word(at.wrapping_sub(1)).is_some()
    };
    let opening = open_brackets(&lexemes).into_iter().rfind(is_call)?;
    let (mut depth, mut position, mut first) = (0, 0, opening + 1);
    for (at, lexeme) in lexemes.iter().enumerate().skip(opening + 1) {
        match lexeme.token {
            Token::OpenParenthesis | Token::OpenBracket | Token::OpenBrace => depth += 1,
            Token::CloseParenthesis | Token::CloseBracket | Token::CloseBrace => depth -= 1,
            Token::Comma if depth == 0 => (position, first) = (position + 1, at + 1),
            Token::Semicolon if depth == 0 => return None,
            _ => {}
        }
    }
    let is_labelled = lexemes.get(first + 1).is_some_and(|next| next.token == Token::Colon);
    Some(OpenCall {
        name: word(opening - 1)?,
        position,
        label: word(first).filter(|_| is_labelled),
    })
}
