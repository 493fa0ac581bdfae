//! The built-in functions, and the methods of flag sets.

use camwheel_vm::ScriptProblem;

use super::declarations::Symbol;
use super::types::Type;
use super::values::{Operand, Value};
use super::{Checker, fold, risks};
use crate::help::{Edit, Help};
use crate::source::Span;
use crate::syntax::ast::{Call, Form, Operator, Term};
use crate::tree::{Action, BinaryOperator, Block, Comparison, Expression, Kinds, UnaryOperator};

#[rustfmt::skip]
pub const NAMES: [&str; 23] = [
    "abs", "alive", "assert", "atan2", "bits", "clamp", "cos", "count", "dot", "from_bits", "hypot",
    "len", "length", "lerp", "log", "max", "min", "random", "release", "sign", "sin", "spawn", "sqrt",
];
pub const FLAG_METHODS: [&str; 4] = ["any", "clear", "has", "set"];
const MATH: [&str; 6] = ["atan2", "cos", "dot", "hypot", "length", "sin"];

pub fn parameters(name: &str) -> &'static [&'static str] {
    match name {
        "alive" | "release" => &["entity"],
        "assert" => &["condition", "\"message\""],
        "atan2" => &["y", "x"],
        "clamp" => &["value", "least", "most"],
        "cos" | "sin" => &["angle"],
        "count" | "spawn" => &["kind"],
        "hypot" => &["x", "y"],
        "len" => &["array"],
        "length" => &["vector"],
        "lerp" => &["from", "to", "fraction"],
        "dot" | "max" | "min" => &["a", "b"],
        "any" | "clear" | "has" | "set" => &["bits"],
        "log" => &["\"text with {}\"", "values…"],
        "random" => &["bound"],
        _ => &["value"],
    }
}

impl<'a> Checker<'a> {
    pub(super) fn built_in(
        &mut self,
        call: &'a Call,
        hint: Option<Type>,
        span: Span,
    ) -> Option<Operand> {
        let name = call.name.built_in();
        // A broken declaration may have been meant to shadow it.
        if self.doubtful.contains(name) {
            return self.check_loosely(&call.arguments);
        }
        if MATH.contains(&name) && !self.has_math && !self.is_incomplete {
            self.report.error(
                call.name.span,
                format!("`{name}` is not imported"),
                Help::with("add `use math;`", Edit::Import("use math;")),
            );
        }
        match (name, &call.arguments[..], parameters(name)) {
            ("log", ..) => self.log(call, span),
            // Only the code that a script format is expanded to can name these two.
            ("fail", [problem, address], _) => self.fail_script(problem, address),
            ("unsigned", [term], _) => {
                Some(Operand::word(self.integer(term, Some(Type::U32))?.expression, Type::U32))
            }
            ("count", [kinds], _) => self.count(kinds, hint),
            ("spawn", [kind], _) => self.spawn(kind, span),
            ("len", [array], _) => self.length_of_array(array, hint),
            ("sign", [term], _) => self.sign(term, hint),
            ("sqrt", [term], _) => self.square_root(term, hint),
            ("lerp", [from, to, fraction], _) => self.interpolate([from, to], fraction, hint),
            ("length", [vector], _) => self.length_of_vector(vector),
            ("dot", [left, right], _) => self.dot_product([left, right]),
            ("abs", [term], _) => self.absolute(term, hint),
            ("release", [entity], _) => self.release(entity, span),
            ("assert", [condition, message], _) => self.assert(condition, message),
            ("min" | "max", [left, right], _) => self.extreme(name, left, right, hint),
            ("clamp", terms @ [_, _, _], _) => self.clamp(terms, hint, span),
            ("sin" | "cos" | "from_bits", [term], _) => self.fixed_of_integer(name, term),
            (_, [left, right], [_, _]) => self.polar(name, left, right),
            (_, [term], [_]) => self.simple(name, term, span),
            (_, given, wanted) => {
                self.wrong_count(&call.name, wanted.len(), given, &wanted.join(", "))
            }
        }
    }

    fn simple(&mut self, name: &str, term: &'a Term, span: Span) -> Option<Operand> {
        type Build = fn(Box<Expression>) -> Expression;
        let (parameter, result, build, effect): (Type, Type, Build, _) = match name {
            "random" => (Type::I32, Type::I32, Expression::Random, Some("draw a random number")),
            "alive" => (Type::REF, Type::BOOL, Expression::Alive, None),
            _ => (Type::FIXED, Type::I32, |word| *word, None),
        };
        if let Some(effect) = effect {
            self.use_effect(span, effect);
        }
        Some(Operand::word(build(Box::new(self.stored_word(term, parameter)?)), result))
    }

    fn fixed_of_integer(&mut self, name: &str, term: &'a Term) -> Option<Operand> {
        let mut word = self.integer(term, None)?.expression;
        if name != "from_bits" {
            risks::excuse(&mut word);
        }
        // The sine reads only the low 16 bits, so the angle needs no wrapping.
        let expression = match name {
            "sin" => fold::unary(UnaryOperator::Sine, word),
            "cos" => fold::unary(UnaryOperator::Cosine, word),
            _ => word,
        };
        Some(Operand::word(expression, Type::FIXED))
    }

    fn polar(&mut self, name: &str, left: &'a Term, right: &'a Term) -> Option<Operand> {
        let (left, right) =
            (self.stored_word(left, Type::FIXED), self.stored_word(right, Type::FIXED));
        let (operator, ty) = match name {
            "atan2" => (BinaryOperator::Angle, Type::ANGLE),
            _ => (BinaryOperator::Length, Type::FIXED),
        };
        Some(Operand::word(fold::binary(operator, left?, right?), ty))
    }

    fn absolute(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        let Value { expression, ty } = self.word(term, hint)?;
        match ty {
            Type::U32 => Some(Operand::word(expression, ty)),
            _ if ty.is_number() => Some(Operand::word(
                self.marked_unary(UnaryOperator::Absolute, Value { expression, ty }, term.span),
                ty.widened(),
            )),
            _ => self.mismatch(term.span, Type::I32, ty),
        }
    }

    fn extreme(
        &mut self,
        name: &str,
        left: &'a Term,
        right: &'a Term,
        hint: Option<Type>,
    ) -> Option<Operand> {
        let span = left.span.to(right.span);
        let [left, right] = *self.pair(Operator::Less, left, right, hint)?;
        let ty = self.common_number(name, left.ty, right.ty, span)?;
        let operator = if name == "min" { minimum(ty) } else { maximum(ty) };
        Some(Operand::word(fold::binary(operator, left.expression, right.expression), ty))
    }

    /// The argument with most of a type of its own leads, so that `clamp(x, -1, 1)` suits a `fixed`.
    fn clamp(&mut self, terms: &'a [Term], hint: Option<Type>, span: Span) -> Option<Operand> {
        let values = self.of_one_type(terms, &mut None, |this, term, leader| {
            let value = this.word(term, leader.or(hint))?;
            leader.get_or_insert(value.ty.widened());
            Some(value)
        });
        let [value, least, most] = values.try_into().ok()?;
        let (value, least, most) = (value?, least?, most?);
        let ty = self.common_number("clamp", value.ty, least.ty, span)?;
        self.common_number("clamp", ty, most.ty, span)?;
        let raised = fold::binary(maximum(ty), value.expression, least.expression);
        Some(Operand::word(fold::binary(minimum(ty), raised, most.expression), ty))
    }

    fn common_number(&mut self, name: &str, left: Type, right: Type, span: Span) -> Option<Type> {
        let ty = left.widened();
        if ty.is_number() && ty == right.widened() {
            Some(ty)
        } else {
            self.inapplicable(name, ty, right, span)
        }
    }

    fn count(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        let total = if self.lists_kinds(term) {
            match self.kinds(term)? {
                Kinds::All => Expression::Count(None),
                Kinds::Only(kinds) => total_of(&kinds),
            }
        } else {
            Expression::Count(Some(Box::new(self.stored_word(term, Type::KIND)?)))
        };
        Some(Operand::word(total, hint.filter(|&hint| hint == Type::U32).unwrap_or(Type::I32)))
    }

    /// `len(array)`, `len(Enum)` or `len(Data)`. The array is not evaluated.
    fn length_of_array(&mut self, term: &'a Term, hint: Option<Type>) -> Option<Operand> {
        let result = hint.filter(|&hint| hint == Type::U32).unwrap_or(Type::I32);
        let ty = match self.symbol_of(term) {
            Some(Symbol::Data(data)) => {
                return Some(Operand::word(self.length_of_data(data), result));
            }
            Some(Symbol::Group(group)) => {
                Type::I32.repeated(self.declared.groups[group].members.len() as u32)
            }
            _ => {
                let operand = self.operand(term, None)?;
                self.type_of(&operand, term.span)?
            }
        };
        let Some((_, length)) = ty.element() else {
            let message = format!("`{}` has no `len`", self.spell(ty.widened()));
            return self.report.fail(
                term.span,
                message,
                "give it an array or the name of an enum; `count(…)` counts entities",
            );
        };
        Some(Operand::word(Expression::Constant(length as i32), result))
    }

    fn effect(&self, action: Action) -> Operand {
        let mut block = Block::new();
        self.context.push(&mut block, action);
        Operand::Effect(block)
    }

    fn release(&mut self, entity: &'a Term, span: Span) -> Option<Operand> {
        self.use_effect(span, "release an entity");
        let entity = self.stored_word(entity, Type::REF)?;
        Some(self.effect(Action::Release(entity)))
    }

    fn assert(&mut self, condition: &'a Term, message: &Term) -> Option<Operand> {
        let condition = self.stored_word(condition, Type::BOOL);
        let Form::Text(text) = &message.form else {
            return self.report.fail(
                message.span,
                "expected a message",
                "write it between double quotes",
            );
        };
        Some(self.effect(Action::Assert(condition?, text.clone())))
    }

    fn fail_script(&mut self, problem: &'a Term, address: &'a Term) -> Option<Operand> {
        let problem =
            ScriptProblem::from_byte(self.constant_integer(problem, None, "a problem")? as u8)?;
        let address = self.stored_word(address, Type::U32)?;
        Some(self.effect(Action::Fail(problem, address)))
    }

    pub(super) fn flags_method(
        &mut self,
        flags: Operand,
        ty: Type,
        receiver: &Term,
        call: &'a Call,
    ) -> Option<Operand> {
        let name = call.name.text.as_str();
        if !ty.is_flags() {
            let message = format!("`{name}` needs a flag set, not `{}`", self.spell(ty.widened()));
            let help = "declare one with `flags Name: u16 { … }`, and give this its type";
            return self.report.fail(receiver.span, message, help);
        }
        let [mask] = &call.arguments[..] else {
            return self.wrong_count(&call.name, 1, &call.arguments, "flags");
        };
        let mask = self.stored_word(mask, ty)?;
        if matches!(name, "has" | "any") {
            let flags = self.as_word(flags, receiver.span)?.expression;
            return Some(Operand::word(test_bits(flags, mask, name == "has"), Type::BOOL));
        }
        let place = self.writable(flags, receiver)?.into_place();
        let (operator, mask) = match name {
            "set" => (BinaryOperator::Or, mask),
            _ => (BinaryOperator::And, fold::invert(mask)),
        };
        Some(self.effect(Action::Update(place, operator, mask, ty.stored_as, None)))
    }
}

fn minimum(ty: Type) -> BinaryOperator {
    if ty == Type::U32 { BinaryOperator::MinimumUnsigned } else { BinaryOperator::Minimum }
}

fn maximum(ty: Type) -> BinaryOperator {
    if ty == Type::U32 { BinaryOperator::MaximumUnsigned } else { BinaryOperator::Maximum }
}

fn test_bits(flags: Expression, mask: Expression, needs_all: bool) -> Expression {
    let (comparison, flags, expected) = match fold::constant(&mask) {
        bits if !needs_all || bits.is_some_and(|bits| bits.count_ones() == 1) => {
            (Comparison::NotEqual, flags, 0)
        }
        Some(bits) => (Comparison::Equal, flags, bits),
        // This form evaluates the mask once.
        None => (Comparison::Equal, fold::invert(flags), 0),
    };
    let masked = fold::binary(BinaryOperator::And, flags, mask);
    fold::compare(comparison, masked, Expression::Constant(expected))
}

/// Adds in halves, to keep the tree shallow.
fn total_of(kinds: &[u16]) -> Expression {
    if let [kind] = *kinds {
        return Expression::Count(Some(Box::new(Expression::Constant(kind.into()))));
    }
    let (first, second) = kinds.split_at(kinds.len() / 2);
    fold::binary(BinaryOperator::Add, total_of(first), total_of(second))
}
