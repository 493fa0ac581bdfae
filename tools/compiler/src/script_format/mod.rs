//! A declared script format, as the tools need it: enough to decode, encode and follow its scripts without running them.
//!
//! It is part of an image's debug data, so the names of its fields are part of that format.

mod formula;

use camwheel_vm::instruction::{Instruction, Opcode, Operand as VmOperand, Place};
use camwheel_vm::{CodeIndex, FIRST_GLOBAL, Program, SymbolClass};
use serde::{Deserialize, Serialize};

pub use crate::syntax::ast::Operator;
pub use crate::syntax::script::ast::{CALL_STACK, PLAIN_STACK};
pub use formula::{Formula, Variable};

/// The member of a thread that counts the values on the stack of this name.
pub fn depth_of(stack: &str) -> String {
    format!("{stack}_depth")
}

/// A `script` declaration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Format {
    /// As declared.
    pub name: String,
    /// The name of the `data` that its scripts lie in.
    pub data: String,
    /// The most instructions in one run.
    pub limit: u32,
    /// Where its threads are.
    pub thread: Thread,
    /// What every instruction begins with. An op's own operands are numbered on from these.
    pub header: Vec<Operand>,
    /// Which of those is the opcode.
    pub opcode: usize,
    /// Every instruction's whole length, if the header gives it. Bytes past its operands mean nothing.
    pub size: Option<Formula>,
    /// The first that fits is taken.
    pub ops: Vec<Op>,
    /// In the order declared.
    pub stacks: Vec<Stack>,
    /// What `before` does, ahead of each op's own effects.
    pub before: Vec<Effect>,
    /// Where scripts begin. If there are none, one begins at the data's start.
    pub entries: Vec<Entries>,
}

/// The variable that holds a format's threads. Its leaves are `NAME.position`, `NAME.entry`, `NAME.is_running`, and for each
/// stack `NAME.STACK` and `NAME.STACK_depth`. Each is an array if there are several threads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thread {
    /// Its dotted name. As a controller's own field, its symbol has the controller's name first.
    pub name: String,
    /// True for a field of `self`, and false for a global.
    pub is_field: bool,
}

/// A stack of each thread.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// `stack` if it has none. `call` and `return` use the one named `calls`.
    pub name: String,
    /// The most values that it holds.
    pub depth: u32,
}

/// An `entries` part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entries {
    /// One script.
    Address(u32),
    /// A record with no header at this address. Its targets of the sort [`Target::Entry`] are the scripts.
    Table(u32, Vec<Operand>),
    /// The same, at the address that an operand of a [`Table`](Self::Table) holds.
    Pointed {
        /// That table's place among the format's entries.
        table: usize,
        /// The operand's number in it.
        pointer: usize,
        /// This table's own.
        operands: Vec<Operand>,
    },
}

/// One sort of instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Op {
    /// As declared. Several may have one name.
    pub name: String,
    /// Inclusive ranges, one of which holds the opcode after its mask. Empty for `_`, which is last.
    pub opcodes: Vec<(i64, i64)>,
    /// The bits of the opcode that count, if not all.
    pub mask: Option<u32>,
    /// Those after the header.
    pub operands: Vec<Operand>,
    /// What its body does to the thread. If that does not leave, the next instruction follows.
    pub effects: Vec<Effect>,
}

impl Op {
    /// Whether it fits an opcode.
    pub fn fits(&self, opcode: i64) -> bool {
        let masked = self.mask.map_or(opcode, |mask| opcode & i64::from(mask));
        self.opcodes.is_empty()
            || self.opcodes.iter().any(|&(first, last)| (first..=last).contains(&masked))
    }
}

/// A named part of an instruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operand {
    /// As declared.
    pub name: String,
    /// How it is stored.
    pub layout: Layout,
}

/// One number or several.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// With a condition that is false, it takes no bytes and is stored as 0.
    Single(Number, Option<Formula>),
    /// Elements of one size.
    List {
        /// The members of each, which all take whole bytes. A plain element is one member with an empty name.
        members: Vec<(String, Number)>,
        /// How many there are.
        length: Length,
        /// Where it lies, if not in the instruction.
        at: Option<Formula>,
    },
}

/// How many elements a list has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    /// This many.
    Counted(Formula),
    /// As many as come before a first member that is stored as this, and at most so many. That member's bytes follow them.
    Until(i64, u32),
}

/// A number's value is `stored * multiplier / divisor`, truncated. A target's is that plus its origin, as a `u32`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Number {
    /// Where its bits are.
    pub storage: Storage,
    /// Whether their highest is a sign.
    pub is_signed: bool,
    /// Whether they are 16.16.
    pub is_fixed: bool,
    /// At least 1.
    pub multiplier: u32,
    /// At least 1.
    pub divisor: u32,
    /// What it points to, and from what origin, if it is an address.
    pub target: Option<(Target, Formula)>,
    /// The enum or flag set that it is cast to, by its place in the vocabulary's groups.
    pub group: Option<crate::vocabulary::GroupId>,
}

/// Where a number's bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    /// In the next 1 to 4 bytes.
    Bytes(u8),
    /// In the stored bits of an earlier operand, which is a single number.
    Bits {
        /// That operand's number.
        of: usize,
        /// The lowest.
        first: u8,
        /// How many.
        count: u8,
    },
}

/// What an address points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// Code that this thread goes on at.
    Jump,
    /// A subroutine.
    Call,
    /// A script that begins with empty stacks.
    Entry,
    /// Something that is not code.
    Table,
}

/// A step of a body, as far as it concerns the thread. Stacks go by their place in [`Format::stacks`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Adds a value.
    Push(usize),
    /// Takes one.
    Pop(usize),
    /// Needs one.
    Peek(usize),
    /// The first arm whose condition holds, or else the last list. A condition that is `None` may go either way.
    Branch(Vec<(Option<Formula>, Vec<Effect>)>, Vec<Effect>),
    /// A loop of this many turns, or of any number.
    Repeat(Option<Formula>, Vec<Effect>),
    /// Leaves the innermost loop.
    Break,
    /// Goes on to its next turn.
    NextTurn,
    /// Ends the instruction.
    Leave(Way),
}

/// How an instruction ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    /// `continue`.
    Next,
    /// `jump`.
    Jump(Destination),
    /// `call`, which pushes on `calls`. That push is not listed.
    Call(Destination),
    /// `return`, which pops `calls`. Nor is that.
    Return,
    /// `yield` or `yield for`.
    Yield,
    /// `yield at`.
    YieldAt(Destination),
    /// `yield until`, when its condition is false.
    Retry,
    /// `exit`.
    Exit,
}

/// Where a jump or a call leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Destination {
    /// To the operand with this number, or for a list to any target in it.
    Operand(usize),
    /// To `entry`.
    Entry,
    /// To something that is worked out. That may be any of the op's targets of this sort, if it has some.
    Computed,
}

impl Format {
    /// The word of the globals that holds the address of the instruction that is running, or that ran last.
    pub fn here(&self, program: &Program<'_>) -> Option<usize> {
        self.global(program, "here")
    }

    /// The word of the globals that is 1 while a script runs, and stays so after a fault in one.
    pub fn is_busy(&self, program: &Program<'_>) -> Option<usize> {
        self.global(program, "is_busy")
    }

    fn global(&self, program: &Program<'_>, leaf: &str) -> Option<usize> {
        let name = format!("{}.{leaf}", self.name);
        let mut globals = program.symbols().filter(|symbol| symbol.class == SymbolClass::Global);
        globals.find(|symbol| symbol.name() == name).map(|symbol| symbol.index.into())
    }

    /// The instructions of the program before which a script's instruction is about to run, with its address in
    /// [`here`](Self::here), if [`is_busy`](Self::is_busy) is then 1.
    pub fn fetches(&self, program: &Program<'_>) -> Vec<CodeIndex> {
        let Some(here) = self.here(program) else { return Vec::new() };
        let address = usize::from(FIRST_GLOBAL) + here;
        let writes_it = |instruction: Instruction| match instruction.opcode() {
            Some(Opcode::Store) => instruction.get(VmOperand::Address) as usize == address,
            Some(opcode) if opcode.has(VmOperand::Out) => u8::try_from(address)
                .is_ok_and(|address| instruction.place(VmOperand::Out) == Place::Register(address)),
            _ => false,
        };
        let code = (0..u16::MAX).zip(program.image().code);
        code.filter(|&(_, &encoded)| writes_it(Instruction(encoded)))
            .map(|(at, _)| CodeIndex(at + 1))
            .collect()
    }
}
