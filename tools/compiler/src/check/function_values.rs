//! Functions as values. Each is a small number, and a call of one is a `match` of ordinary calls, so the bound of the call
//! is that of the costliest function that it could mean.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use camwheel_vm::ValueType;

use super::arrays::Words;
use super::functions::Prototype;
use super::scope::BodyRole;
use super::types::{Nature, Type};
use super::values::{Operand, Value};
use super::{Checker, fold};
use crate::limits::MAX_FUNCTION_VALUES;
use crate::source::Span;
use crate::syntax::ast::{Annotation, Term};
use crate::text::counted;
use crate::tree::{Action, Block, Call, Expression, LocalId};

#[derive(Default)]
pub struct FunctionValues {
    signatures: Vec<Rc<Prototype>>,
    numbers: HashMap<Rc<Prototype>, u32>,
    /// The routine and the type of each value, from 1. `none` is 0.
    routines: Vec<(usize, Type)>,
    words: HashMap<usize, i32>,
}

impl FunctionValues {
    fn type_of(&mut self, prototype: Prototype) -> Type {
        let number = *self.numbers.entry(Rc::new(prototype)).or_insert_with_key(|prototype| {
            self.signatures.push(Rc::clone(prototype));
            self.signatures.len() as u32 - 1
        });
        Type::plain(ValueType::U16).with(Nature::Function(number))
    }
}

impl<'a> Checker<'a> {
    /// `fn(parameters) -> result`.
    pub(super) fn function_type(
        &mut self,
        parameters: &'a [Annotation],
        result: Option<&'a Annotation>,
    ) -> Option<Type> {
        let mut resolve = |annotation: &'a Annotation| self.passed_type(annotation);
        let parameters = parameters.iter().map(&mut resolve).collect();
        let prototype =
            Prototype { parameters, results: result.into_iter().map(resolve).collect() };
        prototype.is_whole().then(|| self.function_values.type_of(prototype))
    }

    pub(super) fn spell_function_type(&self, signature: u32) -> String {
        let Prototype { parameters, results } =
            &*self.function_values.signatures[signature as usize];
        // Types that hold types could spell out to any length.
        let spell = |ty: &Type| {
            if matches!(ty.nature, Nature::Function(_)) {
                "fn(…)".to_owned()
            } else {
                self.spell(*ty)
            }
        };
        let parameters = Vec::from_iter(parameters.iter().flatten().map(spell)).join(", ");
        results.iter().flatten().fold(format!("fn({parameters})"), |text, result| {
            format!("{text} -> {}", spell(result))
        })
    }

    /// Refuses a type whose words would mean something else after an edit, or to the host.
    pub(super) fn refuse_functions(&mut self, ty: Type, span: Span) {
        if self.leaves(ty).iter().any(|leaf| leaf.ty.word().is_function()) {
            let help = "keep the functions in a `const` table, and an index into it here";
            self.report.error(
                span,
                "only a const, a variable or a function's parameter can hold a function",
                help,
            );
        }
    }

    /// A function's name as a value. The constants make the values, so all are known before any call of one is checked.
    pub(super) fn function_value(&mut self, routine: usize, span: Span) -> Option<Operand> {
        let declared = &self.declared.routines[routine];
        let (syntax, name) = (declared.syntax, &declared.syntax.name.text);
        let mut word = self.function_values.words.get(&routine).copied();
        if word.is_none() {
            if self.context.role != BodyRole::Constant
                || declared.body().is_none()
                || declared.is_task()
            {
                let help = format!(
                    "call it: `{name}(…)`. A `fn` becomes a value by standing in a `const`"
                );
                return self.report.fail(span, format!("`{name}` is not a value"), help);
            }
            if let [_, second, ..] = &syntax.results[..] {
                let message = "a function with several results cannot be a value";
                self.report.conflict(
                    span,
                    message,
                    (second.span, "its second"),
                    "return a struct instead",
                );
                return None;
            }
            let prototype = Some(self.prototype(syntax)).filter(Prototype::is_whole)?;
            let values = &mut self.function_values;
            let ty = values.type_of(prototype);
            values.routines.push((routine, ty));
            let (count, help) = (values.routines.len(), "let one function do several things");
            self.report.within(
                span,
                count,
                MAX_FUNCTION_VALUES,
                "functions that are values",
                help,
            )?;
            word = Some(*values.words.entry(routine).or_insert(count as i32));
        }
        Some(Operand::word(
            Expression::Constant(word?),
            self.function_values.routines[word? as usize - 1].1,
        ))
    }

    /// `function(arguments)`, where `function` is an element of an array.
    pub(super) fn apply_term(
        &mut self,
        function: &'a Term,
        arguments: &'a [Term],
    ) -> Option<Operand> {
        let operand = self.operand(function, None).or_else(|| self.check_loosely(arguments))?;
        self.apply(operand, None, arguments, function.span)
    }

    /// The values that an operand could be: those in its column, if it is in a table, and else all of its type.
    fn candidates(&mut self, function: &Operand, ty: Type, span: Span) -> Option<BTreeSet<i32>> {
        let (constant, table) = match function {
            Operand::Word(value) => (fold::constant(&value.expression), None),
            Operand::Place(located) => (None, located.table.as_ref().zip(located.places.first())),
            _ => (None, None),
        };
        let words: Vec<i32> = match (constant, table) {
            (Some(word), _) => vec![word],
            (_, Some(((_, known), place))) => {
                let positions = place.indices.iter().fold(vec![place.offset], |starts, index| {
                    let steps =
                        |start: u32| (0..index.length).map(move |step| start + step * index.stride);
                    starts.into_iter().flat_map(steps).collect()
                });
                positions.into_iter().map(|position| known.words[position as usize]).collect()
            }
            _ => (1..)
                .zip(&self.function_values.routines)
                .filter(|(_, it)| it.1 == ty)
                .map(|it| it.0)
                .collect(),
        };
        self.expand(words.len(), span)?;
        Some(words.into_iter().filter(|&word| word != 0).collect())
    }

    /// Calls a value, on `entity` if there is one.
    pub(super) fn apply(
        &mut self,
        function: Operand,
        entity: Option<Value>,
        arguments: &'a [Term],
        span: Span,
    ) -> Option<Operand> {
        let ty = self.type_of(&function, span)?;
        let (Nature::Function(signature), false) = (ty.nature, ty.is_array()) else {
            self.check_loosely::<()>(arguments);
            let message = format!("`{}` cannot be called", self.spell(ty.widened()));
            return self.report.fail(span, message, "only a function can");
        };
        let prototype = Rc::clone(&self.function_values.signatures[signature as usize]);
        if arguments.len() != prototype.parameters.len() {
            let message = format!(
                "this takes {}, not {}",
                counted(prototype.parameters.len(), "argument"),
                arguments.len()
            );
            self.report.error(span, message, format!("it is a `{}`", self.spell(ty)));
            return self.check_loosely(arguments);
        }
        let candidates = self.candidates(&function, ty, span)?;
        let receiver = entity.as_ref().map(|entity| entity.ty);
        let mut parts = Vec::from_iter(entity.map(|entity| Some(Words::one(entity.expression))));
        parts.push(self.as_word(function, span).map(|value| Words::one(value.expression)));
        parts.extend(
            arguments
                .iter()
                .zip(&prototype.parameters)
                .map(|(term, &ty)| self.stored_if_known(term, ty)),
        );
        let mut words = self.join(parts)?;
        self.pin_all(&mut words);
        self.expand(candidates.len() * words.words.len(), span)?;
        let Words { mut setup, mut words, .. } = words;
        let entity = receiver.map(|_| Box::new(words.remove(0)));
        let (subject, result) = (words.remove(0), prototype.results.first().copied().flatten());
        let holder = result.map(|ty| (self.hold(Words::zeros(ty), ty, &mut setup), ty));
        let mut arms = Vec::new();
        for word in candidates {
            let routine = self.function_values.routines[word as usize - 1].0;
            let callee = self.callee(routine, span, receiver)?;
            let call = Call { callee, receiver: entity.clone(), arguments: words.clone() };
            arms.push((vec![(word, word)], self.call_into(holder, call)));
        }
        let mut otherwise = Block::new();
        self.context.push(
            &mut otherwise,
            Action::Assert(Expression::Constant(0), "the function that is called is `none`".into()),
        );
        self.context.push(&mut setup, Action::Match(subject, arms, otherwise));
        Some(match holder {
            Some((holder, ty)) => self.held_operand(setup, holder, ty),
            None => Operand::Effect(setup),
        })
    }

    /// Makes a call, and leaves its result in a variable if it has one.
    fn call_into(&mut self, holder: Option<(LocalId, Type)>, call: Call) -> Block {
        let mut block = Block::new();
        let Some((holder, ty)) = holder else {
            self.context.push(&mut block, Action::Call(Vec::new(), call));
            return block;
        };
        let result = self.temporary(ty);
        self.context.push(&mut block, Action::Call(self.locals(result, ty), call));
        self.write_words(
            &self.local(holder, ty, None),
            self.held(Block::new(), result, ty),
            &mut block,
        );
        block
    }
}
