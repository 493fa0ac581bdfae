//! Turns the pauses of one routine into ordinary instructions.
//!
//! A pause puts its variables in the frame above the words of the callee that paused. Above them all is the pause's own
//! number, if the routine has several.

use super::Shared;
use crate::generate::Excess;
use crate::generate::code::{Code, Value};
use crate::generate::liveness::Liveness;
use crate::generate::reentry::{self, Reentry};
use camwheel_vm::FIRST_GLOBAL;
use camwheel_vm::instruction::{Opcode, Operand};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use std::collections::HashMap;

/// What a pause costs at the least, apart from its variables.
const INSTRUCTIONS_PER_PAUSE: usize = 2;

/// Gives the words of the frame that the routine and its callees use. `callees` has the same for each of those.
pub fn expand(
    code: &mut Code,
    shared: Shared,
    callees: &HashMap<usize, u32>,
) -> Result<u32, Excess> {
    let liveness = Liveness::of(code).ok_or(Excess::Registers)?;
    let (mut stops, mut firsts, mut words, mut instructions) = (Vec::new(), Vec::new(), 0, 0);
    for stop in reentry::stops(code, &liveness) {
        let callee = code.operations[stop.position].setting(Operand::Routine);
        let first = callee.map_or(0, |callee| callees[&(callee as usize)]);
        words = words.max(first + stop.kept.len() as u32);
        instructions += INSTRUCTIONS_PER_PAUSE + stop.kept.len();
        if u32::from(shared.first_of_frame) + words >= FIRST_GLOBAL.into() {
            return Err(Excess::Registers);
        } else if instructions > MAX_INSTRUCTIONS {
            return Err(Excess::Instructions);
        }
        firsts.push(first);
        stops.push(stop);
    }
    let number = shared.frame(words).next().filter(|_| stops.len() > 1);
    let reentry = Reentry::new(code, stops);
    reentry.rewrite(code, |code, _, stop| {
        let Some(index) = stop else { return resume(code, shared, &reentry, &firsts, number) };
        let kept = &reentry.stops[index].kept;
        shared.frame(firsts[index]).zip(kept).for_each(|(place, &value)| code.copy(place, value));
        number.into_iter().for_each(|place| code.copy(place, Value::Constant(index as i32)));
        code.add(Opcode::Return, &[]);
    });
    Ok(words + u32::from(number.is_some()))
}

/// Goes back to the pause whose words the frame holds.
fn resume(
    code: &mut Code,
    shared: Shared,
    reentry: &Reentry,
    firsts: &[u32],
    number: Option<Value>,
) {
    let routes: Vec<_> = (0..firsts.len() as i32).map(|at| (at, at, code.label())).collect();
    if let (Some(number), Some((&(.., last), others))) = (number, routes.split_last()) {
        code.route(number, others.to_vec(), last);
    }
    for (index, (.., label)) in routes.into_iter().enumerate() {
        code.mark(label);
        reentry.go_back(code, index, shared.frame(firsts[index]));
    }
}
