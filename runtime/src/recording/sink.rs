//! Where a recording goes.

/// Takes a recording's bytes, a few at a time, as soon as they are known. Any `FnMut(&[u8]) -> bool` is one.
pub trait Sink {
    /// Stores `bytes` after those before. False if it cannot store them all, which ends the recording.
    fn write(&mut self, bytes: &[u8]) -> bool;
}

impl<F: FnMut(&[u8]) -> bool> Sink for F {
    fn write(&mut self, bytes: &[u8]) -> bool {
        self(bytes)
    }
}

/// A sink that fills the caller's bytes. A dump of all of them is a recording too, whenever it is taken.
#[derive(Debug)]
pub struct Buffer<'a> {
    bytes: &'a mut [u8],
    length: usize,
}

impl<'a> Buffer<'a> {
    /// Clears `bytes`, so that nothing of an earlier recording follows this one.
    pub fn new(bytes: &'a mut [u8]) -> Self {
        bytes.fill(0);
        Self { bytes, length: 0 }
    }

    /// The recording so far.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }
}

impl Sink for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> bool {
        let end = self.length + bytes.len();
        let Some(room) = self.bytes.get_mut(self.length..end) else { return false };
        room.iter_mut().zip(bytes).for_each(|(place, &byte)| *place = byte);
        self.length = end;
        true
    }
}
