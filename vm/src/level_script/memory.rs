//! Borrowed, read-only views of the bytes that scripts run from.

use core::fmt;

use super::{Address, FaultKind, Record, ScriptId, SpawnEntry, SpawnType};

/// An image mapped at a base address. The slice needs no alignment.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    base: Address,
    bytes: &'a [u8],
}

impl<'a> Memory<'a> {
    /// Maps the first of `bytes` at `base`.
    pub const fn new(base: Address, bytes: &'a [u8]) -> Self {
        Self { base, bytes }
    }

    /// The bytes from `address` to the image's end.
    pub fn bytes_from(&self, address: Address) -> Option<&'a [u8]> {
        let offset = address.0.checked_sub(self.base.0)?;
        self.bytes.get(usize::try_from(offset).ok()?..)
    }

    /// The record at `address`.
    pub fn record(&self, address: Address) -> Result<Record, FaultKind> {
        if !address.0.is_multiple_of(Record::ALIGNMENT) {
            return Err(FaultKind::MisalignedRecord);
        }
        let bytes = self.bytes_from(address).and_then(<[u8]>::first_chunk);
        bytes.map(Record::from_bytes).ok_or(FaultKind::RecordOutsideImage)
    }

    /// The spawn list entry at `address`.
    pub fn spawn_entry(&self, address: Address) -> Result<SpawnEntry, FaultKind> {
        if !address.0.is_multiple_of(SpawnEntry::ALIGNMENT) {
            return Err(FaultKind::MisalignedEntry(address));
        }
        let bytes = self.bytes_from(address).and_then(<[u8]>::first_chunk);
        bytes.map(SpawnEntry::from_bytes).ok_or(FaultKind::EntryOutsideImage(address))
    }

    /// The records of the script at `start` and their addresses, up to and including the first that is an exit, an
    /// end or unreadable.
    pub fn records(
        self,
        start: Address,
    ) -> impl Iterator<Item = (Address, Result<Record, FaultKind>)> {
        let read = move |address| (address, self.record(address));
        core::iter::successors(Some(read(start)), move |(address, record)| {
            let goes_on = record.is_ok_and(|record| !record.opcode.ends_script());
            goes_on.then(|| read(address.plus(Record::SIZE)))
        })
    }
}

impl fmt::Debug for Memory<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Memory({} bytes at {})", self.bytes.len(), self.base)
    }
}

/// Everything immutable that one level's scripts need.
#[derive(Clone, Copy, Debug)]
pub struct Scripts<'a> {
    memory: Memory<'a>,
    starts: &'a [[u8; 4]],
    spawn_types: &'a [[u8; SpawnType::SIZE]],
}

impl<'a> Scripts<'a> {
    /// `starts` holds the addresses of scripts 1, 2 and so on, and `spawn_types` the table's first entries, both in
    /// their stored form. Nothing is checked until a thread is about to use it.
    pub const fn new(
        memory: Memory<'a>,
        starts: &'a [[u8; 4]],
        spawn_types: &'a [[u8; SpawnType::SIZE]],
    ) -> Self {
        Self { memory, starts, spawn_types }
    }

    /// The image that holds the records and spawn lists.
    pub const fn memory(&self) -> Memory<'a> {
        self.memory
    }

    /// How many scripts there are.
    pub fn count(&self) -> u16 {
        u16::try_from(self.starts.len()).unwrap_or(u16::MAX)
    }

    /// Where a script begins.
    pub fn address(&self, id: ScriptId) -> Option<Address> {
        let start = self.starts.get(usize::from(id.0.checked_sub(1)?))?;
        Some(Address(u32::from_le_bytes(*start)))
    }

    /// Every script and where it begins, in order.
    pub fn iter(self) -> impl Iterator<Item = (ScriptId, Address)> {
        (1..=self.count()).map(ScriptId).filter_map(move |id| Some((id, self.address(id)?)))
    }

    /// An entry of the spawn type table.
    pub fn spawn_type(&self, index: u16) -> Result<SpawnType, FaultKind> {
        let position = usize::from(index);
        let bytes = self.spawn_types.get(position).filter(|_| position < SpawnType::COUNT);
        bytes.map(SpawnType::from_bytes).ok_or(FaultKind::NoSuchSpawnType(index))
    }
}
