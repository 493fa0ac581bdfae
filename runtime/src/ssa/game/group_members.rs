//! Our own account of who is in the script groups, against which the original's counters are checked.

use crate::ssa::bindings::Fields;
use crate::ssa::kinds::is_enemy;
use crate::{Pool, Slot};
use camwheel_vm::level_script::{Machine, Tag};

/// The enemies that a script has counted into a group and that have yet to be defeated.
#[derive(Clone, Debug, Default)]
pub(super) struct GroupMembers {
    /// A bit for each slot.
    counted: u128,
    /// Something that was never counted has been defeated, so the counters may be short.
    is_upset: bool,
}

impl GroupMembers {
    pub fn count(&mut self, slot: Slot) {
        self.counted |= bit(slot);
    }

    /// False if the slot was not counted.
    pub fn defeat(&mut self, slot: Option<Slot>) -> bool {
        let bit = slot.map_or(0, bit);
        let was_counted = self.counted & bit != 0;
        self.counted &= !bit;
        self.is_upset |= !was_counted;
        was_counted
    }

    /// A counter can be higher than its enemies, since pickups are counted in and never out.
    pub fn check(&self, pool: &Pool<'_>, machine: &Machine) -> Result<(), &'static str> {
        let (mut members, mut unseen) = ([0_u8; 256], self.counted);
        for enemy in
            pool.live().filter(|body| is_enemy(body.kind()) && self.counted & bit(body.slot()) != 0)
        {
            unseen &= !bit(enemy.slot());
            let group = Tag(enemy.tag()).group().ok_or("an enemy has lost the tag of its group")?;
            let count = members
                .get_mut(usize::from(group.number()))
                .ok_or("an enemy is in no real group")?;
            *count = count.saturating_add(1);
            if *count > machine.group(group) && !self.is_upset {
                return Err("a group's counter is below the number of its living enemies");
            }
        }
        if unseen == 0 { Ok(()) } else { Err("an enemy was released without leaving its group") }
    }

    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        (0..u128::BITS).step_by(32).for_each(|shift| write((self.counted >> shift) as i32));
        write(self.is_upset.into());
    }

    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let mut shifts = (0..u128::BITS).step_by(32);
        let counted = shifts.try_fold(0, |counted, shift| {
            Some(counted | u128::from(words.next()? as u32) << shift)
        })?;
        Some(Self { counted, is_upset: words.next().filter(|flag| (0..=1).contains(flag))? == 1 })
    }
}

fn bit(slot: Slot) -> u128 {
    1_u128.checked_shl(slot.0.into()).unwrap_or(0)
}
