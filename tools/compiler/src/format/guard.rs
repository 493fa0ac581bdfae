//! Checks the formatter's work, so that a fault in it cannot damage a program.

use crate::diagnostic::Report;
use crate::source::Span;
use crate::syntax::{Lexeme, Token, comments, parsed_lexemes};

/// The place in `text` of the first token or comment that `result` does not repeat with the same meaning.
pub fn first_difference(text: &str, lexemes: &[Lexeme], result: &str) -> Option<Span> {
    let mut report = Report::default();
    let reread = parsed_lexemes(result, &mut report);
    let mut written = tokens(&reread);
    for old in tokens(lexemes) {
        let is_kept = written.next().is_some_and(|new| {
            text[old.span.range()] == result[new.span.range()]
                && (old.role, old.starts_item) == (new.role, new.starts_item)
                && documentation(old).eq(documentation(new))
        });
        if !is_kept {
            return Some(old.span);
        }
    }
    let is_sound =
        report.error_count() == 0 && all_comments(text, lexemes).eq(all_comments(result, &reread));
    (!is_sound).then(Span::default)
}

/// All but the commas that end lists.
fn tokens(lexemes: &[Lexeme]) -> impl Iterator<Item = &Lexeme> {
    use Token::{CloseBrace, CloseBracket, CloseParenthesis, Comma};
    let matters = |pair: &&[Lexeme]| {
        !matches!(
            (pair[0].token, pair[1].token),
            (Comma, CloseBrace | CloseBracket | CloseParenthesis)
        )
    };
    lexemes.windows(2).filter(matters).map(|pair| &pair[0]).chain(lexemes.last())
}

/// The `///` lines of a word. Those of any other token describe nothing.
fn documentation(lexeme: &Lexeme) -> impl Iterator<Item = &str> {
    let is_word = matches!(lexeme.token, Token::Word | Token::Fn);
    lexeme.documentation.split('\n').filter(move |_| is_word).map(str::trim_end)
}

fn all_comments<'a>(text: &'a str, lexemes: &[Lexeme]) -> impl Iterator<Item = &'a str> {
    let mut end = 0;
    lexemes.iter().flat_map(move |lexeme| {
        let start = if lexeme.token == Token::End { text.len() } else { lexeme.span.range().start };
        let gap = &text[std::mem::replace(&mut end, lexeme.span.range().end)..start];
        comments(gap).map(|range| gap[range].trim_end())
    })
}
