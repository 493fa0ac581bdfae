//! The tables that every level shares. A partial image may leave any of them blank.

use core::fmt;

use camwheel_vm::level_script::Address;

use super::arsenal::{
    CAMPAIGN_LEVELS, DIFFICULTIES, LOADOUT_SIZE, PARTICLES, WEAPON_ANIMATIONS, WEAPON_SIZE, WEAPONS,
};
use super::{Cartridge, LevelError, POINTER_SIZE, pointer};
use crate::ssa::{Animations, map::layout::word, math::Trigonometry, movers::Switches};

const ANIMATION_WORDS: Address = Address(0x0844_9728);
const ANIMATION_WORD_BYTES: usize = 2 * 772;
const ANIMATION_SIZE: usize = 12;
/// Past the words, so the animation never advances.
const NO_START: u16 = u16::MAX;

const ENEMIES: usize = 12;
const ENEMY_SIZE: usize = 8;
const ATTACK_PERIOD: usize = 4;

/// Two counters, then two scripts.
const BOSS_SIZE: usize = 4;
const PHASES: usize = 2;

/// The longest is an arena's schedule of pickups.
const MAX_PARAM_WORDS: usize = super::arena::SCHEDULE_WORDS;

/// Each of the two pairs points to an "off" name and then an "on" name.
const SWITCH_PAIR_SIZE: usize = 2 * POINTER_SIZE;
const TEXTURE_NAME_SIZE: usize = 8;

/// A table for which there is a stand-in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CartridgeTable {
    /// The sines of a quarter turn.
    Sines,
    /// The headings of vectors.
    Directions,
    /// Where each animation starts.
    Animations,
    /// Each enemy's speed and attack period.
    Enemies,
    /// The scripts and groups of the bosses' waves.
    Waves,
    /// Each weapon's range, capacity and period, and whether it is continuous.
    Weapons,
    /// The names of the switches' textures.
    SwitchNames,
    /// Where each animation of a weapon starts.
    WeaponAnimations,
    /// The weapons with which each level is entered.
    Loadouts,
    /// The time that each level should take.
    Par,
    /// The particles' types, animations and periods.
    Particles,
}

impl CartridgeTable {
    const ALL: [Self; 11] = [
        Self::Sines,
        Self::Directions,
        Self::Animations,
        Self::Enemies,
        Self::Waves,
        Self::Weapons,
        Self::SwitchNames,
        Self::WeaponAnimations,
        Self::Loadouts,
        Self::Par,
        Self::Particles,
    ];

    /// Its address, and its size in bytes.
    const fn extent(self) -> (Address, usize) {
        match self {
            Self::Sines => (Address(0x0801_C930), Trigonometry::SINE_BYTES),
            Self::Directions => (Address(0x0802_4930), Trigonometry::DIRECTION_BYTES),
            Self::Animations => (Address(0x0844_9D30), Animations::COUNT * ANIMATION_SIZE),
            Self::Enemies => (Address(0x0844_BFD4), ENEMIES * ENEMY_SIZE),
            Self::Waves => (Address(0x0844_C074), 2 * BOSS_SIZE),
            Self::Weapons => (Address(0x0844_BC8C), WEAPONS * WEAPON_SIZE),
            Self::SwitchNames => (Address(0x0844_DD8C), 2 * SWITCH_PAIR_SIZE),
            Self::WeaponAnimations => (Address(0x0844_B36C), WEAPON_ANIMATIONS * POINTER_SIZE),
            // From setting 1: the place of setting 0 is within the weapon records.
            Self::Loadouts => (Address(0x0844_BD04), DIFFICULTIES * CAMPAIGN_LEVELS * LOADOUT_SIZE),
            Self::Par => (Address(0x0844_A610), CAMPAIGN_LEVELS * 4),
            Self::Particles => (Address(0x0844_C07C), 3 * PARTICLES * 4),
        }
    }
}

impl fmt::Display for CartridgeTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Sines => "sines",
            Self::Directions => "directions",
            Self::Animations => "animations",
            Self::Enemies => "enemy speeds and attack periods",
            Self::Waves => "boss waves",
            Self::Weapons => "weapon records",
            Self::SwitchNames => "switch names",
            Self::WeaponAnimations => "weapon animations",
            Self::Loadouts => "loadouts",
            Self::Par => "par times",
            Self::Particles => "particles",
        })
    }
}

/// A cartridge's value for a `param` of the module `ssa_game`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    name: &'static str,
    words: heapless::Vec<i32, MAX_PARAM_WORDS>,
}

impl Param {
    pub(super) fn new(name: &'static str, words: impl Iterator<Item = i32>) -> Self {
        Self { name, words: words.take(MAX_PARAM_WORDS).collect() }
    }

    /// As the module declares it.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Its value, a word for each element.
    pub fn words(&self) -> &[i32] {
        &self.words
    }
}

impl<'a> Cartridge<'a> {
    /// The tables that hold nothing but padding (all 0x00 or all 0xFF), and so take stand-ins.
    pub fn blank_tables(&self) -> impl Iterator<Item = CartridgeTable> {
        CartridgeTable::ALL.into_iter().filter(|&table| self.filled(table).is_none())
    }

    /// The enemies' speeds and attack periods, the bosses' waves, the weapons, par and particles. Those of a
    /// blank table are left out, so that the module's defaults stand in.
    pub fn params(&self) -> impl Iterator<Item = Param> {
        let enemies = self.filled(CartridgeTable::Enemies).map(enemy_params);
        let waves = self.filled(CartridgeTable::Waves).map(wave_params);
        [enemies, waves].into_iter().flatten().flatten().chain(self.arsenal_params())
    }

    /// Its sines and directions, or the formula's in place of a blank table.
    pub fn trigonometry(&self) -> Trigonometry<'a> {
        let (sines, directions) = Trigonometry::FORMULA.tables();
        let sines = self.filled(CartridgeTable::Sines).unwrap_or(sines);
        let directions = self.filled(CartridgeTable::Directions).unwrap_or(directions);
        Trigonometry::new(sines, directions).unwrap_or(Trigonometry::FORMULA)
    }

    /// Its animations, or the stand-ins. One whose pointer is zero never advances.
    pub fn animations(&self) -> Result<Animations<'a>, LevelError> {
        let Some(records) = self.filled(CartridgeTable::Animations) else {
            return Ok(Animations::STAND_IN);
        };
        let words = self.bytes(ANIMATION_WORDS, ANIMATION_WORD_BYTES).as_chunks().0;
        let mut starts = [NO_START; Animations::COUNT];
        let pointers = records.chunks(ANIMATION_SIZE).map(pointer).enumerate();
        for (start, (animation, pointer)) in starts.iter_mut().zip(pointers) {
            let offset = pointer.0.wrapping_sub(ANIMATION_WORDS.0) as usize;
            if offset < ANIMATION_WORD_BYTES && offset.is_multiple_of(2) {
                *start = (offset / 2) as u16;
            } else if pointer != Address(0) {
                return Err(LevelError::AnimationOutside { animation, pointer });
            }
        }
        Ok(Animations { words, starts })
    }

    /// The two textures by which a switch is on from the start, or those of authored maps.
    pub fn switch_on_textures(&self) -> Result<[&'a [u8]; 2], LevelError> {
        let mut names = Switches::AUTHORED_ON;
        let pairs =
            self.filled(CartridgeTable::SwitchNames).unwrap_or_default().chunks(SWITCH_PAIR_SIZE);
        for (name, pair) in names.iter_mut().zip(pairs) {
            let pointer = pointer(pair.get(POINTER_SIZE..).unwrap_or_default());
            let padded = self.bytes(pointer, TEXTURE_NAME_SIZE);
            let text = padded.split(|&byte| byte == 0).next().filter(|_| !padded.is_empty());
            *name = text.ok_or(LevelError::SwitchNameOutside { pointer })?;
        }
        Ok(names)
    }

    pub(super) fn filled(&self, table: CartridgeTable) -> Option<&'a [u8]> {
        let (start, size) = table.extent();
        self.filled_at(start, size)
    }

    pub(super) fn filled_at(&self, start: Address, size: usize) -> Option<&'a [u8]> {
        let bytes = self.bytes(start, size);
        let is_blank = [0x00, 0xFF].iter().any(|padding| bytes.iter().all(|byte| byte == padding));
        (!is_blank).then_some(bytes)
    }

    /// Fewer than `size` where the file ends.
    pub(super) fn bytes(&self, start: Address, size: usize) -> &'a [u8] {
        let rest = self.memory.bytes_from(start).unwrap_or_default();
        rest.get(..size).unwrap_or(rest)
    }
}

fn enemy_params(table: &[u8]) -> [Param; 2] {
    let records = table.as_chunks::<ENEMY_SIZE>().0;
    let speeds = records.iter().filter_map(|record| record.first_chunk().copied());
    [
        Param::new("speed_factor", speeds.map(i32::from_le_bytes)),
        Param::new("attack_period", column(records, ATTACK_PERIOD)),
    ]
}

/// The cartridge has the Wolfiator first, and the params the Sphinx.
fn wave_params(table: &[u8]) -> [Param; 2] {
    let by_phase = |offset| {
        let bosses = table.chunks(BOSS_SIZE).rev();
        bosses.flat_map(move |boss| boss.iter().skip(offset).take(PHASES)).map(|&byte| byte.into())
    };
    [Param::new("wave_counters", by_phase(0)), Param::new("wave_scripts", by_phase(PHASES))]
}

/// The `u16` at one offset of every record.
pub(super) fn column<const SIZE: usize>(
    records: &[[u8; SIZE]],
    offset: usize,
) -> impl Iterator<Item = i32> {
    records.iter().map(move |record| word(record, offset).into())
}
