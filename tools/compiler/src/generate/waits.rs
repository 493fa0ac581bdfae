//! Turns waits into ordinary instructions.
//!
//! A wait stores the live variables and a countdown in hidden fields, and its own number in the state word. A later
//! update counts down, loads the variables and goes back to the wait by a [`Reentry`].

use super::Excess;
use super::code::{Code, Kind, Label, Operation, Temporary, Value};
use super::liveness::Liveness;
use super::lower::{RESUME_SHIFT, STATE_BITS};
use super::reentry::{self, Reentry, Stop};
use camwheel_vm::instruction::{Effect, Opcode, Operand};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use camwheel_vm::{KIND_FIELD, STATE_FIELD, WINDOW_WORDS};

const KIND_WORD: Value = Value::Field(KIND_FIELD);
const STATE_WORD: Value = Value::Field(STATE_FIELD);

/// What a wait costs at the least, apart from its variables and the test of its kind.
const INSTRUCTIONS_PER_WAIT: usize = 4;
/// No image has room for more.
pub const MOST_WAITS: usize = MAX_INSTRUCTIONS / INSTRUCTIONS_PER_WAIT;

/// A wait that can be reached. They are numbered from 1, in order.
pub struct Kept {
    pub site: u32,
    /// What it keeps before its arrays.
    pub temporaries: Vec<Temporary>,
}

struct Expansion<'k> {
    /// The controller's kinds, if an update could give `self` another.
    kinds_to_check: Option<&'k [u16]>,
    /// The hidden field that counts updates down. The variables follow it.
    countdown: u32,
    /// True if a wait may last 2³¹ updates or more.
    is_unsigned: bool,
    waits: Reentry,
}

/// Expands a controller's waits, with hidden fields from `first_hidden`. Gives the words that a slot then needs, and
/// what each wait keeps.
pub fn expand(
    code: &mut Code,
    kinds: &[u16],
    first_hidden: u32,
) -> Result<(u32, Vec<Kept>), Excess> {
    let kinds_to_check = code.operations.iter().any(may_change_kind).then_some(kinds);
    let waits = find_waits(code, first_hidden, kinds_to_check.map_or(0, <[u16]>::len))?;
    let hidden = waits.iter().map(|wait| 1 + wait.kept.len() as u32).max().unwrap_or(0);
    let (mut kept, mut is_unsigned) = (Vec::new(), false);
    for wait in &waits {
        if let Kind::Suspend { site, unsigned, .. } = code.operations[wait.position].kind {
            let temporaries = wait.kept.iter().filter_map(|value| value.temporary()).collect();
            kept.push(Kept { site, temporaries });
            is_unsigned |= unsigned;
        }
    }
    let waits = Reentry::new(code, waits);
    let expansion = Expansion { kinds_to_check, countdown: first_hidden, is_unsigned, waits };
    expansion.waits.rewrite(code, |code, operation, wait| match wait {
        Some(index) => expansion.suspend(code, operation, index),
        None => expansion.resume(code, operation.targets[0]),
    });
    Ok((first_hidden + hidden, kept))
}

fn may_change_kind(operation: &Operation) -> bool {
    operation.opcode().is_some_and(Opcode::calls)
        || operation.out == Some(KIND_WORD)
        || (operation.may(Effect::WritesField)
            && operation.setting(Operand::Field).is_none_or(|field| field == i32::from(KIND_FIELD)))
}

/// Refuses as soon as the waits cannot fit, since their expansion can be far larger than their source.
fn find_waits(code: &Code, first_hidden: u32, kinds_to_check: usize) -> Result<Vec<Stop>, Excess> {
    let liveness = Liveness::of(code).ok_or(Excess::Registers)?;
    let (mut waits, mut instructions) = (Vec::new(), 0);
    for wait in reentry::stops(code, &liveness) {
        if first_hidden as usize + 1 + wait.kept.len() > WINDOW_WORDS {
            return Err(Excess::SlotWords);
        }
        instructions += INSTRUCTIONS_PER_WAIT + wait.kept.len() + kinds_to_check;
        if instructions > MAX_INSTRUCTIONS {
            return Err(Excess::Instructions);
        }
        waits.push(wait);
    }
    Ok(waits)
}

impl Expansion<'_> {
    /// The hidden fields, countdown first.
    fn hidden(&self) -> impl Iterator<Item = Value> {
        (self.countdown..).map(|field| Value::Field(field as u8))
    }

    fn suspend(&self, code: &mut Code, suspend: &Operation, index: usize) {
        let (wait, number, exit) = (&self.waits.stops[index], index as i32 + 1, suspend.targets[1]);
        code.add(Opcode::IfReleased, &[]).to(exit);
        // Another controller would take this wait's number and variables for those of its own.
        if let Some(kinds) = self.kinds_to_check {
            let still_ours = code.label();
            let routes = kinds.iter().map(|&kind| (kind.into(), kind.into(), still_ours));
            code.route(KIND_WORD, routes.collect(), exit);
            code.mark(still_ours);
        }
        self.hidden()
            .zip(suspend.inputs.iter().chain(&wait.kept))
            .for_each(|(field, &value)| code.copy(field, value));
        code.add(Opcode::Or, &[STATE_WORD, Value::Constant(number << RESUME_SHIFT)])
            .writing(STATE_WORD);
        code.jump(exit);
    }

    fn resume(&self, code: &mut Code, exit: Label) {
        if self.waits.stops.is_empty() {
            return code.jump(exit);
        }
        let countdown = Value::Field(self.countdown as u8);
        code.add(Opcode::Subtract, &[countdown, Value::Constant(1)]).writing(countdown);
        let has_time_left = if self.is_unsigned { Opcode::IfNotEqual } else { Opcode::IfLess };
        code.add(has_time_left, &[Value::Constant(0), countdown]).to(exit);
        let number =
            code.compute(Opcode::ShiftRight, &[STATE_WORD, Value::Constant(RESUME_SHIFT)], &[]);
        code.add(Opcode::And, &[STATE_WORD, Value::Constant(STATE_BITS)]).writing(STATE_WORD);
        let numbers = 1..=self.waits.stops.len() as i32;
        let routes: Vec<_> = numbers.map(|number| (number, number, code.label())).collect();
        code.route(number, routes.clone(), exit);
        for (index, (.., label)) in routes.into_iter().enumerate() {
            code.mark(label);
            self.waits.go_back(code, index, self.hidden().skip(1));
        }
    }
}
