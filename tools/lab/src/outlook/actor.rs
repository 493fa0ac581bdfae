//! All that one entity may come to be.

use camwheel_runtime::{CodeIndex, Ref};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use super::{
    range::Range,
    value::{Growing, Source, Value},
};

/// A living entity, or all the entities of one kind that are yet to be spawned.
pub struct Actor {
    /// None for those yet to be spawned.
    pub entity: Ref,
    /// A ref to it.
    pub name: Value,
    pub stances: Vec<Stance>,
    /// Its words, as others may see them.
    pub words: Vec<Growing>,
    /// What others may write to each word.
    pub foreign: Vec<Option<Growing>>,
    /// The kinds and states that others may give it.
    pub imposed: Vec<(u8, Range)>,
    pub may_be_released: bool,
    /// Whether its updates may change anything but its own state word.
    pub acts: bool,
    pub may_stop: bool,
    /// The test that keeps it in its wait.
    pub wait: Option<Hindrance>,
    /// A test that keeps it from changing state, and whether that would stop the run.
    pub poll: Option<(Hindrance, bool)>,
}

/// An actor's words between two updates, while it has one kind and is at one point of one state.
pub struct Stance {
    pub kind: i32,
    pub state_word: i32,
    pub words: Vec<Growing>,
}

/// A test that can only go one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hindrance {
    pub at: CodeIndex,
    /// What it reads.
    pub source: Source,
    /// The values that that may still have.
    pub range: Range,
}

impl Stance {
    pub fn new(words: &[Value]) -> Self {
        let word = |field: u8| words[usize::from(field)].range.low;
        let words = words.iter().map(|value| Growing::new(value.stored())).collect();
        Self { kind: word(KIND_FIELD), state_word: word(STATE_FIELD), words }
    }
}

impl Actor {
    pub fn new(entity: Ref, name: Value, words: &[Value]) -> Self {
        let stance = Stance::new(words);
        Self {
            entity,
            name,
            words: stance.words.clone(),
            stances: vec![stance],
            foreign: vec![None; words.len()],
            imposed: Vec::new(),
            may_be_released: false,
            acts: false,
            may_stop: false,
            wait: None,
            poll: None,
        }
    }

    pub fn may_have_kind(&self, is_wanted: impl Fn(i32) -> bool) -> bool {
        self.stances.iter().any(|stance| is_wanted(stance.kind))
    }

    pub fn is_sure_to_live(&self) -> bool {
        !self.entity.is_none() && !self.may_be_released
    }

    /// Whether it can neither be released nor get any further.
    pub fn is_frozen(&self) -> bool {
        self.is_sure_to_live() && self.stances.len() == 1
    }
}
