//! The tables of the player's weapons, loadouts and par, and of the particles, as params.

use camwheel_vm::level_script::Address;

use super::tables::column;
use super::{Cartridge, CartridgeTable, Level, LevelError, POINTER_SIZE, Param, pointer};
use crate::ssa::game::FIRST_EVENT;
use crate::ssa::map::layout::word;

pub(super) const WEAPONS: usize = 10;
pub(super) const WEAPON_SIZE: usize = 12;
const CONTINUOUS: usize = 0;
const PERIOD: usize = 4;
const CAPACITY: usize = 6;
const RANGE: usize = 8;

pub(super) const WEAPON_ANIMATIONS: usize = 233;
const ANIMATION_WORDS: Address = Address(0x0844_AF4C);
const ANIMATION_WORD_BYTES: usize = 2 * 528;
/// The first ten animations are of the weapons at rest, and the next ten of their attacks.
const FIRST_ATTACK: usize = 0x0A;
const LAST_SHELL_ATTACK: usize = 0x16;
const SHOTGUN: usize = 2;
const IDLE_PERIOD: i32 = 3;
/// The defaults of `weapon_cadence`, as periods and pictures, for an image that has only one of the two tables.
const STAND_IN_PERIODS: [i32; WEAPONS] = [3, 3, 3, 3, 3, 3, 4, 3, 3, 5];
const STAND_IN_PICTURES: [i32; WEAPONS] = [0, 9, 17, 0, 0, 15, 10, 18, 15, 14];
const LAST_SHELL_PICTURES: i32 = 6;

pub(super) const CAMPAIGN_LEVELS: usize = 12;
pub(super) const DIFFICULTIES: usize = 3;
/// Nine halfwords, for weapons 2 to 10, and one of padding.
pub(super) const LOADOUT_SIZE: usize = 20;

pub(super) const PARTICLES: usize = 16;

impl Cartridge<'_> {
    /// What depends on the level: its number, the loadout for entering at it, and an arena's schedule of pickups.
    /// Level 1 is a new game.
    pub fn level_params(&self, level: Level) -> impl Iterator<Item = Param> {
        let has_row = (1..CAMPAIGN_LEVELS).contains(&level.index());
        let loadout = self.filled(CartridgeTable::Loadouts).filter(|_| has_row).map(|table| {
            let rows = table.chunks(LOADOUT_SIZE).skip(level.index()).step_by(CAMPAIGN_LEVELS);
            let entries = rows.flat_map(|row| row.as_chunks().0.iter().take(WEAPONS - 1));
            Param::new("loadout", entries.map(|&entry| i16::from_le_bytes(entry).into()))
        });
        [Param::new("level_number", [level.number().into()].into_iter())]
            .into_iter()
            .chain(loadout)
            .chain(self.pickup_schedule(level))
    }

    pub(super) fn arsenal_params(&self) -> impl Iterator<Item = Param> {
        let records =
            self.filled(CartridgeTable::Weapons).map(|_| self.weapon_records()).map(|records| {
                [
                    Param::new("weapon_range", column(records, RANGE)),
                    Param::new("weapon_capacity", column(records, CAPACITY)),
                ]
            });
        // The chainsaw is continuous, so records in which nothing is have been left unfinished.
        let continuous = bytes_at(self.weapon_records(), CONTINUOUS).map(|byte| byte.min(1));
        let continuous = (continuous.clone().any(|flag| flag != 0))
            .then(|| Param::new("weapon_is_continuous", continuous));
        let par = self.filled(CartridgeTable::Par).map(par_param);
        let particles = self.filled(CartridgeTable::Particles).into_iter().flat_map(|tables| {
            // Each is stored in a narrower field.
            let params = [
                ("particle_types", 0xFFFF),
                ("particle_animations", 0xFFFF),
                ("particle_periods", 0xFF),
            ];
            params.into_iter().zip(tables.chunks(4 * PARTICLES)).map(|((name, mask), table)| {
                Param::new(name, table.chunks(4).map(|entry| i32::from(word(entry, 0)) & mask))
            })
        });
        let cadences = self.cadence_params().into_iter().flatten();
        records.into_iter().flatten().chain(continuous).chain(cadences).chain(par).chain(particles)
    }

    /// An attack lasts its animation's pictures times its record's period. What is zero takes a stand-in.
    fn cadence_params(&self) -> Option<[Param; 3]> {
        self.filled(CartridgeTable::Weapons).or(self.filled(CartridgeTable::WeaponAnimations))?;
        let mut periods = STAND_IN_PERIODS;
        for (period, read) in periods.iter_mut().zip(bytes_at(self.weapon_records(), PERIOD)) {
            *period = if read == 0 { *period } else { read };
        }
        let pictures = |animation, stand_in| {
            self.weapon_pictures(animation).ok().flatten().unwrap_or(stand_in)
        };
        let attacks = (FIRST_ATTACK..).zip(STAND_IN_PICTURES).zip(periods);
        let attacks =
            attacks.map(|((animation, stand_in), period)| pictures(animation, stand_in) * period);
        let last_shell = pictures(LAST_SHELL_ATTACK, LAST_SHELL_PICTURES) * periods[SHOTGUN];
        let idle = (0..WEAPONS).map(|animation| pictures(animation, 1) * IDLE_PERIOD);
        Some([
            Param::new("weapon_cadence", attacks.map(|ticks| ticks.min(u16::MAX.into()))),
            Param::new("last_shell_cadence", [last_shell].into_iter()),
            Param::new("weapon_idle_ticks", idle),
        ])
    }

    pub(super) fn check_weapon_animations(&self) -> Result<(), LevelError> {
        (0..=LAST_SHELL_ATTACK).try_for_each(|animation| self.weapon_pictures(animation).map(drop))
    }

    /// The steps that a weapon's animation takes to its first marker, at which it is done (ROM 0xE460).
    fn weapon_pictures(&self, animation: usize) -> Result<Option<i32>, LevelError> {
        let pointers = self.filled(CartridgeTable::WeaponAnimations).unwrap_or_default();
        let pointer = pointer(pointers.get(POINTER_SIZE * animation..).unwrap_or_default());
        if pointer == Address(0) {
            return Ok(None);
        }
        let offset = pointer.0.wrapping_sub(ANIMATION_WORDS.0) as usize;
        let sequence = (self.bytes(ANIMATION_WORDS, ANIMATION_WORD_BYTES).get(offset..))
            .filter(|sequence| !sequence.is_empty() && offset.is_multiple_of(2))
            .ok_or(LevelError::WeaponAnimationOutside { animation, pointer })?;
        let later = sequence.chunks(2).skip(1).take_while(|entry| word(entry, 0) < FIRST_EVENT);
        Ok(Some(1 + later.take(u8::MAX.into()).count() as i32))
    }

    fn weapon_records(&self) -> &[[u8; WEAPON_SIZE]] {
        self.filled(CartridgeTable::Weapons).unwrap_or_default().as_chunks().0
    }
}

/// Inferred: the width of an entry is not published. No par needs more than a halfword, so words have zero between.
fn par_param(table: &[u8]) -> Param {
    let halfwords = table.chunks(2).map(|half| i32::from(word(half, 0)));
    let has_words =
        halfwords.clone().skip(1).step_by(2).take(CAMPAIGN_LEVELS / 2).all(|high| high == 0);
    Param::new("par_seconds", halfwords.step_by(1 + usize::from(has_words)).take(CAMPAIGN_LEVELS))
}

/// The byte at one offset of every record.
fn bytes_at(records: &[[u8; WEAPON_SIZE]], offset: usize) -> impl Iterator<Item = i32> + Clone {
    records.iter().filter_map(move |record| record.get(offset)).map(|&byte| byte.into())
}
