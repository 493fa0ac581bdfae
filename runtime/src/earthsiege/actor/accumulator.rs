//! Adding damage to one slot.

use super::SPENT;
use crate::earthsiege::Quirk;

/// What became of an amount of damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Accumulation {
    /// Whether the slot is dead.
    pub exhausted: bool,
    /// What passes on if it is.
    pub amount: i16,
    /// Set if it died without reaching its capacity.
    pub quirk: Option<Quirk>,
}

/// Adds `amount` to a slot's damage, in 16 bits (0x9c88).
pub fn accumulate(damage: &mut i16, capacity: i16, mut amount: i16) -> Accumulation {
    let mut quirk = None;
    if *damage >= 0 {
        *damage = damage.wrapping_add(amount);
        if *damage >= capacity {
            (amount, *damage) = (damage.wrapping_sub(capacity), SPENT);
        } else if *damage < 0 {
            quirk =
                Some(if amount < 0 { Quirk::NegativeDamage } else { Quirk::WrappedAccumulator });
        }
    }
    Accumulation { exhausted: *damage < 0, amount, quirk }
}
