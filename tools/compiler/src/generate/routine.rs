//! A routine with its registers chosen.
//!
//! Calls form no cycle, so every routine has fixed registers: its own lie above those of all that it calls, and its control
//! registers below theirs.

use super::allocate::allocate;
use super::code::{Code, Operation, Value};
use super::{Aim, CompiledFunction, Excess, logs, optimise};
use camwheel_vm::instruction::{Opcode, Operand, Place};
use camwheel_vm::verifier::MAX_LOOP_DEPTH;
use camwheel_vm::{FIRST_FREE_REGISTER, FIRST_GLOBAL};

pub struct Routine {
    pub name: String,
    pub code: Code,
    /// Where its temporaries begin, parameters first.
    pub first_register: u8,
    pub first_array: u8,
    /// One past the last register that it or its callees use.
    pub end_register: u8,
    pub link: u8,
    /// Lists that its callees use; its own follow.
    pub first_list: u8,
    pub end_list: u8,
    registers: Vec<u8>,
}

impl Routine {
    pub fn new(
        name: String,
        mut code: Code,
        aim: Aim,
        functions: &[CompiledFunction],
    ) -> Result<Self, Excess> {
        if aim == Aim::Speed {
            optimise::skip_repeated_tests(&mut code);
        }
        optimise::choose_instructions(&mut code);
        let registers = allocate(&code).ok_or(Excess::Registers)?;
        let register_of =
            |value: Value| value.temporary().map(|temporary| registers[temporary.0 as usize]);
        let is_idle_copy = |copy: &Operation| {
            copy.is(Opcode::Copy)
                && register_of(copy.inputs[0])
                    .is_some_and(|source| copy.out.and_then(register_of) == Some(source))
        };
        code.operations.retain(|operation| !is_idle_copy(operation));
        optimise::tidy(&mut code);
        logs::anchor(&mut code);

        let callee = |operation: &Operation| {
            operation.setting(Operand::Routine).map(|index| &functions[index as usize].routine)
        };
        let callees = || code.operations.iter().filter_map(callee);
        // Arguments may have been placed for a call that has since proved unreachable, so look at the operands too.
        let values = code
            .operations
            .iter()
            .flat_map(|operation| operation.out.iter().chain(&operation.inputs));
        let transfers = values.filter_map(|value| match *value {
            Value::Register(register) if value.is_transfer() => Some(register + 1),
            _ => None,
        });
        let first_register = callees()
            .map(|callee| callee.end_register)
            .chain(transfers)
            .fold(FIRST_FREE_REGISTER.max(code.lowest_register), u8::max);
        let first_array = u32::from(first_register)
            + registers.iter().max().map_or(0, |&last| u32::from(last) + 1);
        let end_register = first_array + code.array_words;

        let (mut link, mut depth, mut deepest_lists) =
            (i32::from(FIRST_GLOBAL) - 1, Nesting::default(), 0);
        for operation in &code.operations {
            depth.pass(operation);
            let ceiling = callee(operation).map_or(FIRST_GLOBAL, |callee| callee.link);
            link = link.min(i32::from(ceiling) - 1 - depth.loops() as i32);
            deepest_lists = deepest_lists.max(depth.lists());
            if depth.loops() > MAX_LOOP_DEPTH {
                return Err(Excess::LoopDepth);
            }
        }
        if end_register as i32 > link {
            return Err(Excess::Registers);
        }
        let first_list = callees().map(|callee| callee.end_list).max().unwrap_or(0);
        let end_list = first_list.checked_add(deepest_lists as u8).ok_or(Excess::Registers)?;
        let (first_array, end_register, link) = (first_array as u8, end_register as u8, link as u8);
        Ok(Self {
            name,
            code,
            first_register,
            first_array,
            end_register,
            link,
            first_list,
            end_list,
            registers,
        })
    }

    pub fn place(&self, value: Value) -> Place {
        match value {
            Value::Temporary(temporary) => {
                Place::Register(self.first_register + self.registers[temporary.0 as usize])
            }
            Value::Array(word) => Place::Register(self.first_array + word as u8),
            Value::Register(register) => Place::Register(register),
            Value::Field(field) => Place::Field(field),
            Value::Constant(_) => unreachable!("constants have been given a home"),
        }
    }

    /// The functions that it calls, by index.
    pub fn callees(&self) -> impl Iterator<Item = usize> {
        self.code
            .operations
            .iter()
            .filter_map(|operation| operation.setting(Operand::Routine))
            .map(|index| index as usize)
    }
}

/// The loops around an operation, its own included if it opens or closes one.
#[derive(Default)]
pub struct Nesting {
    /// For each, whether it has a list.
    loops: Vec<bool>,
    has_just_closed: bool,
}

impl Nesting {
    /// Moves on to the next operation.
    pub fn pass(&mut self, operation: &Operation) {
        if std::mem::replace(&mut self.has_just_closed, operation.closes_loop()) {
            self.loops.pop();
        }
        if operation.opens_loop() {
            self.loops.push(!operation.is(Opcode::Loop));
        }
    }

    pub fn loops(&self) -> usize {
        self.loops.len()
    }

    pub fn lists(&self) -> usize {
        self.loops.iter().filter(|&&has_list| has_list).count()
    }
}
