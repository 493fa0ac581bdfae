//! Recursion, on a machine whose calls form no cycle.
//!
//! The function with the `max` is its cycle's *head*. Each function of the cycle gets a routine that can *pause*: where
//! it would call the head, it and its callers put what they still need in a *frame* of registers, and return. A *driver*
//! then pushes the frame and calls the head afresh. When that call is over, the driver pops the frame and calls the head
//! to go back down to where it paused.
//!
//! So the driver is a loop of `2 × max − 1` turns, none dearer than one call without the calls of the head inside it,
//! and the verifier proves it as it does any loop. Code outside the cycle calls the driver in place of the head.

mod driver;
mod pauses;

use super::callees::Calls;
use super::code::{Code, Value};
use super::routine::Routine;
use super::{CompiledFunction, Excess, Refusal, Unit, optimise};
use crate::tree::{Function, FunctionId, Program};
use camwheel_vm::instruction::Operand;
use camwheel_vm::{FIRST_FREE_REGISTER, FIRST_GLOBAL};
use driver::Plan;
use std::collections::{BTreeSet, HashMap};

/// Registers that all the routines of a cycle share. They lie above those of everything else that it calls.
#[derive(Clone, Copy)]
pub struct Shared {
    /// Not zero on the way up from a pause, and on the way back down.
    pub is_paused: Value,
    /// What is to be `self` in the next call of the head, if the cycle ever changes that.
    pub receiver: Option<Value>,
    /// How many refs the loops over entities have listed and still need.
    pub listed: Value,
    /// The highest that `listed` has been.
    pub most_listed: Value,
    /// Carries the first argument into a call, and then the first result out.
    pub first_word: u8,
    first_of_frame: u8,
}

impl Shared {
    /// The frame, from one of its words on.
    fn frame(self, from: u32) -> impl Iterator<Item = Value> {
        (u32::from(self.first_of_frame) + from..).map(|register| Value::Register(register as u8))
    }
}

/// A function's routine that can pause.
#[derive(Clone, Copy)]
pub struct Member {
    /// Its index among the unit's functions.
    pub routine: usize,
    /// The most refs that it and its callees list at once.
    pub listed_words: u32,
}

/// The cycle that is being lowered.
pub struct Cycle {
    pub head: FunctionId,
    /// Those that have been lowered, which are all that the next one calls but for the head.
    pub members: HashMap<FunctionId, Member>,
    pub shared: Shared,
    /// Where listed refs are kept, among the globals. A list of the machine's would be filled anew by an inner call.
    pub list_address: u32,
}

impl Cycle {
    pub fn holds(&self, function: FunctionId) -> bool {
        function == self.head || self.members.contains_key(&function)
    }
}

/// The functions of the head's cycle, each after its callees but the head, which is last. None, if it never recurses.
pub fn cycle_of(program: &Program, head: FunctionId) -> Vec<FunctionId> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![head]);
    while let Some(caller) = pending.pop() {
        for (callee, _) in Calls::of(&program.functions[caller.0].body.block).0 {
            if callee.0 >= head.0 && reached.insert(callee.0) && callee != head {
                pending.push(callee);
            }
        }
    }
    if reached.is_empty() {
        return Vec::new();
    }
    // The head itself is not reached if the only call of it has been folded away.
    reached.remove(&head.0);
    reached.into_iter().map(FunctionId).chain([head]).collect()
}

impl<'p> Unit<'p> {
    /// Compiles the routines that can pause, and gives their driver. The head is the last of `functions`.
    pub(super) fn cycle(
        &mut self,
        functions: &[FunctionId],
        most_calls: u32,
    ) -> Result<Code, Refusal> {
        let program = self.program;
        let source = |function: FunctionId| &program.functions[function.0];
        let head = *functions.last().expect("a cycle has a head");
        let location = source(head).body.location;
        let shared = self.share_registers(functions).ok_or(Excess::Registers.at(location))?;
        let list_address = self.next_address();
        self.cycle = Some(Cycle { head, members: HashMap::new(), shared, list_address });
        let (mut lowered, mut frames, mut listed_words) = (Vec::new(), HashMap::new(), 0);
        for (routine, &function) in (self.functions.len()..).zip(functions) {
            let location = source(function).body.location;
            let mut code = self.lower(location, |lowering| {
                let code;
                (code, listed_words) = lowering.member(source(function));
                code
            })?;
            let frame_words =
                pauses::expand(&mut code, shared, &frames).map_err(|excess| excess.at(location))?;
            optimise::improve(&mut code);
            frames.insert(routine, frame_words);
            let members = &mut self.cycle.as_mut().expect("just set").members;
            members.insert(function, Member { routine, listed_words });
            lowered.push((source(function), code));
        }
        self.cycle = None;
        // The head came last, and its callees' refs count as its own.
        let list_words = listed_words.saturating_mul(most_calls);
        self.reserve_globals(list_words).map_err(|excess| excess.at(location))?;
        let frame_words = frames.into_values().max().unwrap_or(0);
        for (function, mut code) in lowered {
            code.lowest_register = shared.first_of_frame + frame_words as u8;
            set_length(&mut code, list_address, list_words);
            self.add_member(function, code)?;
        }
        let plan = Plan { shared, most_calls, frame_words, list_address, list_words };
        self.driver(source(head), plan).map_err(|excess| excess.at(location))
    }

    fn add_member(&mut self, function: &Function, code: Code) -> Result<(), Refusal> {
        let routine = Routine::new(function.name.clone(), code, self.aim, &self.functions)
            .map_err(|excess| excess.at(function.body.location))?;
        self.functions.push(CompiledFunction { routine, to_inline: None });
        Ok(())
    }

    /// `None` if there are too few.
    fn share_registers(&self, functions: &[FunctionId]) -> Option<Shared> {
        let (mut first, mut words, mut changes_self) = (FIRST_FREE_REGISTER, 0, false);
        for function in functions.iter().map(|function| &self.program.functions[function.0]) {
            words = words.max(function.parameter_words()).max(function.result_words as u32);
            for (callee, call) in Calls::of(&function.body.block).0 {
                match self.routines.get(callee.0).copied().flatten() {
                    Some(outside) => {
                        first = first.max(self.functions[outside].routine.end_register)
                    }
                    None => changes_self |= call.receiver.is_some(),
                }
            }
        }
        let [is_paused, receiver, listed, most_listed, first_word] =
            std::array::from_fn(|index| first + index as u8);
        Some(Shared {
            is_paused: Value::Register(is_paused),
            receiver: changes_self.then_some(Value::Register(receiver)),
            listed: Value::Register(listed),
            most_listed: Value::Register(most_listed),
            first_word,
            first_of_frame: u8::try_from(u32::from(first_word) + words)
                .ok()
                .filter(|&register| register < FIRST_GLOBAL)?,
        })
    }

    /// That of the word after the last global.
    fn next_address(&self) -> u32 {
        u32::from(FIRST_GLOBAL) + self.global_words
    }

    /// Adds words with no name to the globals, all of which an instruction's address can reach.
    fn reserve_globals(&mut self, words: u32) -> Result<(), Excess> {
        if words > 0 && self.global_words.saturating_add(words) > MOST_WORDS_WITH_STACKS {
            return Err(Excess::Stack(words));
        }
        self.global_words += words;
        Ok(())
    }
}

/// The most words that the globals may have if a recursion keeps anything there.
pub const MOST_WORDS_WITH_STACKS: u32 = (1 << u16::BITS) - FIRST_GLOBAL as u32;

/// Gives the array at an address its length, which was not known when the code was lowered.
fn set_length(code: &mut Code, address: u32, length: u32) {
    let unknown = [(Operand::Length, 0), (Operand::Address, address as i32)];
    for operation in code.operations.iter_mut().filter(|it| it.settings == unknown) {
        operation.settings[0].1 = length as i32;
    }
}
