//! Which bytes of a cartridge something reads, so that an edit can stay clear of them.

use std::{collections::BTreeSet, ops::Range};

use camwheel_runtime::ssa::Cartridge;
use camwheel_vm::level_script::{Address, Memory, SpawnEntry};

/// Offsets in the file.
pub type Extent = Range<usize>;

/// The extent of `size` bytes at an address in the image.
pub fn extent(address: Address, size: usize) -> Extent {
    let start = address.0.wrapping_sub(Cartridge::BASE.0) as usize;
    start..start.saturating_add(size)
}

/// How many readers each byte has. A count that reaches its top stays there.
pub struct Claims(Vec<u8>);

impl Claims {
    pub fn new(size: usize) -> Self {
        Self(vec![0; size])
    }

    pub fn add(&mut self, extent: Extent) {
        for count in self.0.get_mut(extent).unwrap_or_default() {
            *count = count.saturating_add(1);
        }
    }

    /// Claims lists as far as a thread would read them, broken or not. A tail that several share is read once.
    pub fn add_lists(&mut self, memory: Memory<'_>, starts: &BTreeSet<Address>) {
        for &start in starts {
            let mut address = start;
            while let Ok(entry) = memory.spawn_entry(address) {
                self.add(extent(address, SpawnEntry::SIZE));
                address = address.plus(SpawnEntry::SIZE);
                if entry.ends_list() || starts.contains(&address) {
                    break;
                }
            }
        }
    }

    /// Whether writing `new` over the start of `old`, which lies at `address`, changes only bytes that have at most
    /// `readers` readers.
    pub fn allow(&self, address: Address, old: &[u8], new: &[u8], readers: u8) -> bool {
        let counts = self.0.get(extent(address, new.len())).filter(|_| new.len() <= old.len());
        counts.is_some_and(|counts| {
            (0..new.len()).all(|index| old[index] == new[index] || counts[index] <= readers)
        })
    }
}
