//! Comparing a signature as C has spelt it with an image's.

use camwheel_runtime::{Symbol, ValueType};

/// Whether `written` could be the declaration of `symbol`. An image keeps only the integer type behind an enum or a flag
/// set, so any name that is not a built-in type may stand for one.
pub fn matches(written: &[u8], symbol: &Symbol<'_>) -> bool {
    let mut written = tokens(written).peekable();
    if symbol.signature.starts_with(b"(") {
        for lead in [b"extern", &b"fn"[..], symbol.name] {
            written.next_if_eq(&lead);
        }
    }
    let mut is_in_results = false;
    let mut previous: &[u8] = b"";
    let mut declared = significant(tokens(symbol.signature));
    let agrees = significant(written).all(|token| {
        let is_type = is_in_results || previous == b":";
        (previous, is_in_results) = (token, is_in_results || token == b">");
        declared.next().is_some_and(|ours| ours == token || is_type && may_stand_for(token, ours))
    });
    agrees && declared.next().is_none()
}

fn may_stand_for(name: &[u8], declared: &[u8]) -> bool {
    use ValueType::{Bool, Fixed, Ref};
    let built_in = |name| ValueType::ALL.iter().find(|known| known.name().as_bytes() == name);
    name.iter().all(is_in_word)
        && built_in(name).is_none()
        && built_in(declared).is_some_and(|stored| !matches!(stored, Bool | Fixed | Ref))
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
