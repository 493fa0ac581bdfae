//! The pairs of instructions for which there is one.

use crate::generate::code::{Kind, Operation};
use camwheel_vm::instruction::{Opcode, Operand};

/// One instruction that does the work of two, given that the second reads the first's result once and nothing else does.
pub type Fusion = fn(&Operation, &Operation) -> Option<Operation>;

/// The second's place and result, with the first's inputs and then the second's others.
fn joined(
    first: &Operation,
    second: &Operation,
    opcode: Opcode,
    settings: &[(Operand, i32)],
) -> Operation {
    let others = second.inputs.iter().filter(|&&input| Some(input) != first.out);
    Operation {
        kind: Kind::Instruction(opcode),
        inputs: first.inputs.iter().chain(others).copied().collect(),
        settings: settings.to_vec(),
        ..second.clone()
    }
}

/// A test of bits, or one calculation with two constants.
pub fn simple(first: &Operation, second: &Operation) -> Option<Operation> {
    use Opcode::*;
    let (word, short) = (first.setting(Operand::Word), second.setting(Operand::Short));
    let fused =
        |opcode: Opcode, settings: &[(Operand, i32)]| joined(first, second, opcode, settings);
    match (first.opcode()?, second.opcode()?) {
        (AndConstant, IfEqualConstant) if (word, short) == (Some(i32::MIN), Some(0)) => {
            Some(fused(IfNotLessConstant, &[(Operand::Short, 0)]))
        }
        (AndConstant, IfNotEqualConstant) if (word, short) == (Some(i32::MIN), Some(0)) => {
            Some(fused(IfLessConstant, &[(Operand::Short, 0)]))
        }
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

/// Two calculations, such as a sum and the wrap that follows it in `+=` on a narrow field.
pub fn compound(first: &Operation, second: &Operation) -> Option<Operation> {
    use Opcode::*;
    let fused =
        |opcode: Opcode, settings: &[(Operand, i32)]| joined(first, second, opcode, settings);
    let half = |of: &Operation| Some(i32::from(u16::try_from(of.setting(Operand::Word)?).ok()?));
    let mask = || Some((Operand::Mask, half(second)?));
    let factor = || Some((Operand::Factor, half(first)?));
    let addend = || Some((Operand::Addend, (first.setting(Operand::Word)? as u16).into()));
    let shift = |of: &Operation| Some((Operand::Shift, of.setting(Operand::Word)?.rem_euclid(32)));
    // Only a mask of the low bits is a number of bits to clear.
    let cleared = || {
        let mask =
            second.setting(Operand::Mask).filter(|&mask| mask != 0 && mask & (mask + 1) == 0)?;
        Some((Operand::Shift, mask.leading_zeros() as i32))
    };
    Some(match (first.opcode()?, second.opcode()?) {
        (Add, WrapHalf) => fused(AddHalf, &[]),
        (Subtract, WrapHalf) => fused(SubtractHalf, &[]),
        (AddConstant, WrapHalf) => fused(AddConstantHalf, &first.settings),
        (Add, AndConstant) => fused(AddMasked, &[mask()?]),
        (AddConstant, AndConstant) => fused(AddConstantMasked, &[addend()?, mask()?]),
        (Subtract, Absolute) => fused(Distance, &[]),
        (MultiplyConstant, ShiftRightConstant) => fused(Scale, &[factor()?, shift(second)?]),
        (ShiftRightConstant, Add) => fused(AddShifted, &[shift(first)?]),
        (MultiplyConstant, Add) => fused(MultiplyAdd, &[factor()?, (Operand::Shift, 0)]),
        (MultiplyConstant, AddMasked) => fused(MultiplyAdd, &[factor()?, cleared()?]),
        _ => return None,
    })
}
