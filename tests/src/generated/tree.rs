//! The syntax tree of a generated program. It is valid and typed by construction.

use std::rc::Rc;

/// A program and what its host does with it. It displays as `.ctl` source.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub(super) program: Program,
    pub(super) seed: u32,
    /// The words that the host gives to options before the run.
    pub(super) options: Vec<(Rc<Variable>, i32)>,
    pub(super) script: Vec<Action>,
}

/// One thing that the host does.
#[derive(Clone, Debug)]
pub enum Action {
    Start,
    Input(Rc<Variable>, i32),
    Spawn(u16),
    /// An index into the program's functions, and the arguments.
    Export(usize, Vec<i32>),
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    Fixed,
    Ref,
    /// The one flag set, whose members are [`FLAGS`].
    Flags,
}

pub const FLAGS: [(&str, i32); 3] = [("LOW", 0x01), ("MIDDLE", 0x20), ("HIGH", 0x8000)];

impl Type {
    /// The type of a value that is read from a place of this type.
    pub fn widened(self) -> Self {
        if matches!(self, Self::I8 | Self::U8 | Self::I16 | Self::U16) { Self::I32 } else { self }
    }

    /// What a place of this type keeps of a word.
    pub fn wrap(self, word: i32) -> i32 {
        match self {
            Self::Bool => word & 1,
            Self::I8 => (word as i8).into(),
            Self::U8 => (word as u8).into(),
            Self::I16 => (word as i16).into(),
            Self::U16 | Self::Flags => (word as u16).into(),
            _ => word,
        }
    }

    /// The number that a word of this type stands for, unscaled.
    pub fn number(self, word: i32) -> i64 {
        if self == Self::U32 { word.cast_unsigned().into() } else { word.into() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub capacity: u16,
    /// Empty if none is declared.
    pub schedule: &'static str,
    /// `kind`, `state`, then the declared fields, of which the first is an `i32`.
    pub fields: Vec<Rc<Variable>>,
    /// Each with the field that it names.
    pub aliases: Vec<(Rc<Variable>, Rc<Variable>)>,
    /// Constants too. The first is an `i32` global.
    pub globals: Vec<Rc<Variable>>,
    pub events: Vec<Vec<Type>>,
    /// Each calls only those before it.
    pub functions: Vec<Function>,
    pub start: Block,
    pub controllers: Vec<Controller>,
    /// Quirks first, as they are checked.
    pub invariants: Vec<Invariant>,
}

/// Offsets among an entity's words.
pub const KIND: usize = 0;
pub const STATE: usize = 1;
pub const FIRST_FIELD: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub of: Type,
    /// Outermost first.
    pub dimensions: Vec<usize>,
    pub home: Home,
    /// Its first word among the locals, an entity's words or the globals.
    pub offset: usize,
    /// The words of a constant or param.
    pub initial: Vec<i32>,
    pub promise: Promise,
}

impl Variable {
    pub fn words(&self) -> usize {
        self.dimensions.iter().product()
    }
}

/// The words that some variables take.
pub fn words_of(variables: &[Rc<Variable>]) -> usize {
    variables.iter().map(|variable| variable.words()).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Local,
    Field,
    Global,
    Input,
    Option,
    Param,
    Const,
}

/// What the generator relies on about a local. It assigns only those with no promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    Untouched,
    NotNone,
    /// It is an index into any array this long.
    Below(usize),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub parameters: Vec<Rc<Variable>>,
    pub results: Vec<Type>,
    pub is_export: bool,
    pub has_self: bool,
    /// It has no effects and cannot fault.
    pub is_pure: bool,
    /// Roughly how many statements one call can run.
    pub cost: usize,
    pub body: Block,
}

#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub kinds: Vec<u16>,
    pub before: Block,
    /// `None` is `state _`.
    pub states: Vec<(Option<u8>, Block)>,
    pub after: Block,
}

#[derive(Clone, Debug)]
pub struct Invariant {
    pub name: &'static str,
    pub is_quirk: bool,
    pub each: Option<Each>,
    pub condition: Expression,
}

/// `for variable in …`, over one controller's kinds or else all entities.
#[derive(Clone, Debug)]
pub struct Each {
    pub variable: Rc<Variable>,
    pub controller: Option<usize>,
}

pub type Block = Vec<Statement>;

/// Inclusive ranges.
pub type Patterns = Vec<(i64, i64)>;

#[derive(Clone, Debug)]
pub enum Statement {
    Let(Rc<Variable>, Expression),
    LetElse(Rc<Variable>, Expression, Block),
    /// With no variables, the results are dropped.
    Call(Vec<Rc<Variable>>, Call),
    Assign(Place, Expression),
    /// The operator of `op=`, or the method `set` or `clear`.
    Update(Place, &'static str, Expression),
    Scope {
        is_quirk: bool,
        body: Block,
    },
    If(Vec<(Expression, Block)>, Block),
    Match(Expression, Vec<(Patterns, Block)>, Block),
    Loop(Header, Block),
    Break,
    Continue,
    Return(Vec<Expression>),
    Goto(u8),
    Become(u8),
    Wait(Expression),
    WaitUntil(Expression),
    Release(Expression),
    Emit(usize, Vec<Expression>),
    Assert(Expression, &'static str),
    Stop(&'static str),
}

#[derive(Clone, Debug)]
pub enum Header {
    Range { variable: Rc<Variable>, bounds: [Expression; 2], inclusive: bool, limit: Option<usize> },
    While(Expression, usize),
    Each(Each),
}

/// With fewer indices than the variable has dimensions, it is an array.
#[derive(Clone, Debug)]
pub struct Place {
    pub owner: Option<Box<Expression>>,
    pub variable: Rc<Variable>,
    pub indices: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub receiver: Option<Box<Expression>>,
    pub arguments: Vec<Expression>,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Function(usize),
    Extern(usize),
}

#[derive(Clone, Debug)]
pub struct Expression {
    /// Never narrow. For an array, the type of its elements.
    pub of: Type,
    pub form: Form,
}

/// Operators and built-in functions go by their spelling.
#[derive(Clone, Debug)]
pub enum Form {
    Literal(i32),
    This,
    Frame,
    Read(Place),
    Array(Vec<Expression>),
    Repeat(Box<Expression>, usize),
    Unary(&'static str, Box<Expression>),
    Binary(&'static str, Box<[Expression; 2]>),
    Cast(Box<Expression>, Type),
    Builtin(&'static str, Vec<Expression>),
    /// `count` of one controller's kinds, or else of all entities.
    Count(Option<usize>),
    Call(Call),
    If(Box<[Expression; 3]>),
    Match(Box<Expression>, Vec<(Patterns, Expression)>, Box<Expression>),
    Block(Block, Box<Expression>),
}

impl Expression {
    pub fn new(of: Type, form: Form) -> Self {
        Self { of: of.widened(), form }
    }

    pub fn literal(of: Type, word: i32) -> Self {
        Self::new(of, Form::Literal(word))
    }

    pub fn read(variable: &Rc<Variable>) -> Self {
        Self::new(variable.of, Form::Read(Place::whole(variable)))
    }

    pub fn builtin(of: Type, name: &'static str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::new(of, Form::Builtin(name, arguments.into()))
    }

    pub fn cast(self, to: Type) -> Self {
        Self::new(to, Form::Cast(Box::new(self), to))
    }

    pub fn binary(self, operator: &'static str, right: Self) -> Self {
        let of = if COMPARISONS.contains(&operator) { Type::Bool } else { self.of };
        Self::new(of, Form::Binary(operator, Box::new([self, right])))
    }

    /// `self operator literal`.
    pub fn with(self, operator: &'static str, word: i32) -> Self {
        let right = Self::literal(self.of, word);
        self.binary(operator, right)
    }
}

pub const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

impl Place {
    pub fn whole(variable: &Rc<Variable>) -> Self {
        Self { owner: None, variable: variable.clone(), indices: Vec::new() }
    }
}
