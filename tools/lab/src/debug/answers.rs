//! What a paused run answers. All of it is plain data, which may be kept after the run has gone on.

use std::fmt;

use camwheel_runtime::{CodeIndex, Slot};

use super::LineId;
use crate::program::Named;

/// What a variable or an expression holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number, a truth value, a member of an enum, flags, or a ref that is none or alive.
    Word(Named),
    /// A ref whose entity has been released.
    Released(Named),
    /// The elements.
    Array(Vec<Value>),
    /// The fields. An array of structs is a struct of arrays.
    Struct(Vec<Binding>),
}

impl Value {
    /// The slot that it names, if it is a ref and not none.
    pub fn slot(&self) -> Option<Slot> {
        let (Self::Word(word) | Self::Released(word)) = self else { return None };
        word.scalar.slot().filter(|_| word.scalar.value_type == camwheel_runtime::ValueType::Ref)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(out),
            Self::Released(word) => write!(out, "{word} (released)"),
            Self::Struct(fields) => {
                let fields =
                    fields.iter().map(|Binding { name, value }| format!("{name}: {value}"));
                write!(out, "{{ {} }}", Vec::from_iter(fields).join(", "))
            }
            Self::Array(elements) => {
                write!(out, "[{}]", Vec::from_iter(elements.iter().map(Self::to_string)).join(", "))
            }
        }
    }
}

/// A variable, a field or a parameter, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    /// As declared.
    pub name: String,
    /// What it holds.
    pub value: Value,
}

/// An event that has been emitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitted {
    /// As declared.
    pub name: String,
    /// In order.
    pub arguments: Vec<Binding>,
}

/// A place in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// Its instruction.
    pub instruction: CodeIndex,
    /// Its line in one of the [files](super::Paused::files), unless the image is stripped.
    pub line: Option<LineId>,
}

/// A call that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackFrame {
    /// The function or controller, unless the image is stripped.
    pub routine: Option<String>,
    /// Where it has got to.
    pub site: Site,
}

/// A slot of the pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotState {
    /// Which.
    pub slot: Slot,
    /// `None` if it is free.
    pub occupant: Option<Occupant>,
}

/// A live entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    /// Its kind.
    pub kind: u16,
    /// The name of its controller, if it has one.
    pub controller: Option<String>,
    /// Its state's number.
    pub state: u8,
    /// That state's name, unless the image is stripped.
    pub state_name: Option<String>,
}

/// One of the pools.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PoolState {
    /// Empty for the default pool.
    pub name: String,
    /// The live entities, in their order.
    pub live: Vec<SlotState>,
    /// How many slots there are.
    pub capacity: u16,
    /// The slot that the next spawn takes.
    pub next_free: Option<Slot>,
}

/// What has written a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Writer {
    /// An instruction.
    Code(Site),
    /// The intrinsic of this name, called from there.
    Intrinsic(String, Site),
    /// The host, outside any controller.
    Host,
}

/// How a word came to hold its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    /// What it holds.
    pub value: Value,
    /// `None` if nothing has written it.
    pub last_write: Option<Write>,
}

/// The last thing that happened to a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Write {
    /// What happened.
    pub change: Change,
    /// When.
    pub frame: u32,
    /// What did it.
    pub by: Writer,
}

/// What can happen to a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// It was written, having held this.
    Overwritten(Value),
    /// Its entity was spawned.
    Spawned,
    /// Its entity was released.
    Released,
}
