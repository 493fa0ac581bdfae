//! Goes backward knowing what is live, to drop unused results and make one instruction of two.

use super::fusions::{self, Fusion};
use crate::generate::code::{Code, Operation, Value};
use crate::generate::liveness::Liveness;
use crate::generate::temporary_set::TemporarySet;
use camwheel_vm::instruction::{Effect, Opcode};

/// How far back to look for the instruction that computes a call's argument.
const ARGUMENT_REACH: usize = 32;

/// Makes only instructions that the other passes know.
pub fn combine(code: &mut Code) {
    combine_by(code, fusions::simple);
}

/// Comes last, since the other passes know nothing of the instructions that it makes.
pub fn fuse_calculations(code: &mut Code) {
    combine_by(code, fusions::compound);
}

fn combine_by(code: &mut Code, fuse: Fusion) {
    let Some(liveness) = Liveness::of(code) else { return };
    let (mut earlier, mut live) = (std::mem::take(&mut code.operations), TemporarySet::default());
    while let Some(mut operation) = earlier.pop() {
        liveness.step_to_after(&operation, &mut live);
        let is_needless = operation.is_pure()
            && operation.out.is_some_and(|out| is_dead(out, &live))
            || operation.is(Opcode::Copy)
                && is_dead(operation.inputs[0], &live)
                && write_directly(&mut earlier, &operation);
        if is_needless {
            // An instruction with no label or jump between runs whenever this would have.
            let next = code
                .operations
                .last_mut()
                .filter(|next| next.opcode().is_some_and(|it| it != Opcode::Jump));
            let previous = earlier
                .last_mut()
                .filter(|it| it.opcode().is_some() && it.targets.is_empty() && it.continues());
            if let Some(heir) = next.or(previous) {
                heir.inherit(operation.take_sure_guards());
            }
            continue;
        }
        while let Some(feeder) = earlier.last()
            && feeder.out.is_some_and(|out| is_dead(out, &live) || operation.out == Some(out))
            && operation.inputs.iter().filter(|&&input| Some(input) == feeder.out).count() == 1
            && let Some(fused) = fuse(feeder, &operation)
        {
            operation = fused;
            operation.absorb_guards(earlier.pop().expect("the feeder"));
        }
        liveness.step_to_before(&operation, &mut live);
        code.operations.push(operation);
    }
    code.operations.reverse();
}

fn is_dead(value: Value, live: &TemporarySet) -> bool {
    value.temporary().is_some_and(|temporary| !live.contains(temporary))
}

/// Has the instruction that computes a copy's input write the copy's destination itself, if it can.
fn write_directly(earlier: &mut [Operation], copy: &Operation) -> bool {
    let (source, destination) = (copy.inputs[0], copy.out.expect("a copy writes"));
    // A write of state must not move past anything that could fault or look at it.
    let reach = if destination.is_transfer() { ARGUMENT_REACH } else { 1 };
    for operation in earlier.iter_mut().rev().take(reach) {
        if operation.opcode().is_none() || !operation.targets.is_empty() {
            return false;
        }
        if operation.out == Some(source) {
            operation.out = Some(destination);
            if !destination.is_transfer() && operation.is_pure() {
                operation.origin = copy.origin;
            }
            return true;
        }
        let mentions =
            |value: Value| operation.out == Some(value) || operation.inputs.contains(&value);
        if mentions(source)
            || mentions(destination)
            || operation.disturbs(destination)
            || operation.may(Effect::Emits)
        {
            return false;
        }
    }
    false
}
