//! The live list and the free slots of one pool, and the pass over them.

use std::ops::Range;

pub struct Schedule {
    name: &'static str,
    /// Which of all the pools' slots are its.
    pub slots: Range<usize>,
    /// Refs, in run order.
    pub live: Vec<i32>,
    /// The last is handed out first.
    free: Vec<usize>,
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

impl Schedule {
    pub fn new(name: &'static str, slots: Range<usize>) -> Self {
        let free = slots.clone().rev().collect();
        Self { name, slots, live: Vec::new(), free, pass: Pass::default() }
    }

    pub fn begin_pass(&mut self) {
        self.pass = Pass { due: self.live.len(), ..Pass::default() };
    }

    pub fn next_turn(&mut self) -> Option<i32> {
        let (pass, capacity) = (&mut self.pass, self.slots.len());
        pass.turns += 1;
        pass.owed.retain(|entity| self.live.contains(entity));
        pass.owed.sort_by_key(|&entity| entity as u16);
        match self.name {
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

    /// The slot that the next entity takes.
    pub fn vacancy(&self) -> Option<usize> {
        self.free.last().copied()
    }

    /// Adds an entity, which is in the [vacancy](Self::vacancy).
    pub fn add(&mut self, entity: i32) {
        self.free.pop();
        self.live.push(entity);
        if self.name == "by_slot" {
            self.live.sort_by_key(|&entity| entity as u16);
        }
    }

    /// Removes the entity at a position of the live list, which has this slot.
    pub fn remove(&mut self, position: usize, slot: usize) {
        let last = self.live.len() - 1;
        self.free.push(slot);
        match self.name {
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
    }
}
