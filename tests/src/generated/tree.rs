//! The syntax tree of a generated program. It is valid and typed by construction.

use std::rc::Rc;

use super::types::{Group, Shape, Type};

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

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// How many slots each has.
    pub pools: Vec<u16>,
    /// The one that has no name.
    pub default_pool: usize,
    /// Empty if none is declared.
    pub schedule: &'static str,
    /// `kind`, `state`, then the declared fields, of which the first is an `i32`. Own fields come last.
    pub fields: Vec<Rc<Variable>>,
    /// Each with the field that it names.
    pub aliases: Vec<(Rc<Variable>, Rc<Variable>)>,
    /// Constants too. The first is an `i32` global.
    pub globals: Vec<Rc<Variable>>,
    pub events: Vec<Vec<Type>>,
    /// Tasks too. Each calls only those before it, and perhaps the next that has a `max`.
    pub functions: Vec<Function>,
    pub start: Block,
    pub controllers: Vec<Controller>,
    pub behaviours: Vec<Controller>,
    /// Quirks first, as they are checked.
    pub invariants: Vec<Invariant>,
}

impl Program {
    pub fn capacity(&self) -> usize {
        self.pools.iter().map(|&slots| usize::from(slots)).sum()
    }

    /// The pool of a controller, or of the kinds that have none.
    pub fn pool_of(&self, group: Group) -> usize {
        if let Group::Controller(index) = group {
            self.controllers[index].pool
        } else {
            self.default_pool
        }
    }

    /// Whether all the entities of one group are of another too.
    pub fn is_within(&self, inner: Group, outer: Group) -> bool {
        match (inner, outer) {
            (Group::Controller(index), Group::Behaviour(behaviour)) => {
                self.controllers[index].behaviours.contains(&behaviour)
            }
            (Group::Controller(_), Group::Pool(pool)) => self.pool_of(inner) == pool,
            _ => outer == Group::Everyone || inner == outer,
        }
    }

    /// The controller of a kind, or else everyone.
    pub fn group_of(&self, kind: u16) -> Group {
        let controller = self.controllers.iter().position(|it| it.kinds.contains(&kind));
        controller.map_or(Group::Everyone, Group::Controller)
    }

    /// The fields that all of a group's entities have.
    pub fn fields_of(&self, group: Group) -> impl Iterator<Item = &Rc<Variable>> {
        self.fields.iter().filter(move |field| self.is_within(group, field.owner))
    }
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
    /// Its first word among the locals, an entity's words or the globals. No two fields overlap.
    pub offset: usize,
    /// The words of a constant or param.
    pub initial: Vec<i32>,
    pub promise: Promise,
    /// Who has it, if it is a field.
    pub owner: Group,
    pub is_packed: bool,
}

impl Variable {
    pub fn new(name: String, home: Home, offset: usize, of: Type, dimensions: Vec<usize>) -> Self {
        let (initial, promise, owner) = (Vec::new(), Promise::Nothing, Group::Everyone);
        Self { name, of, dimensions, home, offset, initial, promise, owner, is_packed: false }
    }

    pub fn shape(&self) -> Shape<'_> {
        Shape { of: self.of, dimensions: &self.dimensions }
    }

    pub fn words(&self) -> usize {
        self.shape().words()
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

/// What the generator relies on about a variable. It assigns only those with no promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Promise {
    Nothing,
    Untouched,
    NotNone,
    /// It is an index into any array this long.
    Below(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub parameters: Vec<Rc<Variable>>,
    pub results: Vec<Type>,
    pub is_export: bool,
    pub is_task: bool,
    /// What `self` must be, if it has one.
    pub this: Option<Group>,
    /// It says so among its parameters.
    pub declares_self: bool,
    /// It has no effects and cannot fault.
    pub is_pure: bool,
    /// It is a task that cannot end without a `wait`.
    pub always_waits: bool,
    /// Its type, if it stands in a constant.
    pub as_value: Option<Type>,
    pub most_calls: Option<usize>,
    /// Roughly how many statements one call can run.
    pub cost: usize,
    pub body: Block,
}

/// Or a behaviour, which has no heading.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    pub kinds: Vec<u16>,
    pub behaviours: Vec<usize>,
    pub pool: usize,
    pub most: Option<usize>,
    pub before: Block,
    /// `on condition => state;`
    pub reactions: Vec<(Expression, StateName)>,
    pub states: Vec<State>,
    pub after: Block,
}

/// It is not always the state's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateName(pub u8);

#[derive(Clone, Debug, Default)]
pub struct State {
    /// `None` is `state _`.
    pub name: Option<StateName>,
    /// What follows `=`, if anything does.
    pub number: Option<u8>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Invariant {
    pub name: &'static str,
    pub is_quirk: bool,
    pub each: Option<Each>,
    pub condition: Expression,
}

/// `for variable in group`.
#[derive(Clone, Debug)]
pub struct Each {
    pub variable: Rc<Variable>,
    pub group: Group,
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
    Goto(StateName),
    Become(StateName),
    Wait(Expression),
    WaitUntil(Expression),
    Release(Expression),
    Emit(usize, Vec<Expression>),
    Assert(Expression, &'static str),
    Stop(&'static str),
}

#[derive(Clone, Debug)]
pub enum Header {
    Range {
        variable: Rc<Variable>,
        bounds: [Expression; 2],
        inclusive: bool,
        limit: Option<usize>,
    },
    While(Expression, Option<usize>),
    /// `for variable in array`.
    Elements(Rc<Variable>, Place),
    /// `for variable in [a, b]`.
    Values(Rc<Variable>, Vec<Expression>),
    Each(Each),
}

/// It may be an array or a struct.
#[derive(Clone, Debug)]
pub struct Place {
    pub owner: Option<Box<Expression>>,
    pub variable: Rc<Variable>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Step {
    Index(Expression),
    Member(usize),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub receiver: Option<Box<Expression>>,
    /// As they are written.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    /// Which parameter it is for.
    pub position: usize,
    pub name: Option<String>,
    pub value: Expression,
}

#[derive(Clone, Debug)]
pub enum Callee {
    Function(usize),
    Extern(usize),
    Value(Place),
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
    Count(Group),
    /// `kind == Group`.
    IsKindOf(Box<Expression>, Group),
    /// `len(array)`.
    Length(Place),
    /// `len(Enum)`.
    MemberCount(Type),
    /// A struct's literal: some of its members, in any order.
    Record(Vec<(usize, Expression)>),
    /// A member of a struct that is no place.
    Member(Box<Expression>, usize),
    /// `spawn(Controller { field: value })`.
    Spawn(usize, Vec<(Rc<Variable>, Expression)>),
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
        Self::at(Place::whole(variable))
    }

    pub fn at(place: Place) -> Self {
        Self::new(place.shape().of, Form::Read(place))
    }

    pub fn builtin(of: Type, name: &'static str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::new(of, Form::Builtin(name, arguments.into()))
    }

    pub fn cast(self, to: Type) -> Self {
        Self::new(to, Form::Cast(Box::new(self), to))
    }

    pub fn binary(self, operator: &'static str, right: Self) -> Self {
        let of = match (self.of, right.of) {
            _ if COMPARISONS.contains(&operator) => Type::Bool,
            (_, of @ Type::Struct(_)) | (Type::I32 | Type::U32, of @ Type::Fixed) => of,
            (of, _) => of,
        };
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
        Self { owner: None, variable: variable.clone(), steps: Vec::new() }
    }

    pub fn shape(&self) -> Shape<'_> {
        self.steps.iter().fold(self.variable.shape(), |shape, step| step.apply(shape))
    }
}

impl Step {
    /// The shape of the part that it reaches.
    pub fn apply<'a>(&self, whole: Shape<'a>) -> Shape<'a> {
        match self {
            Self::Index(_) => whole.element(),
            Self::Member(member) => whole.of.members()[*member].shape,
        }
    }
}
