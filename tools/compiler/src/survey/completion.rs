//! What could be written at a place. A name that nobody uses is put there, and the checker says what it looked for.

use super::cursor::{lexemes, open_brackets};
use super::{Definition, Sort, built_in};
use crate::check::index;
use crate::diagnostic::Report;
use crate::source::{Resolver, Source};
use crate::syntax::token::{Lexeme, Token};
use crate::syntax::{CONTROLLER_KEYWORDS, DECLARATION_KEYWORDS, STATEMENT_KEYWORDS, parse};

pub const CURSOR: &str = "__cursor";

/// One thing to offer.
#[derive(Debug)]
pub struct Completion {
    /// What is inserted.
    pub text: String,
    /// Its sort.
    pub sort: Sort,
    /// What it means, unless it is a keyword or the like.
    pub definition: Option<Definition>,
}

/// The completions at a byte of a file's text. `program` gives the program, with that file's text replaced.
pub fn complete<R: Resolver>(
    text: &str,
    offset: usize,
    program: impl Fn(String) -> (Source, R),
) -> Vec<Completion> {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let before = text[..offset].trim_end_matches(is_in_word);
    let after = text[offset..].trim_start_matches(is_in_word);
    let marked = format!("{before}{CURSOR}");
    let mut earlier = lexemes(&marked);
    let is_number = text[before.len()..].starts_with(|first: char| first.is_ascii_digit());
    // Otherwise it is in a comment or a string.
    if is_number || earlier.pop().is_none_or(|last| &marked[last.span.range()] != CURSOR) {
        return Vec::new();
    }
    let previous = earlier.last().map_or("", |last| &marked[last.span.range()]);
    let plain =
        |sort| move |text: &str| Completion { text: text.to_owned(), sort, definition: None };
    if previous == "use" {
        let modules = program(String::new()).1.module_names();
        return modules
            .iter()
            .map(String::as_str)
            .chain(["math"])
            .map(plain(Sort::Module))
            .collect();
    }
    let mut completions = repairs(&earlier, &marked, after)
        .find(|text| parses_cursor(text))
        .map_or_else(Vec::new, |text| {
            let (source, resolver) = program(text);
            offered(source, &resolver)
        });
    if matches!(previous, "" | ";" | "{" | "}") {
        let keywords = match open_brackets(&earlier).len() {
            0 => DECLARATION_KEYWORDS.to_vec(),
            1 if completions.is_empty() => CONTROLLER_KEYWORDS.to_vec(),
            _ if completions.iter().any(|it| it.text == "frame") => {
                [&STATEMENT_KEYWORDS[..], &["if", "else", "break", "continue"]].concat()
            }
            _ => Vec::new(),
        };
        completions.extend(keywords.into_iter().map(plain(Sort::Keyword)));
    }
    completions
}

/// The text as it is, and then with each way in which its line might be finished.
fn repairs(earlier: &[Lexeme], marked: &str, after: &str) -> impl Iterator<Item = String> {
    let line_start = marked.rfind('\n').unwrap_or(0);
    let on_line = open_brackets(earlier).into_iter().map(|at| &earlier[at]);
    let closers = on_line.filter(|open| open.span.range().start >= line_start).rev().map(|open| {
        match open.token {
            Token::OpenParenthesis => ")",
            Token::OpenBracket => "]",
            _ => "}",
        }
    });
    let closers = String::from_iter(closers);
    let later_lines = &after[after.find('\n').unwrap_or(after.len())..];
    let endings = ["", ": 0", " {}", " => 0,", " => 0;", " = 0;"];
    let inserted = endings.map(|ending| format!("{ending}{after}"));
    let closed = endings.into_iter().flat_map(move |ending| {
        [format!("{ending}{closers}{later_lines}"), format!("{closers}{ending}{later_lines}")]
    });
    inserted.into_iter().chain(closed).map(move |rest| format!("{marked}{rest}"))
}

fn parses_cursor(text: &str) -> bool {
    !parse(0, text, &mut Report::default()).doubtful.iter().any(|word| word == CURSOR)
}

fn offered(source: Source, resolver: &dyn Resolver) -> Vec<Completion> {
    let indexed = index(source, resolver);
    let completion = |(text, declared): (String, Option<_>)| {
        let definition = match declared {
            Some(span) => {
                indexed.definitions.get(&span).filter(|it| text.ends_with(&it.name)).cloned()
            }
            None => built_in(&text),
        };
        let unknown = if declared.is_some() { Sort::Field } else { Sort::Keyword };
        Completion { text, sort: definition.as_ref().map_or(unknown, |it| it.sort), definition }
    };
    indexed.offers.clone().into_iter().map(completion).collect()
}
