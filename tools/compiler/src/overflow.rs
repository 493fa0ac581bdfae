//! Calculations and stores that may wrap, as the source has them, and where a run finds their operands.
//!
//! The bytecode knows no types, and the optimiser fuses and folds. So the debug data says what the source worked out.

use camwheel_vm::ValueType;
use serde::{Deserialize, Serialize};

use crate::tree::Location;

const ONE: i128 = 1 << 16;

/// The least and the greatest of some numbers. A `fixed` counts as its raw word.
pub type Bounds = (i64, i64);

/// The type of a word that holds a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Number {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    Fixed,
}

impl Number {
    pub(crate) fn of(value_type: ValueType) -> Self {
        match value_type {
            ValueType::I8 => Self::I8,
            ValueType::U8 => Self::U8,
            ValueType::I16 => Self::I16,
            ValueType::U16 => Self::U16,
            ValueType::U32 => Self::U32,
            ValueType::Fixed => Self::Fixed,
            ValueType::I32 | ValueType::Bool | ValueType::Ref => Self::I32,
        }
    }

    /// The same type, as an image names it.
    pub fn value_type(self) -> ValueType {
        match self {
            Self::I8 => ValueType::I8,
            Self::U8 => ValueType::U8,
            Self::I16 => ValueType::I16,
            Self::U16 => ValueType::U16,
            Self::I32 => ValueType::I32,
            Self::U32 => ValueType::U32,
            Self::Fixed => ValueType::Fixed,
        }
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds {
        match self {
            Self::I8 => (i8::MIN.into(), i8::MAX.into()),
            Self::U8 => (0, u8::MAX.into()),
            Self::I16 => (i16::MIN.into(), i16::MAX.into()),
            Self::U16 => (0, u16::MAX.into()),
            Self::U32 => (0, u32::MAX.into()),
            Self::I32 | Self::Fixed => (i32::MIN.into(), i32::MAX.into()),
        }
    }

    #[inline]
    pub(crate) fn holds(self, number: i128) -> bool {
        let (least, greatest) = self.bounds();
        (least.into()..=greatest.into()).contains(&number)
    }

    /// The number that a word stands for.
    #[inline]
    pub fn read(self, word: i32) -> i64 {
        if self == Self::U32 { word.cast_unsigned().into() } else { word.into() }
    }
}

/// What the source does that may wrap. The last three have only a left operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Absolute,
    Store,
}

/// An operator, the types of its left and right operands, and the type that must hold its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calculation(pub Operator, pub [Number; 2], pub Number);

impl Calculation {
    /// The result if nothing wrapped. A zero divisor, which is a fault instead, gives 0.
    #[inline]
    fn exact(self, left: i64, right: i64) -> i128 {
        let Self(operator, [left_type, right_type], result) = self;
        // An integer times a `fixed` is a `fixed` with nothing shifted away.
        let is_scaling = left_type != Number::Fixed && result == Number::Fixed;
        let (left, right) = (i128::from(left), i128::from(right));
        match (operator, right_type) {
            (Operator::Add, _) => left + right,
            (Operator::Subtract, _) => left - right,
            (Operator::Multiply, Number::Fixed) if !is_scaling => (left * right) >> ONE.ilog2(),
            (Operator::Multiply, _) => left * right,
            (Operator::Divide, Number::Fixed) => (left * ONE).checked_div(right).unwrap_or(0),
            (Operator::Divide, _) => left.checked_div(right).unwrap_or(0),
            (Operator::Negate, _) => -left,
            (Operator::Absolute, _) => left.abs(),
            (Operator::Store, _) => left,
        }
    }

    /// The exact result for these words, if its type cannot hold it.
    #[inline]
    pub fn excess(self, [left, right]: [i32; 2]) -> Option<i128> {
        let Self(_, [left_type, right_type], result) = self;
        let exact = self.exact(left_type.read(left), right_type.read(right));
        (!result.holds(exact)).then_some(exact)
    }
}

/// A calculation in the source whose wrapping is not meant.
#[derive(Clone, Copy, Debug)]
pub struct Risk {
    pub(crate) location: Location,
    pub(crate) calculation: Calculation,
    /// What each operand is known to lie within.
    pub(crate) operands: [Bounds; 2],
}

impl Risk {
    /// What the result lies within, unless it can wrap.
    pub(crate) fn safe_bounds(&self) -> Option<Bounds> {
        // Every operator has its extremes at its operands' own, or next to zero.
        let [lefts, rights] = self.operands.map(|(least, greatest)| {
            [least, -1, 0, 1, greatest].map(|number| number.max(least).min(greatest))
        });
        let results = lefts.map(|left| rights.map(|right| self.calculation.exact(left, right)));
        let results = || results.as_flattened().iter().copied();
        let (least, greatest) = (results().min()?, results().max()?);
        let fits = self.calculation.2.holds(least) && self.calculation.2.holds(greatest);
        fits.then_some((least as i64, greatest as i64))
    }
}

/// An instruction, and the file and line of a calculation that it does, with the steps that leave its operands on a
/// stack just before the instruction runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OverflowPoint(pub u16, pub u32, pub u32, pub Calculation, pub Vec<Step>);

/// The most steps that a point has.
pub const MOST_STEPS: usize = 16;

/// A step toward the operands of a calculation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// Pushes this.
    Constant(i32),
    /// Pushes a word of the register window.
    Register(u8),
    /// Pushes a word of `self`.
    Field(u8),
    /// Replaces the top two words by what the instruction with this opcode makes of them.
    Apply(u8),
}
