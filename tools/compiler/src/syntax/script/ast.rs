//! A script format as written.

use std::ops;

use crate::script_format::Target;
use crate::source::Span;
use crate::syntax::ast::{Annotation, Block, Call, Name, Range, StoredNumber, Term, Typed};

/// The name of a stack that is declared without one.
pub const PLAIN_STACK: &str = "stack";
/// The stack of `call` and `return`.
pub const CALL_STACK: &str = "calls";
/// The operand that chooses an op.
pub const OPCODE: &str = "opcode";

#[derive(Clone, Debug)]
pub struct Script {
    pub name: Name,
    pub data: Name,
    /// Its `max`.
    pub limit: Term,
    pub thread: Thread,
    pub header: Vec<Operand>,
    pub size: Option<Term>,
    pub stacks: Vec<Stack>,
    pub ops: Vec<Op>,
    pub before: Option<Block>,
    pub overrun: Option<Block>,
    pub entries: Vec<Entries>,
}

#[derive(Clone, Debug)]
pub struct Thread {
    pub parameters: Vec<Typed>,
    pub place: Term,
}

#[derive(Clone, Debug)]
pub struct Stack {
    pub name: Name,
    pub element: Annotation,
    pub depth: Term,
}

#[derive(Clone, Debug)]
pub enum Entries {
    Address(Term),
    Table(Vec<Operand>, Option<Term>),
}

#[derive(Clone, Debug)]
pub struct Op {
    pub name: Name,
    /// Empty for `_`.
    pub opcodes: Vec<Range>,
    pub mask: Option<Term>,
    pub operands: Vec<Operand>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub name: Name,
    pub layout: Layout,
    /// All of its text.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Layout {
    /// With the condition after `if`.
    Single(Number, Option<Term>),
    List(List),
}

#[derive(Clone, Debug)]
pub struct List {
    /// A plain element is one member with an empty name.
    pub members: Vec<(Name, Number)>,
    pub length: Length,
    pub at: Option<Term>,
}

#[derive(Clone, Debug)]
pub enum Length {
    Counted(Term),
    Until { end: Term, most: Term },
}

#[derive(Clone, Debug)]
pub struct Number {
    pub target: Option<Target>,
    pub storage: Storage,
    pub multiplier: u32,
    pub divisor: u32,
    /// What follows `from`, less any `own` that it begins with.
    pub origin: Option<Box<Term>>,
    pub is_from_own: bool,
    pub cast: Option<Name>,
}

#[derive(Clone, Debug)]
pub enum Storage {
    Bytes(Name, StoredNumber),
    Bits { of: Name, bits: ops::Range<u32>, is_signed: bool },
}

/// A statement that only an instruction's body has.
#[derive(Clone, Debug)]
pub enum Move {
    Jump(Term),
    Call(Term),
    Yield,
    YieldFor(Term),
    YieldAt(Term),
    YieldUntil(Term),
    Exit,
}

impl Move {
    pub fn term(&self) -> Option<&Term> {
        use Move::{Call, Exit, Jump, Yield, YieldAt, YieldFor, YieldUntil};
        match self {
            Jump(term) | Call(term) | YieldFor(term) | YieldAt(term) | YieldUntil(term) => {
                Some(term)
            }
            Yield | Exit => None,
        }
    }
}

impl Number {
    /// How many bytes it takes.
    pub fn bytes(&self) -> u32 {
        match self.storage {
            Storage::Bytes(_, stored) => stored.bytes.into(),
            Storage::Bits { .. } => 0,
        }
    }

    pub fn is_signed(&self) -> bool {
        match self.storage {
            Storage::Bytes(_, StoredNumber { is_signed, .. }) | Storage::Bits { is_signed, .. } => {
                is_signed
            }
        }
    }

    pub fn is_fixed(&self) -> bool {
        matches!(self.storage, Storage::Bytes(_, StoredNumber { is_fixed: true, .. }))
    }
}

impl Operand {
    /// Whether it is an address, or a list that holds some.
    pub fn has_target(&self) -> bool {
        match &self.layout {
            Layout::Single(number, _) => number.target.is_some(),
            Layout::List(list) => list.members.iter().any(|(_, number)| number.target.is_some()),
        }
    }
}

impl List {
    /// How many bytes an element takes.
    pub fn stride(&self) -> u32 {
        self.members.iter().map(|(_, number)| number.bytes()).sum()
    }
}

impl Script {
    /// The stack that `push(…)`, `loops.pop()` or the like works on, if the call is one of those.
    pub fn stack_of(&self, call: &Call) -> Option<usize> {
        let name = call.receiver.as_ref().map_or(Some(PLAIN_STACK), Term::name)?;
        let is_method = matches!(call.name.text.as_str(), "push" | "pop" | "peek" | "depth");
        self.stacks.iter().position(|stack| is_method && stack.name.text == name)
    }
}
