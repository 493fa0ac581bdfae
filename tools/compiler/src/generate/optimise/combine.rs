//! Goes backward knowing what is live, to drop unused results and make one instruction of two.

use crate::generate::code::{Code, Kind, Operation, Value};
use crate::generate::liveness::Liveness;
use crate::generate::temporary_set::TemporarySet;
use camwheel_vm::instruction::{Effect, Opcode, Operand};

/// How far back to look for the instruction that computes a call's argument.
const ARGUMENT_REACH: usize = 32;

/// One instruction that does the work of two, given that the second reads the first's result and nothing else does.
type Fusion = fn(&Operation, &Operation) -> Option<Operation>;

pub fn combine(code: &mut Code) {
    combine_by(code, fuse);
}

/// Comes last, since the other passes know nothing of the instructions that it makes.
pub fn fuse_narrowing(code: &mut Code) {
    combine_by(code, narrow);
}

fn combine_by(code: &mut Code, fuse: Fusion) {
    let Some(liveness) = Liveness::of(code) else { return };
    let (mut earlier, mut live) = (std::mem::take(&mut code.operations), TemporarySet::default());
    while let Some(mut operation) = earlier.pop() {
        liveness.step_to_after(&operation, &mut live);
        if operation.is_pure() && operation.out.is_some_and(|out| is_dead(out, &live)) {
            continue;
        }
        if operation.is(Opcode::Copy)
            && is_dead(operation.inputs[0], &live)
            && write_directly(&mut earlier, &operation)
        {
            continue;
        }
        while let Some(feeder) = earlier.last()
            && feeder.out.is_some_and(|out| is_dead(out, &live) || operation.out == Some(out))
            && operation.inputs.first() == feeder.out.as_ref()
            && let Some(fused) = fuse(feeder, &operation)
        {
            operation = fused;
            earlier.pop();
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

/// The second's place and result, with the first's inputs.
fn joined(
    first: &Operation,
    second: &Operation,
    opcode: Opcode,
    settings: &[(Operand, i32)],
) -> Operation {
    Operation {
        kind: Kind::Instruction(opcode),
        inputs: first.inputs.clone(),
        settings: settings.to_vec(),
        ..second.clone()
    }
}

/// A sum with the wrap that follows it, as in `+=` on a narrow field.
fn narrow(sum: &Operation, wrap: &Operation) -> Option<Operation> {
    use Opcode::*;
    let fused = |opcode: Opcode, settings: &[(Operand, i32)]| joined(sum, wrap, opcode, settings);
    let mask = || Some((Operand::Mask, u16::try_from(wrap.setting(Operand::Word)?).ok()?.into()));
    let addend = || Some((Operand::Addend, (sum.setting(Operand::Word)? as u16).into()));
    Some(match (sum.opcode()?, wrap.opcode()?) {
        (Add, WrapHalf) => fused(AddHalf, &[]),
        (Subtract, WrapHalf) => fused(SubtractHalf, &[]),
        (AddConstant, WrapHalf) => fused(AddConstantHalf, &sum.settings),
        (Add, AndConstant) => fused(AddMasked, &[mask()?]),
        (AddConstant, AndConstant) => fused(AddConstantMasked, &[addend()?, mask()?]),
        _ => return None,
    })
}

fn fuse(first: &Operation, second: &Operation) -> Option<Operation> {
    use Opcode::*;
    let (word, short) = (first.setting(Operand::Word), second.setting(Operand::Short));
    let fused =
        |opcode: Opcode, settings: &[(Operand, i32)]| joined(first, second, opcode, settings);
    match (first.opcode()?, second.opcode()?) {
        (AndConstant, test @ (IfEqualConstant | IfNotEqualConstant)) => {
            let (mask, compared) = (word.filter(|&mask| super::forms::fits_short(mask))?, short?);
            let wants_bits = compared != 0;
            let opcode = if wants_bits == (test == IfEqualConstant) { IfAnyBits } else { IfNoBits };
            (!wants_bits || compared == mask && mask.count_ones() == 1)
                .then(|| fused(opcode, &[(Operand::Short, mask)]))
        }
        (AndConstant, AndConstant) => {
            Some(fused(AndConstant, &[(Operand::Word, word? & second.setting(Operand::Word)?)]))
        }
        (AddConstant, AddConstant) => Some(fused(
            AddConstant,
            &[(Operand::Word, word?.wrapping_add(second.setting(Operand::Word)?))],
        )),
        _ => None,
    }
}
