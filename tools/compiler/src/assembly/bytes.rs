//! Words of the tables as the bytes that they hold, in hexadecimal.

const DIGITS: &[u8; 16] = b"0123456789ABCDEF";

pub(super) fn spell(words: &[[u8; 4]]) -> String {
    let mut text = String::with_capacity(2 * size_of_val(words) + 2);
    text.push('"');
    for &byte in words.as_flattened() {
        text.push(DIGITS[usize::from(byte >> 4)].into());
        text.push(DIGITS[usize::from(byte & 0xF)].into());
    }
    text + "\""
}

/// Zeros fill the last word. Spaces may part the bytes.
pub(super) fn read(text: &str) -> Option<Vec<i32>> {
    let mut words = Vec::new();
    let digits = text.replace(' ', "");
    for word in digits.as_bytes().chunks(2 * size_of::<i32>()) {
        if !word.len().is_multiple_of(2) || word[0] == b'+' {
            return None;
        }
        let value = u32::from_str_radix(str::from_utf8(word).ok()?, 16).ok()?;
        words.push((value << (u32::BITS - 4 * word.len() as u32)).swap_bytes() as i32);
    }
    Some(words)
}
