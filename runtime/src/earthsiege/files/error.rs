//! Why a file is refused.

use core::fmt;

/// What is wrong with a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The file ends inside it.
    Short,
    /// So many bytes follow the last record.
    LeftOver(usize),
    /// A value cannot be right, for the reason given.
    Invalid(&'static str),
}

/// A refused file. The caller knows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The kind of the outermost record at fault.
    pub record: &'static str,
    /// Its number from 0, if there can be several.
    pub index: Option<usize>,
    /// The byte that reading had reached.
    pub offset: usize,
    /// What is wrong.
    pub reason: Reason,
}

impl FileError {
    pub(crate) fn new(reason: Reason, offset: usize) -> Self {
        Self { record: "header", index: None, offset, reason }
    }

    pub(crate) fn within(self, record: &'static str, index: Option<usize>) -> Self {
        Self { record, index, ..self }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.record)?;
        if let Some(index) = self.index {
            write!(out, " {index}")?;
        }
        write!(out, ", at byte {}: ", self.offset)?;
        match self.reason {
            Reason::Short => out.write_str("the file ends too soon"),
            Reason::LeftOver(1) => out.write_str("1 byte is left over"),
            Reason::LeftOver(bytes) => write!(out, "{bytes} bytes are left over"),
            Reason::Invalid(why) => out.write_str(why),
        }
    }
}

impl core::error::Error for FileError {}
