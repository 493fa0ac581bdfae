//! The Game Boy Advance's standard LZ77, in which the cartridge stores its maps.
//!
//! A header is followed by groups of a flag byte and eight items, top bit first. A clear bit is a literal byte. A set
//! bit is a big-endian word: a length in its top four bits and a distance back in the rest.

use core::{error::Error, fmt};

/// The first byte of a stream. The decoded size follows in three bytes.
pub const STREAM_TYPE: u8 = 0x10;
/// The bytes that a copy with a length field of 0 gives.
pub const SHORTEST_COPY: usize = 3;
/// The low bits of a copy's word, which hold its distance less one.
pub const DISTANCE_BITS: u32 = 12;
const HEADER_SIZE: usize = 4;

/// How many bytes a stream says that it holds.
pub fn decoded_size(stream: &[u8]) -> Result<usize, Lz77Error> {
    match *stream.first_chunk::<HEADER_SIZE>().ok_or(Lz77Error::Truncated)? {
        [STREAM_TYPE, low, middle, high] => Ok(u32::from_le_bytes([low, middle, high, 0]) as usize),
        [found, ..] => Err(Lz77Error::WrongType { found }),
    }
}

/// Decodes a stream into the start of `buffer`, and gives that part. Bytes after the stream's end are not read.
pub fn decompress<'b>(stream: &[u8], buffer: &'b mut [u8]) -> Result<&'b [u8], Lz77Error> {
    let (size, room) = (decoded_size(stream)?, buffer.len());
    let output = buffer.get_mut(..size).ok_or(Lz77Error::BufferTooSmall { size, room })?;
    let mut input = stream.iter().skip(HEADER_SIZE);
    let mut next = || input.next().copied().ok_or(Lz77Error::Truncated);
    let mut at = 0;
    while at < size {
        let flags = next()?;
        for bit in (0..u8::BITS).rev() {
            let Some(byte) = output.get_mut(at) else { break };
            if flags >> bit & 1 == 0 {
                *byte = next()?;
                at += 1;
            } else {
                at = copy(output, at, u16::from_be_bytes([next()?, next()?]).into())?;
            }
        }
    }
    Ok(output)
}

/// Makes one copy, a byte at a time since it may overlap itself, and gives where it ends.
fn copy(output: &mut [u8], at: usize, word: usize) -> Result<usize, Lz77Error> {
    let distance = word % (1 << DISTANCE_BITS) + 1;
    let end = at + (word >> DISTANCE_BITS) + SHORTEST_COPY;
    let from = at.checked_sub(distance).ok_or(Lz77Error::CopyBeforeStart { at })?;
    let span = output.get_mut(from..end).ok_or(Lz77Error::CopyPastEnd { at })?;
    let span = core::cell::Cell::from_mut(span).as_slice_of_cells();
    span.iter().zip(span.iter().skip(distance)).for_each(|(from, to)| to.set(from.get()));
    Ok(end)
}

/// Why a stream could not be decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lz77Error {
    /// Its first byte is not [`STREAM_TYPE`].
    WrongType {
        /// The byte.
        found: u8,
    },
    /// It ends before its stated size is reached.
    Truncated,
    /// Its stated size is more than the buffer's.
    BufferTooSmall {
        /// The stated size.
        size: usize,
        /// The buffer's.
        room: usize,
    },
    /// A copy reads from before the first byte.
    CopyBeforeStart {
        /// How many bytes came before it.
        at: usize,
    },
    /// A copy writes past the stated size.
    CopyPastEnd {
        /// How many bytes came before it.
        at: usize,
    },
}

impl fmt::Display for Lz77Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongType { found } => {
                write!(formatter, "not LZ77: it begins with {found:#04x}, not {STREAM_TYPE:#04x}")
            }
            Self::Truncated => formatter.write_str("the compressed data ends too soon"),
            Self::BufferTooSmall { size, room } => {
                write!(formatter, "it decodes to {size} bytes, and there is room for {room}")
            }
            Self::CopyBeforeStart { at } => {
                write!(formatter, "the copy to byte {at} reads from before the start")
            }
            Self::CopyPastEnd { at } => {
                write!(formatter, "the copy to byte {at} runs past the stated size")
            }
        }
    }
}

impl Error for Lz77Error {}
