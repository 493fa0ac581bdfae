//! The caller's memory, handed out a part at a time.

use core::slice;

/// The first byte that has not been handed out.
pub struct Memory(pub *mut u8);

impl Memory {
    /// Fills the next part, for which there must be room.
    pub unsafe fn take<T>(&mut self, values: impl Iterator<Item = T>) -> &'static mut [T] {
        // SAFETY: the caller's promise.
        unsafe {
            let first = self.0.add(self.0.align_offset(align_of::<T>())).cast::<T>();
            let count =
                values.enumerate().map(|(index, value)| first.add(index).write(value)).count();
            self.0 = first.add(count).cast();
            slice::from_raw_parts_mut(first, count)
        }
    }
}
