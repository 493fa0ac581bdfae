//! The form in which a routine is improved: instructions over unlimited temporaries, with labels for jumps.
//!
//! As in an image, a jump goes forward, unless it closes a loop or belongs to a `wait until`.

use super::guards::Guard;
use crate::tree::Location;
use camwheel_vm::instruction::{Effect, Opcode, Operand};
use camwheel_vm::{FIRST_GLOBAL, SELF_REGISTER};
use std::collections::HashMap;

/// A word that will be given a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Temporary(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

/// What an operation reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Constant(i32),
    Temporary(Temporary),
    /// A word of the routine's local arrays, which keep their order because they are indexed.
    Array(u32),
    /// A fixed place in the window: `self`, an argument, a callee's parameter or result, or a global.
    Register(u8),
    Field(u8),
}

impl Value {
    pub const THIS: Self = Self::Register(SELF_REGISTER);

    pub fn temporary(self) -> Option<Temporary> {
        if let Self::Temporary(temporary) = self { Some(temporary) } else { None }
    }

    pub fn constant(self) -> Option<i32> {
        if let Self::Constant(constant) = self { Some(constant) } else { None }
    }

    /// Whether it only carries a value into or out of a call.
    pub fn is_transfer(self) -> bool {
        matches!(self, Self::Register(register) if register != SELF_REGISTER && register < FIRST_GLOBAL)
    }
}

/// Where in the source an operation comes from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    pub location: Location,
    /// The innermost `quirk` block, as an index into the program's reasons.
    pub quirk: Option<usize>,
    /// An index into its controller's states.
    pub state: Option<usize>,
    /// Whether it is in a task that the state calls.
    pub is_in_task: bool,
    /// In a program for stepping, the latest variable that is in scope, as an index into the unit's.
    pub scope: Option<usize>,
}

impl Origin {
    /// Whether it is in a state's own body. What the waits there keep must stay as it is, word for word, since that is
    /// how a version 1 snapshot is taken into its source.
    pub fn is_in_state(&self) -> bool {
        self.state.is_some() && !self.is_in_task
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Label(Label),
    Instruction(Opcode),
    /// Ends the body, to go on at its first target after as many updates as its input. With no input it is a pause in a
    /// recursion, and its `Routine`, if it has one, is the callee that paused.
    Suspend {
        /// The words of local arrays that are in scope.
        array_words: u32,
        /// True if its input may be 2³¹ or more.
        unsigned: bool,
        /// Which of its routine's waits it is, counting those that prove unreachable. 0 for a pause.
        site: u32,
    },
    /// Where the update of a waiting entity arrives. Its target is where it goes if the wait is not over.
    /// A routine that has paused arrives at one too.
    Resume,
    /// Shows its inputs, which may stay constants. An index into the unit's `log` statements.
    Log(usize),
}

#[derive(Clone, Debug)]
pub struct Operation {
    pub kind: Kind,
    pub out: Option<Value>,
    /// The places that it reads, in the instruction table's order.
    pub inputs: Vec<Value>,
    /// Its other operands, but for labels, control registers and lists. `Routine` is a function's index.
    pub settings: Vec<(Operand, i32)>,
    /// A switch has one for each case and then the default.
    pub targets: Vec<Label>,
    /// The calculations in the source that it does, and that may wrap.
    pub guards: Vec<Guard>,
    pub origin: Origin,
}

impl Operation {
    pub fn of(kind: Kind, origin: Origin) -> Self {
        Self {
            kind,
            out: None,
            inputs: Vec::new(),
            settings: Vec::new(),
            targets: Vec::new(),
            guards: Vec::new(),
            origin,
        }
    }

    pub fn new(opcode: Opcode, origin: Origin) -> Self {
        Self::of(Kind::Instruction(opcode), origin)
    }

    pub fn copy(out: Value, value: Value, origin: Origin) -> Self {
        Self { out: Some(out), inputs: vec![value], ..Self::new(Opcode::Copy, origin) }
    }

    pub fn jump(target: Label, origin: Origin) -> Self {
        Self { targets: vec![target], ..Self::new(Opcode::Jump, origin) }
    }

    pub fn writing(&mut self, out: Value) -> &mut Self {
        self.out = Some(out);
        self
    }

    pub fn with(&mut self, operand: Operand, value: i32) -> &mut Self {
        self.settings.push((operand, value));
        self
    }

    pub fn to(&mut self, target: Label) -> &mut Self {
        self.targets.push(target);
        self
    }

    pub fn opcode(&self) -> Option<Opcode> {
        if let Kind::Instruction(opcode) = self.kind { Some(opcode) } else { None }
    }

    pub fn label(&self) -> Option<Label> {
        if let Kind::Label(label) = self.kind { Some(label) } else { None }
    }

    pub fn is(&self, opcode: Opcode) -> bool {
        self.kind == Kind::Instruction(opcode)
    }

    pub fn may(&self, effect: Effect) -> bool {
        self.opcode().is_some_and(|opcode| opcode.may(effect))
    }

    pub fn setting(&self, operand: Operand) -> Option<i32> {
        self.settings.iter().find(|(found, _)| *found == operand).map(|&(_, value)| value)
    }

    /// Whether the next operation can follow it.
    pub fn continues(&self) -> bool {
        match self.kind {
            Kind::Label(_) | Kind::Log(_) => true,
            Kind::Instruction(opcode) => opcode.continues(),
            Kind::Suspend { .. } | Kind::Resume => false,
        }
    }

    pub fn opens_loop(&self) -> bool {
        self.may(Effect::OpensLoop)
    }

    pub fn closes_loop(&self) -> bool {
        self.opcode().is_some_and(|opcode| opcode.has(Operand::Head))
    }

    /// Whether all it does is compute `out` from its inputs, with no fault.
    pub fn is_pure(&self) -> bool {
        self.opcode().is_some_and(Opcode::is_pure)
    }

    /// Whether it may change a value other than through `out`.
    pub fn disturbs(&self, value: Value) -> bool {
        let Some(opcode) = self.opcode() else { return false };
        // Without an index, an address is only used for a word that no place can name.
        let writes_element = opcode.may(Effect::WritesAddress) && opcode.index().is_some();
        match value {
            Value::Constant(_) | Value::Temporary(_) => false,
            Value::THIS => opcode.may(Effect::ChangesSelf),
            Value::Array(_) => writes_element,
            Value::Register(_) => opcode.calls() || writes_element && !value.is_transfer(),
            Value::Field(_) => opcode.may_change_own_fields(),
        }
    }

    pub fn renumber(
        &mut self,
        mut temporary: impl FnMut(u32) -> u32,
        mut label: impl FnMut(u32) -> u32,
    ) {
        let guarded = self.guards.iter_mut().flat_map(Guard::values);
        for value in self.out.iter_mut().chain(&mut self.inputs).chain(guarded) {
            if let Value::Temporary(Temporary(number)) = value {
                *number = temporary(*number);
            }
        }
        let own = if let Kind::Label(own) = &mut self.kind { Some(own) } else { None };
        self.targets.iter_mut().chain(own).for_each(|Label(number)| *number = label(*number));
    }

    pub fn read_temporaries(&self) -> impl Iterator<Item = Temporary> {
        let also_read = self.out.filter(|_| self.may(Effect::ReadsOut));
        self.inputs.iter().copied().chain(also_read).filter_map(Value::temporary)
    }
}

/// One routine. Its first temporaries are its parameters, then its results, which are read at its `Return`.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub operations: Vec<Operation>,
    pub parameters: u32,
    pub results: u32,
    pub temporaries: u32,
    pub labels: u32,
    pub array_words: u32,
    /// Its own registers lie no lower than this, even if it names none below.
    pub lowest_register: u8,
    /// The origin of the operations that are added next.
    pub origin: Origin,
}

impl Code {
    pub fn temporary(&mut self) -> Value {
        self.temporaries += 1;
        Value::Temporary(Temporary(self.temporaries - 1))
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn result_temporaries(&self) -> impl Iterator<Item = Temporary> + use<> {
        (self.parameters..self.parameters + self.results).map(Temporary)
    }

    pub fn push(&mut self, operation: Operation) -> &mut Operation {
        self.operations.push(operation);
        self.operations.last_mut().expect("just pushed")
    }

    pub fn add(&mut self, opcode: Opcode, inputs: &[Value]) -> &mut Operation {
        self.push(Operation { inputs: inputs.to_vec(), ..Operation::new(opcode, self.origin) })
    }

    /// Adds an instruction that writes a new temporary.
    pub fn compute(
        &mut self,
        opcode: Opcode,
        inputs: &[Value],
        settings: &[(Operand, i32)],
    ) -> Value {
        let out = self.temporary();
        self.add(opcode, inputs).writing(out).settings.extend(settings);
        out
    }

    pub fn copy(&mut self, out: Value, value: Value) {
        self.push(Operation::copy(out, value, self.origin));
    }

    /// A value as it is now, in a temporary that nothing else writes.
    pub fn snapshot(&mut self, value: Value) -> Value {
        self.compute(Opcode::Copy, &[value], &[])
    }

    pub fn jump(&mut self, target: Label) {
        self.push(Operation::jump(target, self.origin));
    }

    pub fn mark(&mut self, label: Label) {
        self.push(Operation::of(Kind::Label(label), self.origin));
    }

    /// The same code with no gaps among its temporaries and labels, so that a copy of it costs only its length.
    pub fn renumbered(&self) -> Self {
        let fixed = self.parameters + self.results;
        let mut temporaries: HashMap<u32, u32> =
            (0..fixed).map(|number| (number, number)).collect();
        let mut labels = HashMap::new();
        let renumber = |numbers: &mut HashMap<u32, u32>, old: u32| {
            let next = numbers.len() as u32;
            *numbers.entry(old).or_insert(next)
        };
        let mut operations = self.operations.clone();
        for operation in &mut operations {
            operation
                .renumber(|old| renumber(&mut temporaries, old), |old| renumber(&mut labels, old));
        }
        Self {
            operations,
            temporaries: temporaries.len() as u32,
            labels: labels.len() as u32,
            ..*self
        }
    }

    /// Its operations, with the entries of their jump tables.
    pub fn size(&self) -> usize {
        self.operations.iter().map(|operation| operation.targets.len().max(1)).sum()
    }

    pub fn instruction_count(&self) -> usize {
        let takes_none =
            |operation: &Operation| matches!(operation.kind, Kind::Label(_) | Kind::Log(_));
        self.operations.iter().filter(|operation| !takes_none(operation)).count()
    }
}

/// The branch that jumps exactly when this one does not.
pub fn opposite(branch: Opcode) -> Option<Opcode> {
    use Opcode::*;
    const PAIRS: [(Opcode, Opcode); 6] = [
        (IfEqual, IfNotEqual),
        (IfLess, IfNotLess),
        (IfBelow, IfNotBelow),
        (IfEqualConstant, IfNotEqualConstant),
        (IfLessConstant, IfNotLessConstant),
        (IfAnyBits, IfNoBits),
    ];
    PAIRS
        .into_iter()
        .flat_map(|(one, other)| [(one, other), (other, one)])
        .find(|pair| pair.0 == branch)
        .map(|pair| pair.1)
}
