//! The names that an image keeps even without debug data.

use crate::ValueType;
use core::fmt;

numbered_enum! {
    /// What a symbol names, and so what its index counts.
    pub enum SymbolClass {
        /// A field; the index is its first word in an entity.
        Field = 0 => "field",
        /// A global; the index is its first word in the globals.
        Global = 1 => "global",
        /// An input, among the globals.
        Input = 2 => "input",
        /// An option, among the globals.
        Option = 3 => "option",
        /// A param, among the globals.
        Param = 4 => "param",
        /// An event, numbered from 0.
        Event = 5 => "event",
        /// An `extern fn`, numbered from 0.
        Intrinsic = 6 => "extern",
        /// An `export fn`, numbered from 0.
        Export = 7 => "export",
        /// A controller; the index is one of its kinds.
        Controller = 8 => "controller",
        /// A text, numbered from 0.
        Message = 9 => "message",
        /// The name in a `use name;`, numbered from 0.
        Module = 10 => "module",
        /// A field of one controller, named `Controller.field`; the index is its first word in an entity.
        OwnField = 11 => "own_field",
        /// One of several pools, numbered from 0. The default pool's name is empty.
        Pool = 12 => "named_pool",
        /// Notes by which a snapshot follows an edit, numbered from 0. They are lines of text in its signature.
        Layout = 13 => "layout",
        /// A `data`; the index is the word of the tables at which its record lies. Its signature is its byte order.
        Data = 14 => "data",
    }
}

impl SymbolClass {
    /// Whether it names words of an entity.
    pub const fn is_field(self) -> bool {
        matches!(self, Self::Field | Self::OwnField)
    }

    /// Whether it names words of the globals.
    pub const fn is_global(self) -> bool {
        matches!(self, Self::Global | Self::Input | Self::Option | Self::Param)
    }
}

/// A named thing in a program or an interface. An image lists them in order of class, then index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol<'a> {
    /// What it names.
    pub class: SymbolClass,
    /// Where that is.
    pub index: u16,
    /// A variable's type, or that of its elements. `Bool` for anything else.
    pub value_type: ValueType,
    /// How many values a variable has, each of which takes a word unless it is packed. 0 for anything else.
    pub words: u16,
    /// For a packed field, the bit of its first word at which it begins.
    pub first_bit: Option<u8>,
    /// UTF-8, kept as bytes so that a small target need not link a validator.
    pub name: &'a [u8],
    /// Its type as source text: `[u16; 2]`, or `(x: fixed, y: fixed) -> (u16)`. For a goal's name, `within 60`.
    /// Empty if it has none. [`parameters`](Self::parameters), [`results`](Self::results) and
    /// [`lengths`](Self::lengths) read it.
    pub signature: &'a [u8],
}

impl<'a> Symbol<'a> {
    /// A field, global, input, option or param.
    pub const fn variable(
        class: SymbolClass,
        index: u16,
        name: &'a str,
        signature: &'a str,
        value_type: ValueType,
        words: u16,
    ) -> Self {
        Self {
            class,
            index,
            value_type,
            words,
            first_bit: None,
            name: name.as_bytes(),
            signature: signature.as_bytes(),
        }
    }

    /// Anything but a variable.
    pub const fn item(class: SymbolClass, index: u16, name: &'a str, signature: &'a str) -> Self {
        Self::variable(class, index, name, signature, ValueType::Bool, 0)
    }

    /// The words that a variable lies in.
    pub const fn words_spanned(&self) -> u32 {
        self.value_type.words_spanned(self.first_bit, self.words as u32)
    }

    /// Its name as text.
    pub fn name(&self) -> &'a str {
        as_text(self.name)
    }

    /// Its signature as text.
    pub fn signature(&self) -> &'a str {
        as_text(self.signature)
    }

    /// The bytes that come before its name and signature in an image, or `None` if one of those is too long.
    #[doc(hidden)]
    pub fn encode_header(&self) -> Option<[u8; 10]> {
        let ([i0, i1], [w0, w1]) = (self.index.to_le_bytes(), self.words.to_le_bytes());
        let [n0, n1] = u16::try_from(self.name.len()).ok()?.to_le_bytes();
        let [s0, s1] = u16::try_from(self.signature.len()).ok()?.to_le_bytes();
        // The high halves of the first two bytes hold the first bit plus one, or 0.
        let packing = self.first_bit.map_or(0, |bit| bit.wrapping_add(1));
        let (class, value_type) =
            (self.class as u8 | packing << 4, self.value_type as u8 | packing & 0xF0);
        Some([class, value_type, i0, i1, w0, w1, n0, n1, s0, s1])
    }
}

fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or("\u{FFFD}")
}

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.words > 0 { ": " } else { "" };
        write!(out, "{} {}{separator}{}", self.class.name(), self.name(), self.signature())
    }
}

/// Reads an image's symbols in order. It stops at a damaged one.
#[derive(Clone, Debug)]
pub struct Symbols<'a> {
    pub(crate) unread: &'a [u8],
}

impl<'a> Symbols<'a> {
    /// Reads symbols that are stored as in an image.
    #[doc(hidden)]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self { unread: bytes }
    }

    /// The bytes of those that are left.
    #[doc(hidden)]
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.unread
    }
}

impl<'a> Iterator for Symbols<'a> {
    type Item = Symbol<'a>;

    fn next(&mut self) -> Option<Symbol<'a>> {
        let (&[class, value_type, i0, i1, w0, w1, n0, n1, s0, s1], rest) =
            self.unread.split_first_chunk()?;
        let first_bit = (class >> 4 | value_type & 0xF0).checked_sub(1);
        let (class, value_type) =
            (SymbolClass::from_byte(class & 0xF)?, ValueType::from_byte(value_type & 0xF)?);
        let (name, rest) = rest.split_at_checked(u16::from_le_bytes([n0, n1]).into())?;
        let (signature, rest) = rest.split_at_checked(u16::from_le_bytes([s0, s1]).into())?;
        self.unread = rest;
        Some(Symbol {
            class,
            index: u16::from_le_bytes([i0, i1]),
            value_type,
            words: u16::from_le_bytes([w0, w1]),
            first_bit,
            name,
            signature,
        })
    }
}
