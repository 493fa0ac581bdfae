//! Where each living entity came from, how others have ended, and what the host has been seen to do to the pool.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_runtime::{CodeIndex, Entity};

/// An entity's spawn.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Birth {
    pub frame: u32,
    /// The `spawn`, or the call of an intrinsic. `None` if the host did it of its own accord.
    pub at: Option<CodeIndex>,
    /// Whether it was within an entity's update, and not in `start` or an export.
    pub is_in_update: bool,
}

#[derive(Clone, Default)]
pub(super) struct Births {
    /// By slot, as far as the last that has been used.
    slots: Vec<Birth>,
    /// The kinds that native code has spawned before frame 1.
    pub placed_by_host: BTreeSet<u16>,
    /// Those that it has spawned since.
    pub spawned_by_host: BTreeSet<u16>,
    pub deaths: Deaths,
}

/// How entities have been seen to end, in a run or in a campaign.
#[derive(Clone, Debug, Default)]
pub struct Deaths {
    /// The kinds that native code has released.
    pub by_host: BTreeSet<u16>,
    /// For each kind, the most frames that one has lived before its release.
    pub longest_lives: BTreeMap<u16, u32>,
}

impl Deaths {
    pub fn note_life(&mut self, kind: u16, frames: u32) {
        let longest = self.longest_lives.entry(kind).or_default();
        *longest = frames.max(*longest);
    }

    pub fn merge(&mut self, other: &Self) {
        self.by_host.extend(&other.by_host);
        other.longest_lives.iter().for_each(|(&kind, &frames)| self.note_life(kind, frames));
    }
}

impl Births {
    pub fn add(&mut self, entity: Entity<'_>, birth: Birth, is_native: bool) {
        let slot = usize::from(entity.slot().0);
        if self.slots.len() <= slot {
            self.slots.resize(slot + 1, Birth::default());
        }
        self.slots[slot] = birth;
        if is_native {
            let kinds =
                if birth.frame == 0 { &mut self.placed_by_host } else { &mut self.spawned_by_host };
            kinds.insert(entity.kind());
        }
    }

    /// That of a living entity.
    pub fn of(&self, entity: Entity<'_>) -> Birth {
        self.slots.get(usize::from(entity.slot().0)).copied().unwrap_or_default()
    }
}
