//! A checked view of a cartridge's bytes. It has met only synthetic files.

mod arena;
mod arsenal;
mod level;
mod moved_array;
mod tables;

pub use level::LevelError;
#[doc(hidden)]
pub use moved_array::MovedArray;
pub use tables::{CartridgeTable, Param};

use core::{error::Error, fmt};

use camwheel_vm::level_script::{Address, Memory, Scripts, SpawnType};

const HEADER_SIZE: usize = 0xC0;
const GAME_CODE_OFFSET: usize = 0xAC;
/// Every Game Boy Advance header has this byte at this offset.
const FIXED_BYTE: (usize, u8) = (0xB2, 0x96);
/// Three letters for the game and one for the region.
const GAME_CODE: [u8; 4] = *b"AENP";
/// The spawn lists are the last of the script data.
const SCRIPT_DATA_END: Address = Address(0x0845_4A5C);
const POINTER_SIZE: usize = 4;

/// One of the game's maps, counted from 1: twelve for the campaign, then four for multiplayer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// How many there are.
    pub const COUNT: u8 = 16;

    /// The campaign's first.
    pub const FIRST: Self = Self(1);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::COUNT { Some(Self(number)) } else { None }
    }

    /// Every level, in order.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    /// 1 to 16.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Its position in the cartridge's tables, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The European cartridge, or a hack of it.
///
/// [`new`](Self::new) checks the header and the script tables. A script's own address and records may lead anywhere,
/// and are guarded as they run. The rest is checked when a [`stage`](Self::stage) is read.
#[derive(Clone, Copy, Debug)]
pub struct Cartridge<'a> {
    memory: Memory<'a>,
    spawn_types: &'a [[u8; SpawnType::SIZE]],
    script_starts: [&'a [[u8; POINTER_SIZE]]; Level::COUNT as usize],
}

impl<'a> Cartridge<'a> {
    /// The address of the file's first byte.
    pub const BASE: Address = Address(0x0800_0000);
    /// The spawn type table.
    pub const SPAWN_TYPES: Address = Address(0x0844_A3D4);
    /// A pointer for each level, to its array of script addresses.
    pub const LEVEL_TABLE: Address = Address(0x0845_280C);
    /// Bytes in the released cartridge.
    pub const ORIGINAL_SIZE: usize = 8 << 20;
    /// The fewest bytes that hold the released script data.
    pub const MIN_SIZE: usize = (SCRIPT_DATA_END.0 - Self::BASE.0) as usize;
    /// The most bytes that the console can address.
    pub const MAX_SIZE: usize = 32 << 20;
    /// The most scripts in a level. Sectors and pickups name a script in one byte.
    pub const MAX_SCRIPTS: usize = u8::MAX as usize;

    /// Checks a cartridge's bytes, which need no alignment.
    pub fn new(bytes: &'a [u8]) -> Result<Self, CartridgeError> {
        let size = bytes.len();
        check_header(bytes.first_chunk().ok_or(CartridgeError::NoHeader { size })?)?;
        if size > Self::MAX_SIZE {
            return Err(CartridgeError::TooLarge { size });
        }
        let truncated = CartridgeError::Truncated { size };
        if size < Self::MIN_SIZE {
            return Err(truncated);
        }
        let memory = Memory::new(Self::BASE, bytes);
        let spawn_types = table(memory, Self::SPAWN_TYPES, SpawnType::COUNT).ok_or(truncated)?;
        let pointers = table(memory, Self::LEVEL_TABLE, Level::COUNT.into()).ok_or(truncated)?;

        // No count is stored. The arrays lie back to back, and the last ends where the level table begins.
        // One that has been moved says how long it is.
        let mut script_starts = [[].as_slice(); Level::COUNT as usize];
        let mut end = Self::LEVEL_TABLE;
        for (level, (starts, pointer)) in
            Level::all().rev().zip(script_starts.iter_mut().zip(pointers).rev())
        {
            let pointer = Address(u32::from_le_bytes(*pointer));
            let (array_end, home) = match MovedArray::before(memory, pointer) {
                Some(moved) => (pointer.plus(usize::from(moved.count) * POINTER_SIZE), moved.home),
                None => (end, pointer),
            };
            *starts = script_array(memory, pointer, array_end)
                .ok_or(CartridgeError::CorruptLevelTable { level, pointer })?;
            end = home;
        }
        Ok(Self { memory, spawn_types, script_starts })
    }

    /// Whether bytes begin with a Game Boy Advance header, of this game or another.
    pub fn has_header(bytes: &[u8]) -> bool {
        let checked = bytes.first_chunk().map(check_header);
        !matches!(checked, None | Some(Err(CartridgeError::NotACartridge)))
    }

    /// The whole image, at its bus address.
    pub const fn memory(&self) -> Memory<'a> {
        self.memory
    }

    /// A level's scripts. The released multiplayer levels have none.
    pub fn scripts(&self, level: Level) -> Scripts<'a> {
        let starts = self.script_starts.get(level.index()).copied().unwrap_or_default();
        Scripts::new(self.memory, starts, self.spawn_types)
    }
}

/// Only the game code decides: hacks change the title, and often leave the header's checksum wrong.
fn check_header(header: &[u8; HEADER_SIZE]) -> Result<(), CartridgeError> {
    let code = header.get(GAME_CODE_OFFSET..).and_then(<[u8]>::first_chunk);
    let (fixed_offset, fixed_value) = FIXED_BYTE;
    let [game @ .., _region] = GAME_CODE;
    match code.copied() {
        Some(GAME_CODE) => Ok(()),
        Some(code) if code.starts_with(&game) => Err(CartridgeError::OtherRegion { code }),
        Some(code) if header.get(fixed_offset) == Some(&fixed_value) => {
            Err(CartridgeError::OtherGame { code })
        }
        _ => Err(CartridgeError::NotACartridge),
    }
}

fn table<const SIZE: usize>(
    memory: Memory<'_>,
    start: Address,
    entries: usize,
) -> Option<&[[u8; SIZE]]> {
    memory.bytes_from(start)?.as_chunks().0.get(..entries)
}

/// The pointer that these bytes begin with, or zero if they are too few.
fn pointer(bytes: &[u8]) -> Address {
    Address(bytes.first_chunk().copied().map_or(0, u32::from_le_bytes))
}

fn script_array(memory: Memory<'_>, start: Address, end: Address) -> Option<&[[u8; POINTER_SIZE]]> {
    let size = usize::try_from(end.0.checked_sub(start.0)?).ok()?;
    let count = size / POINTER_SIZE;
    let plausible = size.is_multiple_of(POINTER_SIZE) && count <= Cartridge::MAX_SCRIPTS;
    table(memory, start, count).filter(|_| plausible)
}

/// Why bytes are not a cartridge that we can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CartridgeError {
    /// There are too few bytes for a header.
    NoHeader {
        /// How many there are.
        size: usize,
    },
    /// The header is not a Game Boy Advance cartridge's.
    NotACartridge,
    /// The cartridge is another game.
    OtherGame {
        /// The header's game code.
        code: [u8; 4],
    },
    /// The cartridge is this game, in a release whose addresses are not known.
    OtherRegion {
        /// The header's game code.
        code: [u8; 4],
    },
    /// The bytes end before the script data does.
    Truncated {
        /// How many there are.
        size: usize,
    },
    /// There are more bytes than [`Cartridge::MAX_SIZE`].
    TooLarge {
        /// How many there are.
        size: usize,
    },
    /// A level's pointer is misaligned, past the next level's, or too far before it.
    CorruptLevelTable {
        /// The last level that is wrong.
        level: Level,
        /// Its pointer.
        pointer: Address,
    },
}

impl fmt::Display for CartridgeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let expected = GAME_CODE.escape_ascii();
        match self {
            Self::NoHeader { size } => write!(
                formatter,
                "truncated, or not a cartridge: {size} bytes are too short for a Game Boy Advance header"
            ),
            Self::NotACartridge => write!(
                formatter,
                "not a Game Boy Advance cartridge: it has no cartridge header (unpack it if it is an archive)"
            ),
            Self::OtherGame { code } => write!(
                formatter,
                "another game: its game code is \"{}\", and Serious Sam Advance's is \"{expected}\"",
                code.escape_ascii()
            ),
            Self::OtherRegion { code } => write!(
                formatter,
                "another region's Serious Sam Advance (game code \"{}\"): only the European release \
                 (\"{expected}\") is supported",
                code.escape_ascii()
            ),
            Self::Truncated { size } => write!(
                formatter,
                "truncated: its {size} bytes end before the script data does; the whole cartridge has {}",
                Cartridge::ORIGINAL_SIZE
            ),
            Self::TooLarge { size } => write!(
                formatter,
                "too large: it has {size} bytes, and a cartridge holds at most {}",
                Cartridge::MAX_SIZE
            ),
            Self::CorruptLevelTable { level, pointer } => write!(
                formatter,
                "corrupt level table: level {level} points at {pointer}, which does not begin an array of at \
                 most {} script addresses",
                Cartridge::MAX_SCRIPTS
            ),
        }
    }
}

impl Error for CartridgeError {}
