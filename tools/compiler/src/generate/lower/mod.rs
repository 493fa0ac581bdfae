//! Turns the checked tree into [`Code`], as plainly as it can be done.
//!
//! Every read goes to a fresh temporary at the moment the source reads it, which is what makes evaluation left to right.
//! The optimiser then removes the copies that prove needless.

mod branches;
mod calls;
mod controllers;
mod expressions;
mod goals;
mod loops;
mod members;
mod packing;
mod places;
mod statements;
mod tasks;

pub use controllers::{RESUME_SHIFT, STATE_BITS};
pub use loops::TURNS_TOUCHED;
pub use tasks::Waiting;

use super::code::{Code, Label, Origin, Temporary, Value};
use super::meanings::Meaning;
use super::{Declared, Unit};
use crate::tree::{Body, Export, Function, FunctionId, Invariant, LocalId, Location, Variable};
use camwheel_vm::FIRST_ARGUMENT;
use camwheel_vm::instruction::Opcode;
use members::Listing;

/// Where `continue` and `break` go.
#[derive(Clone, Copy)]
struct LoopExits {
    next_turn: Label,
    exit: Label,
}

/// Where `return` leaves its words, and where it goes.
#[derive(Clone)]
struct Returning {
    results: Vec<Value>,
    to: Label,
}

impl Function {
    pub(super) fn parameter_words(&self) -> u32 {
        self.body.locals[..self.parameters].iter().map(Variable::words).sum()
    }
}

/// The lowering of one routine.
pub struct Lowering<'u, 'p> {
    unit: &'u mut Unit<'p>,
    code: Code,
    body: Option<&'p Body>,
    /// The first word of each of the body's variables.
    locals: Vec<Value>,
    /// Words of the local arrays that are in scope.
    array_words: u32,
    loops: Vec<LoopExits>,
    /// The blocks around the statement, in the callers of a task too.
    depth: usize,
    /// Where a wait goes on meanwhile, and where `return` goes in the routine's own body.
    exit: Label,
    /// Only in a task, and in a routine that can pause.
    returning: Option<Returning>,
    listing: Listing,
    /// Where `become` goes, and the number that it stores, for each state.
    states: Vec<(Label, Option<u8>)>,
}

impl<'u, 'p> Lowering<'u, 'p> {
    pub fn new(unit: &'u mut Unit<'p>, location: Location) -> Self {
        let mut code = Code { origin: Origin { location, ..Origin::default() }, ..Code::default() };
        let exit = code.label();
        Self {
            unit,
            code,
            body: None,
            locals: Vec::new(),
            array_words: 0,
            loops: Vec::new(),
            depth: 0,
            exit,
            returning: None,
            listing: Listing::default(),
            states: Vec::new(),
        }
    }

    pub fn function(mut self, function: &'p Function) -> Code {
        self.code.parameters = function.parameter_words();
        self.code.results = function.result_words as u32;
        self.code.temporaries = self.code.parameters + self.code.results;
        self.enter_function(function);
        self.function_body(function, (0..).map(|word| Value::Temporary(Temporary(word))));
        self.finish(Opcode::Return)
    }

    fn enter_function(&mut self, function: &'p Function) {
        self.enter(&function.body);
        if self.unit.declared.is_some() {
            // No line, so that a debugger first stops when the parameters are in place.
            self.code.origin.location.line = 0;
        }
    }

    fn function_body(
        &mut self,
        function: &'p Function,
        mut arguments: impl Iterator<Item = Value>,
    ) {
        (0..function.parameters)
            .for_each(|parameter| self.declare(LocalId(parameter), &mut arguments));
        self.code.origin.location = function.body.location;
        self.block(&function.body.block);
    }

    pub fn start(mut self, body: &'p Body) -> Code {
        self.body(body);
        self.finish(Opcode::End)
    }

    /// The host's way into a function: arguments and results go through the argument registers.
    pub fn export(mut self, export: &Export, function: FunctionId) -> Code {
        let registers = || (FIRST_ARGUMENT..).map(Value::Register);
        let arguments = registers().take(export.signature.parameters.len());
        let arguments: Vec<Value> =
            arguments.map(|register| self.code.snapshot(register)).collect();
        for (result, register) in
            self.call_function(function, &arguments).into_iter().zip(registers())
        {
            self.code.copy(register, result);
        }
        self.finish(Opcode::End)
    }

    pub fn invariant(mut self, invariant: &'p Invariant) -> Code {
        self.enter(&invariant.body);
        let check = |this: &mut Self, culprit: Value| {
            let holds = this.code.label();
            invariant.body.block.iter().for_each(|statement| this.statement(statement));
            this.branch(&invariant.condition, true, holds);
            this.code.add(Opcode::FailInvariant, &[culprit]);
            this.code.mark(holds);
        };
        match &invariant.each {
            Some((variable, kinds)) => {
                self.entity_loop(*variable, kinds, |this| check(this, this.locals[variable.0]))
            }
            None => check(&mut self, Value::Constant(0)),
        }
        self.finish(Opcode::End)
    }

    fn enter(&mut self, body: &'p Body) {
        self.body = Some(body);
        self.locals = vec![Value::Constant(0); body.locals.len()];
        self.code.origin.location = body.location;
    }

    fn body(&mut self, body: &'p Body) {
        self.enter(body);
        self.block(&body.block);
    }

    fn finish(mut self, last: Opcode) -> Code {
        self.code.mark(self.exit);
        self.code.add(last, &[]);
        self.code
    }

    /// Gives a variable its place, and as many of `values` as it has words.
    fn declare(&mut self, local: LocalId, values: &mut impl Iterator<Item = Value>) {
        let variable = &self.body.expect("a variable is in a body").locals[local.0];
        let is_watched = self.unit.declared.is_some() && !variable.name.is_empty();
        // The optimiser leaves arrays where they are, so a variable that may be watched is kept as one.
        if variable.dimensions.is_empty() && !is_watched {
            self.locals[local.0] =
                self.code.snapshot(values.next().expect("a value for each word"));
            return self.unit.meanings.note(self.locals[local.0], Meaning::Variable(variable));
        }
        let first = self.array_words;
        self.locals[local.0] = Value::Array(first);
        self.unit.meanings.note(Value::Array(first), Meaning::Variable(variable));
        self.array_words += variable.words();
        self.code.array_words = self.code.array_words.max(self.array_words);
        (first..self.array_words)
            .zip(values)
            .for_each(|(word, value)| self.code.copy(Value::Array(word), value));
        if let Some(declared) = self.unit.declared.as_mut().filter(|_| is_watched) {
            let outer = self.code.origin.scope.replace(declared.len());
            declared.push(Declared { variable, word: first, outer });
        }
    }

    /// Runs `lower` with variables of its own.
    fn scope<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (array_words, origin) = (self.array_words, self.code.origin);
        let result = lower(self);
        (self.array_words, self.code.origin) = (array_words, origin);
        result
    }
}
