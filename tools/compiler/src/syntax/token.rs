//! Splits text into tokens.

use logos::{Lexer, Logos};

use super::ast::Operator;
use crate::diagnostic::Report;
use crate::limits::MAX_NAME_LENGTH;
use crate::source::Span;

/// Only the words that could not be told from a name are reserved; the parser knows the rest by position.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f]+")]
#[rustfmt::skip]
pub enum Token {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")] Word,
    #[regex("[0-9]", number)] Number,
    #[token("\"", text)] Text,
    #[token("//", line_comment)] LineComment,
    #[token("/*", block_comment)] BlockComment,

    #[token("as")] As,
    #[token("break")] Break,
    #[token("continue")] Continue,
    #[token("else")] Else,
    #[token("false")] False,
    #[token("fn")] Fn,
    #[token("for")] For,
    #[token("if")] If,
    #[token("in")] In,
    #[token("let")] Let,
    #[token("match")] Match,
    #[token("none")] None,
    #[token("return")] Return,
    #[token("self")] This,
    #[token("true")] True,
    #[token("while")] While,

    #[token("{")] OpenBrace,
    #[token("}")] CloseBrace,
    #[token("(")] OpenParenthesis,
    #[token(")")] CloseParenthesis,
    #[token("[")] OpenBracket,
    #[token("]")] CloseBracket,
    #[token(",")] Comma,
    #[token(";")] Semicolon,
    #[token(":")] Colon,
    #[token("::")] DoubleColon,
    #[token(".")] Dot,
    #[token("..")] Until,
    #[token("..=")] Through,
    #[token("->")] Arrow,
    #[token("=>")] FatArrow,
    #[token("=")] Assign,
    #[token("!")] Not,

    #[regex(r"[-+*/%&|^<>]|<<|>>|&&|\|\||[=!<>]=", |lexer| Operator::spelt(lexer.slice()))]
    Operator(Operator),
    #[regex(r"([-+*/%&|^]|<<|>>)=", |lexer| Operator::spelt(lexer.slice().trim_end_matches('=')))]
    Update(Operator),

    /// Already reported.
    Invalid,
    End,
}

// Long tokens are scanned by these callbacks, because an unoptimised lexer recurses on each character.

fn number(lexer: &mut Lexer<'_, Token>) {
    let digits = |text: &str| {
        text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
    };
    lexer.bump(digits(lexer.remainder()));
    if let [b'.', b'0'..=b'9', ..] = lexer.remainder().as_bytes() {
        lexer.bump(1 + digits(&lexer.remainder()[1..]));
    }
}

fn text(lexer: &mut Lexer<'_, Token>) -> bool {
    let mut is_escaped = false;
    let rest = lexer.remainder();
    let end = rest.find(|character| {
        let ends = character == '\n' || (character == '"' && !is_escaped);
        is_escaped = character == '\\' && !is_escaped;
        ends
    });
    let end = end.unwrap_or(rest.len());
    let is_closed = rest[end..].starts_with('"');
    lexer.bump(end + usize::from(is_closed));
    is_closed
}

fn line_comment(lexer: &mut Lexer<'_, Token>) {
    lexer.bump(lexer.remainder().find('\n').unwrap_or(lexer.remainder().len()));
}

fn block_comment(lexer: &mut Lexer<'_, Token>) -> bool {
    let rest = lexer.remainder().as_bytes();
    let (mut depth, mut length) = (1, 0);
    while depth > 0 && length < rest.len() {
        (depth, length) = match rest[length..] {
            [b'/', b'*', ..] => (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth - 1, length + 2),
            _ => (depth, length + 1),
        };
    }
    lexer.bump(length);
    depth == 0
}

/// A token in its place.
#[derive(Clone, Debug)]
pub struct Lexeme {
    pub token: Token,
    pub span: Span,
    pub starts_line: bool,
    /// The `///` lines before it.
    pub documentation: String,
    /// Whether the parser found that it begins a declaration, or one of the things between a body's braces.
    pub starts_item: bool,
    pub role: TokenRole,
}

/// What the parser found a token to be, where its spelling leaves that open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenRole {
    Plain,
    /// A word that is not a name here.
    Keyword,
    /// A unary operator.
    Prefix,
    /// A `(` or `[` that belongs to what precedes it, as in a call or an index.
    Suffix,
    /// The `{` of a body whose items end with `;`.
    Statements,
    /// The `{` of a body whose items end with `,`.
    Members,
}

impl Lexeme {
    fn new(token: Token, span: Span, starts_line: bool, documentation: String) -> Self {
        Self { token, span, starts_line, documentation, starts_item: false, role: TokenRole::Plain }
    }
}

/// Where the comments are in `gap`, which lies between two lexemes.
pub fn comments(gap: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    Token::lexer(gap).spanned().map(|(_, range)| range)
}

/// The tokens of a file, without comments and with [`Token::End`] last.
pub fn tokenise(file: u32, text: &str, report: &mut Report) -> Vec<Lexeme> {
    let mut lexemes: Vec<Lexeme> = Vec::new();
    let mut documentation: Vec<&str> = Vec::new();
    let mut last = Span { file, start: 0, end: 0 };
    for (token, range) in Token::lexer(text).spanned() {
        if report.is_halted() {
            break;
        }
        let span = Span { file, start: range.start as u32, end: range.end as u32 };
        let spelling = &text[range];
        let token = token.unwrap_or(Token::Invalid);
        match token {
            Token::BlockComment => continue,
            Token::LineComment => {
                let line = spelling.strip_prefix("///").filter(|line| !line.starts_with('/'));
                documentation.extend(line.map(|line| line.strip_prefix(' ').unwrap_or(line)));
                continue;
            }
            Token::Word => {
                let what = "characters in a name";
                report.within(span, spelling.len(), MAX_NAME_LENGTH, what, "shorten it");
            }
            Token::Invalid => match lexemes.last_mut() {
                Some(previous) if previous.token == token && previous.span.end == span.start => {
                    previous.span.end = span.end;
                    last = span;
                    continue;
                }
                _ => {
                    report_invalid(spelling, span, report);
                    if spelling.starts_with('"') {
                        drop_unquoted_words(
                            &mut lexemes,
                            &text[last.range().end..span.range().start],
                        );
                    }
                }
            },
            _ => {}
        }
        let starts_line = text[last.range().end..span.range().start].contains('\n');
        lexemes.push(Lexeme::new(token, span, starts_line, documentation.join("\n")));
        documentation.clear();
        last = span;
    }
    let (span, documentation) = (last.after(), String::new());
    lexemes.push(Lexeme::new(Token::End, span, true, documentation));
    lexemes
}

/// A string that is never closed may be one that was never opened. Then what follows the last `(` on its line is its
/// text, whose braces would mislead the parser. `gap` lies between the last lexeme and the quote.
fn drop_unquoted_words(lexemes: &mut Vec<Lexeme>, gap: &str) {
    let opening = lexemes
        .iter()
        .rposition(|lexeme| lexeme.token == Token::OpenParenthesis || lexeme.starts_line);
    if let Some(opening) =
        opening.filter(|&at| lexemes[at].token == Token::OpenParenthesis && !gap.contains('\n'))
    {
        lexemes.truncate(opening + 1);
    }
}

fn report_invalid(spelling: &str, span: Span, report: &mut Report) {
    match spelling.chars().next().unwrap_or_default() {
        '"' => report.error(span, "this string is never closed", "end it with `\"` on this line"),
        '/' => report.error(span, "this comment is never closed", "end it with `*/`"),
        other => {
            let help = match other {
                '#' => "a comment begins with `//`",
                '\'' | '“' | '”' => "a string goes between plain double quotes",
                '~' => "`!` inverts the bits of an integer",
                '?' => "choose a value with `if condition { a } else { b }`",
                _ => "remove it; names are made of ASCII letters, digits and `_`",
            };
            report.error(span, format!("unexpected character {other:?}"), help);
        }
    }
}
