//! Just enough JSON to read an image's debug section in place. Whatever is malformed reads as missing.

use core::fmt::{self, Write};

/// The bytes from the start of one value on. What follows the value may be among them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a>(&'a [u8]);

impl<'a> Json<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes.trim_ascii_start())
    }

    /// The value of a key, if this is an object that has it.
    pub fn member(self, key: &str) -> Option<Self> {
        let mut name = self.after(b'{')?;
        loop {
            let value = name.skip()?.after(b':')?;
            if name.text()?.is(key) {
                return Some(value);
            }
            name = value.skip()?.after(b',')?;
        }
    }

    /// The same, if that key is the object's first.
    pub fn first_member(self, key: &str) -> Option<Self> {
        self.after(b'{')?.text().filter(|first| first.is(key)).and_then(|_| self.member(key))
    }

    /// The elements, if this is an array.
    pub fn elements(self) -> impl Iterator<Item = Self> + use<'a> {
        let first = self.after(b'[').filter(|first| first.after(b']').is_none());
        core::iter::successors(first, |element| element.skip()?.after(b','))
    }

    /// The number, if this is a whole one that fits.
    pub fn number<T: TryFrom<i64>>(self) -> Option<T> {
        let length = self.0.iter().take_while(|byte| matches!(byte, b'-' | b'0'..=b'9')).count();
        str::from_utf8(self.0.get(..length)?).ok()?.parse::<i64>().ok()?.try_into().ok()
    }

    pub fn is_true(self) -> bool {
        self.0.starts_with(b"true")
    }

    /// The text, if this is a string.
    pub fn text(self) -> Option<Text<'a>> {
        str::from_utf8(split_string(self.0)?.0).ok().map(Text)
    }

    fn after(self, mark: u8) -> Option<Self> {
        self.0.strip_prefix(&[mark]).map(Self::new)
    }

    /// What follows this value. It counts brackets, so no depth of nesting takes any stack.
    fn skip(self) -> Option<Self> {
        let (mut unread, mut depth) = (self.0, 0_usize);
        loop {
            let (byte, rest) = unread.split_first()?;
            unread = match byte {
                b',' | b':' | b']' | b'}' if depth == 0 => return Some(Self(unread)),
                b'"' => split_string(unread)?.1,
                b'[' | b'{' => {
                    depth += 1;
                    rest
                }
                b']' | b'}' => {
                    depth -= 1;
                    rest
                }
                _ => rest,
            };
        }
    }
}

/// What is between a string's quotes, and what follows them.
fn split_string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (inside, mut length) = (bytes.strip_prefix(b"\"")?, 0);
    loop {
        length += match inside.get(length)? {
            b'"' => return Some((inside.get(..length)?, inside.get(length + 1..)?)),
            b'\\' => 2,
            _ => 1,
        };
    }
}

/// A text in an image's debug data. It is stored with escapes, so it is shown or walked rather than borrowed.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    /// Its characters.
    pub fn chars(mut self) -> impl Iterator<Item = char> + use<'a> {
        core::iter::from_fn(move || self.take_character())
    }

    pub(crate) fn is(self, other: &str) -> bool {
        self.chars().eq(other.chars())
    }

    /// A line, counted from 1, without the blanks around it and cut to `most_characters`.
    pub(crate) fn line(mut self, number: u32, most_characters: usize) -> Option<Self> {
        for _ in 0..number.checked_sub(1)? {
            while self.take_character()? != '\n' {}
        }
        while self.chars().next().is_some_and(|first| first != '\n' && first.is_whitespace()) {
            self.take_character();
        }
        let (start, mut length) = (self.0, 0);
        for _ in 0..most_characters {
            match self.take_character() {
                None | Some('\n') => break,
                Some(blank) if blank.is_whitespace() => {}
                Some(_) => length = start.len() - self.0.len(),
            }
        }
        start.get(..length).map(Self)
    }

    fn take_character(&mut self) -> Option<char> {
        let mut unread = self.0.chars();
        let character = match unread.next()? {
            '\\' => match unread.next()? {
                'b' => '\u{8}',
                'f' => '\u{C}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                // The compiler writes only control characters so, and never a surrogate pair.
                'u' => (0..4)
                    .try_fold(0, |code, _| Some(code * 16 + unread.next()?.to_digit(16)?))
                    .and_then(char::from_u32)
                    .unwrap_or(char::REPLACEMENT_CHARACTER),
                itself => itself,
            },
            plain => plain,
        };
        self.0 = unread.as_str();
        Some(character)
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chars().try_for_each(|character| out.write_char(character))
    }
}

/// A text that cannot steer a terminal.
pub(crate) struct Printable<'a>(pub Text<'a>);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '\n' | '\t' => out.write_char(character),
            _ if character.is_control() => write!(out, "{}", character.escape_default()),
            _ => out.write_char(character),
        })
    }
}
