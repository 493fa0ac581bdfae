//! The terms that a tool can work out from an instruction's bytes.

use super::typed::Typed;
use crate::check::declarations::Symbol;
use crate::check::types::Type;
use crate::check::values::Operand as Checked;
use crate::check::{Checker, fold};
use crate::script_format::{Formula, Operator, Variable};
use crate::syntax::ast::{COMPARISON, Call, Element, Form, Term};
use crate::syntax::script::ast::{Layout, Operand, Script};

/// The most elements of a constant array that a formula holds.
const MOST_ELEMENTS: usize = 4096;

/// What a formula may name, besides constants.
#[derive(Clone, Default)]
pub struct Scope<'a> {
    /// By number.
    pub operands: Vec<&'a Operand>,
    /// The names that a body declares or assigns, whose values are not known.
    pub variables: Vec<&'a str>,
    /// In a body, the format whose stacks' depths it may read.
    pub script: Option<&'a Script>,
}

impl<'a> Scope<'a> {
    pub fn of(header: &'a [Operand], own: &'a [Operand]) -> Self {
        Self { operands: header.iter().chain(own).collect(), ..Self::default() }
    }

    pub fn before(&self, place: usize) -> Self {
        Self { operands: self.operands[..place].to_vec(), ..Self::default() }
    }

    pub fn number_of(&self, name: &str) -> Option<usize> {
        let number = self.operands.iter().position(|operand| operand.name.text == name);
        number.filter(|_| !self.variables.contains(&name))
    }

    pub fn list(&self, term: &Term) -> Option<usize> {
        self.number_of(term.name()?)
            .filter(|&number| matches!(self.operands[number].layout, Layout::List(_)))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn constant_number(&mut self, term: &'a Term) -> Option<i64> {
        let number =
            self.formula(term, &Scope::default()).and_then(|formula| formula.evaluate(&|_| None));
        number.or_else(|| self.not_constant(term.span, "this"))
    }

    pub(super) fn needed_formula(&mut self, term: &'a Term, scope: &Scope<'a>) -> Option<Formula> {
        self.formula(term, scope).or_else(|| {
            let help = "use only constants, `here`, earlier whole numbers, operators, `if`, `min` and `max`";
            self.report.fail(term.span, "the tools cannot work this out from an instruction's bytes", help)
        })
    }

    pub(super) fn optional_formula(
        &mut self,
        term: Option<&'a Term>,
        scope: &Scope<'a>,
    ) -> Option<Option<Formula>> {
        term.map_or(Some(None), |term| self.needed_formula(term, scope).map(Some))
    }

    /// `None`, and no report, if it needs anything else.
    pub(super) fn formula(&mut self, term: &'a Term, scope: &Scope<'a>) -> Option<Formula> {
        self.typed_formula(term, scope).map(Typed::exact)
    }

    pub(super) fn typed_formula(&mut self, term: &'a Term, scope: &Scope<'a>) -> Option<Typed> {
        let mut of = |term: &'a Term| self.typed_formula(term, scope);
        Some(match &term.form {
            Form::Integer { value, .. } => Typed::literal(*value),
            Form::Bool(value) => Typed::literal((*value).into()),
            Form::Negate(inner) => Typed::literal(0).with(Operator::Subtract, of(inner)?),
            Form::Not(inner) if is_truth(inner) => {
                of(inner)?.with(Operator::Equal, Typed::literal(0))
            }
            Form::Binary(operator, left, right) => of(left)?.with(*operator, of(right)?),
            Form::Cast(inner, target) => match &target.element {
                Element::Named(name) => {
                    of(inner)?.cast(Type::built_in(&name.text).filter(|it| it.is_integer())?)
                }
                _ => return None,
            },
            Form::If(arms, Some(last))
                if arms
                    .iter()
                    .map(|arm| &arm.1)
                    .chain([&**last])
                    .all(|it| it.statements.is_empty()) =>
            {
                arms.iter().rev().try_fold(
                    of(last.tail.as_deref()?)?,
                    |otherwise, (condition, block)| {
                        Some(of(condition)?.choose(of(block.tail.as_deref()?)?, otherwise))
                    },
                )?
            }
            Form::Index(array, index) => {
                let (element, elements) = self.elements_of(array, scope)?;
                let index = Box::new(self.formula(index, scope)?);
                Typed::new(Formula::Element(elements, index), element)
            }
            Form::Call(call) => self.called_formula(call, scope)?,
            Form::Name(name) => self.named_formula(name, term, scope)?,
            Form::Field(owner, name) => match self.symbol_of(owner)? {
                Symbol::Group(_) => self.folded(term)?,
                Symbol::Data(_) if name.text == "start" => self.folded(term)?,
                _ => return None,
            },
            _ => return None,
        })
    }

    fn named_formula(&mut self, name: &str, term: &'a Term, scope: &Scope<'a>) -> Option<Typed> {
        if let Some(number) = scope.number_of(name) {
            let Layout::Single(stored, _) = &scope.operands[number].layout else { return None };
            let keeps_value =
                stored.cast.as_ref().is_none_or(|cast| Type::built_in(&cast.text).is_none());
            return (keeps_value && !stored.is_fixed()).then(|| Typed::operand(number, stored));
        }
        match (name, self.symbol_of(term)) {
            _ if scope.variables.contains(&name) => None,
            ("here", _) => Some(Typed::new(Formula::Read(Variable::Here), Type::U32)),
            ("next", _) => Some(Typed::new(Formula::Read(Variable::Next), Type::U32)),
            (_, Some(Symbol::Constant(_))) => self.folded(term),
            _ => None,
        }
    }

    fn folded(&mut self, constant: &'a Term) -> Option<Typed> {
        let Checked::Word(value) = self.operand(constant, None)? else { return None };
        let word = fold::constant(&value.expression).filter(|_| value.ty != Type::FIXED)?;
        Some(Typed::new(Formula::Number(value.ty.number(word)), value.ty))
    }

    fn elements_of(&mut self, array: &Term, scope: &Scope<'a>) -> Option<(Type, Vec<i64>)> {
        let name = array
            .name()
            .filter(|name| scope.number_of(name).is_none() && !scope.variables.contains(name))?;
        let Symbol::Constant(constant) = self.symbol(name, array.span)? else { return None };
        let known =
            self.known(constant, array.span).filter(|known| known.words.len() <= MOST_ELEMENTS)?;
        let (element, _) = known
            .ty
            .element()
            .filter(|(element, _)| element.is_integer() || *element == Type::BOOL)?;
        Some((element, known.words.iter().map(|&word| element.number(word)).collect()))
    }

    fn called_formula(&mut self, call: &'a Call, scope: &Scope<'a>) -> Option<Typed> {
        let count = |variable| Typed::new(Formula::Read(variable), Type::I32);
        if let Some(stack) = scope.script.and_then(|script| script.stack_of(call)) {
            return (call.name.text == "depth").then(|| count(Variable::Depth(stack)));
        }
        if self.routine(&call.name).is_some() {
            return None;
        }
        let terms = Vec::from_iter(call.receiver.iter().chain(&call.arguments));
        if let ("len", [list]) = (call.name.text.as_str(), &terms[..]) {
            return Some(count(Variable::Operand(scope.list(list)?)));
        }
        let [left, right] = terms[..] else { return None };
        let (left, right) = (self.typed_formula(left, scope)?, self.typed_formula(right, scope)?);
        Some(match call.name.text.as_str() {
            "min" => left.pick(Formula::Least, right),
            "max" => left.pick(Formula::Greatest, right),
            "has" => left.with(Operator::And, right.clone()).with(Operator::Equal, right),
            "any" => left.with(Operator::And, right).with(Operator::NotEqual, Typed::literal(0)),
            _ => return None,
        })
    }
}

/// Whether a term is plainly a `bool`, on which `!` does not invert bits.
fn is_truth(term: &Term) -> bool {
    match &term.form {
        Form::Binary(operator, ..) => operator.precedence() <= COMPARISON,
        Form::Call(call) => matches!(call.name.text.as_str(), "has" | "any"),
        Form::Not(inner) => is_truth(inner),
        form => matches!(form, Form::Bool(_)),
    }
}
