//! Writes routines as instructions, with their debug data.

use super::code::{Kind, Label, Operation, Origin};
use super::routine::{Nesting, Routine};
use super::{Excess, logs};
use crate::debug::LogPoint;
use crate::overflow::OverflowPoint;
use camwheel_vm::instruction::{Encoded, Instruction, Opcode, Operand};
use camwheel_vm::verifier::MAX_INSTRUCTIONS;
use camwheel_vm::{CodeIndex, FIRST_GLOBAL, image};
use std::collections::HashMap;

/// The code of a program so far.
#[derive(Default)]
pub struct Emitter {
    pub code: Vec<Encoded>,
    /// One for each instruction.
    pub origins: Vec<Origin>,
    pub routines: Vec<image::Routine>,
    pub names: Vec<String>,
    pub log_points: Vec<LogPoint>,
    pub overflows: Vec<OverflowPoint>,
    /// The register of each routine's first array word.
    pub first_arrays: Vec<u8>,
    /// The routine of each function that has been written, by the function's index.
    functions: HashMap<usize, image::Routine>,
}

impl Emitter {
    /// Appends a routine, which is that of a function if `function` is its index. Its callees must be there already.
    pub fn routine(
        &mut self,
        routine: &Routine,
        function: Option<usize>,
    ) -> Result<CodeIndex, Excess> {
        let labels = self.place_labels(routine)?;
        let start = CodeIndex(self.code.len() as u16);
        let record = image::Routine {
            start,
            link: routine.link,
            is_function: function.is_some(),
            cost: image::Cost::default(),
        };
        self.routines.push(record);
        self.names.push(routine.name.clone());
        self.first_arrays.push(routine.first_array);
        self.functions.extend(function.map(|index| (index, record)));
        let mut nesting = Nesting::default();
        for operation in &routine.code.operations {
            nesting.pass(operation);
            let at = self.code.len() as u16;
            self.overflows.extend(operation.guards.iter().filter_map(|it| it.point(routine, at)));
            if let Kind::Log(statement) = operation.kind {
                self.log_points.push(logs::point(routine, operation, statement, at));
            } else if operation.is(Opcode::Switch) {
                self.instruction(routine, operation, &nesting, &labels)?;
                for &case in &operation.targets {
                    self.instruction(
                        routine,
                        &Operation::jump(case, operation.origin),
                        &nesting,
                        &labels,
                    )?;
                }
            } else {
                self.instruction(routine, operation, &nesting, &labels)?;
            }
        }
        Ok(start)
    }

    fn place_labels(&self, routine: &Routine) -> Result<HashMap<Label, i32>, Excess> {
        let (mut labels, mut at) = (HashMap::new(), self.code.len());
        for operation in &routine.code.operations {
            match operation.label() {
                Some(label) => _ = labels.insert(label, at as i32),
                None if operation.is(Opcode::Switch) => at += 1 + operation.targets.len(),
                None => at += usize::from(operation.opcode().is_some()),
            }
        }
        if at <= MAX_INSTRUCTIONS { Ok(labels) } else { Err(Excess::Instructions) }
    }

    fn instruction(
        &mut self,
        routine: &Routine,
        operation: &Operation,
        nesting: &Nesting,
        labels: &HashMap<Label, i32>,
    ) -> Result<(), Excess> {
        let Some(opcode) = operation.opcode() else { return Ok(()) };
        let (at, mut places) =
            (self.code.len() as i32, operation.out.iter().chain(&operation.inputs));
        let callee =
            operation.setting(Operand::Routine).map(|index| self.functions[&(index as usize)]);
        let mut instruction = Instruction::new(opcode);
        for &operand in opcode.operands() {
            if operand.field_bit() != 0 {
                instruction = instruction.with_place(
                    operand,
                    routine.place(*places.next().expect("a value for each place")),
                );
                continue;
            }
            let value = match (operand, operation.setting(operand), callee) {
                (Operand::Target | Operand::Head, ..) => (labels[&operation.targets[0]] - at).abs(),
                (Operand::Cases, ..) => operation.targets.len() as i32 - 1,
                (Operand::Routine, _, Some(callee)) => callee.start.0.into(),
                (Operand::Control, _, Some(callee)) => callee.link.into(),
                (Operand::Control, ..) if opcode == Opcode::Return => routine.link.into(),
                (Operand::Control, ..) => i32::from(routine.link) + nesting.loops() as i32,
                (Operand::List, ..) => i32::from(routine.first_list) + nesting.lists() as i32 - 1,
                (Operand::Address, Some(word), _) if word < FIRST_GLOBAL.into() => {
                    i32::from(routine.first_array) + word
                }
                (_, setting, _) => setting.expect("a setting for every other operand"),
            };
            instruction = instruction.with(operand, value).ok_or(Excess::Operand(operand))?;
        }
        self.code.push(instruction.0);
        self.origins.push(operation.origin);
        Ok(())
    }
}
