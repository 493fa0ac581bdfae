//! Reading packed little-endian records, and lists of them.

use core::{fmt, marker::PhantomData};

use super::{FileError, Reason};

pub type Result<T> = core::result::Result<T, FileError>;

/// A place in a file.
#[derive(Clone, Copy, Default)]
pub struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    /// Reads a file that must have nothing after its records.
    pub fn whole<T>(bytes: &'a [u8], read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut reader = Self::new(bytes);
        let value = read(&mut reader)?;
        match reader.rest.len() {
            0 => Ok(value),
            extra => Err(FileError::new(Reason::LeftOver(extra), reader.offset)
                .within("after the last record", None)),
        }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let (taken, rest) =
            self.rest.split_at_checked(count).ok_or(FileError::new(Reason::Short, self.offset))?;
        *self = Self { rest, offset: self.offset + count };
        Ok(taken)
    }

    /// Takes so many bytes, to be read apart. Their offsets are still those of the file.
    pub fn inner(&mut self, count: usize) -> Result<Self> {
        let offset = self.offset;
        Ok(Self { rest: self.take(count)?, offset })
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Passes over what is not understood, and gives the reader back for the next field.
    pub fn skip(&mut self, count: usize) -> Result<&mut Self> {
        self.take(count)?;
        Ok(self)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.take(N)?.try_into().map_err(|_| FileError::new(Reason::Short, self.offset))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<i16> {
        self.bytes().map(i16::from_le_bytes)
    }

    pub fn words<const N: usize>(&mut self) -> Result<[i16; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Ok(words)
    }

    pub fn count(&mut self) -> Result<usize> {
        Ok(u16::from_le_bytes(self.bytes()?).into())
    }

    pub fn long(&mut self) -> Result<usize> {
        Ok(u32::from_le_bytes(self.bytes()?) as usize)
    }

    /// A count, and then so many records.
    pub fn list<T: Record<'a>>(&mut self) -> Result<List<'a, T>> {
        let count = self.count().map_err(|error| error.within(T::NAME, Some(0)))?;
        self.records(count)
    }

    pub fn records<T: Record<'a>>(&mut self, count: usize) -> Result<List<'a, T>> {
        let bytes = self.rest;
        if T::PLAIN_SIZE.is_none_or(|size| self.take(size * count).is_err()) {
            for index in 0..count {
                T::read(self).map_err(|error| error.within(T::NAME, Some(index)))?;
            }
        }
        Ok(List { bytes, count, record: PhantomData })
    }

    pub fn require(&self, holds: bool, otherwise: &'static str) -> Result<()> {
        if holds { Ok(()) } else { Err(FileError::new(Reason::Invalid(otherwise), self.offset)) }
    }
}

/// Text that ends at its first NUL, if it has one.
pub fn until_nul(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == 0).next().unwrap_or(bytes)
}

/// What a list holds.
pub trait Record<'a>: Sized {
    /// What an error calls it.
    const NAME: &'static str;
    /// Its size, if that is fixed and any bytes will do. A list of such records is passed over in one step.
    const PLAIN_SIZE: Option<usize> = None;

    fn read(reader: &mut Reader<'a>) -> Result<Self>;
}

impl Record<'_> for i16 {
    const NAME: &'static str = "number";
    const PLAIN_SIZE: Option<usize> = Some(2);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        reader.word()
    }
}

/// Checked records that stay in their file, and are decoded as they are visited.
#[derive(Clone, Copy)]
pub struct List<'a, T> {
    bytes: &'a [u8],
    count: usize,
    record: PhantomData<T>,
}

impl<'a, T: Record<'a>> List<'a, T> {
    /// How many records.
    pub fn len(&self) -> usize {
        self.count
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// The records, in order.
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone + use<'a, T> {
        let mut reader = Reader::new(self.bytes);
        (0..self.count).map_while(move |_| T::read(&mut reader).ok())
    }

    /// One record, found by reading up to it unless they have one size.
    pub fn get(&self, index: usize) -> Option<T> {
        match T::PLAIN_SIZE {
            Some(size) if index < self.count => {
                T::read(Reader::new(self.bytes).skip(size * index).ok()?).ok()
            }
            _ => self.iter().nth(index),
        }
    }
}

impl<T> Default for List<'_, T> {
    fn default() -> Self {
        Self { bytes: &[], count: 0, record: PhantomData }
    }
}

impl<T> fmt::Debug for List<'_, T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "List of {}", self.count)
    }
}
