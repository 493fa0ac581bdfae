//! Checks a term, and turns the result into what its context wants.

use std::mem;

use super::arrays::Words;
use super::calls::Invocation;
use super::constants::is_bit_pattern;
use super::places::Located;
use super::statements::Ending;
use super::types::Type;
use super::{Checker, fold};
use crate::source::Span;
use crate::syntax::ast::{self, Form, Initialised, Term, Typing};
use crate::tree::{Block, Expression};

pub const FRACTION_BITS: i32 = 16;

/// One word.
pub struct Value {
    pub expression: Expression,
    pub ty: Type,
}

impl Value {
    /// True if reading its word as an `i32` could give another number.
    pub fn may_pass_i32(&self) -> bool {
        self.ty == Type::U32 && fold::constant(&self.expression).is_none_or(|word| word < 0)
    }
}

/// What a term turned out to be. The cases are boxed because these fill the stack as terms nest.
pub enum Operand {
    Word(Box<Value>),
    Place(Box<Located>),
    /// An array or a struct.
    Compound(Box<Words>, Type),
    Call(Box<Invocation>),
    /// Statements that give no value.
    Effect(Block),
    /// Statements that never reach their end.
    Exit(Block),
}

impl From<Value> for Operand {
    fn from(value: Value) -> Self {
        Self::Word(Box::new(value))
    }
}

impl Operand {
    pub fn word(expression: Expression, ty: Type) -> Self {
        Self::Word(Box::new(Value { expression, ty }))
    }
}

impl<'a> Checker<'a> {
    /// `hint` is the type that the context would like. Literals follow it; the caller checks the result.
    pub(super) fn operand(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        if self.report.is_halted() {
            return None;
        }
        let hint = hint.filter(|&hint| hint != Type::U32 || term.typing != Typing::Signed);
        let span = term.span;
        match &term.form {
            Form::Name(name) => self.name(name, span, hint),
            Form::Negate(operand) => self.negate(operand, hint, span),
            Form::Not(operand) => self.not(operand, hint, span),
            Form::Binary(operator, left, right) => self.binary(*operator, left, right, hint),
            Form::Cast(operand, target) => self.cast(operand, target),
            Form::Field(owner, name) => self.field_of(owner, name),
            Form::Index(array, index) => self.element_of(array, index),
            Form::Call(call) => self.call(call, hint, span),
            Form::Apply(function, arguments) => self.apply_term(function, arguments),
            Form::Record(name, values) => self.record(name, values),
            Form::Array(elements) => self.array(elements, hint, span),
            Form::Repeat(element, length) => self.repeat(element, length, hint, span),
            Form::Otherwise(entity, block) => self.otherwise(entity, block),
            Form::Block(..) | Form::If(..) | Form::Match(..) => self.branching_value(term, hint),
            _ => self.literal(term, hint),
        }
    }

    fn literal(&mut self, term: &Term, hint: Option<Type>) -> Option<Operand> {
        let span = term.span;
        let (word, ty) = match term.form {
            Form::Integer { value, .. } if hint == Some(Type::FIXED) => {
                (self.fixed_word(value << FRACTION_BITS, span)?, Type::FIXED)
            }
            Form::Integer { value: 0, .. } if hint.is_some_and(Type::is_flags) => (0, hint?),
            Form::Integer { value, .. } if hint == Some(Type::U32) => (value as i32, Type::U32),
            Form::Integer { value, is_pattern } if is_pattern || Type::I32.holds(value) => {
                (value as i32, Type::I32)
            }
            Form::Integer { value, .. } => {
                let help = "write `as u32` after a large one, or give its bits in hexadecimal";
                return self.report.fail(span, format!("{value} does not fit in `i32`"), help);
            }
            Form::Fixed(value) => (self.fixed_word(value, span)?, Type::FIXED),
            Form::Bool(value) => (value.into(), Type::BOOL),
            Form::None => (
                0,
                hint.filter(|it| it.is_ref() || it.is_function()).map_or(Type::REF, Type::widened),
            ),
            Form::This => {
                return self
                    .use_this(span)
                    .map(|()| Operand::word(Expression::This, self.context.this));
            }
            Form::Labelled(..) => {
                let help =
                    "only the arguments of a function, a task, an extern or an event have names";
                return self.report.fail(span, "this argument cannot be named", help);
            }
            Form::Text(_) => {
                let help = "strings only label `assert`, `stop`, `quirk`, `invariant` and `goal`";
                return self.report.fail(span, "a string is not a value", help);
            }
            _ => {
                let help = "take it apart at once, as in `let (a, b) = …;`";
                return self.report.fail(span, "a tuple is not a value", help);
            }
        };
        Some(Operand::word(Expression::Constant(word), ty))
    }

    fn fixed_word(&mut self, bits: i64, span: Span) -> Option<i32> {
        i32::try_from(bits).ok().or_else(|| {
            let help =
                "`fixed` runs from -32768 to just under 32768; `from_bits(…)` takes a raw word";
            self.report.fail(span, "this number does not fit in `fixed`", help)
        })
    }

    fn otherwise(&mut self, entity: &'a Term, block: &'a ast::Block) -> Option<Operand> {
        let entity = self.word(entity, Some(Type::REF)).and_then(|value| match value.ty.is_ref() {
            true => Some(value),
            false => self.mismatch(entity.span, Type::REF, value.ty),
        });
        let barrier = self.context.wait_barrier.replace("the `else` of a `ref`");
        let checked = self.block(block, Ending::Drop);
        self.context.wait_barrier = barrier;
        if !checked.leaves {
            let help = "end it with `return`, `break`, `continue`, `goto` or `become`";
            self.report.error(block.span, "this `else` block must leave", help);
        }
        let Value { expression, ty } = entity?;
        Some(Operand::word(Expression::Otherwise(Box::new(expression), checked.block), ty))
    }

    /// A term of one word.
    pub(super) fn word(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Value> {
        let operand = self.operand(term, hint)?;
        self.as_word(operand, term.span)
    }

    pub(super) fn as_word(&mut self, operand: Operand, span: Span) -> Option<Value> {
        let ty = self.type_of(&operand, span)?;
        if ty.is_compound() {
            let message = format!("expected a single value, found `{}`", self.spell(ty));
            let help = if ty.is_array() {
                "take one element with `[index]`"
            } else {
                "take one field with `.name`"
            };
            return self.report.fail(span, message, help);
        }
        let expression = match operand {
            Operand::Word(value) => value.expression,
            Operand::Place(located) => self.read(*located, span)?,
            Operand::Call(call) => fold::sequence(call.setup, Expression::Call(call.call)),
            _ => return None,
        };
        Some(Value { expression, ty })
    }

    /// The type of an operand that is wanted as one value.
    pub(super) fn type_of(&mut self, operand: &Operand, span: Span) -> Option<Type> {
        let (message, help) = match operand {
            Operand::Word(value) => return Some(value.ty),
            Operand::Place(located) => return Some(located.ty),
            Operand::Compound(_, ty) => return Some(*ty),
            Operand::Call(call) => match call.results[..] {
                [ty] => return Some(ty),
                [] => {
                    ("this function returns nothing", "call it as a statement, or give it a result")
                }
                _ => ("this function returns several values", "take them with `let (a, b) = …;`"),
            },
            Operand::Effect(_) => ("this gives no value", "write it as a statement of its own"),
            Operand::Exit(_) => {
                ("this always leaves, so it gives no value", "write it as a statement")
            }
        };
        self.report.fail(span, message, help)
    }

    pub(super) fn integer(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Value> {
        let value = self.word(term, hint)?;
        if value.ty.is_integer() {
            Some(value)
        } else {
            self.mismatch(term.span, Type::I32, value.ty)
        }
    }

    /// A term as it is stored in a place of the one-word type `place`.
    pub(super) fn stored_word(&mut self, term: &'a Term, place: Type) -> Option<Expression> {
        self.stored(term, place)?.words.pop()
    }

    /// A term as it is stored in a place of type `place`.
    pub(super) fn stored(&mut self, term: &'a Term, place: Type) -> Option<Words> {
        let operand = self.operand(term, Some(place))?;
        self.store(operand, term, place)
    }

    /// The same, where the place's type may have been wrong.
    pub(super) fn stored_if_known(&mut self, term: &'a Term, place: Option<Type>) -> Option<Words> {
        match place {
            Some(place) => self.stored(term, place),
            // Without a type, a large literal might be blamed wrongly.
            None if term.typing != Typing::Own => None,
            None => self.operand(term, None).and(None),
        }
    }

    fn store(&mut self, operand: Operand, term: &Term, place: Type) -> Option<Words> {
        let (words, ty) = self.spread(operand, term.span)?;
        let words = self.convert(words, ty, place, term.span)?;
        if let Form::Integer { value, .. } = term.form
            && place.is_integer()
            && place.widened() != place
            && !place.holds(value)
            && !is_bit_pattern(term, place)
        {
            let (name, wrapped) = (self.spell(place), place.stored_as.wrap(value as i32));
            let message = format!("{value} does not fit in `{name}`, and wraps to {wrapped}");
            self.report.warning(term.span, message, format!("write `as {name}` if that is meant"));
        }
        Some(words)
    }

    pub(super) fn convert(
        &mut self,
        mut words: Words,
        from: Type,
        to: Type,
        span: Span,
    ) -> Option<Words> {
        if !from.fits(to) && !self.ref_fits(from, to, span) {
            return self.mismatch(span, to, from);
        }
        if from != to {
            words.holder = None;
            let each = mem::take(&mut words.words).into_iter();
            words.words = each
                .map(|expression| {
                    self.marked_store(Value { expression, ty: from.word() }, to.word(), span)
                })
                .collect();
        }
        Some(words)
    }

    /// The value and type of `name: type = value`, where the type may be left out.
    pub(super) fn initialiser(&mut self, item: &'a Initialised) -> Option<(Words, Type)> {
        if let Some(annotation) = &item.annotation {
            let ty = self.resolve_type(annotation);
            return self.stored_if_known(&item.value, ty).zip(ty);
        }
        let operand = self.operand(&item.value, None)?;
        self.spread(operand, item.value.span).map(|(words, ty)| (words, ty.widened()))
    }
}
