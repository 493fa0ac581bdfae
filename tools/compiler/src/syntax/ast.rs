//! The program as written.

use std::sync::Arc;

use super::script::ast::{Move, Script};
use crate::source::Span;

/// What generated code puts before a name, to mean a built-in function whatever the program declares.
pub const BUILT_IN: &str = "built-in ";

#[derive(Debug, Default)]
pub struct File {
    pub modules: Vec<Name>,
    pub imports: Vec<Name>,
    pub declarations: Vec<Declaration>,
    /// The words of whatever could not be parsed, any of which it may have declared.
    pub doubtful: Vec<String>,
    /// The outermost statements that are marked `wrapping`, in order.
    pub wrapping: Vec<Span>,
    /// The names that stand after `ref` in a type.
    pub referred: Vec<String>,
    /// Where the names of its `private` declarations stand, in order.
    pub private: Vec<Span>,
}

/// A name, or the contents of a string.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    pub documentation: String,
}

#[derive(Clone, Debug)]
pub enum Declaration {
    Pool(Option<Name>, Term),
    Schedule(Name),
    Entity(Fields),
    Struct(Struct),
    Alias(Name, Name),
    Global(Typed),
    Input(Typed),
    Option(Name),
    Param(Initialised),
    Const(Initialised),
    Group(Group),
    Event(Signature),
    Extern(Signature),
    Function(Function),
    Start(Block),
    Controller(Controller),
    /// `controller Name in Pool max 8;`, for one that is declared elsewhere. It has only those.
    Placement(Controller),
    /// It has only a name and parts.
    Behaviour(Controller),
    Invariant(Invariant),
    Test(Name, Block),
    Data(Data),
    Script(Box<Script>),
}

#[derive(Clone, Debug)]
pub struct Data {
    pub name: Name,
    pub contents: Contents,
    /// The constant `Name.start`.
    pub start: Initialised,
    pub is_big_endian: bool,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Supplied,
    /// It has its bytes once the program's files have been read.
    File {
        path: Name,
        range: Option<std::ops::Range<u32>>,
        bytes: Option<Arc<[u8]>>,
    },
    Listed(Vec<Term>),
}

/// A type that lies in data.
#[derive(Clone, Copy, Debug)]
pub struct StoredNumber {
    pub bytes: u8,
    pub is_signed: bool,
    pub is_fixed: bool,
}

impl StoredNumber {
    pub const NAMES: [&str; 9] = ["u8", "i8", "u16", "i16", "u24", "i24", "u32", "i32", "fixed"];

    pub fn named(name: &str) -> Option<Self> {
        let place = Self::NAMES.iter().position(|&known| known == name)? as u8;
        let is_fixed = name == "fixed";
        Some(Self { bytes: (place / 2 + 1).min(4), is_signed: !name.starts_with('u'), is_fixed })
    }
}

/// An `entity` or `fields` block.
#[derive(Clone, Debug)]
pub struct Fields {
    pub is_packed: bool,
    pub members: Vec<Typed>,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: Name,
    pub members: Vec<Typed>,
}

#[derive(Clone, Debug)]
pub struct Typed {
    pub name: Name,
    pub annotation: Annotation,
}

/// A type as written.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub element: Element,
    /// Innermost first.
    pub lengths: Vec<Term>,
    pub span: Span,
}

/// A type that is no array.
#[derive(Clone, Debug)]
pub enum Element {
    Named(Name),
    /// `ref Turret`.
    Ref(Name),
    /// `fn(u8) -> bool`.
    Function(Vec<Annotation>, Option<Box<Annotation>>),
}

#[derive(Clone, Debug)]
pub struct Initialised {
    pub name: Name,
    pub annotation: Option<Annotation>,
    pub value: Term,
}

/// `flags` or `enum`.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: Name,
    pub is_flags: bool,
    /// `None` for an enum that is a type of its own.
    pub base: Option<Name>,
    pub members: Vec<(Name, Option<Term>)>,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub name: Name,
    /// The type in `self: ref Turret`.
    pub this: Option<Annotation>,
    pub parameters: Vec<Typed>,
    pub results: Vec<Annotation>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub signature: Signature,
    pub is_export: bool,
    pub is_task: bool,
    /// Its `max`.
    pub most_calls: Option<Term>,
    pub body: Option<Block>,
}

#[derive(Clone, Debug)]
pub struct Controller {
    pub name: Name,
    pub kinds: Vec<Term>,
    pub behaviours: Vec<Name>,
    pub pool: Option<Name>,
    /// Its `max`.
    pub most: Option<Term>,
    pub fields: Vec<Fields>,
    pub before: Option<Block>,
    pub reactions: Vec<Reaction>,
    pub states: Vec<State>,
    pub after: Option<Block>,
    /// Its braces.
    pub span: Span,
}

/// `on condition => State;`.
#[derive(Clone, Debug)]
pub struct Reaction {
    pub condition: Term,
    pub state: Term,
}

#[derive(Clone, Debug)]
pub struct State {
    pub name: Name,
    pub number: Option<Term>,
    pub body: Block,
}

/// An `invariant`, or with a deadline a `goal`.
#[derive(Clone, Debug)]
pub struct Invariant {
    pub name: Name,
    pub is_quirk: bool,
    pub each: Option<(Name, Term)>,
    pub deadline: Option<Deadline>,
    pub body: Block,
}

/// `when trigger within frames`.
#[derive(Clone, Debug)]
pub struct Deadline {
    pub trigger: Option<Term>,
    pub frames: Term,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub statements: Vec<Statement>,
    /// A last term with no `;` after it.
    pub tail: Option<Box<Term>>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub step: Step,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Step {
    Let(Box<Initialised>),
    LetResults(Vec<Name>, Box<Term>),
    Assign(Box<Term>, Option<Operator>, Box<Term>),
    Term(Box<Term>),
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Option<Box<Term>>),
    Goto(Box<Term>),
    Become(Box<Term>),
    Wait(Box<Term>),
    WaitUntil(Box<Term>),
    Emit(Box<Name>, Vec<Term>),
    Stop(String),
    Move(Box<Move>),
    /// Already reported.
    Invalid,
}

#[derive(Clone, Debug)]
pub struct Loop {
    /// `None` for `while`, and for `loop`, which is `while true`.
    pub variable: Option<Name>,
    /// A `for`'s range or kinds, or a `while`'s condition.
    pub over: Range,
    pub limit: Option<Term>,
    pub body: Block,
}

/// `first`, `first..last` or `first..=last`.
#[derive(Clone, Debug)]
pub struct Range {
    pub first: Term,
    pub last: Option<Term>,
    pub is_inclusive: bool,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Term {
    pub form: Form,
    pub span: Span,
    pub typing: Typing,
}

/// How far a term takes its type from context. The later of two cases wins when terms are combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Typing {
    /// Made of integer literals, or `none`.
    Open,
    /// Made of integer literals and a minus sign, so never a `u32`.
    Signed,
    /// It has a type of its own.
    Own,
}

#[derive(Clone, Debug)]
pub enum Form {
    /// A bit pattern is written in hexadecimal or binary.
    Integer {
        value: i64,
        is_pattern: bool,
    },
    /// In 65536ths.
    Fixed(i64),
    Bool(bool),
    Text(String),
    None,
    This,
    Name(String),
    Negate(Box<Term>),
    Not(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
    Cast(Box<Term>, Box<Annotation>),
    Field(Box<Term>, Box<Name>),
    Index(Box<Term>, Box<Term>),
    Call(Box<Call>),
    /// A call of a function that is a value, as in `ACTIONS[i](x)`.
    Apply(Box<Term>, Vec<Term>),
    /// `name: value`, as an argument or in a record.
    Labelled(Box<Name>, Box<Term>),
    /// `Gun { shots: 1 }`. Each term is labelled.
    Record(Box<Name>, Vec<Term>),
    Tuple(Vec<Term>),
    Array(Vec<Term>),
    Repeat(Box<Term>, Box<Term>),
    Otherwise(Box<Term>, Box<Block>),
    /// With a reason, it is a `quirk` block.
    Block(Option<String>, Box<Block>),
    If(Vec<(Term, Block)>, Option<Box<Block>>),
    Match(Box<Term>, Vec<Arm>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub receiver: Option<Term>,
    pub name: Name,
    pub arguments: Vec<Term>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// Empty for `_`.
    pub patterns: Vec<Range>,
    pub body: Block,
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Self {
        Self { text: text.into(), span, documentation: String::new() }
    }

    /// The built-in function that it would name.
    pub fn built_in(&self) -> &str {
        self.text.trim_start_matches(BUILT_IN)
    }
}

impl Controller {
    /// With no parts yet.
    pub fn named(name: Name) -> Self {
        Self {
            span: name.span,
            name,
            kinds: Vec::new(),
            behaviours: Vec::new(),
            pool: None,
            most: None,
            fields: Vec::new(),
            before: None,
            reactions: Vec::new(),
            states: Vec::new(),
            after: None,
        }
    }
}

impl Annotation {
    pub fn named(name: &str, span: Span) -> Self {
        Self { element: Element::Named(Name::new(name, span)), lengths: Vec::new(), span }
    }
}

impl Term {
    pub fn new(form: Form, span: Span) -> Self {
        Self { typing: form.typing(), form, span }
    }

    pub fn number(value: u32, span: Span) -> Self {
        Self::new(Form::Integer { value: value.into(), is_pattern: true }, span)
    }

    /// The name, if it is nothing more.
    pub fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Its label, if it has one, and the term without that.
    pub fn labelled(&self) -> (Option<&Name>, &Self) {
        match &self.form {
            Form::Labelled(label, value) => (Some(label), value),
            _ => (None, self),
        }
    }

    /// True if it ends in a brace and needs no `;` as a statement.
    pub fn is_braced(&self) -> bool {
        matches!(self.form, Form::Block(..) | Form::If(..) | Form::Match(..))
    }
}

impl Block {
    pub fn typing(&self) -> Typing {
        self.tail.as_ref().map_or(Typing::Open, |tail| tail.typing)
    }
}

impl Form {
    /// This only guides which operand is checked first, so it does no harm if a built-in name is shadowed.
    pub fn typing(&self) -> Typing {
        let typing = match self {
            Self::Integer { value: ..0, .. } => Some(Typing::Signed),
            Self::Integer { .. } | Self::None => Some(Typing::Open),
            Self::Name(name) if name == "frame" => Some(Typing::Open),
            Self::Negate(operand) => Some(operand.typing.max(Typing::Signed)),
            Self::Not(operand) => Some(operand.typing),
            Self::Binary(operator, left, _) if operator.is_shift() => Some(left.typing),
            Self::Binary(operator, left, right) if operator.precedence() > COMPARISON => {
                Some(left.typing.max(right.typing))
            }
            Self::Call(call) if call.receiver.is_none() => match call.name.text.as_str() {
                "count" => Some(Typing::Open),
                "abs" | "clamp" | "min" | "max" => {
                    call.arguments.iter().map(|term| term.typing).max()
                }
                _ => None,
            },
            Self::Array(elements) => elements.iter().map(|term| term.typing).max(),
            Self::Repeat(element, _) => Some(element.typing),
            Self::Block(_, block) => Some(block.typing()),
            Self::If(arms, last) => {
                arms.iter().map(|(_, block)| block).chain(last.as_deref()).map(Block::typing).max()
            }
            Self::Match(_, arms) => arms.iter().map(|arm| arm.body.typing()).max(),
            _ => None,
        };
        typing.unwrap_or(Typing::Own)
    }
}

/// The precedence of the comparisons.
pub const COMPARISON: u8 = 3;

macro_rules! operators {
    ($($precedence:expr => $($name:ident $spelling:literal),+;)+) => {
        /// An operator of two operands.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum Operator { $($(#[doc = concat!("`", $spelling, "`")] #[serde(rename = $spelling)] $name,)+)+ }

        impl Operator {
            /// The one that is written so.
            pub fn spelt(spelling: &str) -> Option<Self> {
                match spelling { $($($spelling => Some(Self::$name),)+)+ _ => None }
            }

            /// How it is written.
            pub fn spelling(self) -> &'static str {
                match self { $($(Self::$name => $spelling,)+)+ }
            }

            /// Higher binds tighter.
            pub fn precedence(self) -> u8 {
                match self { $($(Self::$name)|+ => $precedence,)+ }
            }
        }
    };
}

operators! {
    1 => Either "||";
    2 => Both "&&";
    COMPARISON => Equal "==", NotEqual "!=", Less "<", LessOrEqual "<=", Greater ">", GreaterOrEqual ">=";
    4 => Or "|";
    5 => Xor "^";
    6 => And "&";
    7 => ShiftLeft "<<", ShiftRight ">>";
    8 => Add "+", Subtract "-";
    9 => Multiply "*", Divide "/", Remainder "%";
}

impl Operator {
    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }
}
