//! What fills a slot. It is read from the symbols and the code, so a stripped image tells it too.

use std::{cmp::Reverse, ops::Range};

use camwheel_runtime::{Kept, kept_by_largest_wait, slot_bytes};
use camwheel_vm::{
    CodeIndex, FIRST_FIELD,
    image::{Image, Occasion},
    instruction::{Destination, Instruction, Opcode, Place},
};
use serde::Serialize;

use super::{Bound, Legend, Variable, WORD_BYTES};
use crate::run::Line;

/// The slots of one pool. Each has the bytes that all its entities have, and then room for its largest controller.
#[derive(Clone, Debug, Serialize)]
pub struct PoolLayout {
    /// As declared; empty for the default pool.
    pub name: String,
    /// How many it has.
    pub slots: u16,
    /// The state that each costs.
    pub slot_bytes: usize,
    /// The generation, the kind and the state.
    pub built_in_bytes: usize,
    /// Its place in the lists of live and free slots, and in those of `for e in` loops.
    pub list_bytes: usize,
    /// The fields that every entity has.
    pub common_bytes: usize,
    /// Those fields.
    pub common_fields: Vec<FieldSize>,
    /// The countdowns of goals.
    pub goal_bytes: usize,
    /// The controller that needs most, if any needs more than the others' bytes.
    pub sized_by: Option<String>,
    /// The controllers whose entities live here.
    pub controllers: Vec<ControllerLayout>,
}

/// What one controller adds to a slot.
#[derive(Clone, Debug, Serialize)]
pub struct ControllerLayout {
    /// As declared.
    pub name: String,
    /// Its own fields and its behaviours'.
    pub field_bytes: usize,
    /// Those fields.
    pub fields: Vec<FieldSize>,
    /// A countdown, and the variables that its largest wait keeps.
    pub wait_bytes: usize,
    /// Those variables.
    pub waiting_variables: Vec<FieldSize>,
    /// That wait, if it keeps any and the image is not stripped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub largest_wait: Option<Line>,
}

/// The room that a field or a waiting variable takes.
#[derive(Clone, Debug, Serialize)]
pub struct FieldSize {
    /// Without its controller's.
    pub name: String,
    /// As it is stored, so an enum is its integer type.
    #[serde(rename = "type")]
    pub signature: String,
    /// A word for each value, unless it is packed.
    pub bits: u32,
}

impl FieldSize {
    fn of_kept(kept: Kept<'_>) -> Self {
        let name = String::from_utf8_lossy(kept.name);
        let name = match (&*name, name.strip_suffix("..")) {
            ("<", _) => "(turns left of a loop)".to_owned(),
            ("?" | "", _) => "(a value on the way)".to_owned(),
            (_, Some(counter)) => format!("(the last {counter})"),
            (name, None) => name.to_owned(),
        };
        let word = Self { name, signature: kept.value_type.name().to_owned(), bits: u32::BITS };
        kept.lengths().fold(word, |inner, length| Self {
            signature: format!("[{}; {length}]", inner.signature),
            bits: inner.bits.saturating_mul(length.into()),
            ..inner
        })
    }

    fn of(field: &Variable<'_>) -> Self {
        let (name, symbol) = (field.name(), field.symbol);
        let each = symbol.first_bit.map_or(u32::BITS, |_| symbol.value_type.bits().into());
        let (name, signature) = (name.to_owned(), symbol.signature().to_owned());
        Self { name, signature, bits: each * u32::from(symbol.words) }
    }
}

impl ControllerLayout {
    /// Its fields and its waits.
    pub fn bytes(&self) -> usize {
        self.field_bytes + self.wait_bytes
    }
}

/// Every pool, in the order of their updates.
pub(super) fn pools(legend: &Legend<'_>, controllers: &[Bound]) -> Vec<PoolLayout> {
    let image = legend.program.image();
    let common_end = legend.declared_words();
    // An invariant changes nothing, so what one writes in a slot is a goal's countdown.
    let goals = image
        .entries()
        .filter(|entry| matches!(entry.occasion, Occasion::Invariant | Occasion::Quirk));
    let countdowns = goals.flat_map(|entry| written_fields(image, entry.start));
    let shared_end = countdowns.map(|(_, word)| word + 1).fold(common_end, usize::max);
    let layout = |bound: &Bound| {
        let (name, start) = (&*bound.name, bound.start);
        let own = legend.own_fields.get(name).map_or(&[][..], Vec::as_slice);
        let own_end = end_of(own, shared_end);
        let kept = written_fields(image, start).filter(|&(at, word)| {
            // Through a ref it may write the fields of any other controller.
            let is_its_own = Instruction(image.code[at]).entity().is_none();
            is_its_own && word >= own_end && !is_in_a_method(image, start, at)
        });
        let last_kept = kept.min_by_key(|&(_, word)| Reverse(word));
        let mut waiting_variables = Vec::new();
        kept_by_largest_wait(image, name, |kept| waiting_variables.push(FieldSize::of_kept(kept)));
        ControllerLayout {
            name: name.to_owned(),
            field_bytes: (own_end - shared_end) * WORD_BYTES,
            fields: own.iter().map(FieldSize::of).collect(),
            wait_bytes: last_kept.map_or(0, |(_, word)| word + 1 - own_end) * WORD_BYTES,
            waiting_variables,
            largest_wait: last_kept
                .filter(|&(_, word)| word > own_end)
                .and_then(|(at, _)| legend.debug.line(CodeIndex(at as u16)))
                .map(Line::from),
        }
    };
    let list_bytes = slot_bytes(image.shape) - usize::from(image.shape.slot_words) * WORD_BYTES;
    let pools = (0..).zip(&legend.pools).map(|(number, pool)| {
        let is_here = |bound: &&Bound| image.pool_table().home_of(bound.kinds[0]).pool == number;
        let controllers = Vec::from_iter(controllers.iter().filter(is_here).map(layout));
        let largest = controllers.iter().rev().max_by_key(|controller| controller.bytes());
        PoolLayout {
            name: pool.name.to_owned(),
            slots: pool.slots.len() as u16,
            slot_bytes: usize::from(pool.slot_words) * WORD_BYTES + list_bytes,
            built_in_bytes: usize::from(FIRST_FIELD) * WORD_BYTES,
            list_bytes,
            common_bytes: (common_end - usize::from(FIRST_FIELD)) * WORD_BYTES,
            common_fields: legend.fields.iter().map(FieldSize::of).collect(),
            goal_bytes: (shared_end - common_end) * WORD_BYTES,
            sized_by: largest.filter(|found| found.bytes() > 0).map(|found| found.name.clone()),
            controllers,
        }
    });
    pools.collect()
}

/// The word after the last of some fields, or `least`.
fn end_of(fields: &[Variable<'_>], least: usize) -> usize {
    fields.iter().map(|field| field.extent().end).fold(least, usize::max)
}

/// The instructions of the routine at `start`.
pub(crate) fn extent(image: &Image<'_>, start: CodeIndex) -> Range<usize> {
    let next = image.routines().find(|routine| routine.start > start);
    start.0.into()..next.map_or(image.code.len(), |next| next.start.0.into())
}

/// Each instruction of a routine that writes a word of an entity, and that word.
fn written_fields<'a>(
    image: &'a Image<'a>,
    start: CodeIndex,
) -> impl Iterator<Item = (usize, usize)> + 'a {
    extent(image, start).filter_map(|at| match Instruction(image.code[at]).destination()? {
        Destination::Place(Place::Field(word)) => Some((at, word.into())),
        Destination::Field { field, .. } => Some((at, field.into())),
        _ => None,
    })
}

/// Whether `self` is another entity there, as in an inlined `other.hurt()`.
fn is_in_a_method(image: &Image<'_>, start: CodeIndex, at: usize) -> bool {
    let before = &image.code[start.0.into()..at];
    let count =
        |wanted| before.iter().filter(|&&it| Instruction(it).opcode() == Some(wanted)).count();
    count(Opcode::Select) > count(Opcode::Deselect)
}
