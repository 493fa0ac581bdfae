//! Calls functions, tasks and externs.

use std::mem::replace;

use super::pool::slot_of;
use super::statements::Mark;
use super::{Activation, Exit, Flow, Reference, results};
use crate::generated::constructs::Construct;
use crate::generated::externs::{EXTERNS, Effect, STATES, digest};
use crate::generated::snapshot::{Fault, Record};
use crate::generated::tree::{Call, Callee, FIRST_FIELD, STATE};
use crate::generated::types::Type;

impl Reference<'_> {
    pub(super) fn call(&mut self, call: &Call) -> Flow<Vec<i32>> {
        if let Some(Mark::Task(index, activation)) = self.activation.marks.pop() {
            let has_results = !self.program.functions[index].results.is_empty();
            self.note(Construct::ResumedTask, true);
            self.note(Construct::ResumedTaskWithResults, has_results);
            self.note(Construct::ResumedTaskInTask, activation.waits_in_task());
            let caller = replace(&mut self.activation, *activation);
            return self.proceed(index, caller);
        }
        let mut this = self.activation.this;
        if let Some(receiver) = &call.receiver {
            this = self.word(receiver)?;
            slot_of(this)?;
        }
        match &call.callee {
            Callee::Extern(index) => {
                let arguments = self.arguments(call)?;
                Ok(self.host(*index, &arguments)?)
            }
            Callee::Function(index) => {
                let arguments = self.arguments(call)?;
                self.function(*index, this, &arguments)
            }
            Callee::Value(place) => {
                let (word, arguments) = (self.read(place)?[0] as usize, self.arguments(call)?);
                self.note(Construct::CallOfValue, true);
                self.function(word.checked_sub(1).ok_or(Fault::NoFunction)?, this, &arguments)
            }
        }
    }

    /// Evaluates them as they are written, and gives their words in the order of the parameters.
    fn arguments(&mut self, call: &Call) -> Flow<Vec<i32>> {
        let mut values = vec![Vec::new(); call.arguments.len()];
        for argument in &call.arguments {
            values[argument.position] = self.words(&argument.value)?;
        }
        let is_in_order = call.arguments.is_sorted_by_key(|argument| argument.position);
        self.note(Construct::NamedArgumentsOutOfOrder, !is_in_order);
        Ok(values.concat())
    }

    pub(super) fn function(
        &mut self,
        index: usize,
        this: i32,
        arguments: &[i32],
    ) -> Flow<Vec<i32>> {
        let function = &self.program.functions[index];
        let caller = replace(&mut self.activation, Activation { this, ..Activation::default() });
        self.bind_all(&function.parameters, arguments);
        let is_from_outside = !self.recursions.contains_key(&index);
        self.note(Construct::RecursiveCall, !is_from_outside);
        if let Some(most) = function.most_calls {
            let calls = self.recursions.entry(index).or_default();
            *calls += 1;
            if *calls > most {
                return Err(Fault::TooManyCalls.into());
            }
        }
        let flow = self.proceed(index, caller);
        if is_from_outside {
            self.recursions.remove(&index);
        }
        flow
    }

    /// Runs a function whose activation is the present one, until it ends or waits, and goes back to the caller's.
    fn proceed(&mut self, index: usize, caller: Activation) -> Flow<Vec<i32>> {
        let function = &self.program.functions[index];
        let flow = self.block(&function.body);
        let own = replace(&mut self.activation, caller);
        if let Err(Exit::Wait) = flow {
            self.activation.marks.push(Mark::Task(index, Box::new(own)));
            return Err(Exit::Wait);
        }
        Ok(self.narrowed_all(&function.results, &results(flow)?))
    }

    pub(super) fn narrowed_all(&mut self, types: &[Type], words: &[i32]) -> Vec<i32> {
        let types = types.iter().flat_map(|of| of.word_types());
        types.zip(words).map(|(of, &word)| self.narrowed(of, word)).collect()
    }

    fn host(&mut self, index: usize, words: &[i32]) -> Result<Vec<i32>, Fault> {
        let declared = &EXTERNS[index];
        let arguments = self.narrowed_all(declared.parameters, words);
        let (digest, first) =
            (digest(self.extern_calls, &arguments), arguments.first().copied().unwrap_or(0));
        self.extern_calls += 1;
        self.records.push(Record::Extern(index, arguments));
        let mut spawned = 0;
        match (declared.effect, self.pools.living(first)) {
            (Effect::WriteFirstGlobal, _) => self.globals[0] = digest,
            (Effect::WriteFirstField, Some(slot)) => slot.write(FIRST_FIELD, digest),
            (Effect::WriteState, Some(slot)) => slot.write(STATE, digest.rem_euclid(STATES)),
            (Effect::Release, Some(_)) => self.pools.release(first)?,
            (Effect::Spawn, _) => spawned = self.spawn(first as u16),
            _ => {}
        }
        Ok(declared.results(digest, spawned))
    }
}
