//! Calls of functions and intrinsics, and inlining.

use super::Lowering;
use crate::generate::code::{Code, Operation, Origin, Temporary, Value};
use crate::tree::{Call, Callee, FunctionId};
use camwheel_vm::FIRST_ARGUMENT;
use camwheel_vm::instruction::{Opcode, Operand};

/// The arguments that the `intrinsic` instruction takes as its own operands.
const DIRECT_ARGUMENTS: usize = 2;

impl<'p> Lowering<'_, 'p> {
    /// Gives the call's result words.
    pub(super) fn call(&mut self, call: &'p Call) -> Vec<Value> {
        let receiver = call.receiver.as_deref().map(|receiver| self.value(receiver));
        let arguments = self.values(&call.arguments);
        match call.callee {
            Callee::Function(function) if self.is_in_cycle(function) => {
                self.call_in_cycle(function, receiver, &arguments)
            }
            Callee::Function(function) => {
                self.as_self(receiver, |this| this.call_function(function, &arguments))
            }
            Callee::Intrinsic(intrinsic) => {
                self.as_self(receiver, |this| this.call_intrinsic(intrinsic, &arguments))
            }
        }
    }

    /// Runs `lower` with the receiver, if there is one, as `self`.
    pub(super) fn as_self<T>(
        &mut self,
        receiver: Option<Value>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(receiver) = receiver else { return lower(self) };
        let earlier_self = self.code.snapshot(Value::THIS);
        self.code.add(Opcode::Select, &[receiver]);
        let result = lower(self);
        self.code.add(Opcode::Deselect, &[earlier_self]);
        result
    }

    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        arguments: &[Value],
    ) -> Vec<Value> {
        let Some(routine) = self.unit.routines[function.0] else {
            return self.expand_task(&self.unit.program.functions[function.0], arguments);
        };
        let callee = &self.unit.functions[routine];
        if let Some(body) = &callee.to_inline {
            return self.code.inline(body, arguments);
        }
        let (first_parameter, results) =
            (callee.routine.first_register, callee.routine.code.results);
        self.pass(arguments, first_parameter);
        self.code.add(Opcode::Call, &[]).with(Operand::Routine, routine as i32);
        self.receive(first_parameter + arguments.len() as u8, results as usize)
    }

    fn call_intrinsic(&mut self, intrinsic: usize, arguments: &[Value]) -> Vec<Value> {
        let results = self.unit.program.intrinsics[intrinsic].results.len();
        self.pass(
            arguments.get(DIRECT_ARGUMENTS..).unwrap_or_default(),
            FIRST_ARGUMENT + DIRECT_ARGUMENTS as u8,
        );
        let direct: [Value; DIRECT_ARGUMENTS] =
            std::array::from_fn(|index| *arguments.get(index).unwrap_or(&Value::THIS));
        let first = self.code.compute(
            Opcode::Intrinsic,
            &direct,
            &[(Operand::Intrinsic, intrinsic as i32)],
        );
        [vec![first], self.receive(FIRST_ARGUMENT + 1, results.saturating_sub(1))].concat()
    }

    pub(super) fn pass(&mut self, values: &[Value], first_register: u8) {
        values
            .iter()
            .zip(first_register..)
            .for_each(|(&value, register)| self.code.copy(Value::Register(register), value));
    }

    pub(super) fn receive(&mut self, first_register: u8, count: usize) -> Vec<Value> {
        (first_register..)
            .take(count)
            .map(|register| self.code.snapshot(Value::Register(register)))
            .collect()
    }
}

impl Code {
    /// Adds a copy of a function's code, with temporaries and labels of its own, and gives its results.
    fn inline(&mut self, callee: &Code, arguments: &[Value]) -> Vec<Value> {
        let (first_temporary, first_label) = (self.temporaries, self.labels);
        (self.temporaries, self.labels) =
            (first_temporary + callee.temporaries, first_label + callee.labels);
        let own = |Temporary(temporary)| Value::Temporary(Temporary(first_temporary + temporary));
        let done = self.label();
        (0..)
            .map(Temporary)
            .zip(arguments)
            .for_each(|(parameter, &argument)| self.copy(own(parameter), argument));
        for mut operation in callee.operations.iter().cloned() {
            operation
                .renumber(|temporary| first_temporary + temporary, |label| first_label + label);
            if operation.is(Opcode::Return) {
                operation.replace(Operation::jump(done, operation.origin));
            }
            let Origin { location, quirk, .. } = operation.origin;
            operation.origin =
                Origin { location, quirk: quirk.or(self.origin.quirk), ..self.origin };
            self.push(operation);
        }
        self.mark(done);
        callee.result_temporaries().map(own).collect()
    }
}
