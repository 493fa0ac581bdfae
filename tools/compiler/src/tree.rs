//! The checked program: what the front end hands to the code generator and the binding generator.
//!
//! Names are resolved, constants are folded and types are spent: every expression is one 32-bit word, and every
//! operator says whether it is signed. Arrays and tuples are spread into words. Evaluation is left to right.

use std::{collections::BTreeMap, sync::Arc};

use camwheel_vm::ValueType;

use crate::{overflow::Risk, source::Span, vocabulary::GroupId};

/// Word of an entity that holds its kind. Word 0 belongs to the pool.
pub const KIND_FIELD: u32 = camwheel_vm::KIND_FIELD as u32;
/// Word of an entity that holds its state.
pub const STATE_FIELD: u32 = camwheel_vm::STATE_FIELD as u32;
/// Word of an entity at which the declared fields begin.
pub const FIRST_FIELD: u32 = camwheel_vm::FIRST_FIELD as u32;

/// A line of a source file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Location {
    /// Index into the program's files.
    pub file: u32,
    /// Counted from 1.
    pub line: u32,
}

/// A whole program. Declarations are in layout order: those of an imported file before those of its importer.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// The names in `use name;`.
    pub modules: Vec<String>,
    /// In the order of their updates and of their slots. There is at least one.
    pub pools: Vec<Pool>,
    /// The order of updates, if one is declared.
    pub schedule: Option<camwheel_vm::Schedule>,
    /// The fields of every entity, from word [`FIRST_FIELD`] on, without aliases.
    pub fields: Vec<Variable>,
    /// Second names for fields.
    pub aliases: Vec<Variable>,
    /// Globals, inputs, options and params, in one run of words from 0.
    pub globals: Vec<Global>,
    /// The words of the constant arrays that are indexed at run time.
    pub tables: Vec<i32>,
    /// The words that follow those when a test is compiled.
    pub test_tables: Vec<i32>,
    /// Single-word constants and controller names, for the bindings.
    pub constants: Vec<Constant>,
    /// Flag sets and enums, for the bindings.
    pub groups: Vec<ConstantGroup>,
    /// Every `const`, arrays too, with its words.
    pub(crate) declared_constants: Vec<(Variable, Arc<[i32]>)>,
    /// The enum that each name is known to be of, by where it is declared, and each value of a `log`. To the
    /// types an enum is only its integer.
    pub(crate) enums: BTreeMap<Span, GroupId>,
    /// Events, numbered by position.
    pub events: Vec<Signature>,
    /// Extern functions, numbered by position.
    pub intrinsics: Vec<Signature>,
    /// Exported functions, numbered by position of first declaration.
    pub exports: Vec<Export>,
    /// Every function comes after those that it calls, but one with [`Function::most_calls`] may also call itself and
    /// the later ones that lead back to it. It comes after all else that those call.
    pub functions: Vec<Function>,
    /// How many calls of each function the source has, by its name.
    pub(crate) call_counts: std::collections::BTreeMap<String, u32>,
    /// The `start` block.
    pub start: Option<Body>,
    /// In source order.
    pub controllers: Vec<Controller>,
    /// In source order, with the goals.
    pub invariants: Vec<Invariant>,
    /// In source order. They are no part of the program's image.
    pub tests: Vec<Test>,
    /// Words after the declared fields, in which goals count down for each entity. They have no names.
    pub goal_fields: u32,
    /// The same after the declared globals, for the goals of the whole world.
    pub goal_globals: u32,
}

/// A run of slots of one size.
#[derive(Clone, Debug)]
pub struct Pool {
    /// As written; empty for the default pool.
    pub name: String,
    /// Its slots.
    pub capacity: u16,
}

impl Program {
    /// The slots of all its pools.
    pub fn capacity(&self) -> u16 {
        self.pools.iter().map(|pool| pool.capacity).sum()
    }

    /// The words that every entity has: all but a controller's own fields and what its waits need.
    pub(crate) fn entity_words(&self) -> u32 {
        self.fields.last().map_or(FIRST_FIELD, Variable::end) + self.goal_fields
    }

    /// Words in the globals.
    pub(crate) fn global_words(&self) -> u32 {
        self.globals.last().map_or(0, |global| global.variable.end()) + self.goal_globals
    }

    /// The enum or flag set that a variable's words are of.
    pub fn group(&self, variable: &Variable) -> Option<&ConstantGroup> {
        self.groups.get(self.group_of(variable.scalar, variable.span)?.0)
    }

    pub(crate) fn group_of(&self, scalar: Scalar, declared: Span) -> Option<GroupId> {
        scalar.group.map(GroupId).or_else(|| self.enums.get(&declared).copied())
    }
}

/// The type of one word, as declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scalar {
    /// How it is stored.
    pub stored_as: ValueType,
    /// For a flag set, or an enum that is a type of its own, its index in [`Program::groups`].
    pub group: Option<usize>,
}

/// A named run of words.
#[derive(Clone, Debug)]
pub struct Variable {
    /// As written. A struct is one variable for each of its fields, with a name such as `gun.speed`.
    pub name: String,
    /// Its `///` comment, without the slashes; empty if it has none.
    pub documentation: String,
    /// The type of each word.
    pub scalar: Scalar,
    /// Array lengths, outermost first; empty for a single word.
    pub dimensions: Vec<u32>,
    /// Its first word within the entity, the globals or the body's locals.
    pub offset: u32,
    /// If it is packed, the bit of that word at which it begins. Each value then takes just its type's bits.
    pub first_bit: Option<u8>,
    /// Its name in its declaration.
    pub(crate) span: Span,
}

impl Variable {
    /// How many values it has. Each takes a word, unless it is packed.
    pub fn words(&self) -> u32 {
        self.dimensions.iter().product()
    }

    /// The word after its last.
    pub fn end(&self) -> u32 {
        self.offset + self.scalar.stored_as.words_spanned(self.first_bit, self.words())
    }
}

/// A variable that the whole program shares.
#[derive(Clone, Debug)]
pub struct Global {
    /// Name, type and position.
    pub variable: Variable,
    /// Who writes it.
    pub role: GlobalRole,
}

/// Who writes a global.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GlobalRole {
    /// The program.
    Global,
    /// The host, before each frame.
    Input,
    /// The host, before the run.
    Option,
    /// The host, before the run; these words unless it does.
    Param(Vec<i32>),
}

/// A named word.
#[derive(Clone, Debug)]
pub struct Constant {
    /// As written.
    pub name: String,
    /// Its `///` comment.
    pub documentation: String,
    /// Its type.
    pub scalar: Scalar,
    /// Its word.
    pub value: i32,
}

/// A `flags` or `enum` declaration.
#[derive(Clone, Debug)]
pub struct ConstantGroup {
    /// As written.
    pub name: String,
    /// Its `///` comment.
    pub documentation: String,
    /// True for `flags`.
    pub is_flags: bool,
    /// True for an enum that names no integer type, and so is a type of its own.
    pub is_own_type: bool,
    /// True if the first file cannot name it, so that another may have its name.
    pub is_hidden: bool,
    /// The declared integer type.
    pub stored_as: ValueType,
    /// In source order.
    pub members: Vec<Constant>,
}

/// What crosses between the program and its host. Every parameter and result is one word.
#[derive(Clone, Debug)]
pub struct Signature {
    /// As written.
    pub name: String,
    /// Its `///` comment.
    pub documentation: String,
    /// Names and types.
    pub parameters: Vec<(String, Scalar)>,
    /// Those names in the declaration.
    pub(crate) parameter_spans: Vec<Span>,
    /// Empty for an event.
    pub results: Vec<Scalar>,
}

/// A function that the host may call.
#[derive(Clone, Debug)]
pub struct Export {
    /// How it is called.
    pub signature: Signature,
    /// `None` if it was declared without a body and never defined.
    pub function: Option<FunctionId>,
}

/// Index into [`Program::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FunctionId(pub usize);

/// Index into [`Body::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalId(pub usize);

/// A function written in the language.
#[derive(Clone, Debug)]
pub struct Function {
    /// As written.
    pub name: String,
    /// The first this many locals are its parameters.
    pub parameters: usize,
    /// How many words it returns.
    pub result_words: usize,
    /// True for a task, which may wait. Only a state, a test or a task calls one, by [`Action::Call`] with no receiver.
    pub is_task: bool,
    /// Its `max`: the most calls of it that one call from outside may come to, that one included. One more is a fault.
    /// Every cycle of calls passes through just one function that has this, and through no task.
    pub most_calls: Option<u32>,
    /// Its code. If it has results, every path ends in a `Return`.
    pub body: Body,
}

/// Code with its own variables.
#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Where it is declared.
    pub location: Location,
    /// Every variable declared anywhere in it; `offset` is unused. Those that the front end adds have an empty name.
    pub locals: Vec<Variable>,
    /// Its statements.
    pub block: Block,
}

/// The behaviour of one or more kinds.
#[derive(Clone, Debug)]
pub struct Controller {
    /// As written.
    pub name: String,
    /// Where it is declared.
    pub location: Location,
    /// At least one.
    pub kinds: Vec<u16>,
    /// An index into [`Program::pools`].
    pub pool: usize,
    /// Its `max`: the most entities of its kinds that can be alive at once.
    pub most: Option<u16>,
    /// Its own fields and its behaviours', in order of position. They lie after the words that every entity has.
    pub fields: Vec<Variable>,
    /// The words of its entities, without those that waits need.
    pub words: u32,
    /// Runs first in every update.
    pub before: Option<Body>,
    /// Ordered so that `become` only names a later state.
    pub states: Vec<State>,
    /// Runs last in every update.
    pub after: Option<Body>,
}

/// One state of a controller.
#[derive(Clone, Debug)]
pub struct State {
    /// As written; `_` for the catch-all.
    pub name: String,
    /// `None` for the catch-all.
    pub number: Option<u8>,
    /// Its code.
    pub body: Body,
}

/// A `test` block. It has no `self`, may assign inputs, and plays frames while it waits.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its description.
    pub name: String,
    /// Its code.
    pub body: Body,
}

/// A condition that is checked after every frame.
#[derive(Clone, Debug)]
pub struct Invariant {
    /// Its description.
    pub name: String,
    /// True for `quirk invariant`, which is reported apart and fails nothing.
    pub is_quirk: bool,
    /// The variable and the kinds of `for e in …`.
    pub each: Option<(LocalId, Kinds)>,
    /// What comes before the condition. It holds no `Return`.
    pub body: Body,
    /// Must be true. It sees the variables of the body's outermost block.
    pub condition: Expression,
    /// For a `goal`, whose condition need only come true in time.
    pub deadline: Option<Deadline>,
}

/// When a goal falls due.
#[derive(Clone, Debug)]
pub struct Deadline {
    /// What follows `when`, or true.
    pub trigger: Expression,
    /// What follows `within`. At most `i32::MAX`.
    pub frames: u32,
    /// The checks that are left to meet it in, or 0 if it is not pending.
    pub countdown: Place,
    /// Whether the entity is of the goal's kinds; true if it names none.
    pub applies: Expression,
}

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
    /// Sets the state and runs it now. An index into [`Controller::states`].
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
    /// An index into [`Program::events`], and the arguments.
    Emit(usize, Vec<Expression>),
    /// `assert(condition, "message");`
    Assert(Expression, String),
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
    /// [`Program::tables`].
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
    /// An index into [`Program::intrinsics`].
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
