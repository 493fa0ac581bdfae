//! The checked program: what the front end hands to the code generator and the binding generator.
//!
//! Names are resolved, constants are folded and types are spent: every expression is one 32-bit word, and every
//! operator says whether it is signed. Arrays and tuples are spread into words. Evaluation is left to right.

mod code;

pub use code::*;

use std::{collections::BTreeMap, sync::Arc};

use camwheel_vm::ValueType;

use crate::{source::Span, vocabulary::GroupId};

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
    pub(crate) call_counts: BTreeMap<String, u32>,
    /// The `start` block.
    pub start: Option<Body>,
    /// In source order.
    pub controllers: Vec<Controller>,
    /// In source order, with the goals.
    pub invariants: Vec<Invariant>,
    /// In source order.
    pub data: Vec<Data>,
    /// The script formats, in source order.
    pub formats: Vec<crate::script_format::Format>,
    /// In source order. They are no part of the program's image.
    pub tests: Vec<Test>,
    /// Words after the declared fields, in which goals count down for each entity. They have no names.
    pub goal_fields: u32,
    /// The same after the declared globals, for the goals of the whole world.
    pub goal_globals: u32,
}

/// Bytes that the program reads.
#[derive(Clone, Debug)]
pub struct Data {
    /// As written.
    pub name: String,
    /// The address of the first.
    pub start: u32,
    /// Whether a number's highest byte comes first.
    pub is_big_endian: bool,
    /// `None` if the host supplies them.
    pub bytes: Option<Arc<[u8]>>,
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

    /// The field that an alias names. `None` for the kind and the state.
    pub(crate) fn field_of(&self, alias: &Variable) -> Option<&Variable> {
        self.fields.iter().find(|it| (it.offset, it.first_bit) == (alias.offset, alias.first_bit))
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
