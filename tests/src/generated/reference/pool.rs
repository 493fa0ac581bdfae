//! The pool, as plainly as it can be written.

use super::Wait;
use crate::generated::snapshot::Fault;
use crate::generated::tree::{FIRST_FIELD, KIND};

#[derive(Clone)]
pub struct Slot {
    generation: u16,
    pub words: Vec<i32>,
    pub wait: Option<Wait>,
}

pub struct Pool {
    pub slots: Vec<Slot>,
    /// Refs, in run order.
    pub live: Vec<i32>,
    /// The last is handed out first.
    free: Vec<usize>,
}

pub fn slot_of(entity: i32) -> Result<usize, Fault> {
    usize::from(entity as u16).checked_sub(1).ok_or(Fault::NoEntity)
}

impl Pool {
    pub fn new(capacity: usize, words: usize) -> Self {
        let slots = vec![Slot { generation: 0, words: vec![0; words], wait: None }; capacity];
        Self { slots, live: Vec::new(), free: (0..capacity).rev().collect() }
    }

    pub fn slot(&mut self, entity: i32) -> Result<&mut Slot, Fault> {
        Ok(&mut self.slots[slot_of(entity)?])
    }

    pub fn is_alive(&self, entity: i32) -> bool {
        self.live.contains(&entity)
    }

    /// The entity's slot, unless it has been released.
    pub fn living(&mut self, entity: i32) -> Option<&mut Slot> {
        if self.is_alive(entity) { self.slot(entity).ok() } else { None }
    }

    pub fn spawn(&mut self, kind: u16) -> i32 {
        let Some(index) = self.free.pop() else { return 0 };
        let slot = &mut self.slots[index];
        slot.words.fill(0);
        slot.words[KIND] = kind.into();
        let entity = i32::from(slot.generation) << 16 | (index as i32 + 1);
        self.live.push(entity);
        entity
    }

    pub fn release(&mut self, entity: i32) -> Result<(), Fault> {
        let index = slot_of(entity)?;
        let position = self.live.iter().position(|&other| slot_of(other) == Ok(index));
        self.live.swap_remove(position.ok_or(Fault::AlreadyReleased)?);
        self.free.push(index);
        let slot = &mut self.slots[index];
        slot.generation = slot.generation.wrapping_add(1);
        slot.words.fill(0);
        slot.wait = None;
        Ok(())
    }
}

impl Slot {
    /// Writes a word. Writing the kind or the state cancels a wait.
    pub fn write(&mut self, offset: usize, word: i32) {
        self.words[offset] = word;
        if offset < FIRST_FIELD {
            self.wait = None;
        }
    }
}
