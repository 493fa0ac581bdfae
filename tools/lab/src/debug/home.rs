//! Where a value is, and its type.

use camwheel_compiler::{
    limits::MAX_DIMENSIONS,
    stepping::Local,
    vocabulary::{GroupId, NamedConstant},
};
use camwheel_runtime::{Field, Global, Ref, Slot, ValueType, World};
use camwheel_vm::STATE_FIELD;

use crate::program::Variable;

/// Where a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Field(Slot, u16),
    Global(u16),
    Register(u16),
    /// Nowhere that can change.
    Known(i32),
}

impl Home {
    pub fn read(self, world: &World<'_>) -> i32 {
        match self {
            Self::Field(slot, field) => {
                world.pool().entity(Ref::new(slot, 0)).map_or(0, |entity| match field as u8 {
                    // The rest of that word says where the entity waits.
                    STATE_FIELD => entity.state().into(),
                    field => entity.get(Field::at(field)),
                })
            }
            Self::Global(word) => world.get(Global::at(word)),
            Self::Register(register) => world.register(register as u8),
            Self::Known(word) => word,
        }
    }
}

/// A word or an array, with its type.
#[derive(Clone, Debug)]
pub struct Located<'a> {
    /// Of its first word.
    pub home: Home,
    pub value_type: ValueType,
    pub group: Option<GroupId>,
    pub dimensions: Vec<usize>,
    /// If it is a constant array, its words.
    pub table: &'a [i32],
}

impl<'a> Located<'a> {
    pub fn word(home: Home, value_type: ValueType) -> Self {
        Self { home, value_type, group: None, dimensions: Vec::new(), table: &[] }
    }

    pub fn known(word: i32, value_type: ValueType, group: Option<GroupId>) -> Self {
        Self { group, ..Self::word(Home::Known(word), value_type) }
    }

    pub fn field(field: &Variable<'_>, slot: Slot) -> Self {
        Self::variable(field, Home::Field(slot, field.symbol.index))
    }

    pub fn global(global: &Variable<'_>) -> Self {
        Self::variable(global, Home::Global(global.symbol.index))
    }

    pub fn local(local: &Local) -> Self {
        let word = Self::word(Home::Register(local.register.into()), local.value_type);
        Self { group: local.group, dimensions: lengths(&local.dimensions), ..word }
    }

    /// `None` if its size and its type disagree, since nothing verifies debug data.
    pub fn constant(constant: &'a NamedConstant) -> Option<Self> {
        let (dimensions, table) = (lengths(&constant.dimensions), &*constant.words);
        let size = dimensions.iter().try_fold(1, |size: usize, &length| size.checked_mul(length));
        let is_sound = size == Some(table.len()) && dimensions.len() <= MAX_DIMENSIONS;
        let first = Self::known(*table.first()?, constant.value_type, constant.group);
        is_sound.then_some(Self { dimensions, table, ..first })
    }

    fn variable(variable: &Variable<'_>, home: Home) -> Self {
        let (group, dimensions) = (variable.group_id(), variable.dimensions().to_vec());
        Self { group, dimensions, ..Self::word(home, variable.symbol.value_type) }
    }

    pub fn element(&self, index: usize) -> Option<Self> {
        let (_, inner) = self.dimensions.split_first().filter(|&(&length, _)| index < length)?;
        let words = index * inner.iter().product::<usize>();
        let table = self.table.get(words..).unwrap_or_default();
        let home = match self.home {
            Home::Field(slot, field) => Home::Field(slot, field + words as u16),
            Home::Global(word) => Home::Global(word + words as u16),
            Home::Register(register) => Home::Register(register + words as u16),
            Home::Known(_) => Home::Known(*table.first()?),
        };
        Some(Self { home, dimensions: inner.to_vec(), table, ..*self })
    }
}

fn lengths(dimensions: &[u32]) -> Vec<usize> {
    dimensions.iter().map(|&length| length as usize).collect()
}
