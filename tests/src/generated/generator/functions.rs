//! Generates functions: plain ones, families that are values or that recurse, and tasks.

use std::rc::Rc;

use super::declarations::MAX_HOST_WORDS;
use super::{Generator, MAX_LOCAL_WORDS, Scope};
use crate::generated::tree::{
    Block, Expression, Form, Function, Home, Place, Promise, Statement, Variable,
};
use crate::generated::types::{ACTION, Group, SIGNATURES, STEP, Type};

impl Generator<'_, '_> {
    pub(super) fn functions(&mut self) {
        for _ in 0..self.between(0, self.size.functions) {
            if self.chance(25) {
                self.family();
            } else {
                let (is_export, is_pure) = (self.chance(20), self.chance(20));
                self.outline_function(Function { is_export, is_pure, ..Function::default() });
                self.fill_next(|_| Block::new());
            }
        }
        for _ in 0..self.extras(self.size.tasks) {
            let always_waits = self.chance(65);
            self.outline_function(Function { is_task: true, always_waits, ..Function::default() });
            self.fill_next(|it| Vec::from_iter(always_waits.then(|| it.sure_wait())));
        }
    }

    /// Adds a function with some `self`, parameters and results, and no body.
    fn outline_function(&mut self, mut function: Function) {
        self.scope = Scope::default();
        if function.is_task || (!function.is_export && self.chance(60)) {
            let owner = self.chance(30).then(|| self.owner());
            function.this = owner.or(Some(Group::Everyone));
            function.declares_self =
                owner.is_some() && (self.shares_field_names || self.chance(50));
        }
        let (most, results) = (self.pick(&[2, 3, MAX_HOST_WORDS]), self.pick(&[1, 1, 1, 0, 2, 3]));
        if function.is_export {
            let types = self.host_types(most);
            function.parameters = self.parameters(&types);
            function.results = self.host_types(results);
        } else {
            let parameters = self.several(0, most, |it| {
                let of = it.any_type();
                let dimensions = it.dimensions(of, 8, 6);
                it.has_room().then(|| it.declare(of, dimensions, Promise::Nothing))
            });
            function.parameters = parameters.into_iter().flatten().collect();
            let fits = |of: Type| of.words() * results <= MAX_LOCAL_WORDS;
            function.results = self.several(results, results, |it| it.type_that(fits));
        }
        self.program.functions.push(function);
    }

    fn parameters(&mut self, types: &[Type]) -> Vec<Rc<Variable>> {
        self.scope = Scope::default();
        types.iter().map(|&of| self.declare(of, Vec::new(), Promise::Nothing)).collect()
    }

    /// Gives a body to the first function that has none. `opening` makes its first statements.
    fn fill_next(&mut self, opening: impl FnOnce(&mut Self) -> Block) {
        let Function { parameters, results, this, is_pure, is_task, .. } =
            self.program.functions[self.finished_functions].clone();
        let local_words = parameters.iter().map(|parameter| parameter.words()).sum();
        let scope = Scope { this, is_pure, can_wait: is_task, local_words, ..Scope::default() };
        self.enter(Scope { locals: parameters, ..scope });
        self.scope.results = Some(results.clone());
        self.operators_left = 4;
        let mut body = opening(self);
        body.extend(self.statements(4, 2));
        if !results.is_empty() {
            self.operators_left = 4;
            body.push(Statement::Return(self.values(&results, 2)));
        }
        let function = &mut self.program.functions[self.finished_functions];
        (function.body, function.cost) = (body, self.scope.cost + 1);
        self.finished_functions += 1;
    }

    /// Functions that stand in a table, or that call and are called by one with a `max`, or both.
    fn family(&mut self) {
        let signature = Some(self.pick(&SIGNATURES)).filter(|it| !self.own_types.contains(it));
        let signature = signature.filter(|_| self.chance(70));
        let first = self.program.functions.len();
        for _ in 0..self.between(usize::from(signature.is_some()), 2) {
            match signature {
                Some(Type::Function(declared)) => {
                    let parameters = self.parameters(declared.parameters);
                    self.program.functions.push(Function {
                        parameters,
                        results: declared.results.to_vec(),
                        this: declared.has_self.then_some(Group::Everyone),
                        as_value: signature,
                        ..Function::default()
                    });
                }
                _ => self.outline_function(Function::default()),
            }
        }
        let members = first..self.program.functions.len();
        if signature.is_none() || self.chance(50) {
            let (most_calls, is_export) = (Some(self.pick(&[8, 6, 5, 4, 70])), self.chance(15));
            self.outline_function(Function {
                most_calls,
                is_export,
                cost: 5,
                ..Function::default()
            });
            self.head = Some(members.end);
        }
        for _ in members.clone() {
            self.fill_next(|it| {
                it.head.map(|head| it.statements_and_call(head)).unwrap_or_default()
            });
        }
        if let Some(signature) = signature {
            self.tabulate(signature, members.clone().map(|index| index as i32 + 1));
        }
        if let Some(head) = self.head {
            self.fill_next(|it| {
                let callee = it.between(first, head);
                [it.recursion_guard(), it.statements_and_call(callee)].concat()
            });
            self.head = None;
        }
    }

    /// Makes values of functions, by putting them in constants.
    fn tabulate(&mut self, of: Type, words: impl ExactSizeIterator<Item = i32>) {
        self.add(Home::Const, of, vec![words.len() + 1], |table| {
            table.initial.iter_mut().zip(words).for_each(|(element, word)| *element = word);
        });
        self.own_types.push(of);
        if of == ACTION {
            self.add(Home::Const, STEP, vec![3], |_| {});
            self.own_types.push(STEP);
        }
    }

    fn statements_and_call(&mut self, callee: usize) -> Block {
        let mut block = if self.chance(50) { self.statements(2, 1) } else { Block::new() };
        let call = match self.program.functions[callee].as_value {
            Some(of) => self.call_of_value(of, 1),
            None => self.call_of_function(callee, 1),
        };
        block.extend(call.map(|call| self.call_statement(call)));
        block
    }

    /// Lets a recursion go on only twice a frame, so that it seldom passes its `max`.
    fn recursion_guard(&mut self) -> Block {
        let count =
            self.add(Home::Global, Type::I32, Vec::new(), |it| it.promise = Promise::Untouched);
        let first = Expression::new(Type::I32, Form::Frame).cast(Type::I32).with("*", 2);
        let is_spent = Expression::read(&count).binary(">", first.clone().with("+", 1));
        // Nothing here may call, and so recurse.
        let results = self.values(&self.scope.results.clone().unwrap_or_default(), 0);
        let next = Expression::builtin(Type::I32, "max", [Expression::read(&count), first]);
        vec![
            Statement::If(vec![(is_spent, vec![Statement::Return(results)])], Block::new()),
            Statement::Assign(Place::whole(&count), next.with("+", 1)),
        ]
    }
}
