//! Calls of functions and externs, events, and what is done with several results.

use super::Checker;
use super::arrays::Words;
use super::builtins::{FLAG_METHODS, NAMES};
use super::declarations::Symbol;
use super::functions::RoutineKind;
use super::graph::Edge;
use super::scope::BodyRole;
use super::types::{Nature, Type};
use super::values::{Operand, Value};
use crate::source::Span;
use crate::syntax::ast::{self, BUILT_IN, Form, Name, Term};
use crate::text::counted;
use crate::tree::{Action, Block, Call, Callee, FunctionId, LocalId};

/// A call whose results have yet to be taken.
pub struct Invocation {
    /// Runs first, in a scope that includes the call.
    pub setup: Block,
    pub call: Call,
    pub results: Vec<Type>,
}

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        call: &'a ast::Call,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        if let Some(receiver) = &call.receiver {
            if let Some(Symbol::Data(data)) = self.symbol_of(receiver) {
                return self.call_of_data(data, call);
            }
            let untested = self.untested_spawn(receiver);
            let operand =
                self.operand(receiver, None).or_else(|| self.check_loosely(&call.arguments))?;
            return self.method_call(operand, untested, (receiver, call), span);
        }
        if let Some(function) = self.function_variable(&call.name) {
            return self.apply(function, None, &call.arguments, call.name.span);
        }
        match self.routine(&call.name) {
            Some(routine) => self.invoke(routine, call, None, span),
            None if NAMES.contains(&call.name.text.as_str())
                || call.name.text.starts_with(BUILT_IN) =>
            {
                self.built_in(call, hint, span)
            }
            None => self.unknown_function(call),
        }
    }

    pub(super) fn routine(&self, name: &Name) -> Option<usize> {
        match self.symbol(&name.text, name.span) {
            // An event is only named after `emit`, so it hides no built-in function.
            Some(Symbol::Routine(index)) => Some(index).filter(|&index| {
                !(matches!(self.declared.routines[index].kind, RoutineKind::Event)
                    && NAMES.contains(&name.text.as_str()))
            }),
            _ => None,
        }
    }

    /// The variable or the const of this name, if it holds a function.
    fn function_variable(&mut self, name: &Name) -> Option<Operand> {
        let local = self.context.binding(&name.text).and_then(|binding| binding.local);
        let ty = match (local, self.symbol(&name.text, name.span)) {
            (Some((_, ty)), _) => ty,
            (None, Some(Symbol::Constant(constant))) => self.known(constant, name.span)?.ty,
            _ => return None,
        };
        ty.is_function().then(|| self.name(&name.text, name.span, None))?
    }

    /// `receiver.name(…)`: a function on an entity, a function in a struct, or a method of a flag set.
    fn method_call(
        &mut self,
        operand: Operand,
        untested: Option<Span>,
        (receiver, call): (&'a Term, &'a ast::Call),
        span: Span,
    ) -> Option<Operand> {
        let (ty, name) = (self.type_of(&operand, receiver.span)?, &call.name);
        if ty.is_struct() && !NAMES.contains(&name.text.as_str()) || self.has_member(ty, &name.text)
        {
            let value = self.locate_compound(operand, receiver.span)?;
            let function = self.member_of(value, name)?;
            return self.apply(function, None, &call.arguments, name.span);
        }
        let (variable, routine) = (self.function_variable(name), self.routine(name));
        let is_known = variable.is_some() || routine.is_some();
        if FLAG_METHODS.contains(&name.text.as_str()) && !(ty.is_ref() && is_known) {
            return self.flags_method(operand, ty, receiver, call);
        }
        if !is_known {
            return self.unknown_function(call);
        }
        let entity = self
            .entity(operand, untested, receiver)
            .or_else(|| self.check_loosely(&call.arguments))?;
        match variable {
            Some(function) => self.apply(function, Some(entity), &call.arguments, name.span),
            None => self.invoke(routine?, call, Some(entity), span),
        }
    }

    /// Checks arguments for which there is no signature.
    pub(super) fn check_loosely<T>(&mut self, arguments: &'a [Term]) -> Option<T> {
        let values = arguments.iter().map(|argument| argument.labelled().1);
        for argument in values.filter(|argument| !matches!(argument.form, Form::Text(_))) {
            self.stored_if_known(argument, None);
        }
        None
    }

    fn unknown_function(&mut self, call: &'a ast::Call) -> Option<Operand> {
        let Name { text, span, .. } = &call.name;
        self.check_loosely::<()>(&call.arguments);
        if call.receiver.is_some() && NAMES.contains(&text.as_str()) {
            let help = format!("pass the value as an argument: `{text}(…)`");
            return self.report.fail(*span, format!("`{text}` is not called with a `.`"), help);
        }
        let otherwise = match Type::built_in(text) {
            Some(_) => format!("convert a value with `as {text}`"),
            None if text == "wrapping" => "it marks a statement: write `wrapping { … }`".to_owned(),
            None => "declare it with `fn`, or with `extern fn` if the host provides it".to_owned(),
        };
        self.unknown("function", text, *span, &otherwise, |checker| {
            let built_in = if call.receiver.is_some() { &FLAG_METHODS[..] } else { &NAMES[..] };
            checker.routine_names().chain(built_in.iter().copied()).collect()
        })
    }

    fn routine_names(&self) -> impl Iterator<Item = &'a str> {
        self.declared.routines.iter().map(|routine| routine.syntax.name.text.as_str())
    }

    pub(super) fn wrong_count<T>(
        &mut self,
        name: &Name,
        wanted: usize,
        given: &'a [Term],
        usage: &str,
    ) -> Option<T> {
        let message =
            format!("`{}` takes {}, not {}", name.text, counted(wanted, "argument"), given.len());
        self.report.error(name.span, message, format!("write `{}({usage})`", name.text));
        self.check_loosely(given)
    }

    fn invoke(
        &mut self,
        routine: usize,
        call: &'a ast::Call,
        entity: Option<Value>,
        span: Span,
    ) -> Option<Operand> {
        let is_task = self.declared.routines[routine].is_task();
        let is_allowed = !is_task || self.allow_task(call, span).is_some();
        let callee = is_allowed
            .then(|| self.callee(routine, call.name.span, entity.as_ref().map(|it| it.ty)));
        let callee = callee.flatten().or_else(|| self.check_loosely(&call.arguments))?;
        let receiver = entity.map(|entity| entity.expression);
        let Words { setup, mut words, .. } =
            self.arguments(routine, &call.name, &call.arguments, receiver)?;
        if self.declared.routines[routine].always_waits && is_task {
            self.context.waiting.wait();
        }
        let receiver = call.receiver.is_some().then(|| Box::new(words.remove(0)));
        let results = self.declared.routines[routine].prototype.results.iter().copied();
        let call = Call { callee, receiver, arguments: words };
        Some(Operand::Call(Box::new(Invocation {
            setup,
            call,
            results: results.collect::<Option<_>>()?,
        })))
    }

    /// Notes a call at `span`, on an entity of type `receiver` if there is one.
    pub(super) fn callee(
        &mut self,
        index: usize,
        span: Span,
        receiver: Option<Type>,
    ) -> Option<Callee> {
        self.logged_calls.extend(self.context.is_in_log.then_some((index, span)));
        let (routine, role) = (&self.declared.routines[index], self.context.role);
        let text = &routine.syntax.name.text;
        let (problem, help) = match routine.kind {
            _ if role == BodyRole::Constant => {
                return self.not_constant(span, "a value in a declaration");
            }
            RoutineKind::Event => ("is an event", format!("send it with `emit {text}(…);`")),
            RoutineKind::Promised => ("is declared but never defined", "give it a body".to_owned()),
            RoutineKind::Extern if receiver.is_some() => {
                ("is an extern, so it is not called with a `.`", format!("write `{text}(…)`"))
            }
            RoutineKind::Extern => {
                let number = routine.number;
                self.context.facts.host_call.get_or_insert(span);
                self.refuse_in_log(
                    span,
                    &format!("call the extern `{text}`, which may have an effect"),
                );
                return Some(Callee::Intrinsic(number));
            }
            RoutineKind::Function(..) => return Some(self.call_of_function(index, span, receiver)),
        };
        self.report.fail(span, format!("`{text}` {problem}"), help)
    }

    fn call_of_function(&mut self, index: usize, span: Span, receiver: Option<Type>) -> Callee {
        let (routine, role) = (&self.declared.routines[index], self.context.role);
        let text = &routine.syntax.name.text;
        if let Some(this) = routine.this.filter(|_| receiver.is_none() && !role.has_this()) {
            let message = format!("`{text}` uses `self`, but {} has none", role.describe());
            let help = format!("call it on an entity: `e.{text}(…)`");
            self.report.conflict(span, message, (this, "`self` is used here"), help);
        }
        if let Some(effect) = routine.effect.filter(|_| role.only_looks()) {
            let role = role.describe();
            let message = format!("{role} cannot call `{text}`, which has an effect");
            let help = format!("{role} only looks: call a function that changes nothing");
            self.report.conflict(span, message, (effect, "the effect"), help);
        }
        // Where a function passes on its own `self`, the callee's needs become its own.
        let entity = receiver.unwrap_or(self.context.this);
        let is_on_another = receiver.is_some() && entity.nature != Nature::Caller;
        self.typed_calls.extend((entity.nature != Nature::Caller).then_some((index, entity, span)));
        self.context.facts.calls.push((Edge { target: routine.number, span }, is_on_another));
        *self.program.call_counts.entry(text.to_owned()).or_default() += 1;
        Callee::Function(FunctionId(routine.number))
    }

    pub(super) fn emit(
        &mut self,
        name: &'a Name,
        arguments: &'a [Term],
        block: &mut Block,
    ) -> Option<()> {
        self.use_effect(name.span, "emit an event");
        let event = match self.symbol(&name.text, name.span) {
            Some(Symbol::Routine(index))
                if matches!(self.declared.routines[index].kind, RoutineKind::Event) =>
            {
                index
            }
            _ => {
                self.check_loosely::<()>(arguments);
                let otherwise = format!("declare it with `event {}(…);`", name.text);
                return self.unknown("event", &name.text, name.span, &otherwise, |checker| {
                    checker.routine_names().collect()
                });
            }
        };
        let Words { mut setup, words, .. } = self.arguments(event, name, arguments, None)?;
        self.context.push(&mut setup, Action::Emit(self.declared.routines[event].number, words));
        self.context.push_scope(block, setup);
        Some(())
    }

    /// Runs a call that has `count` results, leaving each in a new variable.
    pub(super) fn results(
        &mut self,
        term: &'a Term,
        count: usize,
        block: &mut Block,
    ) -> Option<Vec<(LocalId, Type)>> {
        self.context.waiting.whole_statement = Some(term.span);
        let Operand::Call(invocation) = self.operand(term, None)? else {
            let help = "give a call or `(a, b)`, with one value for each name";
            return self.report.fail(term.span, "expected a call with several results", help);
        };
        let Invocation { setup, call, results } = *invocation;
        if results.len() != count {
            let message =
                format!("this call has {}, not {count}", counted(results.len(), "result"));
            return self.report.fail(
                term.span,
                message,
                "take each result, or pass over it with `_`",
            );
        }
        self.expand(results.iter().map(|ty| ty.words()).sum(), term.span)?;
        let locals: Vec<LocalId> = results.iter().map(|ty| self.temporary(ty.widened())).collect();
        block.extend(setup);
        let leaves = locals.iter().zip(&results).flat_map(|(&local, &ty)| self.locals(local, ty));
        self.context.push(block, Action::Call(leaves.collect(), call));
        Some(locals.into_iter().zip(results).collect())
    }

    /// Takes a call's results, or evaluates a tuple's parts in order, leaving each in a new variable. A part is read as
    /// its entry of `wanted`, if there is one.
    pub(super) fn parts(
        &mut self,
        term: &'a Term,
        wanted: &[Option<Type>],
        block: &mut Block,
    ) -> Option<Vec<(LocalId, Type)>> {
        let Form::Tuple(terms) = &term.form else { return self.results(term, wanted.len(), block) };
        if terms.len() != wanted.len() {
            let message =
                format!("this has {}, not {}", counted(terms.len(), "value"), wanted.len());
            return self.report.fail(term.span, message, "give one value for each name");
        }
        let parts = terms.iter().zip(wanted).map(|(term, &wanted)| {
            let (words, ty) = match wanted {
                Some(ty) => (self.stored(term, ty)?, ty),
                None => {
                    self.operand(term, None).and_then(|operand| self.spread(operand, term.span))?
                }
            };
            self.copyable(ty, term.span)?;
            Some((self.hold(words, ty.widened(), block), ty))
        });
        // Collected twice, so that every part is checked even after one has failed.
        parts.collect::<Vec<_>>().into_iter().collect()
    }

    /// `(a, b) = call();` or `(a, b) = (c, d);`
    pub(super) fn assign_results(
        &mut self,
        targets: &'a [Term],
        value: &'a Term,
        block: &mut Block,
    ) -> Option<()> {
        let mut steps = Block::new();
        let place_of =
            |target: &'a Term| (target.name() != Some("_")).then(|| self.assignable(target))?;
        let places: Vec<_> = targets.iter().map(place_of).collect();
        let wanted: Vec<_> =
            places.iter().map(|place| place.as_ref().map(|place| place.ty)).collect();
        let parts = self.parts(value, &wanted, &mut steps).unwrap_or_default();
        for ((target, place), (local, ty)) in targets.iter().zip(places).zip(parts) {
            if let Some(located) = place {
                self.convert(self.held(Block::new(), local, ty), ty, located.ty, target.span)
                    .and_then(|words| self.write(*located, words, target.span, &mut steps));
            }
        }
        self.context.push(block, Action::Block(steps));
        Some(())
    }

    /// The words of `return value;`.
    pub(super) fn returned(&mut self, value: &'a Term) -> Option<Words> {
        let wanted = self.context.results.clone();
        let mut parts = Vec::new();
        match (&wanted[..], &value.form) {
            ([], _) => {
                let message = format!("{} returns nothing here", self.context.role.describe());
                let help = "write `return;`; a function declares its result with `-> type`";
                return self.report.fail(value.span, message, help);
            }
            (&[ty], _) => return self.stored_if_known(value, ty),
            (_, Form::Tuple(terms)) if terms.len() == wanted.len() => {
                parts.extend(
                    terms.iter().zip(wanted).map(|(term, ty)| self.stored_if_known(term, ty)),
                );
            }
            (_, Form::Call(_)) => {
                let mut setup = Block::new();
                let results = self.results(value, wanted.len(), &mut setup)?;
                parts.push(Some(Words { setup, ..Words::default() }));
                for ((local, from), to) in results.into_iter().zip(wanted) {
                    parts.push(self.convert(
                        self.held(Block::new(), local, from),
                        from,
                        to?,
                        value.span,
                    ));
                }
            }
            _ => {
                let message = format!("expected {} results", wanted.len());
                return self.report.fail(value.span, message, "list them all, as in `(a, b)`");
            }
        }
        self.join(parts)
    }
}
