//! Formulas that wrap as a run's arithmetic does.
//!
//! A [`Formula`] is worked out in 64 bits and has no types, so it gets a cast wherever its high bits would show.

use camwheel_vm::ValueType;

use crate::check::types::Type;
use crate::script_format::{Formula, Operator, Variable};
use crate::syntax::ast::COMPARISON;
use crate::syntax::script::ast::Number;

/// How a run reads a word. Where two meet, the later in this list decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    /// Made of literals alone.
    Open,
    Signed,
    Unsigned,
}

/// A formula, of which the low 32 bits are right.
#[derive(Clone)]
pub struct Typed {
    formula: Formula,
    reading: Reading,
    /// Whether the rest are right too.
    is_exact: bool,
}

impl Typed {
    /// One whose value always fits its type.
    pub fn new(formula: Formula, ty: Type) -> Self {
        let is_unsigned = ty.stored_as == ValueType::U32;
        let reading = if is_unsigned { Reading::Unsigned } else { Reading::Signed };
        Self { formula, reading, is_exact: true }
    }

    pub fn literal(value: i64) -> Self {
        Self { formula: Formula::Number(value), reading: Reading::Open, is_exact: false }
    }

    pub fn operand(place: usize, number: &Number) -> Self {
        let is_unsigned = number.target.is_some() || number.bytes() == 4 && !number.is_signed();
        let ty = if is_unsigned { Type::U32 } else { Type::I32 };
        let read = Self::new(Formula::Read(Variable::Operand(place)), ty);
        Self { is_exact: number.multiplier == 1, ..read }
    }

    /// Its value in a run.
    pub fn exact(self) -> Formula {
        let reading = self.reading;
        self.read_as(reading)
    }

    fn read_as(self, reading: Reading) -> Formula {
        let ty = match reading {
            Reading::Open => return self.formula,
            _ if self.is_exact && self.reading == reading => return self.formula,
            Reading::Signed => Type::I32,
            Reading::Unsigned => Type::U32,
        };
        match self.formula {
            Formula::Number(number) => Formula::Number(ty.number(number as i32)),
            _ => self.cast(ty).formula,
        }
    }

    pub fn cast(self, ty: Type) -> Self {
        Self::new(Formula::Cast(ty.stored_as.name().to_owned(), Box::new(self.formula)), ty)
    }

    pub fn with(self, operator: Operator, right: Self) -> Self {
        use Operator::{And, Divide, Or, Remainder, ShiftRight, Xor};
        let reading =
            if operator.is_shift() { self.reading } else { self.reading.max(right.reading) };
        let is_truth = operator.precedence() <= COMPARISON;
        if is_truth || matches!(operator, Divide | Remainder | ShiftRight | And | Or | Xor) {
            let formula = Formula::binary(operator, self.read_as(reading), right.read_as(reading));
            if is_truth {
                return Self::new(formula, Type::BOOL);
            }
            // The least `i32` over -1 is the one result of these that does not fit.
            return Self { formula, reading, is_exact: operator != Divide };
        }
        let formula = Formula::binary(operator, self.formula, right.formula);
        Self { formula, reading, is_exact: false }
    }

    /// `min` or `max`.
    pub fn pick(self, which: fn(Box<[Formula; 2]>) -> Formula, other: Self) -> Self {
        let reading = self.reading.max(other.reading);
        let formula = which(Box::new([self.read_as(reading), other.read_as(reading)]));
        Self { formula, reading, is_exact: true }
    }

    /// `first` if it holds, and otherwise `second`.
    pub fn choose(self, first: Self, second: Self) -> Self {
        let reading = first.reading.max(second.reading);
        let parts = [self.exact(), first.read_as(reading), second.read_as(reading)];
        Self { formula: Formula::Choose(Box::new(parts)), reading, is_exact: true }
    }
}
