//! Calls of functions and externs, events, and what is done with several results.

use std::rc::Rc;

use super::Checker;
use super::arrays::Words;
use super::builtins::{FLAG_METHODS, NAMES};
use super::declarations::Symbol;
use super::functions::RoutineKind;
use super::graph::Edge;
use super::scope::Role;
use super::types::Type;
use super::values::Operand;
use crate::source::Span;
use crate::syntax::ast::{self, Form, Name, Term};
use crate::tree::{Action, Block, Call, Callee, FunctionId, LocalId};

/// A call whose results have yet to be taken.
pub struct Invocation {
    /// Runs first, in a scope that includes the call.
    pub setup: Block,
    pub call: Call,
    pub results: Vec<Type>,
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl<'a> Checker<'a> {
    pub(super) fn call(
        &mut self,
        call: &'a ast::Call,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let routine = self.routine(&call.name.text);
        match (&call.receiver, routine) {
            (Some(receiver), _) if FLAG_METHODS.contains(&call.name.text.as_str()) => {
                self.flags_or_entity_call(receiver, call, routine)
            }
            (Some(receiver), Some(routine)) => {
                let entity = self.entity(receiver).map(Words::one);
                self.invoke(routine, call, vec![entity])
            }
            (None, Some(routine)) => self.invoke(routine, call, Vec::new()),
            (None, None) if NAMES.contains(&call.name.text.as_str()) => {
                self.built_in(call, hint, span)
            }
            _ => self.unknown_function(call),
        }
    }

    fn routine(&self, name: &str) -> Option<usize> {
        match self.symbol(name) {
            // An event is only named after `emit`, so it hides no built-in function.
            Some(Symbol::Routine(index)) => Some(index).filter(|&index| {
                !(matches!(self.declared.routines[index].kind, RoutineKind::Event)
                    && NAMES.contains(&name))
            }),
            _ => None,
        }
    }

    fn flags_or_entity_call(
        &mut self,
        receiver: &'a Term,
        call: &'a ast::Call,
        routine: Option<usize>,
    ) -> Option<Operand> {
        let operand = self.operand(receiver, None)?;
        match (self.type_of(&operand, receiver.span)?, routine) {
            (Type::REF, Some(routine)) => {
                let entity = self.as_word(operand, receiver.span)?.expression;
                self.invoke(routine, call, vec![Some(Words::one(entity))])
            }
            (ty, _) => self.flags_method(operand, ty, receiver, call),
        }
    }

    /// Checks arguments for which there is no signature.
    pub(super) fn check_loosely<T>(&mut self, arguments: &'a [Term]) -> Option<T> {
        for argument in arguments.iter().filter(|argument| !matches!(argument.form, Form::Text(_)))
        {
            self.stored_if_known(argument, None);
        }
        None
    }

    fn unknown_function(&mut self, call: &'a ast::Call) -> Option<Operand> {
        let Name { text, span, .. } = &call.name;
        self.check_loosely::<()>(call.receiver.as_slice());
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
            format!("`{}` takes {}, not {}", name.text, plural(wanted, "argument"), given.len());
        self.report.error(name.span, message, format!("write `{}({usage})`", name.text));
        self.check_loosely(given)
    }

    /// The words of `parts`, which holds any receiver, and of the arguments.
    fn arguments(
        &mut self,
        routine: usize,
        name: &Name,
        arguments: &'a [Term],
        mut parts: Vec<Option<Words>>,
    ) -> Option<Words> {
        let routine = &self.declared.routines[routine];
        let (parameters, prototype) = (&routine.syntax.parameters, Rc::clone(&routine.prototype));
        if arguments.len() != parameters.len() {
            let names: Vec<&str> = parameters.iter().map(|it| it.name.text.as_str()).collect();
            return self.wrong_count(name, names.len(), arguments, &names.join(", "));
        }
        for (argument, &ty) in arguments.iter().zip(&prototype.parameters) {
            parts.push(self.stored_if_known(argument, ty));
        }
        self.join(parts)
    }

    fn invoke(
        &mut self,
        routine: usize,
        call: &'a ast::Call,
        receiver: Vec<Option<Words>>,
    ) -> Option<Operand> {
        let callee = self.callee(routine, call).or_else(|| self.check_loosely(&call.arguments))?;
        let Words { setup, mut words, .. } =
            self.arguments(routine, &call.name, &call.arguments, receiver)?;
        let receiver = call.receiver.is_some().then(|| Box::new(words.remove(0)));
        let results = self.declared.routines[routine].prototype.results.iter().copied();
        let call = Call { callee, receiver, arguments: words };
        Some(Operand::Call(Box::new(Invocation {
            setup,
            call,
            results: results.collect::<Option<_>>()?,
        })))
    }

    fn callee(&mut self, routine: usize, call: &ast::Call) -> Option<Callee> {
        let (Name { text, span, .. }, role) = (&call.name, self.context.role);
        self.logged_calls.extend(self.context.is_in_log.then_some((routine, *span)));
        let (routine, has_receiver) = (&self.declared.routines[routine], call.receiver.is_some());
        let (problem, help) = match routine.kind {
            _ if role == Role::Constant => {
                return self.not_constant(*span, "a value in a declaration");
            }
            RoutineKind::Event => ("is an event", format!("send it with `emit {text}(…);`")),
            RoutineKind::Promised => ("is declared but never defined", "give it a body".to_owned()),
            RoutineKind::Extern if has_receiver => {
                ("is an extern, so it is not called with a `.`", format!("write `{text}(…)`"))
            }
            RoutineKind::Extern => {
                let number = routine.number;
                self.context.facts.host_call.get_or_insert(*span);
                self.refuse_in_log(
                    *span,
                    &format!("call the extern `{text}`, which may have an effect"),
                );
                return Some(Callee::Intrinsic(number));
            }
            RoutineKind::Function(_) => {
                let lacks_this = !has_receiver && (role == Role::Start || role.only_looks());
                if let Some(this) = routine.this.filter(|_| lacks_this) {
                    let message = format!("`{text}` uses `self`, but {} has none", role.describe());
                    let help = format!("call it on an entity: `e.{text}(…)`");
                    self.report.conflict(*span, message, (this, "`self` is used here"), help);
                }
                if let Some(effect) = routine.effect.filter(|_| role.only_looks()) {
                    let role = role.describe();
                    let message = format!("{role} cannot call `{text}`, which has an effect");
                    let help = format!("{role} only looks: call a function that changes nothing");
                    self.report.conflict(*span, message, (effect, "the effect"), help);
                }
                self.context
                    .facts
                    .calls
                    .push((Edge { target: routine.number, span: *span }, has_receiver));
                *self.program.call_counts.entry(text.to_owned()).or_default() += 1;
                return Some(Callee::Function(FunctionId(routine.number)));
            }
        };
        self.report.fail(*span, format!("`{text}` {problem}"), help)
    }

    pub(super) fn emit(
        &mut self,
        name: &'a Name,
        arguments: &'a [Term],
        block: &mut Block,
    ) -> Option<()> {
        self.use_effect(name.span, "emit an event");
        let event = match self.symbol(&name.text) {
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
        let words = self.arguments(event, name, arguments, Vec::new())?.words;
        self.context.push(block, Action::Emit(self.declared.routines[event].number, words));
        Some(())
    }

    /// Runs a call that has `count` results, leaving each in a new variable.
    fn results(
        &mut self,
        term: &'a Term,
        count: usize,
        block: &mut Block,
    ) -> Option<Vec<(LocalId, Type)>> {
        let Operand::Call(invocation) = self.operand(term, None)? else {
            let help = "give a call or `(a, b)`, with one value for each name";
            return self.report.fail(term.span, "expected a call with several results", help);
        };
        let Invocation { setup, call, results } = *invocation;
        if results.len() != count {
            let message = format!("this call has {}, not {count}", plural(results.len(), "result"));
            return self.report.fail(
                term.span,
                message,
                "take each result, or pass over it with `_`",
            );
        }
        self.expand(results.iter().map(|ty| ty.words()).sum(), term.span)?;
        let locals: Vec<LocalId> =
            results.iter().map(|ty| self.context.temporary(ty.widened())).collect();
        block.extend(setup);
        self.context.push(block, Action::Call(locals.clone(), call));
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
                format!("this has {}, not {}", plural(terms.len(), "value"), wanted.len());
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
                self.convert(Words::held(Block::new(), local, ty), ty, located.ty, target.span)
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
                        Words::held(Block::new(), local, from),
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
