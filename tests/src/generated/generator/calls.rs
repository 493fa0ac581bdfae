//! Generates calls of externs, functions, values and tasks.

use super::{Generator, MAX_COST};
use crate::generated::externs::{EXTERNS, Effect};
use crate::generated::tree::{Argument, Call, Callee, Expression, Function, Promise, Statement};
use crate::generated::types::{Group, Shape, Type};

/// A call and the types of its results.
pub type TypedCall = (Call, Vec<Type>);

fn scalar(of: &Type) -> Shape<'static> {
    Shape { of: *of, dimensions: &[] }
}

impl Generator<'_, '_> {
    /// A call whose one result widens to `wanted`, if that is given.
    pub(super) fn call(&mut self, wanted: Option<Type>, depth: usize) -> Option<TypedCall> {
        let fits = |results: &[Type]| {
            wanted.is_none_or(|of| matches!(results, [only] if only.widened() == of))
        };
        if !self.scope.is_pure && self.chance(30) {
            let externs = EXTERNS.iter().enumerate().filter(|(_, it)| fits(it.results));
            let (index, _) = self.pick_any(externs)?;
            return Some(self.call_of_extern(index, depth));
        }
        let index = self.callable(|function| !function.is_task && fits(&function.results))?;
        match self.program.functions[index].as_value.filter(|of| self.own_types.contains(of)) {
            Some(of) if self.chance(80) => self.call_of_value(of, depth),
            _ => self.call_of_function(index, depth),
        }
    }

    pub(super) fn task_call(&mut self, must_wait: bool) -> Option<Statement> {
        self.scope.can_wait.then_some(())?;
        let index = self.callable(|it| it.is_task && (it.always_waits || !must_wait))?;
        let call = self.sealed(|it| it.call_of_function(index, 1))?;
        Some(self.call_statement(call))
    }

    pub(super) fn call_statement(&mut self, (call, mut results): TypedCall) -> Statement {
        if !self.has_room() || self.chance(20) {
            results.clear();
        }
        let variables =
            results.iter().map(|of| self.declare(of.widened(), Vec::new(), Promise::Untouched));
        Statement::Call(variables.collect(), call)
    }

    fn callable(&mut self, fits: impl Fn(&Function) -> bool) -> Option<usize> {
        let callable = (0..self.finished_functions).chain(self.head).filter(|&index| {
            let (function, scope) = (&self.program.functions[index], &self.scope);
            fits(function)
                && (function.is_pure || !scope.is_pure)
                && scope.cost + scope.turns * function.cost <= MAX_COST
                && function.this.is_none_or(|group| self.reaches(group))
        });
        // The later ones lead deeper.
        let callable = Vec::from_iter(callable);
        if self.chance(40) { callable.last().copied() } else { self.pick_any(callable) }
    }

    fn call_of_extern(&mut self, index: usize, depth: usize) -> TypedCall {
        let declared = &EXTERNS[index];
        let arguments = match declared.effect {
            Effect::Spawn => {
                vec![Argument { position: 0, name: None, value: self.kind_value(depth) }]
            }
            _ => {
                let shapes = Vec::from_iter(declared.parameters.iter().map(scalar));
                self.arguments(&shapes, depth, Some(&|position| format!("p{position}")))
            }
        };
        (
            Call { callee: Callee::Extern(index), receiver: None, arguments },
            declared.results.to_vec(),
        )
    }

    pub(super) fn call_of_function(&mut self, index: usize, depth: usize) -> Option<TypedCall> {
        let Function { parameters, results, this, is_task, cost, .. } =
            &self.program.functions[index];
        let (parameters, results, this, is_task) =
            (parameters.clone(), results.clone(), *this, *is_task);
        self.scope.cost += self.scope.turns * cost;
        let receiver = match this {
            Some(group) if !self.self_is(group) || (!is_task && self.chance(40)) => {
                Some(Box::new(self.entity_of(group, depth).filter(|_| !is_task)?))
            }
            _ => None,
        };
        let shapes = Vec::from_iter(parameters.iter().map(|parameter| parameter.shape()));
        let arguments = self.arguments(&shapes, depth, Some(&|it| parameters[it].name.clone()));
        Some((Call { callee: Callee::Function(index), receiver, arguments }, results))
    }

    pub(super) fn call_of_value(&mut self, of: Type, depth: usize) -> Option<TypedCall> {
        let Type::Function(signature) = of else { return None };
        let meant = self.program.functions.iter().filter(|function| function.as_value == Some(of));
        self.scope.cost += self.scope.turns * meant.map(|function| function.cost).max()?;
        let holder = self.place(0, depth, |_, shape| shape.of == of)?;
        // Only a plain name can follow an entity.
        let mut receiver: Option<Box<Expression>> = None;
        if signature.has_self && holder.steps.is_empty() && self.chance(60) {
            receiver = self.entity(depth).map(Box::new);
        }
        if signature.has_self && receiver.is_none() && !self.self_is(Group::Everyone) {
            return None;
        }
        let shapes = Vec::from_iter(signature.parameters.iter().map(scalar));
        let arguments = self.arguments(&shapes, depth, None);
        Some((
            Call { callee: Callee::Value(holder), receiver, arguments },
            signature.results.to_vec(),
        ))
    }

    /// If the parameters have names, the last few may be given by name and in any order.
    fn arguments(
        &mut self,
        shapes: &[Shape<'_>],
        depth: usize,
        name: Option<&dyn Fn(usize) -> String>,
    ) -> Vec<Argument> {
        let first_named = if name.is_some() && self.chance(30) {
            self.between(0, shapes.len() / 2)
        } else {
            shapes.len()
        };
        let argument = |(position, &shape)| Argument {
            position,
            name: name.filter(|_| position >= first_named).map(|name| name(position)),
            value: self.shaped(shape, depth.min(1)),
        };
        let mut arguments = Vec::from_iter(shapes.iter().enumerate().map(argument));
        self.shuffle(&mut arguments[first_named..]);
        arguments
    }
}
