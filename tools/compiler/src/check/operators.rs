//! Operators and casts.

use super::declarations::Symbol;
use super::types::Type;
use super::values::{FRACTION_BITS, Operand, Value};
use super::{Checker, fold, risks};
use crate::source::Span;
use crate::syntax::ast::{Annotation, COMPARISON, Form, Operator, Term, Typing};
use crate::tree::{BinaryOperator, Comparison, Expression, UnaryOperator};

/// The type that a literal takes on the right of `operator`.
pub fn right_hint(operator: Operator, left: Type) -> Option<Type> {
    let scales = left == Type::FIXED && matches!(operator, Operator::Multiply | Operator::Divide);
    (!scales && !operator.is_shift() && !left.is_struct()).then_some(left)
}

/// The machine's operator, if these types have one. Its result has the type of the left operand, but that an
/// integer times a `fixed` is a `fixed`.
fn select(operator: Operator, left: Type, right: Type) -> Option<BinaryOperator> {
    use {BinaryOperator as B, Operator as O};
    let is_unsigned = left == Type::U32;
    let has_bits = left.is_integer() || left.is_flags() || left == Type::BOOL;
    Some(match operator {
        O::And if has_bits && left == right => B::And,
        O::Or if has_bits && left == right => B::Or,
        O::Xor if has_bits && left == right => B::Xor,
        _ if !left.is_number() => return None,
        O::ShiftLeft if right.is_integer() => B::ShiftLeft,
        O::ShiftRight if right.is_integer() && is_unsigned => B::ShiftRightUnsigned,
        O::ShiftRight if right.is_integer() => B::ShiftRight,
        O::Multiply if left == Type::FIXED && right.is_integer() => B::Multiply,
        O::Multiply if left.is_integer() && right == Type::FIXED => B::Multiply,
        O::Divide if left == Type::FIXED && right.is_integer() => B::Divide,
        _ if left != right => return None,
        O::Add => B::Add,
        O::Subtract => B::Subtract,
        O::Multiply if left == Type::FIXED => B::MultiplyFixed,
        O::Multiply => B::Multiply,
        O::Divide if left == Type::FIXED => B::DivideFixed,
        O::Divide if is_unsigned => B::DivideUnsigned,
        O::Divide => B::Divide,
        O::Remainder if is_unsigned => B::RemainderUnsigned,
        O::Remainder => B::Remainder,
        _ => return None,
    })
}

pub fn result_type(operator: BinaryOperator, left: Type, right: Type) -> Type {
    if operator == BinaryOperator::Multiply && right == Type::FIXED {
        right
    } else {
        left.widened()
    }
}

fn select_comparison(operator: Operator, left: Type, right: Type) -> Option<Comparison> {
    use {Comparison as C, Operator as O};
    let (signed, unsigned) = match operator {
        O::Equal if left.is_ref() && right.is_ref() => return Some(C::SameSlot),
        O::NotEqual if left.is_ref() && right.is_ref() => return Some(C::OtherSlot),
        _ if left != right => return None,
        O::Equal => return Some(C::Equal),
        O::NotEqual => return Some(C::NotEqual),
        O::Less => (C::Less, C::LessUnsigned),
        O::LessOrEqual => (C::LessOrEqual, C::LessOrEqualUnsigned),
        O::Greater => (C::Greater, C::GreaterUnsigned),
        _ => (C::GreaterOrEqual, C::GreaterOrEqualUnsigned),
    };
    left.is_number().then_some(if left == Type::U32 { unsigned } else { signed })
}

impl<'a> Checker<'a> {
    pub(super) fn negate(
        &mut self,
        term: &'a Term,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let operand = self.operand(term, hint)?;
        if self.type_of(&operand, term.span)?.is_struct() {
            return self.negate_fieldwise(operand, span);
        }
        let value = self.as_word(operand, term.span)?;
        self.negated(value, span).map(Operand::from)
    }

    pub(super) fn negated(&mut self, value: Value, span: Span) -> Option<Value> {
        let ty = value.ty;
        if !ty.is_number() {
            let message = format!("`-` does not apply to `{}`", self.spell(ty));
            return self.report.fail(
                span,
                message,
                "only a number has a negative; `!` is the opposite",
            );
        }
        Some(Value {
            expression: self.marked_unary(UnaryOperator::Negate, value, span),
            ty: ty.widened(),
        })
    }

    pub(super) fn not(
        &mut self,
        term: &'a Term,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let Value { expression, ty } = self.word(term, hint)?;
        let expression = match ty {
            Type::BOOL => fold::not(expression),
            _ if ty.is_integer() => fold::invert(expression),
            _ if ty.is_flags() => fold::wrap(ty.stored_as, fold::invert(expression)),
            _ => {
                let message = format!("`!` does not apply to `{}`", self.spell(ty));
                let help = if ty.is_ref() { "write `== none`" } else { "write `== 0`" };
                return self.report.fail(span, message, help);
            }
        };
        Some(Operand::word(expression, ty.widened()))
    }

    /// Checks first the operand that has more of a type of its own, and lets the other follow it.
    pub(super) fn operands(
        &mut self,
        operator: Operator,
        left: &'a Term,
        right: &'a Term,
        hint: Option<Type>,
    ) -> Option<Box<[Operand; 2]>> {
        let is_swapped = self.typing(left) < self.typing(right) && !operator.is_shift();
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        let leader = self.operand(first, hint);
        let Some(ty) = leader.as_ref().and_then(|leader| self.type_of(leader, first.span)) else {
            return self.stored_if_known(second, None).and(None);
        };
        let hint = match is_swapped {
            // Refs of any kinds can be compared.
            _ if ty.is_ref() => Some(Type::REF),
            // In `let y: fixed = 3 / n`, the 3 is an integer, like `n`.
            true => Some(ty),
            false => right_hint(operator, ty),
        };
        let (leader, follower) = (leader?, self.operand(second, hint)?);
        Some(Box::new(if is_swapped { [follower, leader] } else { [leader, follower] }))
    }

    /// `len(…)` follows the other operand as a literal does, unless the program has a `len` of its own.
    fn typing(&self, term: &Term) -> Typing {
        match &term.form {
            Form::Call(call) if call.name.text == "len" && self.routine(&call.name).is_none() => {
                Typing::Open
            }
            _ => term.typing,
        }
    }

    /// The same, for two single words.
    pub(super) fn pair(
        &mut self,
        operator: Operator,
        left: &'a Term,
        right: &'a Term,
        hint: Option<Type>,
    ) -> Option<Box<[Value; 2]>> {
        let operands = self.operands(operator, left, right, hint)?;
        self.as_pair(operands, [left, right])
    }

    #[expect(clippy::boxed_local, reason = "the operands stay out of the recursing caller's frame")]
    fn as_pair(
        &mut self,
        operands: Box<[Operand; 2]>,
        terms: [&Term; 2],
    ) -> Option<Box<[Value; 2]>> {
        let [left, right] = *operands;
        let (left, right) = (self.as_word(left, terms[0].span), self.as_word(right, terms[1].span));
        Some(Box::new([left?, right?]))
    }

    fn has_struct(&mut self, operands: &[Operand; 2], terms: [&Term; 2]) -> bool {
        operands
            .iter()
            .zip(terms)
            .any(|(it, term)| self.type_of(it, term.span).is_some_and(Type::is_struct))
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &'a Term,
        right: &'a Term,
        hint: Option<Type>,
    ) -> Option<Operand> {
        if operator.precedence() < COMPARISON {
            return self.logical(operator, left, right);
        }
        if operator.precedence() == COMPARISON {
            return self.comparison(operator, left, right);
        }
        let operands = self.operands(operator, left, right, hint)?;
        self.calculation(operator, [left, right], operands)
    }

    fn calculation(
        &mut self,
        operator: Operator,
        terms: [&Term; 2],
        operands: Box<[Operand; 2]>,
    ) -> Option<Operand> {
        if self.has_struct(&operands, terms) {
            return self.fieldwise(operator, terms, operands);
        }
        let values = *self.as_pair(operands, terms)?;
        if operator.precedence() == COMPARISON {
            let test = self.compared(operator, values, terms[0].span.to(terms[1].span))?;
            return Some(Operand::word(test, Type::BOOL));
        }
        let are_kinds =
            terms.iter().all(|it| matches!(self.symbol_of(it), Some(Symbol::Controller(_))));
        if operator == Operator::Or && are_kinds {
            let help = "`A | B` lists kinds only in `match`, `for` and `count`; compare with each";
            return self.report.fail(
                terms[0].span.to(terms[1].span),
                "this would mix the bits of two kinds",
                help,
            );
        }
        self.calculated(operator, values, terms.map(|term| term.span)).map(Operand::from)
    }

    pub(super) fn calculated(
        &mut self,
        operator: Operator,
        [left, right]: [Value; 2],
        spans: [Span; 2],
    ) -> Option<Value> {
        let operator = self.arithmetic(operator, (left.ty, spans[0]), (&right, spans[1]))?;
        let ty = result_type(operator, left.ty, right.ty);
        Some(Value { expression: self.marked_binary(operator, [left, right], spans[1]), ty })
    }

    pub(super) fn compared(
        &mut self,
        operator: Operator,
        [left, right]: [Value; 2],
        span: Span,
    ) -> Option<Expression> {
        match select_comparison(operator, left.ty.widened(), right.ty.widened()) {
            Some(comparison) => Some(fold::compare(comparison, left.expression, right.expression)),
            None => self.inapplicable(operator.spelling(), left.ty, right.ty, span),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        (left, left_span): (Type, Span),
        (right, right_span): (&Value, Span),
    ) -> Option<BinaryOperator> {
        let Some(selected) = select(operator, left.widened(), right.ty.widened()) else {
            return self.inapplicable(
                operator.spelling(),
                left,
                right.ty,
                left_span.to(right_span),
            );
        };
        if fold::constant(&right.expression)
            .is_some_and(|word| fold::calculate(selected, 0, word).is_none())
        {
            return self.report.fail(right_span, "division by zero", "divide by something else");
        }
        let is_mixed = selected == BinaryOperator::Divide && right.may_pass_i32();
        Some(if is_mixed { BinaryOperator::DivideByUnsigned } else { selected })
    }

    pub(super) fn inapplicable<T>(
        &mut self,
        what: &str,
        left: Type,
        right: Type,
        span: Span,
    ) -> Option<T> {
        let (left, right) = (left.widened(), right.widened());
        let help = match (left, right) {
            _ if left.is_array() => "take one element with `[index]`".to_owned(),
            (_, Type::FIXED) if matches!(what, "<<" | ">>") => {
                "a shift's count is an integer".to_owned()
            }
            _ if left.is_struct() || right.is_struct() => {
                "two of one struct take `+`, `-`, `==` and `!=`; a struct and a number take `*` and `/`".to_owned()
            }
            _ if left.is_enum() || right.is_enum() => {
                "an enum is compared only with its own members, by `==` and `!=`; `as i32` gives its number".to_owned()
            }
            _ if left.is_function() || right.is_function() => "a function is called, or compared by `==` and `!=`".to_owned(),
            _ if left.is_ref() || right.is_ref() => {
                "a `ref` can only be compared with another, or with `none`, by `==` and `!=`"
                    .to_owned()
            }
            (Type::FIXED, Type::FIXED) => "`bits(…)` gives the raw word of a `fixed`".to_owned(),
            _ if left == right => "convert both with `as i32`".to_owned(),
            _ if left.is_integer() && (right == Type::FIXED || right.is_flags()) => {
                format!("convert the left side with `as {}`", self.spell(right))
            }
            _ if left.is_integer() || (right.is_integer() && left != Type::BOOL) => {
                format!("convert the right side with `as {}`", self.spell(left))
            }
            _ => "give both sides the same type, with `as` or a comparison".to_owned(),
        };
        let (left, right) = (self.spell(left), self.spell(right));
        self.report.fail(span, format!("`{what}` does not apply to `{left}` and `{right}`"), help)
    }

    fn logical(&mut self, operator: Operator, left: &'a Term, right: &'a Term) -> Option<Operand> {
        let (left, right) =
            (self.stored_word(left, Type::BOOL), self.stored_word(right, Type::BOOL));
        let join = if operator == Operator::Both { fold::both } else { fold::either };
        Some(Operand::word(join(left?, right?), Type::BOOL))
    }

    fn comparison(
        &mut self,
        operator: Operator,
        left: &'a Term,
        right: &'a Term,
    ) -> Option<Operand> {
        if matches!(operator, Operator::Equal | Operator::NotEqual) {
            for (subject, name) in [(left, right), (right, left)] {
                if self.names_kinds(name) {
                    return self.kind_test(subject, name, operator == Operator::Equal);
                }
            }
        }
        let operands = self.operands(operator, left, right, None)?;
        self.calculation(operator, [left, right], operands)
    }

    pub(super) fn cast(&mut self, term: &'a Term, target: &'a Annotation) -> Option<Operand> {
        let to = self.resolve_type(target);
        let is_unsigned = to.is_some_and(|to| Type::plain(to.stored_as) == Type::U32);
        let value = self.word(term, is_unsigned.then_some(Type::U32))?;
        self.converted(value, to?, term.span.to(target.span))
    }

    fn converted(&mut self, value: Value, to: Type, span: Span) -> Option<Operand> {
        let Value { mut expression, ty: from } = value;
        if from == Type::FIXED {
            self.last_scaling = Some(span);
        } else if to != Type::FIXED {
            risks::excuse(&mut expression);
        }
        let shift =
            |operator, word| fold::binary(operator, word, Expression::Constant(FRACTION_BITS));
        let expression = match from {
            // Even a ref that has the type already may have outlived its entity.
            _ if from.is_ref() && to.is_ref() => self.narrowed(expression, to, span)?,
            _ if from == to => expression,
            _ if from.is_integer() && to.is_enum() => {
                self.as_member(Value { expression, ty: from }, to, span)?
            }
            Type::FIXED if to.is_integer() => {
                from.wrap(shift(BinaryOperator::ShiftRight, expression), to)
            }
            _ if from.is_integer() && to == Type::FIXED => {
                shift(BinaryOperator::ShiftLeft, expression)
            }
            _ if from.is_integer() && to.is_flags() => from.wrap(expression, to),
            _ if !from.is_ref() && !from.is_function() && to.is_integer() => {
                from.wrap(expression, to)
            }
            _ => {
                let help = self.conversion_help(to, from);
                let (from, to) = (self.spell(from.widened()), self.spell(to));
                return self.report.fail(span, format!("`{from}` cannot be cast to `{to}`"), help);
            }
        };
        Some(Operand::word(expression, to))
    }
}
