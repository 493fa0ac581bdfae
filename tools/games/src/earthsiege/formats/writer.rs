//! Packed little-endian output.

use std::fmt;

/// Data that a format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WriteError(pub(super) String);

impl fmt::Display for WriteError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for WriteError {}

pub(super) type Result<T = ()> = std::result::Result<T, WriteError>;

pub(super) fn at_most(limit: usize, count: usize, what: &str) -> Result {
    if count > limit {
        return Err(WriteError(format!("there are {count} {what}, and the format holds {limit}")));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn file(write: impl FnOnce(&mut Self) -> Result) -> Result<Vec<u8>> {
        let mut writer = Self::default();
        write(&mut writer).map(|()| writer.0)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Self {
        self.0.resize(self.0.len() + count, 0);
        self
    }

    pub fn words(&mut self, words: &[i16]) -> &mut Self {
        self.0.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    pub fn count(&mut self, count: usize, what: &str) -> Result<&mut Self> {
        at_most(u16::MAX.into(), count, what)?;
        Ok(self.bytes(&(count as u16).to_le_bytes()))
    }

    /// A counted list of records that are only words.
    pub fn rows<const N: usize>(&mut self, rows: &[[i16; N]], what: &str) -> Result {
        self.count(rows.len(), what)?.words(rows.as_flattened());
        Ok(())
    }

    /// A name of up to `limit` bytes, with no padding.
    pub fn name(&mut self, name: &str, limit: usize) -> Result<&mut Self> {
        at_most(limit, name.len(), &format!("bytes in the name {name:?}"))?;
        if name.contains('\0') {
            return Err(WriteError(format!("the name {name:?} has a NUL in it")));
        }
        Ok(self.bytes(name.as_bytes()))
    }

    /// Fills with zeros up to an offset.
    pub fn at(&mut self, offset: usize) -> &mut Self {
        self.zeros(offset - self.0.len())
    }
}
