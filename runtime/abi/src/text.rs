//! Strings and bytes that cross to and from C.

use core::{
    ffi::{CStr, c_char, c_void},
    fmt::{self, Display, Write},
    slice,
};

/// Empty for a null pointer.
pub unsafe fn bytes<'a>(start: *const c_void, length: usize) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start.cast(), length) } }
}

/// Zeroed first, since C may not have initialised it. Empty for a null pointer.
pub unsafe fn buffer<'a>(start: *mut c_void, length: usize) -> &'a mut [u8] {
    if start.is_null() {
        return &mut [];
    }
    // SAFETY: the caller's promise.
    unsafe {
        start.cast::<u8>().write_bytes(0, length);
        slice::from_raw_parts_mut(start.cast(), length)
    }
}

pub unsafe fn string<'a>(start: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }.to_bytes())
}

/// Writes as many whole characters as leave room for a zero, into a buffer of zeros, and gives them.
pub fn write(zeros: &mut [u8], text: impl Display) -> &str {
    struct Room<'a>(&'a mut [u8]);

    impl Write for Room<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let length = text.floor_char_boundary(self.0.len());
            let filled = self.0.split_off_mut(..length).ok_or(fmt::Error)?;
            filled.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
            if length == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }

    if let Some((_, room)) = zeros.split_last_mut() {
        _ = write!(Room(room), "{text}");
    }
    before_zero(zeros)
}

/// The text that [`write`] has left in a buffer.
pub fn before_zero(bytes: &[u8]) -> &str {
    CStr::from_bytes_until_nul(bytes).ok().and_then(|text| text.to_str().ok()).unwrap_or_default()
}

/// Shows C's text, whatever its encoding.
pub struct Lossy<'a>(pub &'a [u8]);

impl Display for Lossy<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut chunks = self.0.utf8_chunks();
        chunks.try_for_each(|chunk| {
            write!(out, "{}{}", chunk.valid(), chunk.invalid().escape_ascii())
        })
    }
}
