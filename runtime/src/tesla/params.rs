//! Refusing a param that a game cannot work with, by name and with the reason.

use core::fmt;

use crate::{Fault, Fixed};

/// A param that is refused. It prints as the param's name and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParamError {
    name: &'static Name,
    problem: Problem,
}

/// A param's name, alone and in the phrase of a fault, which cannot be put together while running.
#[derive(Debug, PartialEq, Eq)]
pub struct Name {
    /// As declared.
    pub alone: &'static str,
    /// The fault's phrase.
    pub refusal: &'static str,
}

/// Why a param is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It holds this number, which is not the id of a class of subsystems.
    UnknownClass(u16),
    /// It is outside its range.
    Outside {
        /// The param's, or an element's.
        value: Fixed,
        /// The range's start.
        least: Fixed,
        /// The range's end, which is within it.
        most: Fixed,
    },
    /// It is above the param of this name.
    Crosses(&'static str),
    /// It breaks the rule that this phrase states.
    Breaks(&'static str),
}

impl fmt::Display for ParamError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "param `{}`: ", self.name.alone)?;
        match self.problem {
            Problem::UnknownClass(class) => write!(out, "{class:#X} is not a subsystem's class id"),
            Problem::Outside { value, least, most } => {
                write!(out, "{value} is not from {least} to {most}")
            }
            Problem::Crosses(upper) => write!(out, "it must not be above `{upper}`"),
            Problem::Breaks(rule) => out.write_str(rule),
        }
    }
}

impl core::error::Error for ParamError {}

impl ParamError {
    /// What starting the game fails with. It names the param, and leaves out the reason.
    pub(crate) fn fault(self) -> Fault {
        Fault::host(self.name.refusal)
    }
}

/// What a check gives.
pub type Result = core::result::Result<(), ParamError>;

/// A param's name, with its value or one of its elements.
#[derive(Clone, Copy, Debug)]
pub struct Param<T = Fixed>(pub &'static Name, pub T);

impl<T> Param<T> {
    /// Refuses it unless something holds.
    pub fn require(self, holds: bool, problem: Problem) -> Result {
        holds.then_some(()).ok_or(ParamError { name: self.0, problem })
    }
}

impl Param {
    /// Both ends are allowed.
    pub fn within(self, least: impl Into<Fixed>, most: i16) -> Result {
        let (value, least, most) = (self.1, least.into(), most.into());
        self.require((least..=most).contains(&value), Problem::Outside { value, least, most })
    }

    /// Anything above 0 is allowed, up to and including `most`.
    pub fn positive_up_to(self, most: i16) -> Result {
        self.require(self.1 > 0, Problem::Breaks("it must be above 0"))?;
        self.within(Fixed::ZERO, most)
    }

    /// For a lower limit and its upper one.
    pub fn not_above(self, upper: Self) -> Result {
        self.require(self.1 <= upper.1, Problem::Crosses(upper.0.alone))
    }
}

/// `param!(world.mass)` is that param as a [`Param`], and `param!(roster = class)` is one with the given value.
macro_rules! param {
    ($world:ident.$name:ident) => {
        $crate::tesla::params::param!($name = $crate::Fixed::from($world.$name()))
    };
    ($name:ident = $value:expr) => {
        $crate::tesla::params::Param(
            &$crate::tesla::params::Name {
                alone: stringify!($name),
                refusal: concat!("`check_params` refuses the param `", stringify!($name), "`"),
            },
            $value,
        )
    };
}

/// Returns the refusal of the first param that is outside its range.
macro_rules! require_ranges {
    ($world:ident: $($($name:ident),+ in $least:literal to $most:literal;)*) => {$($(
        $crate::tesla::params::param!($world.$name)
            .within(const { $crate::Fixed::lit(stringify!($least)) }, $most)?;
    )+)*};
}

pub(crate) use {param, require_ranges};
