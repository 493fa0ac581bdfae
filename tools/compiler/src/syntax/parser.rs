//! The parser's cursor, its depth limits and its recovery from mistakes.

use std::mem;

use super::ast::Name;
use super::token::{Lexeme, Token, TokenRole, tokenise};
use crate::diagnostic::Report;
use crate::help::{Edit, Help};
use crate::limits::{MAX_CHAIN, MAX_NESTING, MAX_STRING_BYTES};
use crate::source::Span;

pub struct Parser<'a> {
    text: &'a str,
    pub lexemes: Vec<Lexeme>,
    pub position: usize,
    pub report: &'a mut Report,
    pub doubtful: Vec<String>,
    pub wrapping: Vec<Span>,
    pub referred: Vec<String>,
    /// Whether this is the body of a script's instruction, which has statements of its own.
    pub is_in_op: bool,
    /// How many more `{` than `}` the file has, less those already reported.
    unclosed: isize,
    nesting: usize,
    /// The height of the tallest tree parsed since [`Self::measured`] began.
    height: usize,
    /// Operators whose right operand is being parsed.
    open_operators: usize,
}

impl<'a> Parser<'a> {
    pub fn new(file: u32, text: &'a str, report: &'a mut Report) -> Self {
        let lexemes = tokenise(file, text, report);
        let unclosed = lexemes.iter().map(|lexeme| brace_step(lexeme.token)).sum();
        let doubtful = Vec::new();
        Self {
            text,
            lexemes,
            position: 0,
            report,
            doubtful,
            wrapping: Vec::new(),
            referred: Vec::new(),
            is_in_op: false,
            unclosed,
            nesting: 0,
            height: 0,
            open_operators: 0,
        }
    }

    /// The lexeme `distance` ahead. After a halt, the file seems to have ended.
    pub fn ahead(&self, distance: usize) -> &Lexeme {
        let last = self.lexemes.len() - 1;
        let position = if self.report.is_halted() { last } else { self.position + distance };
        &self.lexemes[position.min(last)]
    }

    pub fn token(&self) -> Token {
        self.ahead(0).token
    }

    pub fn span(&self) -> Span {
        self.ahead(0).span
    }

    pub fn spelling(&self) -> &'a str {
        &self.text[self.span().range()]
    }

    /// The text of the token this far ahead or, if the distance is negative, behind.
    pub fn spelling_at(&self, distance: isize) -> &'a str {
        let lexeme = self.position.checked_add_signed(distance).and_then(|at| self.lexemes.get(at));
        lexeme.map_or("", |lexeme| &self.text[lexeme.span.range()])
    }

    /// The span of the last token taken.
    pub fn previous(&self) -> Span {
        self.lexemes[self.position.saturating_sub(1)].span
    }

    pub fn advance(&mut self) -> Span {
        let span = self.span();
        self.position += usize::from(self.token() != Token::End);
        span
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let is_next = self.token() == token;
        self.position += usize::from(is_next);
        is_next
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.spelling() == word && self.token() == Token::Word;
        if is_next {
            self.mark(TokenRole::Keyword);
            self.advance();
        }
        is_next
    }

    /// Notes, for the formatter, what the next token is.
    pub fn mark(&mut self, role: TokenRole) {
        self.lexemes[self.position].role = role;
    }

    /// Notes, for the formatter, that the next token begins an item.
    pub fn mark_item(&mut self) {
        self.lexemes[self.position].starts_item = true;
    }

    pub fn expect(&mut self, token: Token, expected: &str, help: &str) -> Option<()> {
        if self.eat(token) { Some(()) } else { self.expected(expected, help) }
    }

    pub fn expected<T>(&mut self, expected: &str, help: impl Into<Help>) -> Option<T> {
        let follows_invalid = self.lexemes[self.position.saturating_sub(1)].token == Token::Invalid;
        let found = match self.token() {
            Token::Invalid => return None,
            Token::End if follows_invalid => return None,
            Token::End => "the end of the file".to_owned(),
            Token::Text => "a string".to_owned(),
            Token::Number => "a number".to_owned(),
            _ => format!("`{}`", self.spelling()),
        };
        self.report.fail(self.span(), format!("expected {expected}, found {found}"), help)
    }

    /// A `;` that is missing at the end of a line is reported and then supposed.
    pub fn semicolon(&mut self) -> Option<()> {
        if self.eat(Token::Semicolon) {
            return Some(());
        }
        if !self.ahead(0).starts_line && self.token() != Token::CloseBrace {
            return self.expected("`;`", "end the statement with `;`");
        }
        self.report.error(
            self.previous().after(),
            "expected `;`",
            Help::with("add `;` here", Edit::Append(";")),
        );
        Some(())
    }

    pub fn name(&mut self, expected: &str) -> Option<Name> {
        let text = self.spelling();
        if self.token() != Token::Word {
            let is_reserved = text.starts_with(|first: char| first.is_ascii_alphabetic());
            let help = if is_reserved {
                "this word is reserved: choose another"
            } else {
                "a name begins with a letter or `_`"
            };
            return self.expected(expected, help);
        }
        let documentation = self.ahead(0).documentation.clone();
        Some(Name { text: text.to_owned(), span: self.advance(), documentation })
    }

    pub fn string(&mut self, expected: &str) -> Option<Name> {
        let (spelling, span) = (self.spelling(), self.span());
        self.expect(Token::Text, expected, "write it between double quotes")?;
        let mut characters = spelling[1..spelling.len() - 1].chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            text.push(match (character == '\\').then(|| characters.next()).flatten() {
                None => character,
                Some('n') => '\n',
                Some('t') => '\t',
                Some(plain @ ('"' | '\\')) => plain,
                Some(other) => {
                    let help = r#"the escapes are `\"`, `\\`, `\n` and `\t`"#;
                    self.report.error(span, format!("unknown escape `\\{other}`"), help);
                    other
                }
            });
        }
        self.report.within(
            span,
            text.len(),
            MAX_STRING_BYTES,
            "bytes in a string",
            "shorten it",
        )?;
        Some(Name { text, span, documentation: String::new() })
    }

    /// Items between commas, up to and including the token that closes them.
    pub fn list<T>(
        &mut self,
        close: Token,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if self.token() != close {
                let expected = match close {
                    Token::CloseBracket => "`,` or `]`",
                    Token::CloseBrace => "`,` or `}`",
                    _ => "`,` or `)`",
                };
                self.expect(
                    Token::Comma,
                    expected,
                    "put commas between items, and close the list",
                )?;
            }
        }
        Some(items)
    }

    /// Runs `item` until the braces close, skipping to the next `separator` whenever it fails.
    /// Gives the span of the braces, and whether every item was parsed.
    pub fn braced(
        &mut self,
        separator: Token,
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<(Span, bool)> {
        let open = self.span();
        let help = match self.token() {
            Token::Assign => "compare with `==`",
            _ => "what follows goes between braces",
        };
        self.mark(if separator == Token::Comma {
            TokenRole::Members
        } else {
            TokenRole::Statements
        });
        if self.expect(Token::OpenBrace, "`{`", help).is_none() {
            // If the file has a `}` to spare, the `{` was left out here.
            let is_word = self.spelling().starts_with(|first: char| first.is_ascii_alphabetic());
            (self.unclosed < 0 && (is_word || self.ahead(0).starts_line)).then_some(())?;
            self.unclosed += 1;
        }
        let is_one_line = separator == Token::Semicolon && !self.ahead(0).starts_line;
        let mut is_whole = true;
        while !self.eat(Token::CloseBrace) {
            let is_over = self.token() == Token::End
                || (self.unclosed > 0 && is_one_line && self.ahead(0).starts_line)
                || (self.unclosed > 0 && self.starts_declaration())
                || (self.unclosed > 0 && self.nesting > 0 && self.starts_controller_part());
            if is_over {
                self.report_unclosed(open);
                is_whole = false;
                break;
            }
            let start = self.position;
            self.mark_item();
            if item(self).is_none() {
                self.recover(start, separator);
                is_whole = false;
            }
        }
        Some((open.to(self.previous()), is_whole))
    }

    fn report_unclosed(&mut self, open: Span) {
        self.unclosed -= 1;
        // An unclosed string or comment may have swallowed the brace.
        if self.lexemes[self.position.saturating_sub(1)].token != Token::Invalid {
            let related = (open, "this is still open");
            let help = "close every `{` with a `}`";
            self.report.conflict(self.previous().after(), "expected `}`", related, help);
        }
    }

    /// Skips the rest of the item that began at `start`, and notes its words as doubtful.
    pub fn recover(&mut self, start: usize, separator: Token) {
        let taken = &self.lexemes[start..self.position];
        let mut depth: isize = taken.iter().map(|lexeme| brace_step(lexeme.token)).sum();
        loop {
            let token = self.token();
            let is_fresh = self.position > start && self.ahead(0).starts_line;
            let starts_statement = separator == Token::Semicolon
                && matches!(token, Token::Let | Token::If | Token::For | Token::While);
            let starts_item = (starts_statement && self.nesting > 0)
                || self.starts_declaration()
                || self.starts_controller_part();
            let closes_parent = token == Token::CloseBrace;
            // No block ends inside a list, so if the file has a `}` to spare, a record's `{` was left out.
            let is_in_list =
                matches!(self.ahead(1).token, Token::CloseParenthesis | Token::CloseBracket);
            if closes_parent && is_in_list && depth <= 0 && self.unclosed < 0 {
                self.unclosed += 1;
                self.advance();
                continue;
            }
            if token == Token::End || (depth <= 0 && (closes_parent || (is_fresh && starts_item))) {
                break;
            }
            self.advance();
            depth += brace_step(token);
            let is_in_array = self.ahead(1).token == Token::CloseBracket;
            let is_continued = self.token() == Token::Else || self.token() == separator;
            if depth <= 0
                && ((token == separator && !is_in_array) || (closes_parent && !is_continued))
            {
                break;
            }
        }
        let words = self.lexemes[start..self.position].iter().filter(|it| it.token == Token::Word);
        self.doubtful.extend(words.map(|word| self.text[word.span.range()].to_owned()));
    }

    /// Parses something that the later passes will recurse into.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let help = "move the inner part into a function or a variable";
        self.report.within(
            self.span(),
            self.nesting + 1,
            MAX_NESTING,
            "levels of nesting",
            help,
        )?;
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// Parses a subtree, whose height is counted apart from that of its siblings.
    pub fn measured<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let siblings = mem::take(&mut self.height);
        let parsed = parse(self);
        self.height = self.height.max(siblings);
        parsed
    }

    /// Counts a node that holds everything parsed since [`Self::measured`] began.
    pub fn grow(&mut self) -> Option<()> {
        self.height += 1;
        self.check_height(self.height)
    }

    /// Parses an operator's right operand. A height is only known afterwards, too late to bound this recursion.
    pub fn right_operand<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.check_height(self.open_operators + 1)?;
        self.open_operators += 1;
        let parsed = self.measured(parse);
        self.open_operators -= 1;
        parsed
    }

    fn check_height(&mut self, height: usize) -> Option<()> {
        let help = "break the chain up with `let`";
        self.report.within(self.previous(), height, MAX_CHAIN, "chained operations", help)
    }
}

fn brace_step(token: Token) -> isize {
    isize::from(token == Token::OpenBrace) - isize::from(token == Token::CloseBrace)
}
