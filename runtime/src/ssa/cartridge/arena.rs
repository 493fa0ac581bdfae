//! The order in which an arena's pickups come back.

use camwheel_vm::level_script::Address;

use super::{Cartridge, Level, Param, arsenal::CAMPAIGN_LEVELS};

const SCHEDULES: Address = Address(0x0844_D204);
/// Seventeen pairs of a delay and an item.
pub(super) const SCHEDULE_WORDS: usize = 34;
const SCHEDULE_SIZE: usize = 2 * SCHEDULE_WORDS;

impl Cartridge<'_> {
    /// `None` for a level of the campaign, or if the arena's is blank, so that the published one is used.
    pub(super) fn pickup_schedule(&self, level: Level) -> Option<Param> {
        let arena = level.index().checked_sub(CAMPAIGN_LEVELS)?;
        let bytes = self.filled_at(SCHEDULES.plus(arena * SCHEDULE_SIZE), SCHEDULE_SIZE)?;
        let words = bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word).into());
        Some(Param::new("pickup_schedule", words))
    }
}
