//! The statements and expressions of the checked program.

use camwheel_vm::{Reading, ScriptProblem, ValueType};

use super::{FunctionId, LocalId, Location, Scalar};
use crate::{overflow::Risk, source::Span};

/// Which entities a loop visits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kinds {
    /// `entities`.
    All,
    /// At least one kind.
    Only(Vec<u16>),
}

/// Statements whose variables end with them.
pub type Block = Vec<Statement>;

/// One step, with its line.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Where it begins.
    pub location: Location,
    /// What it does.
    pub action: Action,
}

/// What a statement does. A value that is stored, passed or returned has already been wrapped to its type.
#[derive(Clone, Debug)]
pub enum Action {
    /// Declares a variable, with one value for each of its words.
    Let(LocalId, Vec<Expression>),
    /// Declares variables that take a call's result words in order. Words past the last variable are dropped.
    Call(Vec<LocalId>, Call),
    /// Evaluates the place's entity and indices, then the value, then stores it.
    Assign(Place, Expression),
    /// `place op= value`: evaluates the place once, reads it, evaluates the value, and stores the wrapped result.
    Update(Place, BinaryOperator, Expression, ValueType, Option<Box<Risk>>),
    /// Evaluates a word and drops it.
    Discard(Expression),
    /// A nested scope.
    Block(Block),
    /// `quirk "reason" { … }`.
    Quirk(String, Block),
    /// Runs the first arm whose condition is true, else the last block. An `else if` chain is one of these.
    If(Vec<(Location, Expression, Block)>, Block),
    /// Runs the arm whose cases hold the value, else the last block.
    Match(Expression, Vec<(Cases, Block)>, Block),
    /// A bounded loop.
    Loop(Loop, Block),
    /// Leaves the innermost loop.
    Break,
    /// Goes on to the innermost loop's next turn.
    Continue,
    /// Leaves a function with these words. In `before` or a state it goes on to `after`.
    Return(Vec<Expression>),
    /// Sets the state to this number and returns.
    Goto(u8),
    /// Sets the state and runs it now. An index into [`super::Controller::states`].
    Become(usize),
    /// `wait n;`
    Wait {
        /// How long it lasts; less than 1 means 1.
        updates: Expression,
        /// True if that is a `u32` which may be 2³¹ or more.
        unsigned: bool,
    },
    /// `wait until c;`
    WaitUntil(Expression),
    /// `release(e);`
    Release(Expression),
    /// An index into [`super::Program::events`], and the arguments.
    Emit(usize, Vec<Expression>),
    /// `assert(condition, "message");`
    Assert(Expression, String),
    /// Faults, because the script's instruction at this address has a problem.
    Fail(ScriptProblem, Expression),
    /// `stop "outcome";`
    Stop(String),
    /// `log("hp {}", self.hp);`, with a value for each of the message's words.
    Log(Message, Vec<Expression>),
}

/// What a `log` shows: a text, then each word with a text after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    /// One more than the words.
    pub texts: Vec<String>,
    /// Each word's type, and the term that it is of.
    pub(crate) words: Vec<(Scalar, Span)>,
}

/// Inclusive ranges of signed words. No value is in two ranges of one match.
pub type Cases = Vec<(i32, i32)>;

/// What drives a loop. Its variable is never assigned by the body.
#[derive(Clone, Debug)]
pub enum Loop {
    /// `for` with constant bounds: `turns` values upward from `first`. `turns` is at most `i32::MAX`.
    Counted {
        /// The loop variable.
        variable: LocalId,
        /// Its first value.
        first: i32,
        /// How often the body runs; may be 0.
        turns: u32,
    },
    /// `for … max N`. The bounds are evaluated once. Beginning turn `limit + 1` is a fault.
    Range {
        /// The loop variable.
        variable: LocalId,
        /// Its first value.
        first: Expression,
        /// The bound.
        last: Expression,
        /// True for `..=`.
        inclusive: bool,
        /// True if the bounds are `u32`.
        unsigned: bool,
        /// At most `i32::MAX`. It may be left out if every turn waits.
        limit: Option<u32>,
    },
    /// `while condition max limit`. Beginning turn `limit + 1` is a fault.
    While {
        /// Tested before each turn.
        condition: Expression,
        /// At most `i32::MAX`. It may be left out if every turn waits.
        limit: Option<u32>,
    },
    /// `for e in …`. The body never waits.
    Entities(LocalId, Kinds),
}

/// A word that can be read, and written unless it is in a table.
#[derive(Clone, Debug)]
pub struct Place {
    /// What holds it.
    pub base: Base,
    /// Words from the start of the base, constant indices included.
    pub offset: u32,
    /// Indices known only at run time, outermost first.
    pub indices: Vec<Index>,
    /// For a packed field or a narrow table. The indices' strides then count values, not words.
    pub packing: Option<Packing>,
}

impl Place {
    /// A whole word.
    pub(crate) fn at(base: Base, offset: u32) -> Self {
        Self { base, offset, indices: Vec::new(), packing: None }
    }

    /// Moves it on by this many values.
    pub(crate) fn advance(&mut self, values: u32) {
        let Some(packing) = &mut self.packing else { return self.offset += values };
        let bit = u32::from(packing.first_bit) + values * u32::from(packing.stored_as.bits());
        (self.offset, packing.first_bit) = (self.offset + bit / u32::BITS, (bit % u32::BITS) as u8);
    }
}

/// Where a value lies that shares its word with others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// A `bool` or a narrow integer, which takes [`ValueType::bits`].
    pub stored_as: ValueType,
    /// The bit of the place's word at which it lies when every index is 0. It is a multiple of the type's bits.
    pub first_bit: u8,
}

/// What holds a place.
#[derive(Clone, Debug)]
pub enum Base {
    /// A variable of the body.
    Local(LocalId),
    /// The entity that a ref names; `self` is [`Expression::This`].
    Entity(Box<Expression>),
    /// The globals.
    Globals,
    /// [`super::Program::tables`].
    Tables,
}

/// An array index, which faults unless it is below `length` as an unsigned number.
#[derive(Clone, Debug)]
pub struct Index {
    /// The index.
    pub value: Expression,
    /// Elements in the array.
    pub length: u32,
    /// Words in an element.
    pub stride: u32,
}

/// A call, with its arguments spread into words.
#[derive(Clone, Debug)]
pub struct Call {
    /// What is called.
    pub callee: Callee,
    /// For `e.f()`, the entity that is `self` during the call. It is evaluated before the arguments.
    pub receiver: Option<Box<Expression>>,
    /// One for each word of the parameters.
    pub arguments: Vec<Expression>,
}

/// What a call runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// A function in the language.
    Function(FunctionId),
    /// An index into [`super::Program::intrinsics`].
    Intrinsic(usize),
}

/// One word. A `bool` is 0 or 1, and `none` is 0.
#[derive(Clone, Debug)]
pub enum Expression {
    /// Known at compile time.
    Constant(i32),
    /// `self`.
    This,
    /// `frame`.
    Frame,
    /// The word in a place.
    Read(Place),
    /// An operator of one operand.
    Unary(UnaryOperator, Box<Expression>, Option<Box<Risk>>),
    /// An operator of two operands.
    Binary(BinaryOperator, Box<Expression>, Box<Expression>, Option<Box<Risk>>),
    /// A comparison.
    Compare(Comparison, Box<Expression>, Box<Expression>),
    /// `!` on a `bool`.
    Not(Box<Expression>),
    /// `&&`.
    Both(Box<Expression>, Box<Expression>),
    /// `||`.
    Either(Box<Expression>, Box<Expression>),
    /// `if c { a } else { b }` as a value.
    Choose(Box<Expression>, Box<Expression>, Box<Expression>),
    /// `match` as a value; the last is for every other case.
    Match(Box<Expression>, Vec<(Cases, Expression)>, Box<Expression>),
    /// A call with exactly one result word.
    Call(Call),
    /// `e else { … }`: the ref, unless it is `none`, when the block runs and leaves. The block never waits.
    Otherwise(Box<Expression>, Block),
    /// Runs the statements, whose variables the value sees, then gives the value. They never wait.
    Sequence(Block, Box<Expression>),
    /// `spawn(kind)`.
    Spawn(Box<Expression>),
    /// `alive(e)`.
    Alive(Box<Expression>),
    /// The live entities of one kind, or all of them.
    Count(Option<Box<Expression>>),
    /// `random(n)`.
    Random(Box<Expression>),
    /// What a `data` has at an address.
    Data(DataRead, Box<Expression>),
}

/// What to read, and how.
#[derive(Clone, Copy, Debug)]
pub struct DataRead {
    /// An index into [`super::Program::data`].
    pub data: usize,
    /// The number's size, sign and byte order.
    pub reading: Reading,
}

/// An operator of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    /// Wrapping.
    Negate,
    /// Wrapping.
    Absolute,
    /// Cuts to a narrow integer type and extends again.
    Wrap(ValueType),
    /// `sin`.
    Sine,
    /// `cos`.
    Cosine,
}

/// An operator of two operands. All wrap at 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    MultiplyFixed,
    Divide,
    DivideUnsigned,
    /// A signed word by an unsigned one.
    DivideByUnsigned,
    DivideFixed,
    Remainder,
    RemainderUnsigned,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Minimum,
    MinimumUnsigned,
    Maximum,
    MaximumUnsigned,
    /// `atan2(y, x)`.
    Angle,
    /// `hypot(x, y)`.
    Length,
    /// The square root of an unsigned word that has been shifted left by the right operand, which is 0 or 16.
    Root,
}

/// How two words are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    LessUnsigned,
    LessOrEqualUnsigned,
    GreaterUnsigned,
    GreaterOrEqualUnsigned,
    /// Two refs name the same slot, or both are `none`.
    SameSlot,
    /// The opposite of `SameSlot`.
    OtherSlot,
}
