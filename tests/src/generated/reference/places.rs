//! Finds, reads and writes places.

use std::rc::Rc;

use super::pool::slot_of;
use super::{Flow, Reference};
use crate::generated::constructs::{Construct, LONG_TABLE};
use crate::generated::snapshot::Fault;
use crate::generated::tree::{Form, Home, KIND, Place, Step, Variable};
use crate::generated::types::{Group, Type};

#[derive(Clone, Copy)]
pub struct Address {
    home: Home,
    /// For a field: the ref, and who has such a field.
    entity: i32,
    owner: Group,
    offset: usize,
}

impl Address {
    /// Where a variable begins: a field in this entity.
    pub fn of(variable: &Variable, entity: i32) -> Self {
        Self { home: variable.home, entity, owner: variable.owner, offset: variable.offset }
    }

    pub fn plus(self, words: usize) -> Self {
        Self { offset: self.offset + words, ..self }
    }
}

impl Reference<'_> {
    pub(super) fn address(&mut self, place: &Place) -> Flow<Address> {
        let mut entity = 0;
        if let Some(owner) = &place.owner {
            entity = self.word(owner)?;
            slot_of(entity)?;
        }
        let (mut address, mut shape) =
            (Address::of(&place.variable, entity), place.variable.shape());
        for step in &place.steps {
            address = address.plus(match step {
                Step::Member(member) => shape.of.words_before(*member),
                Step::Index(index) => {
                    let index = self.word(index)?;
                    let element =
                        usize::try_from(index).ok().filter(|&it| it < shape.dimensions[0]);
                    shape.element().words() * element.ok_or(Fault::BadIndex(index))?
                }
            });
            shape = step.apply(shape);
        }
        self.note_place(place);
        Ok(address)
    }

    fn note_place(&mut self, place: &Place) {
        let Variable { of, home, owner, is_packed, ref dimensions, .. } = *place.variable;
        let (mut members, mut varies) = (0, false);
        for step in &place.steps {
            match step {
                Step::Member(_) => members += 1,
                Step::Index(index) => {
                    varies |= !matches!(index.form, Form::Literal(_));
                    self.note(Construct::EnumIndex, matches!(index.of, Type::Enum(_)));
                }
            }
        }
        let is_narrow = place.shape().of.widened() != place.shape().of;
        let is_looked_up = home == Home::Const && varies;
        self.note(Construct::PackedField, is_packed && is_narrow);
        self.note(Construct::PackedArrayByVaryingIndex, is_packed && is_narrow && varies);
        let is_long = place.variable.shape().elements() >= LONG_TABLE;
        self.note(Construct::NarrowTableByVaryingIndex, is_looked_up && is_narrow && is_long);
        self.note(Construct::TableOfStructsByVaryingIndex, is_looked_up && of.is_struct());
        self.note(Construct::ArrayOfStructs, of.is_struct() && !dimensions.is_empty());
        self.note(Construct::NestedStruct, members > 1);
        self.note(Construct::ControllersField, matches!(owner, Group::Controller(_)));
        self.note(Construct::BehavioursField, matches!(owner, Group::Behaviour(_)));
    }

    /// The slot of a field. Different owners' fields overlap, in a way that the language leaves open.
    fn slot_with(&mut self, address: Address, writes: bool) -> Result<usize, Fault> {
        let (Address { entity, owner, .. }, index) = (address, slot_of(address.entity)?);
        let is_taken = self.pools.occupant(index).is_some();
        if owner == Group::Everyone || (is_taken && self.pools.is_of(entity, owner)) {
            return Ok(index);
        }
        let slot = &mut self.pools.slots[index];
        if is_taken || slot.stale_owner.is_some_and(|other| other != owner) {
            return Err(Fault::Unspecified);
        }
        slot.stale_owner = slot.stale_owner.or(writes.then_some(owner));
        Ok(index)
    }

    pub(super) fn load(&mut self, first: Address, words: usize) -> Result<Vec<i32>, Fault> {
        let offsets = first.offset..first.offset + words;
        Ok(match first.home {
            Home::Local => offsets.map(|offset| self.activation.locals[&offset]).collect(),
            Home::Field => {
                let slot = self.slot_with(first, false)?;
                self.pools.slots[slot].words[offsets].to_vec()
            }
            _ => self.globals[offsets].to_vec(),
        })
    }

    /// Stores the words of a value of type `of`, or of an array of them.
    pub(super) fn store(&mut self, first: Address, of: Type, words: &[i32]) -> Result<(), Fault> {
        for (offset, &word) in (first.offset..).zip(words) {
            let word = self.narrowed(of, word);
            match first.home {
                Home::Local => _ = self.activation.locals.insert(offset, word),
                Home::Field => {
                    let slot = self.slot_with(first, true)?;
                    if offset == KIND {
                        self.change_kind(first.entity, word as u16)?;
                    }
                    self.pools.slots[slot].write(offset, word);
                }
                _ => self.globals[offset] = word,
            }
        }
        Ok(())
    }

    fn change_kind(&mut self, entity: i32, kind: u16) -> Result<(), Fault> {
        let group = self.program.group_of(kind);
        if group != self.pools.group_of(entity) {
            self.pools.hand_over(slot_of(entity)?, group)?;
            self.note(Construct::ChangeOfController, true);
        }
        Ok(())
    }

    pub(super) fn bind(&mut self, local: &Variable, words: &[i32]) {
        self.store(Address::of(local, 0), local.of, words).expect("a local is always there");
    }

    /// Gives each variable its share of the words.
    pub(super) fn bind_all(&mut self, locals: &[Rc<Variable>], mut words: &[i32]) {
        for local in locals {
            self.bind(local, words.split_off(..local.words()).expect("there are enough"));
        }
    }
}
