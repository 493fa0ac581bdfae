//! The entities' fields and goals.

use super::globals::carry_goal;
use super::kinds::Fate;
use super::layout::Field;
use super::values::Passage;
use super::{Carry, Walk};
use crate::snapshot::saved::SavedSlot;
use crate::snapshot::{Change, Happening, Obstacle};
use camwheel_vm::image::SymbolClass;
use core::cell::Cell;

/// How many slots are looked at in one step of work.
const SLOTS_IN_A_STEP: usize = 4;

impl<'a> Carry<'a> {
    /// The live entities of one kind, or of all.
    pub(super) fn of_kind(&self, kind: Option<i32>) -> impl Iterator<Item = SavedSlot<'a>> {
        let is_paid = self.old.work.spend(self.saved.capacity / SLOTS_IN_A_STEP);
        let entities = self.saved.entities().take_while(move |_| is_paid);
        entities.filter(move |entity| kind.is_none_or(|kind| entity.kind() == kind))
    }

    /// Each value that `key` has for some such entity, rising.
    pub(super) fn distinct(
        &self,
        kind: Option<i32>,
        key: fn(SavedSlot<'a>) -> i32,
    ) -> impl Iterator<Item = i32> {
        let above =
            move |least: i32| self.of_kind(kind).map(key).filter(|&value| value > least).min();
        core::iter::successors(above(-1), move |&last| above(last))
    }

    /// The old field from which a new one takes its values.
    fn source(&self, field: Field<'a>, fate: Option<Fate<'a>>) -> Option<Field<'a>> {
        self.new.counterpart(
            (fate.and_then(|fate| fate.new), field),
            self.old,
            fate.and_then(|fate| fate.old),
        )
    }

    /// Whether some new field takes an old one's values.
    fn is_taken(&self, field: Field<'a>, fate: Option<Fate<'a>>) -> bool {
        let heir = self.old.counterpart(
            (fate.and_then(|fate| fate.old), field),
            self.new,
            fate.and_then(|fate| fate.new),
        );
        heir.and_then(|heir| self.source(heir, fate)) == Some(field)
    }

    /// Whether a field of every entity has become some controller's own.
    fn has_become_own(&self, field: Field<'a>) -> bool {
        self.new.symbols(SymbolClass::Controller).any(|controller| {
            let name = Some(controller.name);
            self.is_taken(field, Some(Fate { kind: controller.index, old: name, new: name }))
        })
    }
}

impl<'w, 'a> Walk<'w, 'a> {
    /// Where an entity's words go; nowhere unless this walk writes.
    pub(super) fn words_of(&self, entity: SavedSlot<'_>) -> &'w [Cell<i32>] {
        self.placed.map_or(&[], |placed| placed.words_of(entity))
    }

    pub(super) fn entities(&mut self) -> Result<(), Obstacle> {
        let carry = self.carry;
        for field in carry.new.common_fields() {
            if let Some(source) = carry.source(field, None) {
                self.field(source, field, None)?;
            }
        }
        for field in carry.old.common_fields() {
            if !carry.is_taken(field, None) && !carry.has_become_own(field) {
                (self.report)(Change::new(Happening::DroppedField, field.name));
            }
        }
        for kind in carry.distinct(None, SavedSlot::kind) {
            let count = carry.of_kind(Some(kind)).count() as u16;
            let Some(fate) = carry.fate(kind as u16, self.roles) else {
                let controller = carry.old.name_at(SymbolClass::Controller, kind as u16);
                (self.report)(
                    Change::new(Happening::DroppedEntities, b"")
                        .of(controller.unwrap_or_default(), count),
                );
                continue;
            };
            if let (None, Some(controller)) = (fate.old, fate.new) {
                (self.report)(Change::new(Happening::GainedController, b"").of(controller, count));
            }
            self.fields_of_kind(kind, fate, count)?;
            self.states(kind, fate);
        }
        for (name, old, new) in carry.goals(true) {
            let pending = carry
                .of_kind(None)
                .filter(|&entity| carry_goal(old, new, entity.words, self.words_of(entity)));
            if let (count @ 1.., None) = (pending.count(), new) {
                (self.report)(Change::new(Happening::DroppedGoal, name).of(b"", count as u16));
            }
        }
        if carry.is_renumbered() {
            (self.report)(Change::new(Happening::Renumbered, b""));
        }
        Ok(())
    }

    /// The fields that are a controller's own, before the edit or after it.
    fn fields_of_kind(&mut self, kind: i32, fate: Fate<'a>, count: u16) -> Result<(), Obstacle> {
        let (carry, controller) = (self.carry, fate.new.or(fate.old).unwrap_or_default());
        let has_own = carry.old.own_fields(fate.old).next().is_some();
        let were_not_common = carry
            .new
            .common_fields()
            .filter(|&field| has_own && carry.source(field, None).is_none());
        for field in were_not_common.chain(carry.new.own_fields(fate.new)) {
            if let Some(source) = carry.source(field, Some(fate)) {
                self.field(source, field, Some((kind, controller)))?;
            }
        }
        for field in carry.old.common_fields().chain(carry.old.own_fields(fate.old)) {
            let losers = match field.symbol.class {
                _ if carry.is_taken(field, Some(fate)) => 0,
                SymbolClass::OwnField => count,
                // A kind that never used a field loses nothing when another makes it its own.
                _ if carry.has_become_own(field) => {
                    let variable = carry.old.variable(field.symbol);
                    carry.old.work.spend(variable.count * usize::from(count));
                    let users =
                        carry.of_kind(Some(kind)).take_while(|_| !carry.old.work.is_exhausted());
                    users.filter(|entity| !variable.is_zero_in(entity.words)).count() as u16
                }
                _ => 0,
            };
            if losers > 0 {
                (self.report)(
                    Change::new(Happening::DroppedField, field.name).of(controller, losers),
                );
            }
        }
        Ok(())
    }

    /// Carries one field for the entities of one kind and controller, or for all.
    fn field(
        &mut self,
        source: Field<'a>,
        field: Field<'a>,
        only: Option<(i32, &'a [u8])>,
    ) -> Result<(), Obstacle> {
        let (carry, controller) = (self.carry, only.map_or(&[][..], |(_, controller)| controller));
        let passage = Passage::new(
            field.symbol.name,
            carry.old.variable(source.symbol),
            carry.new.variable(field.symbol),
        );
        // Each member that is remarked on has a line with its count, so the entities are gone through once for each.
        let mut reported = None;
        loop {
            let mut next = None;
            for entity in carry.of_kind(only.map(|(kind, _)| kind)) {
                let (words, translate) = (self.words_of(entity), &|entity| self.translate(entity));
                let carried = passage.write(entity.words, words, translate, reported);
                let remark = match carried {
                    Ok(None) => continue,
                    _ if carry.fate(entity.kind() as u16, self.roles).is_none() => continue,
                    Ok(Some(remark)) => remark,
                    Err(obstacle) => return Err(obstacle),
                };
                match &mut next {
                    Some((first, count)) if *first == remark => *count += 1,
                    Some(((_, first), _)) if *first < remark.1 => {}
                    _ => next = Some((remark, 1)),
                }
            }
            let Some(((what, member), count)) = next else { break };
            (self.report)(Change::new(what, field.name).of(controller, count).about(member));
            reported = Some(member);
        }
        if passage.shrinks() {
            (self.report)(Change::new(Happening::DroppedElements, field.name).of(controller, 0));
        }
        Ok(())
    }
}
