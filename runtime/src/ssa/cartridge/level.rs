//! Reading a level to play: its map, its movers, and the tables that a [`Stage`] borrows.

use core::{error::Error, fmt};

use camwheel_vm::level_script::Address;

use super::{Cartridge, Level, POINTER_SIZE, pointer, table};
use crate::ssa::{
    Stage,
    map::{
        Map, MapError,
        lz77::{self, Lz77Error},
    },
    movers::Mover,
};

const MAP_POINTERS: Address = Address(0x0844_AEF4);
const MOVER_COUNTS: Address = Address(0x0844_DD3C);
const MOVER_POINTERS: Address = Address(0x0844_DD4C);

impl<'a> Cartridge<'a> {
    /// A buffer of this size holds any map.
    pub const MAX_MAP_SIZE: usize = Map::MAX_SIZE;

    /// A level, ready to play, with its map decompressed into `buffer`. [Blank tables](Self::blank_tables) take
    /// stand-ins. The program needs the cartridge's [`params`](Self::params) and
    /// [`level_params`](Self::level_params) too.
    pub fn stage(&self, level: Level, buffer: &'a mut [u8]) -> Result<Stage<'a>, LevelError> {
        let map = self.map(level, buffer)?;
        self.check_weapon_animations()?;
        let stage = Stage {
            trigonometry: self.trigonometry(),
            movers: self.movers(level)?,
            switch_on_textures: self.switch_on_textures()?,
            scripts: self.scripts(level),
            animations: self.animations()?,
            map_index: level.index() as u8,
            places_things: true,
            ..Stage::new(map)
        };
        let has_start = stage.starts().next().is_some();
        if has_start { Ok(stage) } else { Err(LevelError::NoPlayerStart) }
    }

    /// A level's map, decompressed into `buffer` and checked.
    pub fn map<'b>(&self, level: Level, buffer: &'b mut [u8]) -> Result<Map<'b>, LevelError> {
        let pointer = self.pointer_for(level, MAP_POINTERS);
        if pointer == Address(0) {
            return Err(LevelError::NoMap);
        }
        let stream = self.memory.bytes_from(pointer).ok_or(LevelError::MapOutside { pointer })?;
        let decoded = lz77::decompress(stream, buffer).map_err(LevelError::Compression)?;
        Map::new(decoded).map_err(LevelError::Map)
    }

    /// The records of a level's doors and lifts.
    pub fn movers(&self, level: Level) -> Result<&'a [[u8; Mover::SIZE]], LevelError> {
        let counts = self.memory.bytes_from(MOVER_COUNTS).unwrap_or_default();
        let Some(&count @ 1..) = counts.get(level.index()) else { return Ok(&[]) };
        let pointer = self.pointer_for(level, MOVER_POINTERS);
        table(self.memory, pointer, count.into())
            .ok_or(LevelError::MoversOutside { count, pointer })
    }

    fn pointer_for(&self, level: Level, pointers: Address) -> Address {
        let entry = self.memory.bytes_from(pointers.plus(POINTER_SIZE * level.index()));
        pointer(entry.unwrap_or_default())
    }
}

/// Why a level of a cartridge cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum LevelError {
    /// The pointer to its map is zero.
    NoMap,
    /// The `pointer` to its map leads out of the file.
    MapOutside { pointer: Address },
    /// Its map cannot be decompressed.
    Compression(Lz77Error),
    /// Its map fails a guard.
    Map(MapError),
    /// Its map has no thing at which the player starts.
    NoPlayerStart,
    /// The `count` mover records at `pointer` are not all in the file.
    MoversOutside { count: u8, pointer: Address },
    /// The `pointer` to the name of a switch's texture leads out of the file.
    SwitchNameOutside { pointer: Address },
    /// The `pointer` of an `animation` is not that of one of the animation words.
    AnimationOutside { animation: usize, pointer: Address },
    /// The same, for an `animation` of a weapon.
    WeaponAnimationOutside { animation: usize, pointer: Address },
}

impl fmt::Display for LevelError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoMap => write!(out, "it has no map: its entry in the map table is zero"),
            Self::MapOutside { pointer } => write!(
                out,
                "its map is at {pointer}, outside the file: the file is truncated or the map table is corrupt"
            ),
            Self::Compression(Lz77Error::Truncated) => {
                write!(out, "truncated map: the file ends within its compressed data")
            }
            Self::Compression(error) => write!(out, "corrupt map: {error}"),
            Self::Map(error) => write!(out, "corrupt map: {error}"),
            Self::NoPlayerStart => write!(out, "its map has no start for the player"),
            Self::MoversOutside { count, pointer } => write!(
                out,
                "corrupt mover table: the records at {pointer} ({count} of them) are not within the file"
            ),
            Self::SwitchNameOutside { pointer } => {
                write!(out, "corrupt switch names: one is at {pointer}, outside the file")
            }
            Self::WeaponAnimationOutside { animation, pointer } => write!(
                out,
                "corrupt weapon animation table: animation {animation} starts at {pointer}, which is not one of \
                 the weapons' animation words"
            ),
            Self::AnimationOutside { animation, pointer } => write!(
                out,
                "corrupt animation table: animation {animation} starts at {pointer}, which is not one of the \
                 animation words"
            ),
        }
    }
}

impl Error for LevelError {}
