//! Places at which long jumps stop on their way, for a routine whose blocks would nest too deeply for rustc.
//!
//! A `match` with a thousand arms is a thousand jumps that overlap. A jump that would pass a relay notes where it is
//! bound and goes to the relay, which sends it to its target or to the next relay. So no block spans a relay.

use std::collections::{BTreeMap, BTreeSet};

use crate::listing::{Listing, Routine};

const TARGETS_A_RELAY: usize = 24;

/// What stands before one instruction.
pub struct Relay {
    /// The targets that it serves, apart from that instruction.
    pub serves: Vec<usize>,
    /// The next relay in the same loop.
    pub next: Option<usize>,
}

impl Relay {
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.serves.iter().copied().chain(self.next)
    }
}

/// Those of one routine. By default there are none.
#[derive(Default)]
pub struct Relays {
    relays: BTreeMap<usize, Relay>,
    /// For each target, the first instruction of the innermost loop around it, or else of the routine.
    levels: BTreeMap<usize, usize>,
    /// Each relay's level and instruction.
    by_level: BTreeSet<(usize, usize)>,
}

impl Relays {
    pub fn of(listing: &Listing, routine: &Routine) -> Self {
        let targets = BTreeSet::from_iter(routine.span.clone().flat_map(|at| listing.targets(at)));
        let mut found = Self::default();
        let mut targets_by_level: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        // Backwards, since it is a loop's last instruction that names its first.
        let mut heads = Vec::new();
        for at in routine.span.clone().rev() {
            heads.extend(listing.head(at));
            if targets.contains(&at) {
                let level = heads.last().copied().unwrap_or(routine.span.start);
                found.levels.insert(at, level);
                targets_by_level.entry(level).or_default().push(at);
            }
            heads.pop_if(|head| *head == at);
        }
        for (level, targets) in targets_by_level {
            let mut next = None;
            for group in targets.chunks_exact(TARGETS_A_RELAY) {
                let Some((&at, serves)) = group.split_last() else { continue };
                found.relays.insert(at, Relay { serves: serves.to_vec(), next: next.replace(at) });
                found.by_level.insert((level, at));
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.relays.is_empty()
    }

    pub fn at(&self, at: usize) -> Option<&Relay> {
        self.relays.get(&at)
    }

    /// Where a jump goes first: to a relay before its target, or else straight there.
    pub fn first_stop(&self, at: usize, target: usize) -> usize {
        let on_the_way =
            |&level: &usize| self.by_level.range((level, at + 1)..(level, target)).next();
        self.levels.get(&target).and_then(on_the_way).map_or(target, |&(_, relay)| relay)
    }
}
