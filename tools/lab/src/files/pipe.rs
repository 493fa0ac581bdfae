//! Writing for a reader that may leave, as `head` does.

use std::io::{self, Write};

/// Drops all that is written once its pipe has closed, so that the command goes on to its files and its verdict.
pub struct UntilClosed<W> {
    pub inner: W,
    is_closed: bool,
}

impl<W> UntilClosed<W> {
    pub fn new(inner: W) -> Self {
        Self { inner, is_closed: false }
    }

    /// Whether a write has found that nobody reads.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn attempt<T>(
        &mut self,
        act: impl FnOnce(&mut W) -> io::Result<T>,
        dropped: T,
    ) -> io::Result<T> {
        if !self.is_closed {
            match act(&mut self.inner) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.is_closed = true,
                result => return result,
            }
        }
        Ok(dropped)
    }
}

impl<W: Write> Write for UntilClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|inner| inner.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush, ())
    }
}
