//! Updates an entity: `before`, the reactions, a state and `after`, of its controller and of that one's behaviours.

use std::mem::take;

use super::{Activation, Exit, Flow, Reference, Wait, results};
use crate::generated::constructs::Construct;
use crate::generated::snapshot::Fault;
use crate::generated::tree::{Block, Controller, Program, STATE, State, StateName};

/// A controller, with its behaviours written into it.
struct Whole<'p> {
    own: &'p Controller,
    behaviours: Vec<&'p Controller>,
    /// Each with its number, unless it is `state _`.
    states: Vec<(Option<u8>, &'p State)>,
}

impl<'p> Whole<'p> {
    fn new(program: &'p Program, index: usize) -> Self {
        let own = &program.controllers[index];
        let behaviours = Vec::from_iter(own.behaviours.iter().map(|&it| &program.behaviours[it]));
        let shared = behaviours.iter().flat_map(|behaviour| &behaviour.states);
        let kept = shared.filter(|state| own.states.iter().all(|it| it.name != state.name));
        let mut states: Vec<(Option<u8>, &State)> = Vec::new();
        for state in own.states.iter().chain(kept) {
            let mut numbers = states.iter().filter_map(|state| state.0);
            let before =
                if states.len() < own.states.len() { numbers.next_back() } else { numbers.max() };
            let implied = || before.map_or(0, |number| number + 1);
            states.push((state.name.map(|_| state.number.unwrap_or_else(implied)), state));
        }
        Self { own, behaviours, states }
    }

    fn parts(&self) -> impl Iterator<Item = &'p Controller> {
        self.behaviours.iter().copied().chain([self.own])
    }

    fn number(&self, name: StateName) -> u8 {
        let found = self.states.iter().find(|(_, state)| state.name == Some(name));
        found.and_then(|state| state.0).expect("code names only its controller's states")
    }

    /// The position of the state that runs for a number.
    fn position(&self, number: u8) -> Option<usize> {
        let find = |number| self.states.iter().position(|state| state.0 == number);
        find(Some(number)).or(find(None))
    }
}

impl Reference<'_> {
    pub(super) fn update(&mut self, index: usize, this: i32) -> Result<(), Fault> {
        let whole = Whole::new(self.program, index);
        self.note(Construct::UpdateInNamedPool, whole.own.pool != self.program.default_pool);
        let mut flow = self.run_each(&whole, this, |part| &part.before);
        flow = flow.and_then(|()| self.react(&whole, this));
        let mut state = None;
        if flow.is_ok() {
            let slot = self.pools.slot(this)?;
            let number = slot.words[STATE] as u8;
            // A wait means nothing to another controller.
            if let Some(wait) = slot.wait.take().filter(|wait| wait.controller == index) {
                (state, self.activation) = (Some(wait.state), wait.activation);
                flow = self.block(&whole.states[wait.state].1.body);
            } else {
                (state, flow) = self.enter_state(&whole, number, this);
            }
        }
        while let Err(Exit::Become(name)) = flow {
            self.set_state(this, whole.number(name));
            (state, flow) = self.enter_state(&whole, whole.number(name), this);
        }
        if let (Err(Exit::Wait), Some(state), Some(slot)) = (&flow, state, self.pools.living(this))
        {
            slot.wait =
                Some(Wait { controller: index, state, activation: take(&mut self.activation) });
        }
        self.finish(&whole, flow, this)?;
        let flow = self.run_each(&whole, this, |part| &part.after);
        self.finish(&whole, flow, this)
    }

    fn enter_state(&mut self, whole: &Whole<'_>, number: u8, this: i32) -> (Option<usize>, Flow) {
        let Some(position) = whole.position(number) else { return (None, Ok(())) };
        let (state, is_own) = (whole.states[position].1, position < whole.own.states.len());
        let mut shared = whole.behaviours.iter().flat_map(|behaviour| &behaviour.states);
        self.note(Construct::BehavioursState, !is_own);
        self.note(Construct::OverridingState, is_own && shared.any(|it| it.name == state.name));
        (Some(position), self.run(&state.body, this))
    }

    /// Runs the `before`s or the `after`s. They are as one block, so whatever leaves one leaves them all.
    fn run_each(&mut self, whole: &Whole<'_>, this: i32, body: fn(&Controller) -> &Block) -> Flow {
        let is_shared = whole.behaviours.iter().any(|behaviour| !body(behaviour).is_empty());
        self.note(Construct::BehavioursBeforeOrAfter, is_shared);
        whole.parts().try_for_each(|part| self.run(body(part), this))
    }

    fn react(&mut self, whole: &Whole<'_>, this: i32) -> Flow {
        for (condition, name) in whole.parts().flat_map(|part| &part.reactions) {
            let is_there = self.pools.words(this)[STATE] == i32::from(whole.number(*name));
            if !is_there && self.word(condition)? != 0 {
                self.note(Construct::Reaction, true);
                return Err(Exit::Become(*name));
            }
        }
        Ok(())
    }

    fn run(&mut self, body: &Block, this: i32) -> Flow {
        self.activation = Activation { this, ..Activation::default() };
        self.block(body)
    }

    fn finish(&mut self, whole: &Whole<'_>, flow: Flow, this: i32) -> Result<(), Fault> {
        if let Err(Exit::Goto(name)) = flow {
            self.set_state(this, whole.number(name));
        }
        results(flow).map(drop)
    }

    fn set_state(&mut self, entity: i32, number: u8) {
        if let Some(slot) = self.pools.living(entity) {
            slot.write(STATE, number.into());
        }
    }
}
