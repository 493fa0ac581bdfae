//! What operators make of words. The machine's own instructions do the sums, so they wrap and round as a program's do.
//! Unlike the language, they take any two numbers without a cast.

use camwheel_compiler::vocabulary::GroupId;
use camwheel_runtime::{Fixed, ValueType};
use camwheel_vm::instruction::Opcode;

use super::{BinaryOperator, UnaryOperator};
use crate::{
    error::{Error, Result},
    program::Legend,
};

/// One word, with its type.
#[derive(Clone, Copy)]
pub struct Operand {
    pub word: i32,
    pub value_type: ValueType,
    pub group: Option<GroupId>,
}

impl Operand {
    pub fn truth(holds: bool) -> Self {
        Self { word: holds.into(), value_type: ValueType::Bool, group: None }
    }

    pub fn index(self) -> Result<i64> {
        let index = self.is_integer().then(|| self.integer());
        index.ok_or_else(|| {
            Error::unable(format_args!("an index cannot be a `{}`", self.value_type.name()))
        })
    }

    pub fn unary(self, operator: UnaryOperator, legend: &Legend<'_>) -> Result<Self> {
        let plain = |word, value_type| Ok(Self { word, value_type, group: None });
        match (operator, self.value_type) {
            (UnaryOperator::Not, ValueType::Bool | ValueType::Ref | ValueType::Fixed) => {
                Ok(Self::truth(self.word == 0))
            }
            (UnaryOperator::Not, _) if self.is_flags(legend) => {
                Ok(Self { word: self.value_type.wrap(!self.word), ..self })
            }
            (UnaryOperator::Not, ValueType::U32) => plain(!self.word, ValueType::U32),
            (UnaryOperator::Not, _) => plain(!self.word, ValueType::I32),
            (UnaryOperator::Negate, ValueType::Bool | ValueType::Ref) => {
                Err(Error::unable("only a number has a negative"))
            }
            (UnaryOperator::Negate, ValueType::Fixed) => {
                plain(self.word.wrapping_neg(), ValueType::Fixed)
            }
            (UnaryOperator::Negate, _) => plain(self.word.wrapping_neg(), ValueType::I32),
        }
    }

    pub fn binary(
        self,
        operator: BinaryOperator,
        right: Self,
        legend: &Legend<'_>,
    ) -> Result<Self> {
        use BinaryOperator as B;
        let order = self.magnitude(legend).cmp(&right.magnitude(legend));
        Ok(Self::truth(match operator {
            B::Equal => order.is_eq(),
            B::NotEqual => order.is_ne(),
            B::Less => order.is_lt(),
            B::LessOrEqual => order.is_le(),
            B::Greater => order.is_gt(),
            B::GreaterOrEqual => order.is_ge(),
            _ => return self.calculate(operator, right, legend),
        }))
    }

    fn calculate(self, operator: BinaryOperator, right: Self, legend: &Legend<'_>) -> Result<Self> {
        use {BinaryOperator as B, ValueType as T};
        let misfit = || {
            let (left, right) = (self.value_type.name(), right.value_type.name());
            Error::unable(format_args!("`{operator}` does not apply to `{left}` and `{right}`"))
        };
        let is_bitwise = matches!(operator, B::And | B::Xor | B::Or);
        let is_shift = matches!(operator, B::ShiftLeft | B::ShiftRight);
        let flags = [self, right].into_iter().find(|it| is_bitwise && it.is_flags(legend));
        let value_type = match (self.value_type, right.value_type) {
            (T::Bool, T::Bool) if is_bitwise => T::Bool,
            (T::Bool | T::Ref, _) | (_, T::Bool | T::Ref) => return Err(misfit()),
            (T::Fixed, _) | (_, T::Fixed) if is_bitwise => return Err(misfit()),
            (_, T::Fixed) if is_shift => return Err(misfit()),
            (T::Fixed, _) | (_, T::Fixed) => T::Fixed,
            (T::U32, _) => T::U32,
            (_, T::U32) if !is_shift => T::U32,
            _ => T::I32,
        };
        let are_both_fixed = !self.is_integer() && !right.is_integer();
        // An integer that multiplies, divides or shifts a `fixed` stays as it is. Any other becomes a `fixed` too.
        let scaled = |it: Self| match value_type {
            T::Fixed if it.is_integer() => it.word << Fixed::FRAC_NBITS,
            _ => it.word,
        };
        let (as_they_are, alike) = ((self.word, right.word), (scaled(self), scaled(right)));
        let (opcode, (first, second)) = match (operator, value_type) {
            (B::Add, _) => (Opcode::Add, alike),
            (B::Subtract, _) => (Opcode::Subtract, alike),
            (B::Multiply, _) if are_both_fixed => (Opcode::MultiplyFixed, alike),
            (B::Multiply, _) => (Opcode::Multiply, as_they_are),
            (B::Divide, T::U32) => (Opcode::DivideUnsigned, alike),
            (B::Divide, _) if right.is_integer() => (Opcode::Divide, as_they_are),
            (B::Divide, _) => (Opcode::DivideFixed, alike),
            (B::Remainder, T::U32) => (Opcode::RemainderUnsigned, alike),
            (B::Remainder, _) => (Opcode::Remainder, alike),
            (B::ShiftLeft, _) => (Opcode::ShiftLeft, as_they_are),
            (B::ShiftRight, T::U32) => (Opcode::ShiftRightUnsigned, as_they_are),
            (B::ShiftRight, _) => (Opcode::ShiftRight, as_they_are),
            (B::And, _) => (Opcode::And, alike),
            (B::Xor, _) => (Opcode::Xor, alike),
            (B::Or, _) => (Opcode::Or, alike),
            _ => return Err(misfit()),
        };
        let word = opcode.calculate(first, second).map_err(Error::unable)?.ok_or_else(misfit)?;
        Ok(match flags {
            Some(flags) => Self { word: flags.value_type.wrap(word), ..flags },
            None => Self { word, value_type, group: None },
        })
    }

    fn is_integer(self) -> bool {
        !matches!(self.value_type, ValueType::Bool | ValueType::Ref | ValueType::Fixed)
    }

    fn is_flags(self, legend: &Legend<'_>) -> bool {
        self.group.and_then(|id| legend.group(id)).is_some_and(|group| group.is_flags)
    }

    fn integer(self) -> i64 {
        if self.value_type == ValueType::U32 {
            self.word.cast_unsigned().into()
        } else {
            self.word.into()
        }
    }

    /// In 65536ths, so that any two can be compared. A ref is its slot.
    fn magnitude(self, legend: &Legend<'_>) -> i64 {
        let whole = match self.value_type {
            ValueType::Fixed => return self.word.into(),
            ValueType::Ref => {
                legend.scalar(ValueType::Ref, self.word).slot().map_or(-1, |slot| slot.0.into())
            }
            _ => self.integer(),
        };
        whole << Fixed::FRAC_NBITS
    }
}
