//! Finds each constant a home: in an instruction's own bytes where there is a form for that, else in a register.

use crate::generate::code::{Code, Kind, Operation, Value};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};

pub fn fits_short(constant: i32) -> bool {
    Instruction::new(Opcode::IfEqualConstant).with(Operand::Short, constant).is_some()
}

pub fn choose_forms(code: &mut Code) {
    for mut operation in std::mem::take(&mut code.operations) {
        code.origin = operation.origin;
        if let Some((opcode, input, constant)) =
            operation.opcode().and_then(|opcode| constant_form(opcode, &operation.inputs))
        {
            let operand = if opcode.has(Operand::Short) { Operand::Short } else { Operand::Word };
            let settings = vec![(operand, constant)];
            operation = Operation {
                kind: Kind::Instruction(opcode),
                inputs: Vec::from_iter(input),
                settings,
                ..operation
            };
        }
        let needs_places = !matches!(operation.kind, Kind::Log(_));
        for input in &mut operation.inputs {
            if needs_places && let Value::Constant(constant) = *input {
                *input = code.compute(Opcode::Constant, &[], &[(Operand::Word, constant)]);
            }
        }
        code.push(operation);
    }
}

/// The opcode, remaining input and constant of the form that holds a constant.
fn constant_form(opcode: Opcode, inputs: &[Value]) -> Option<(Opcode, Option<Value>, i32)> {
    use Opcode::*;
    let (value, constant, is_on_right) = match *inputs {
        [Value::Constant(constant)] if opcode == Copy => return Some((Constant, None, constant)),
        [value, Value::Constant(constant)] => (value, constant, true),
        [Value::Constant(constant), value] => (value, constant, false),
        _ => return None,
    };
    let is_power_of_two = constant.count_ones() == 1;
    let (form, constant) = match (opcode, is_on_right) {
        (Add, _) => (AddConstant, constant),
        (Subtract, true) => (AddConstant, constant.wrapping_neg()),
        (Subtract, false) => (SubtractFromConstant, constant),
        (Multiply, _) => (MultiplyConstant, constant),
        (MultiplyFixed, _) => (MultiplyFixedConstant, constant),
        (Divide, true) => (DivideConstant, constant),
        (And, _) => (AndConstant, constant),
        (Or, _) => (OrConstant, constant),
        (Xor, _) => (XorConstant, constant),
        (Minimum, _) => (MinimumConstant, constant),
        (Maximum, _) => (MaximumConstant, constant),
        (ShiftLeft, true) => (MultiplyConstant, 1i32.wrapping_shl(constant as u32)),
        (ShiftRight, true) => (ShiftRightConstant, constant),
        (ShiftRightUnsigned, true) => (ShiftRightUnsignedConstant, constant),
        (DivideUnsigned, true) if is_power_of_two => {
            (ShiftRightUnsignedConstant, constant.trailing_zeros() as i32)
        }
        (RemainderUnsigned, true) if is_power_of_two => (AndConstant, constant.wrapping_sub(1)),
        (IfEqual, _) => (IfEqualConstant, constant),
        (IfNotEqual, _) => (IfNotEqualConstant, constant),
        (IfLess, true) => (IfLessConstant, constant),
        (IfNotLess, true) => (IfNotLessConstant, constant),
        (IfLess, false) => (IfNotLessConstant, constant.checked_add(1)?),
        (IfNotLess, false) => (IfLessConstant, constant.checked_add(1)?),
        _ => return None,
    };
    (!form.has(Operand::Short) || fits_short(constant)).then_some((form, Some(value), constant))
}
