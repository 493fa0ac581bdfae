//! The list that the original's scheduler writes during a pass (recovered). What reads it is unknown.

use crate::{Entity, Observer, World};

const SLOTS: usize = 100;

/// Rebuilds the successor list, for comparing a run with the original's memory. It must observe from the first spawn.
///
/// After each update that leaves its slot with a type, the original notes the next entry of its live list, plus one.
/// It reads past the list's length, where old entries linger, so this keeps a copy of the list with those too.
#[derive(Clone, Debug)]
pub struct Successors {
    /// The live list, what lingers after it, and the word that follows it in memory.
    memory: [u16; SLOTS + 1],
    noted: heapless::Vec<u16, SLOTS>,
}

impl Successors {
    /// For an empty pool whose list is followed in memory by this word.
    pub fn new(word_after_list: u16) -> Self {
        let mut memory = [0; SLOTS + 1];
        memory[SLOTS] = word_after_list;
        Self { memory, noted: heapless::Vec::new() }
    }

    /// The list as the last pass left it, which is then forgotten.
    pub fn take(&mut self) -> impl Iterator<Item = u16> + use<> {
        core::mem::take(&mut self.noted).into_iter()
    }

    fn store(&mut self, position: u16, entity: Entity<'_>) {
        if let Some(entry) = self.memory.get_mut(usize::from(position)) {
            *entry = entity.slot().0;
        }
    }
}

impl Observer for Successors {
    fn spawned(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.store(entity.position(), entity);
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        if let Some(last) = world.pool().at_position(world.pool().live_count().wrapping_sub(1)) {
            self.store(entity.position(), last);
        }
    }

    fn updated(&mut self, _: &World<'_>, entity: Entity<'_>, position: u16) {
        if let Some(next) =
            self.memory.get(usize::from(position) + 1).filter(|_| entity.kind() != 0)
        {
            // Only a pool larger than the original's, or a list that is never taken, can overflow.
            _ = self.noted.push(next.wrapping_add(1));
        }
    }
}
