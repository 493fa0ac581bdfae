//! The values that can be shown, watched and compared.

mod names;
mod operators;
mod scope;
mod text;

use camwheel_runtime::ValueType;

pub(super) use scope::Scope;

/// An expression of the language, without calls. A front end builds one, or parses one from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    /// A word of a type.
    Literal(ValueType, i32),
    /// A variable, a global, a constant, a field of `self`, a controller, a state or a member.
    Name(String),
    /// A field of a ref or of a slot's number; or a member of an enum or a flag set; or a controller's state.
    Field(Box<Expression>, String),
    /// An array and an index.
    Element(Box<Expression>, Box<Expression>),
    /// An operator of one operand.
    Unary(UnaryOperator, Box<Expression>),
    /// An operator of two.
    Binary(BinaryOperator, Box<Expression>, Box<Expression>),
}

/// An operator of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    /// `-`.
    Negate,
    /// `!`: the opposite where a truth value is wanted, and otherwise every bit turned over.
    Not,
}

/// An operator of two operands, as in the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum BinaryOperator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Both,
    Either,
}
