//! A calculation that can wrap rides on the operation that does it, through every pass, into the debug data.
//!
//! No pass decides anything by a guard, so guards change no code. A guard reads only constants and its operation's own
//! inputs, which is why its operands are still there when the operation is about to run.

use super::code::{Code, Operation, Value};
use super::routine::Routine;
use crate::overflow::{Calculation, MOST_STEPS, Operator, OverflowPoint, Risk, Step};
use crate::tree::Location;
use camwheel_vm::instruction::{Opcode, Operand, Place};

/// The most that an operation carries, which keeps a long chain of fusions linear. The earliest stay.
const MOST_GUARDS: usize = 16;

#[derive(Clone, Debug)]
pub struct Guard {
    location: Location,
    calculation: Calculation,
    /// In postfix, they give the calculation's operands.
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Value(Value),
    Apply(Opcode),
}

impl Guard {
    pub fn values(&mut self) -> impl Iterator<Item = &mut Value> {
        self.parts.iter_mut().filter_map(|part| match part {
            Part::Value(value) => Some(value),
            Part::Apply(_) => None,
        })
    }

    /// Whether it wraps, if its operands are constants.
    fn verdict(&self) -> Option<bool> {
        use {Part::Value as Plain, Value::Constant};
        let ([Plain(Constant(left)), Plain(Constant(right))] | [Plain(Constant(left @ right))]) =
            self.parts[..]
        else {
            return None;
        };
        Some(self.calculation.excess([left, right]).is_some())
    }

    /// Its point, where its operation is instruction `at`.
    pub fn point(&self, routine: &Routine, at: u16) -> Option<OverflowPoint> {
        let step = |&part: &Part| match part {
            Part::Apply(opcode) => Step::Apply(opcode as u8),
            Part::Value(Value::Constant(constant)) => Step::Constant(constant),
            Part::Value(value) => match routine.place(value) {
                Place::Register(register) => Step::Register(register),
                Place::Field(field) => Step::Field(field),
            },
        };
        let Location { file, line } = self.location;
        (self.verdict() != Some(false)).then(|| {
            OverflowPoint(at, file, line, self.calculation, self.parts.iter().map(step).collect())
        })
    }
}

impl Code {
    /// Guards the operation that has just been added, whose inputs hold these operands.
    pub fn guard(&mut self, risk: Option<&Risk>, operands: &[Value]) {
        if let Some(&Risk { location, calculation, .. }) =
            risk.filter(|it| it.safe_bounds().is_none())
            && let Some(operation) = self.operations.last_mut()
        {
            let parts = operands.iter().copied().map(Part::Value).collect();
            operation.guards.push(Guard { location, calculation, parts });
        }
    }

    /// Guards the store of an update as well as its calculation, which an earlier one may make needless.
    pub fn guard_store(&mut self, risk: Option<&Risk>, value: Value) {
        let store = risk.filter(|risk| risk.safe_bounds().is_none()).map(|risk| {
            let Calculation(_, [wide, _], narrow) = risk.calculation;
            let calculation = Calculation(Operator::Store, [wide; 2], narrow);
            Risk { calculation, operands: [wide.bounds(); 2], ..*risk }
        });
        self.guard(store.as_ref(), &[value]);
    }
}

impl Operation {
    /// Takes its guards that are sure to wrap. They read nothing, so any operation that runs with it can carry them.
    pub fn take_sure_guards(&mut self) -> Vec<Guard> {
        let mut guards = std::mem::take(&mut self.guards);
        guards.retain(|guard| guard.verdict() == Some(true));
        guards
    }

    /// Becomes another operation, which may have other inputs.
    pub fn replace(&mut self, other: Self) {
        *self = Self { guards: self.take_sure_guards(), ..other };
    }

    /// Puts the guards of an earlier operation before its own.
    pub fn inherit(&mut self, earlier: Vec<Guard>) {
        self.guards.splice(..0, earlier);
        self.guards.truncate(MOST_GUARDS);
    }

    /// For an operation that now does the work of `feeder` too, so that the feeder's result is in no place.
    pub fn absorb_guards(&mut self, feeder: Operation) {
        let inputs =
            feeder.inputs.iter().copied().chain(feeder.setting(Operand::Word).map(Value::Constant));
        let result =
            Vec::from_iter(inputs.map(Part::Value).chain(feeder.opcode().map(Part::Apply)));
        self.guards.retain_mut(|guard| {
            let expanded = guard.parts.iter().flat_map(|part| {
                let is_result = Some(*part) == feeder.out.map(Part::Value);
                if is_result { &result[..] } else { std::slice::from_ref(part) }
            });
            guard.parts = expanded.copied().collect();
            guard.parts.len() <= MOST_STEPS
        });
        self.inherit(feeder.guards);
    }
}
