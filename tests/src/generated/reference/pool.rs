//! The pool, as plainly as it can be written.

use super::Wait;
use crate::generated::snapshot::Fault;
use crate::generated::tree::{FIRST_FIELD, KIND};
use crate::generated::types::Group;

#[derive(Clone)]
pub struct Slot {
    generation: u16,
    pub words: Vec<i32>,
    pub wait: Option<Wait>,
    /// Whose own fields have been written while it was free.
    pub stale_owner: Option<Group>,
}

pub struct Pool {
    pub slots: Vec<Slot>,
    /// Refs, in run order.
    pub live: Vec<i32>,
    /// The last is handed out first.
    free: Vec<usize>,
    schedule: &'static str,
    pass: Pass,
}

#[derive(Default)]
struct Pass {
    /// The next position of the live list or, by slot, the next slot.
    cursor: usize,
    /// How much of the live list was there when the pass began.
    due: usize,
    /// Those that a release moved from that part to behind the cursor.
    owed: Vec<i32>,
    turns: usize,
}

pub fn slot_of(entity: i32) -> Result<usize, Fault> {
    usize::from(entity as u16).checked_sub(1).ok_or(Fault::NoEntity)
}

impl Pool {
    pub fn new(capacity: usize, words: usize, schedule: &'static str) -> Self {
        let slot = Slot { generation: 0, words: vec![0; words], wait: None, stale_owner: None };
        let slots = vec![slot; capacity];
        let free = (0..capacity).rev().collect();
        Self { slots, live: Vec::new(), free, schedule, pass: Pass::default() }
    }

    pub fn begin_pass(&mut self) {
        self.pass = Pass { due: self.live.len(), ..Pass::default() };
    }

    pub fn next_turn(&mut self) -> Option<i32> {
        let (pass, capacity) = (&mut self.pass, self.slots.len());
        pass.turns += 1;
        pass.owed.retain(|entity| self.live.contains(entity));
        pass.owed.sort_by_key(|&entity| entity as u16);
        match self.schedule {
            "by_slot" => {
                let entity = *self.live.iter().find(|&&it| it as u16 as usize > pass.cursor)?;
                pass.cursor = entity as u16 as usize;
                return Some(entity);
            }
            "oldest_first" if pass.turns > 2 * capacity => return None,
            "" | "fair" if pass.cursor >= pass.due && !pass.owed.is_empty() => {
                return Some(pass.owed.remove(0));
            }
            "" | "fair" if pass.turns > capacity => return None,
            _ => {}
        }
        pass.cursor += 1;
        self.live.get(pass.cursor - 1).copied()
    }

    pub fn slot(&mut self, entity: i32) -> Result<&mut Slot, Fault> {
        Ok(&mut self.slots[slot_of(entity)?])
    }

    pub fn is_alive(&self, entity: i32) -> bool {
        self.live.contains(&entity)
    }

    pub fn is_taken(&self, slot: usize) -> bool {
        self.live.iter().any(|&entity| slot_of(entity) == Ok(slot))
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
        if self.schedule == "by_slot" {
            self.live.sort_by_key(|&entity| entity as u16);
        }
        entity
    }

    pub fn release(&mut self, entity: i32) -> Result<(), Fault> {
        let index = slot_of(entity)?;
        let position = self.live.iter().position(|&other| slot_of(other) == Ok(index));
        let (position, last) = (position.ok_or(Fault::AlreadyReleased)?, self.live.len() - 1);
        self.free.push(index);
        match self.schedule {
            "by_slot" => {
                self.live.remove(position);
                self.free.sort_by(|one, other| other.cmp(one));
            }
            "oldest_first" => {
                self.live.remove(position);
                self.pass.cursor -= usize::from(position < self.pass.cursor);
            }
            _ => {
                if position < self.pass.cursor && (self.pass.cursor..self.pass.due).contains(&last)
                {
                    self.pass.owed.push(self.live[last]);
                }
                self.pass.due = self.pass.due.min(last);
                self.live.swap_remove(position);
            }
        }
        let slot = &mut self.slots[index];
        slot.generation = slot.generation.wrapping_add(1);
        slot.words.fill(0);
        (slot.wait, slot.stale_owner) = (None, None);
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
