//! Where a value is, and its type.

use std::collections::HashSet;

use camwheel_compiler::{
    limits::MAX_DIMENSIONS,
    stepping::Local,
    vocabulary::{GroupId, NamedConstant},
};
use camwheel_runtime::{Field, Global, Ref, Slot, Symbol, ValueType, World};
use camwheel_vm::STATE_FIELD;

use crate::program::{Variable, part_of};

/// Where a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Field(Slot, u16),
    /// A packed value, by its first bit in the slot.
    Bits(Slot, u32, ValueType),
    Global(u16),
    Register(u16),
    /// Nowhere that can change.
    Known(i32),
}

impl Home {
    pub fn slot(self) -> Option<Slot> {
        let (Self::Field(slot, _) | Self::Bits(slot, ..)) = self else { return None };
        Some(slot)
    }

    pub fn read(self, world: &World<'_>) -> i32 {
        match self {
            Self::Field(slot, field) => {
                world.pool().entity(Ref::new(slot, 0)).map_or(0, |entity| match field as u8 {
                    // The rest of that word says where the entity waits.
                    STATE_FIELD => entity.state().into(),
                    field => entity.get(Field::at(field)),
                })
            }
            Self::Bits(slot, bit, value_type) => {
                let word = Self::Field(slot, (bit / u32::BITS) as u16).read(world);
                value_type.unpack(Some((bit % u32::BITS) as u8), 0, |_| word)
            }
            Self::Global(word) => world.get(Global::at(word)),
            Self::Register(register) => world.register(register as u8),
            Self::Known(word) => word,
        }
    }
}

/// A word, an array or a struct, with its type.
#[derive(Clone, Debug)]
pub struct Located<'a> {
    /// Of its first word.
    pub home: Home,
    pub value_type: ValueType,
    pub group: Option<GroupId>,
    pub dimensions: Vec<usize>,
    /// If it is a constant array, its words.
    pub table: &'a [i32],
    /// If it is a controller's own field, that field's name.
    pub own_field: Option<&'a str>,
    /// If it is a struct, the variables that it consists of, each by the rest of its dotted name. Nothing else counts then.
    pub leaves: Vec<(&'a str, Self)>,
}

impl<'a> Located<'a> {
    pub fn word(home: Home, value_type: ValueType) -> Self {
        let (dimensions, leaves) = (Vec::new(), Vec::new());
        Self { home, value_type, group: None, dimensions, table: &[], own_field: None, leaves }
    }

    /// The first of some variables that has this name, or the struct of this name that it is part of.
    pub fn among(name: &str, variables: impl Iterator<Item = (&'a str, Self)>) -> Option<Self> {
        let mut leaves: Vec<(&str, Self)> = Vec::new();
        for (known, variable) in variables {
            match part_of(known, name) {
                Some(rest) if leaves.iter().all(|&(earlier, _)| earlier != rest) => {
                    leaves.push((rest, variable));
                }
                None if known != name => {}
                None if leaves.is_empty() => return Some(variable),
                // What follows is hidden by what has been found.
                _ => break,
            }
        }
        (!leaves.is_empty()).then(|| Self { leaves, ..Self::word(Home::Known(0), ValueType::Bool) })
    }

    /// The same, where a later variable hides an earlier one.
    pub fn last_among(
        name: &str,
        variables: impl DoubleEndedIterator<Item = (&'a str, Self)>,
    ) -> Option<Self> {
        let mut found = Self::among(name, variables.rev())?;
        found.leaves.reverse();
        Some(found)
    }

    /// Some variables as the source declares them, with each struct's leaves gathered.
    pub fn gathered(variables: &[(&'a str, Self)]) -> Vec<(&'a str, Self)> {
        let mut seen = HashSet::new();
        let wholes = variables.iter().filter_map(|(name, _)| name.split('.').next());
        let whole = |name| Some((name, Self::last_among(name, variables.iter().cloned())?));
        wholes.filter(|&name| seen.insert(name)).filter_map(whole).collect()
    }

    pub fn known(word: i32, value_type: ValueType, group: Option<GroupId>) -> Self {
        Self { group, ..Self::word(Home::Known(word), value_type) }
    }

    pub fn field(field: &Variable<'a>, slot: Slot) -> Self {
        let Symbol { index, first_bit, value_type, .. } = field.symbol;
        let home = first_bit.map_or(Home::Field(slot, index), |bit| {
            Home::Bits(slot, u32::from(index) * u32::BITS + u32::from(bit), value_type)
        });
        Self { own_field: field.owner().map(|_| field.name()), ..Self::variable(field, home) }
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

    /// Whether a word is this one, or an element of this array.
    pub fn holds(&self, home: Home) -> bool {
        self.home == home || (0..).map_while(|index| self.element(index)).any(|it| it.holds(home))
    }

    /// An array of structs is an array for each leaf, so its element is that of each.
    pub fn element(&self, index: usize) -> Option<Self> {
        if !self.leaves.is_empty() {
            let leaves = self.leaves.iter().map(|(name, leaf)| Some((*name, leaf.element(index)?)));
            return Some(Self {
                leaves: leaves.collect::<Option<_>>()?,
                dimensions: Vec::new(),
                ..*self
            });
        }
        let (_, inner) = self.dimensions.split_first().filter(|&(&length, _)| index < length)?;
        let words = index * inner.iter().product::<usize>();
        let table = self.table.get(words..).unwrap_or_default();
        let home = match self.home {
            Home::Field(slot, field) => Home::Field(slot, field + words as u16),
            Home::Bits(slot, bit, value_type) => {
                Home::Bits(slot, bit + words as u32 * u32::from(value_type.bits()), value_type)
            }
            Home::Global(word) => Home::Global(word + words as u16),
            Home::Register(register) => Home::Register(register + words as u16),
            Home::Known(_) => Home::Known(*table.first()?),
        };
        Some(Self { home, dimensions: inner.to_vec(), table, leaves: Vec::new(), ..*self })
    }
}

fn lengths(dimensions: &[u32]) -> Vec<usize> {
    dimensions.iter().map(|&length| length as usize).collect()
}
