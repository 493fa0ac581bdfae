//! The fields that are not simply one word of every entity: those that are packed, and those of one controller.
//!
//! Only generated bindings use this, so a host that has no such field links none of it.

use crate::link::{Link, LinkTable, rarely};
use crate::word::{Array, Word};
use crate::{Entity, World};
use camwheel_vm::ValueType;

/// Where such a field is in the host's interface.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// Its first word.
    pub word: u8,
    /// The bit of that word at which it begins, if it is packed.
    pub first_bit: Option<u8>,
    /// The type of each value.
    pub stored_as: ValueType,
    /// How many values it has.
    pub values: u16,
    /// How to find it in a program that has it elsewhere.
    pub link: Link,
}

/// An entity whose fields can be reached by their [`Placement`].
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    entity: Entity<'a>,
    table: Option<LinkTable<'a>>,
}

impl<'a> Placed<'a> {
    /// For the fields that every entity has.
    #[inline(always)]
    pub fn common(entity: Entity<'a>) -> Self {
        Self { entity, table: entity.links.map(LinkTable::from) }
    }

    /// For the fields of the controller that has these kinds. `None` for any other entity, whose words mean something else.
    #[inline(always)]
    pub fn own(world: &World<'a>, entity: Entity<'a>, kinds: &[(u16, Link)]) -> Option<Self> {
        let table = LinkTable::of(world);
        let is_its = |&(kind, link): &(u16, Link)| {
            table.map_or(Some(kind), |table| table.position(link)) == Some(entity.kind())
        };
        kinds.iter().any(is_its).then_some(Self { entity, table })
    }

    /// The entity itself.
    #[inline(always)]
    pub fn entity(self) -> Entity<'a> {
        self.entity
    }

    /// A field's value; zero if the program lacks it.
    #[inline(always)]
    pub fn get<T: Word>(self, field: Placement) -> T {
        self.array(field).element(0)
    }

    /// Writes a field, unless the program lacks it.
    #[inline(always)]
    pub fn set<T: Word>(self, field: Placement, value: T) {
        self.array(field).set(0, value);
    }

    /// An array field.
    #[inline(always)]
    pub fn array<T: Word>(self, field: Placement) -> Array<'a, T> {
        let (word, first_bit, kept) = match self.table {
            None => (field.word, field.first_bit, field.values),
            Some(table) => {
                rarely();
                table.field(field.link, field.values)
            }
        };
        let words = self.entity.words.get(word.into()..).unwrap_or_default();
        Array::placed(words, (field.stored_as, first_bit), kept, field.values)
    }
}

impl core::fmt::Debug for Placed<'_> {
    fn fmt(&self, out: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.entity.fmt(out)
    }
}
