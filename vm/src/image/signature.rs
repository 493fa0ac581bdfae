//! What a symbol's signature says. This is the only code that takes its text apart, but for the notes.
//!
//! | Symbol | Signature |
//! |---|---|
//! | A variable | `u16`, or `[[u16; 2]; 3]` |
//! | An event or a function | `(x: fixed, y: fixed)`, and after that `-> (u16, bool)` if it has results |
//! | The message that names a goal | `within 60` |
//! | A `data` | `little_endian` or `big_endian` |
//! | Notes for snapshots | Lines in a form of their own, which the runtime reads |
//!
//! The verifier does not read signatures, so each accessor accepts any bytes.

use super::{Symbol, SymbolClass};
use crate::ValueType;

impl<'a> Symbol<'a> {
    /// The names and types of an event's or function's parameters.
    pub fn parameters(&self) -> impl Iterator<Item = (&'a str, ValueType)> + use<'a> {
        items_of_list(self.signature()).filter_map(|parameter| {
            let (name, type_name) = parameter.split_once(": ")?;
            Some((name, ValueType::named(type_name.as_bytes())?))
        })
    }

    /// The types of a function's results.
    pub fn results(&self) -> impl Iterator<Item = ValueType> + use<'a> {
        let list = self.signature().split_once(" -> ").map_or("", |(_, list)| list);
        items_of_list(list).filter_map(|type_name| ValueType::named(type_name.as_bytes()))
    }

    /// An array's lengths, innermost first. In a damaged image they need not multiply to its count of values.
    pub fn lengths(&self) -> impl Iterator<Item = u16> + use<'a> {
        let lengths = self.signature.split(|&byte| byte == b';').skip(1);
        lengths.map_while(|text| {
            str::from_utf8(text.trim_ascii().strip_suffix(b"]")?).ok()?.parse().ok()
        })
    }

    /// If it is the message that names a goal, the frames that the goal allows.
    #[doc(hidden)]
    pub fn goal_frames(&self) -> Option<u32> {
        self.signature().strip_prefix("within ")?.parse().ok()
    }

    /// Whether it is the message that names a goal. No other message has a signature, so this reads no text.
    #[doc(hidden)]
    #[inline]
    pub fn names_a_goal(&self) -> bool {
        self.class == SymbolClass::Message && !self.signature.is_empty()
    }

    /// Whether it is a `data` whose numbers have their highest byte first.
    pub(crate) fn is_big_endian(&self) -> bool {
        self.signature == b"big_endian"
    }

    /// Whether the two have one type but for an array's outermost length, or this has the type of a row of `whole`.
    #[doc(hidden)]
    #[inline]
    pub fn has_rows_of(&self, whole: &Symbol<'_>) -> bool {
        let rows = before_last_length(whole.signature);
        self.value_type == whole.value_type
            && (rows.strip_prefix(b"[") == Some(self.signature)
                || rows == before_last_length(self.signature))
    }

    /// Whether `written` could be its declaration in source text. An image keeps only the integer type behind an enum
    /// or a flag set, so any name that is not a built-in type may stand for one.
    #[doc(hidden)]
    pub fn could_be_declared_as(&self, written: &[u8]) -> bool {
        let mut written = tokens(written).peekable();
        if self.signature.starts_with(b"(") {
            for lead in [b"extern", &b"fn"[..], self.name] {
                written.next_if_eq(&lead);
            }
        }
        let mut is_in_results = false;
        let mut previous: &[u8] = b"";
        let mut declared = significant(tokens(self.signature));
        let agrees = significant(written).all(|token| {
            let is_type = is_in_results || previous == b":";
            (previous, is_in_results) = (token, is_in_results || token == b">");
            declared
                .next()
                .is_some_and(|ours| ours == token || is_type && may_stand_for(token, ours))
        });
        agrees && declared.next().is_none()
    }
}

/// What lies between the commas of the bracketed list with which `text` begins.
fn items_of_list(text: &str) -> impl Iterator<Item = &str> {
    text.strip_prefix('(').and_then(|rest| rest.split(')').next()).unwrap_or_default().split(", ")
}

/// `[[u16; 2]` of `[[u16; 2]; 3]`, or all of a type that is no array.
#[inline]
fn before_last_length(signature: &[u8]) -> &[u8] {
    signature.rsplitn(2, |&byte| byte == b';').last().unwrap_or_default()
}

fn may_stand_for(name: &[u8], declared: &[u8]) -> bool {
    use ValueType::{Bool, Fixed, Ref};
    name.iter().all(is_in_word)
        && ValueType::named(name).is_none()
        && ValueType::named(declared).is_some_and(|stored| !matches!(stored, Bool | Fixed | Ref))
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// Words, and single marks.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|first, second| is_in_word(first) && is_in_word(second))
        .filter(|token| !token.trim_ascii().is_empty())
}

/// Leaves out the marks that the source may write or not: brackets, commas and a semicolon.
fn significant<'a>(tokens: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = &'a [u8]> {
    tokens.filter(|token| !matches!(token, [b'(' | b')' | b',' | b';']))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ValueType::{Bool, Fixed, U16};

    fn global(signature: &str) -> Symbol<'_> {
        Symbol::variable(SymbolClass::Global, 0, "grid", signature, U16, 1)
    }

    #[test]
    fn a_function_has_parameters_and_results() {
        let function = |signature| Symbol::item(SymbolClass::Export, 0, "aim", signature);
        let aim = function("(x: fixed, turn: u16) -> (u16, bool)");
        assert!(aim.parameters().eq([("x", Fixed), ("turn", U16)]));
        assert!(aim.results().eq([U16, Bool]));
        assert_eq!(function("() -> (u16)").parameters().count(), 0);
        assert_eq!(function("(x: u16)").results().count(), 0);
    }

    #[test]
    fn lengths_come_innermost_first_and_end_at_damage() {
        assert!(global("[[u16; 2]; 65535]").lengths().eq([2, 65535]));
        assert!(global("[[u16; 2]; 65536]").lengths().eq([2]));
        assert_eq!(global("u16").lengths().count(), 0);
    }

    #[test]
    fn only_the_outermost_length_may_differ_between_arrays_of_the_same_rows() {
        let whole = global("[[u16; 2]; 3]");
        let parts = ["[[u16; 2]; 1]", "[u16; 2]", "[[u16; 1]; 3]", "[u16; 6]", "u16"];
        let found = parts.map(|part| global(part).has_rows_of(&whole));
        assert_eq!(found, [true, true, false, false, false]);
    }
}
