//! A listing's text as lines: labels, and statements with their arguments.

use logos::{Lexer, Logos};

/// The most of a mistaken token that is quoted.
const QUOTED_CHARACTERS: usize = 40;

/// What is wrong with a line.
pub type Parsed<T> = Result<T, String>;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\x0C\u{A0}\u{FEFF}]+")]
enum Token {
    #[regex(r"\r\n|\r|\n")]
    LineEnd,
    #[regex(r"//|#|;", skip_comment)]
    Comment,
    #[regex(r"[A-Za-z_.][A-Za-z0-9_.]*")]
    Word,
    #[regex(r"[0-9][A-Za-z0-9_.]*")]
    Number,
    #[token("\"", take_text)]
    Text,
    #[regex(r"[-+|=:,()\[\]]", |lexer| lexer.slice().as_bytes()[0])]
    Mark(u8),
    Unknown,
    End,
}

fn skip_comment(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    lexer.bump(rest.bytes().position(|byte| byte == b'\r' || byte == b'\n').unwrap_or(rest.len()));
}

fn take_text(lexer: &mut Lexer<'_, Token>) -> bool {
    let mut is_escaped = false;
    let rest = lexer.remainder().as_bytes();
    let end = rest.iter().position(|&byte| {
        let ends = matches!(byte, b'\r' | b'\n') || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    let is_closed = end.is_some_and(|end| rest[end] == b'"');
    lexer.bump(end.unwrap_or(rest.len()) + usize::from(is_closed));
    is_closed
}

/// What is written for an operand.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'t> {
    Number(i64),
    /// One with a point.
    Decimal(f64),
    /// `raw(5)`: what is stored, with no scale or origin.
    Raw(i64),
    /// A label or a member of an enum, and what is added to it.
    Name(&'t str, i64),
    /// `A|B|4`.
    Flags(Box<[Value<'t>]>),
    /// `(1, 2)`.
    Record(Box<[Value<'t>]>),
    /// Its elements, each with its line.
    List(Box<[(usize, Value<'t>)]>),
    Text(Box<[u8]>),
}

/// An instruction or a directive.
#[derive(Debug)]
pub struct Statement<'t> {
    pub word: &'t str,
    /// With their names, where those are given.
    pub arguments: Vec<(Option<&'t str>, Value<'t>)>,
}

#[derive(Debug)]
pub enum Line<'t> {
    /// `name:`, or `name = here + 1`.
    Label(&'t str, i64),
    Statement(Statement<'t>),
}

/// Gives each line with its number. After a mistake, it goes on at the next.
pub struct Reader<'t> {
    lexer: Lexer<'t, Token>,
    token: Token,
    line: usize,
    is_in_list: bool,
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, first_line: usize) -> Self {
        let lexer = Token::lexer(text);
        let mut reader = Self { lexer, token: Token::Unknown, line: first_line, is_in_list: false };
        reader.advance();
        reader
    }

    /// Moves on, and gives the text of the token that it leaves.
    fn advance(&mut self) -> &'t str {
        let left = self.lexer.slice();
        loop {
            self.line += usize::from(self.token == Token::LineEnd);
            self.token = self.lexer.next().map_or(Token::End, |it| it.unwrap_or(Token::Unknown));
            if self.token != Token::Comment && !(self.is_in_list && self.token == Token::LineEnd) {
                return left;
            }
        }
    }

    fn eat(&mut self, mark: u8) -> bool {
        let is_there = self.token == Token::Mark(mark);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        Err(match self.token {
            Token::LineEnd => format!("expected {what} before the end of the line"),
            Token::End => format!("expected {what} before the end of the text"),
            _ => format!("expected {what}, and found `{}`", excerpt(self.lexer.slice())),
        })
    }

    fn is_at_line_end(&self) -> bool {
        matches!(self.token, Token::LineEnd | Token::End)
    }

    fn line(&mut self) -> Parsed<Line<'t>> {
        if self.token != Token::Word {
            return self.expected("an instruction or a label");
        }
        let word = self.advance();
        if self.eat(b':') {
            return Ok(Line::Label(word, 0));
        }
        if self.eat(b'=') {
            return match self.term()? {
                Value::Name(here, distance) if here.eq_ignore_ascii_case("here") => {
                    Ok(Line::Label(word, distance))
                }
                _ => Err(format!("write a label as `{word}:` or `{word} = here + 1`")),
            };
        }
        let mut arguments = Vec::new();
        while !self.is_at_line_end() {
            arguments.push(match self.value()? {
                Value::Name(name, 0) if self.eat(b'=') => (Some(name), self.value()?),
                value => (None, value),
            });
            self.eat(b',');
        }
        Ok(Line::Statement(Statement { word, arguments }))
    }

    fn value(&mut self) -> Parsed<Value<'t>> {
        if self.token == Token::Text {
            return unquoted(self.advance()).map(Value::Text);
        }
        if self.token != Token::Mark(b'[') {
            return self.scalar();
        }
        self.is_in_list = true;
        self.advance();
        let mut elements = Vec::new();
        while self.token != Token::Mark(b']') {
            elements.push((self.line, self.element()?));
            self.eat(b',');
        }
        self.is_in_list = false;
        self.advance();
        Ok(Value::List(elements.into()))
    }

    fn element(&mut self) -> Parsed<Value<'t>> {
        if !self.eat(b'(') {
            return self.scalar();
        }
        let mut members = Vec::new();
        while !self.eat(b')') {
            members.push(self.scalar()?);
            self.eat(b',');
        }
        Ok(Value::Record(members.into()))
    }

    fn scalar(&mut self) -> Parsed<Value<'t>> {
        let first = self.term()?;
        if self.token != Token::Mark(b'|') {
            return Ok(first);
        }
        let mut flags = vec![first];
        while self.eat(b'|') {
            flags.push(self.term()?);
        }
        Ok(Value::Flags(flags.into()))
    }

    fn term(&mut self) -> Parsed<Value<'t>> {
        if self.token != Token::Word {
            return self.number();
        }
        let name = self.advance();
        if name.eq_ignore_ascii_case("raw") && self.eat(b'(') {
            let stored = self.whole()?;
            return if self.eat(b')') { Ok(Value::Raw(stored)) } else { self.expected("`)`") };
        }
        let is_sum = matches!(self.token, Token::Mark(b'+' | b'-'));
        Ok(Value::Name(name, if is_sum { self.whole()? } else { 0 }))
    }

    fn whole(&mut self) -> Parsed<i64> {
        match self.number()? {
            Value::Number(number) => Ok(number),
            _ => Err("expected a whole number".to_owned()),
        }
    }

    fn number(&mut self) -> Parsed<Value<'t>> {
        let sign = if !self.eat(b'+') && self.eat(b'-') { -1 } else { 1 };
        if self.token != Token::Number {
            return self.expected(if self.is_in_list { "a value or `]`" } else { "a value" });
        }
        let written = self.lexer.slice();
        let digits = written.to_ascii_lowercase().replace('_', "");
        let whole = |digits, radix| {
            i64::from_str_radix(digits, radix).ok().map(|number| Value::Number(sign * number))
        };
        let value = match digits.split_at_checked(2) {
            Some(("0x", digits)) => whole(digits, 16),
            Some(("0b", digits)) => whole(digits, 2),
            _ if digits.contains('.') => {
                digits.parse().ok().map(|number: f64| Value::Decimal(sign as f64 * number))
            }
            _ => whole(&digits, 10),
        };
        let value =
            value.ok_or_else(|| format!("`{}` is no number, or too large", excerpt(written)))?;
        self.advance();
        Ok(value)
    }
}

impl<'t> Iterator for Reader<'t> {
    type Item = (usize, Parsed<Line<'t>>);

    fn next(&mut self) -> Option<Self::Item> {
        while self.token == Token::LineEnd {
            self.advance();
        }
        if self.token == Token::End {
            return None;
        }
        let (first, line) = (self.line, self.line());
        if line.is_ok() {
            return Some((first, line));
        }
        // An open list runs on to the end, so the line where it began is the one to look at.
        let mistaken = if self.token == Token::End { first } else { self.line };
        while !self.is_at_line_end() {
            self.is_in_list &= self.token != Token::Mark(b']');
            self.is_in_list |= self.token == Token::Mark(b'[');
            self.advance();
        }
        Some((mistaken, line))
    }
}

/// A user's text, short and harmless enough for a message.
pub fn excerpt(text: &str) -> String {
    let shown = text.chars().take(QUOTED_CHARACTERS);
    shown.map(|it| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it }).collect()
}

fn unquoted(text: &str) -> Parsed<Box<[u8]>> {
    let (mut rest, mut bytes) = (text[1..text.len() - 1].bytes(), Vec::new());
    while let Some(byte) = rest.next() {
        bytes.push(match byte {
            b'\\' => match rest.next() {
                Some(b'n') => b'\n',
                Some(b'r') => b'\r',
                Some(b't') => b'\t',
                Some(same @ (b'\\' | b'"' | b'\'')) => same,
                Some(b'x' | b'X') => {
                    let digits = [rest.next().unwrap_or(0), rest.next().unwrap_or(0)];
                    hex::decode(digits).map_err(|_| "write two hexadecimal digits after `\\x`")?[0]
                }
                _ => {
                    return Err(r#"the escapes are `\n`, `\r`, `\t`, `\\`, `\"` and `\x41`"#.into());
                }
            },
            0x80.. => return Err("text is ASCII; write any other byte as `\\xE9`".into()),
            _ => byte,
        });
    }
    Ok(bytes.into())
}
