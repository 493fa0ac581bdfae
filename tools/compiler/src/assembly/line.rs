//! Reads one line of assembly text, word by word.

use std::ops::RangeInclusive;

use crate::diagnostic::Report;
use crate::source::Span;

/// What is wrong with a line. A line has at most one.
#[derive(Clone, Debug)]
pub(super) struct Mistake {
    pub span: Span,
    message: String,
    help: String,
}

pub(super) type Parsed<T> = Result<T, Mistake>;

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }

    pub fn add_to(self, report: &mut Report) {
        report.error(self.span, self.message, self.help);
    }
}

/// What is left of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    /// Never begins with white space.
    rest: &'a str,
    /// Where the line ends in its file.
    end: usize,
    /// What was read last.
    pub last: Span,
}

impl<'a> Line<'a> {
    /// The line `text`, which is `start` bytes into its file.
    pub fn new(text: &'a str, start: usize) -> Self {
        let text = text.trim_end();
        let last = Span { file: 0, start: start as u32, end: start as u32 };
        Self { rest: text.trim_start(), end: start + text.len(), last }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let start = self.end - self.rest.len();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        self.last = Span { file: 0, start: start as u32, end: (start + length) as u32 };
        taken
    }

    fn word_length(&self, from: usize) -> usize {
        from + self.rest.bytes().skip(from).take_while(|&byte| is_word_byte(byte)).count()
    }

    /// True at the end of the line or at a comment.
    pub fn is_finished(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with("//")
    }

    pub fn is_at_number(&self) -> bool {
        self.rest.starts_with(|first: char| first.is_ascii_digit() || first == '-')
    }

    pub fn is_at(&self, punctuation: &str) -> bool {
        self.rest.starts_with(punctuation)
    }

    /// The word or character that comes next.
    pub fn next_span(mut self) -> Span {
        if self.is_finished() {
            return self.last.after();
        }
        self.take(self.word_length(0).max(self.rest.ceil_char_boundary(1)));
        self.last
    }

    pub fn expected<T>(&self, what: &str, help: impl Into<String>) -> Parsed<T> {
        Err(Mistake::new(self.next_span(), format!("expected {what}"), help))
    }

    /// Blames what was read last.
    pub fn refuse<T>(&self, message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
        Err(Mistake::new(self.last, message, help))
    }

    pub fn eat(&mut self, punctuation: &str) -> bool {
        self.is_at(punctuation) && !self.take(punctuation.len()).is_empty()
    }

    pub fn expect(&mut self, punctuation: &str, help: &str) -> Parsed<()> {
        if self.eat(punctuation) {
            Ok(())
        } else {
            self.expected(&format!("`{punctuation}`"), help)
        }
    }

    pub fn finish(&self, help: &str) -> Parsed<()> {
        if self.is_finished() { Ok(()) } else { self.expected("the end of the line", help) }
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let length = self.word_length(0);
        (length > 0 && !self.is_at_number()).then(|| self.take(length))
    }

    /// Reads the next word if `meaning` finds something in it.
    pub fn word_as<T>(&mut self, meaning: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = meaning(ahead.word()?)?;
        *self = ahead;
        Some(found)
    }

    pub fn eat_word(&mut self, keyword: &str) -> bool {
        self.word_as(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Reads one of `choices` by its name.
    pub fn choice<T: Copy>(
        &mut self,
        what: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Parsed<T> {
        choices.iter().copied().find(|&choice| self.eat_word(name(choice))).map(Ok).unwrap_or_else(
            || {
                let names: Vec<_> = choices.iter().copied().map(name).collect();
                self.expected(what, format!("write one of: {}", names.join(", ")))
            },
        )
    }

    /// A word, or any text in quotes.
    pub fn name(&mut self, what: &str) -> Parsed<String> {
        if self.is_at("\"") {
            return self.json();
        }
        match self.word() {
            Some(word) => Ok(word.to_owned()),
            None => self.expected(what, "write a word, or any text between double quotes"),
        }
    }

    pub fn json<T: serde::de::DeserializeOwned>(&mut self) -> Parsed<T> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let value = values.next().and_then(Result::ok);
        self.take(if value.is_some() { values.byte_offset() } else { self.rest.len() });
        let help =
            "close it on this line, and escape as JSON does: `\\\"`, `\\\\`, `\\n`, `\\u00e9`";
        value.map_or_else(|| self.refuse("this text is not well formed", help), Ok)
    }

    /// A decimal or hexadecimal number.
    pub fn number(&mut self, what: &str, range: RangeInclusive<i64>) -> Parsed<i64> {
        let help = || format!("write a number from {} to {}", range.start(), range.end());
        if !self.is_at_number() {
            return self.expected(what, help());
        }
        let spelling = self.take(self.word_length(1));
        let digits = spelling.trim_start_matches('-').replace('_', "").to_ascii_lowercase();
        let (digits, radix) = digits.strip_prefix("0x").map_or((&*digits, 10), |hex| (hex, 16));
        let sign = if spelling.starts_with('-') { -1 } else { 1 };
        match i64::from_str_radix(digits, radix).map(|magnitude| sign * magnitude) {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => self.refuse(format!("this does not fit {what}"), help()),
        }
    }

    pub fn half_word(&mut self, what: &str) -> Parsed<u16> {
        Ok(self.number(what, 0..=u16::MAX.into())? as u16)
    }

    /// 32 bits, signed or not.
    pub fn whole_word(&mut self) -> Parsed<i32> {
        Ok(self.number("a 32-bit word", i32::MIN.into()..=u32::MAX.into())? as i32)
    }

    /// One or more items with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Whether [`Line::word`] would read all of `text`.
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.bytes().all(is_word_byte)
}

/// JSON on one line, with nothing in it that a terminal would obey.
pub(super) fn json(value: impl Into<serde_json::Value>) -> String {
    let mut text = String::new();
    for character in value.into().to_string().chars() {
        if character.is_control() {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text
}
