//! The pools, as plainly as they can be written.

use super::Wait;
use super::schedule::Schedule;
use crate::generated::snapshot::Fault;
use crate::generated::tree::{FIRST_FIELD, KIND, Program, words_of};
use crate::generated::types::Group;

#[derive(Clone, Default)]
pub struct Slot {
    generation: u16,
    pub words: Vec<i32>,
    pub wait: Option<Wait>,
    /// Whose own fields have been written while it was free.
    pub stale_owner: Option<Group>,
    /// Its controller had no turn left for it in this pass.
    sits_out: bool,
}

pub struct Pools<'p> {
    program: &'p Program,
    pub slots: Vec<Slot>,
    schedules: Vec<Schedule>,
    /// For each controller, how many entities it has had since the pass over its pool began.
    comers: Vec<usize>,
}

pub fn slot_of(entity: i32) -> Result<usize, Fault> {
    usize::from(entity as u16).checked_sub(1).ok_or(Fault::NoEntity)
}

impl<'p> Pools<'p> {
    pub fn new(program: &'p Program) -> Self {
        let slot = Slot { words: vec![0; words_of(&program.fields)], ..Slot::default() };
        let (mut slots, mut schedules) = (Vec::new(), Vec::new());
        for &capacity in &program.pools {
            let range = slots.len()..slots.len() + usize::from(capacity);
            slots.resize(range.end, slot.clone());
            schedules.push(Schedule::new(program.schedule, range));
        }
        Self { program, slots, schedules, comers: vec![0; program.controllers.len()] }
    }

    /// The live entities of a group, pool by pool.
    pub fn entities(&self, group: Group) -> Vec<i32> {
        let live = self.schedules.iter().flat_map(|schedule| &schedule.live).copied();
        live.filter(|&entity| self.is_of(entity, group)).collect()
    }

    /// The words in the slot of a ref that is not `none`.
    pub fn words(&self, entity: i32) -> &[i32] {
        &self.slots[slot_of(entity).expect("it is an entity")].words
    }

    pub fn group_of(&self, entity: i32) -> Group {
        self.program.group_of(self.words(entity)[KIND] as u16)
    }

    pub fn is_of(&self, entity: i32, group: Group) -> bool {
        self.program.is_within(self.group_of(entity), group)
    }

    pub fn begin_pass(&mut self, pool: usize) {
        self.schedules[pool].begin_pass();
        self.slots.iter_mut().for_each(|slot| slot.sits_out = false);
        let count = |controller| self.entities(Group::Controller(controller)).len();
        self.comers = (0..self.comers.len()).map(count).collect();
    }

    pub fn next_turn(&mut self, pool: usize) -> Option<i32> {
        loop {
            let entity = self.schedules[pool].next_turn()?;
            if !self.slot(entity).ok()?.sits_out {
                return Some(entity);
            }
        }
    }

    pub fn slot(&mut self, entity: i32) -> Result<&mut Slot, Fault> {
        Ok(&mut self.slots[slot_of(entity)?])
    }

    pub fn is_alive(&self, entity: i32) -> bool {
        self.schedules.iter().any(|schedule| schedule.live.contains(&entity))
    }

    /// The pool and the position in its live list of a slot's occupant.
    pub fn occupant(&self, slot: usize) -> Option<(usize, usize)> {
        let pool = self.schedules.iter().position(|schedule| schedule.slots.contains(&slot))?;
        Some((pool, self.schedules[pool].live.iter().position(|&it| slot_of(it) == Ok(slot))?))
    }

    /// The entity's slot, unless it has been released.
    pub fn living(&mut self, entity: i32) -> Option<&mut Slot> {
        if self.is_alive(entity) { self.slot(entity).ok() } else { None }
    }

    pub fn is_at_max(&self, group: Group) -> bool {
        let Group::Controller(index) = group else { return false };
        self.program.controllers[index].most == Some(self.entities(group).len())
    }

    /// Gives a slot's occupant to a controller. One pass updates no more of a controller's entities than its `max`.
    fn enrol(&mut self, slot: usize, group: Group) {
        self.slots[slot].sits_out = false;
        if let Group::Controller(index) = group {
            self.comers[index] += 1;
            let most = self.program.controllers[index].most;
            self.slots[slot].sits_out = most.is_some_and(|most| self.comers[index] > most);
        }
    }

    pub fn spawn(&mut self, kind: u16) -> i32 {
        let group = self.program.group_of(kind);
        let pool = self.program.pool_of(group);
        let Some(index) = self.schedules[pool].vacancy().filter(|_| !self.is_at_max(group)) else {
            return 0;
        };
        let slot = &mut self.slots[index];
        slot.words.fill(0);
        slot.words[KIND] = kind.into();
        let entity = i32::from(slot.generation) << 16 | (index as i32 + 1);
        self.schedules[pool].add(entity);
        self.enrol(index, group);
        entity
    }

    pub fn release(&mut self, entity: i32) -> Result<(), Fault> {
        let index = slot_of(entity)?;
        let (pool, position) = self.occupant(index).ok_or(Fault::AlreadyReleased)?;
        self.schedules[pool].remove(position, index);
        let slot = &mut self.slots[index];
        slot.generation = slot.generation.wrapping_add(1);
        slot.words.fill(0);
        (slot.wait, slot.stale_owner) = (None, None);
        Ok(())
    }

    /// Readies a slot for a kind of another controller, or of none.
    pub fn hand_over(&mut self, index: usize, group: Group) -> Result<(), Fault> {
        if let Some((pool, _)) = self.occupant(index) {
            if pool != self.program.pool_of(group) {
                return Err(Fault::KindOfOtherPool);
            }
            if self.is_at_max(group) {
                return Err(Fault::KindAtItsMax);
            }
            self.enrol(index, group);
        }
        let common_words = self.program.fields_of(Group::Everyone).map(|field| field.words()).sum();
        self.slots[index].words[common_words..].fill(0);
        self.slots[index].stale_owner = None;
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
