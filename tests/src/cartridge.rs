//! Lays out synthetic Serious Sam Advance cartridges.
//!
//! The addresses are stated here again, not taken from the loader, so that a wrong one there fails a test.

use camwheel_vm::level_script::{Address, Record, SpawnEntry, SpawnType};

/// The address of the file's first byte.
pub const BASE: Address = Address(0x0800_0000);
/// The header's four-letter game code.
pub const GAME_CODE: Address = BASE.plus(0xAC);
/// Sixteen pointers to arrays of script addresses.
pub const LEVEL_TABLE: Address = Address(0x0845_280C);
const TITLE: Address = BASE.plus(0xA0);
const FIXED_BYTE: Address = BASE.plus(0xB2);
const SPAWN_TYPES: Address = Address(0x0844_A3D4);
const LEVELS: usize = 16;
const SIZE: usize = 8 << 20;

/// A cartridge file in the making.
#[derive(Clone)]
pub struct CartridgeImage {
    /// The whole file.
    pub bytes: Vec<u8>,
}

impl CartridgeImage {
    /// A European cartridge in which the first levels have scripts at these addresses, and the rest have none.
    pub fn new(levels: &[impl AsRef<[Address]>]) -> Self {
        let mut image = Self { bytes: vec![0; SIZE] };
        image.put(TITLE, b"SERIOUS SAM").put(GAME_CODE, b"AENP").put(FIXED_BYTE, &[0x96]);
        let mut pointer = LEVEL_TABLE;
        for index in (0..LEVELS).rev() {
            for start in levels.get(index).into_iter().flat_map(AsRef::as_ref).rev() {
                pointer.0 -= 4;
                image.put(pointer, &start.0.to_le_bytes());
            }
            image.put(LEVEL_TABLE.plus(4 * index), &pointer.0.to_le_bytes());
        }
        image
    }

    /// Writes bytes, growing the file if they lie past its end.
    pub fn put(&mut self, address: Address, bytes: &[u8]) -> &mut Self {
        let start = (address.0 - BASE.0) as usize;
        let end = start + bytes.len();
        if end > self.bytes.len() {
            self.bytes.extend_from_slice(&vec![0; end - self.bytes.len()]);
        }
        self.bytes[start..end].copy_from_slice(bytes);
        self
    }

    /// Writes a script.
    pub fn put_records(&mut self, address: Address, records: &[Record]) -> &mut Self {
        let bytes: Vec<u8> = records.iter().flat_map(|record| record.to_bytes()).collect();
        self.put(address, &bytes)
    }

    /// Writes a spawn list and its end marker.
    pub fn put_spawn_list(&mut self, address: Address, entries: &[SpawnEntry]) -> &mut Self {
        let entries = entries.iter().copied().chain([SpawnEntry::default()]);
        self.put(address, &entries.flat_map(SpawnEntry::to_bytes).collect::<Vec<u8>>())
    }

    /// Writes an entry of the spawn type table.
    pub fn put_spawn_type(&mut self, index: usize, spawn_type: SpawnType) -> &mut Self {
        self.put(SPAWN_TYPES.plus(index * SpawnType::SIZE), &spawn_type.to_bytes())
    }
}
