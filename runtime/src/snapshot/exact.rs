//! Taking a state word for word.

use super::SnapshotError;
use super::format::{Words, word};
use super::saved::Saved;
use crate::{Ref, ValueType, World};
use camwheel_vm::Program;
use camwheel_vm::image::{Symbol, SymbolClass};
use core::cell::Cell;

/// Checks every value of a state that lies as the program's does against its type.
///
/// A controller's own fields are left out, since an entity whose kind was written may hold anything there.
pub fn check_values(program: &Program<'_>, saved: &Saved<'_>) -> Result<(), SnapshotError> {
    let fits = |symbol: &Symbol<'_>, words: Words<'_>| {
        let mut values = (0..symbol.words.into())
            .map(|index: usize| word(words, usize::from(symbol.index) + index));
        match symbol.value_type {
            ValueType::Ref => {
                values.all(|value| match saved.geometry.mask.slot(Ref::from_word(value)) {
                    Some(slot) => usize::from(slot.0) < saved.capacity,
                    None => value == 0,
                })
            }
            value_type => values.all(|value| value_type.wrap(value) == value),
        }
    };
    let is_whole = |symbol: &Symbol<'_>| {
        matches!(symbol.value_type, ValueType::I32 | ValueType::U32 | ValueType::Fixed)
    };
    // Any bits are a value of a packed field.
    for symbol in program.symbols().filter(|symbol| symbol.first_bit.is_none() && !is_whole(symbol))
    {
        match symbol.class {
            SymbolClass::Field if !saved.slot_words().all(|words| fits(&symbol, words)) => {
                return Err(SnapshotError::Impossible("a field's value is outside its type"));
            }
            SymbolClass::Global | SymbolClass::Input if !fits(&symbol, saved.globals) => {
                return Err(SnapshotError::Impossible("a global's value is outside its type"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Checks that the options and params of such a state are those of the run.
pub fn check_settings(
    program: &Program<'_>,
    world: &World<'_>,
    saved: &Saved<'_>,
) -> Result<(), SnapshotError> {
    let differs = |symbol: &Symbol<'_>| {
        let mut indices = (usize::from(symbol.index)..).take(symbol.words.into());
        indices.any(|index| {
            world.globals.get(index).map(Cell::get) != Some(word(saved.globals, index))
        })
    };
    match program.symbols().filter(is_setting).find(differs) {
        Some(setting) => Err(SnapshotError::OtherSetting(setting.index)),
        None => Ok(()),
    }
}

pub fn is_setting(symbol: &Symbol<'_>) -> bool {
    matches!(symbol.class, SymbolClass::Option | SymbolClass::Param)
}

/// Checks that each entity of such a state is in the pool of its kind, and within its controller's `max`.
pub fn check_kinds(world: &World<'_>, saved: &Saved<'_>) -> Result<(), SnapshotError> {
    saved.geometry.pools().filter(|_| saved.geometry.is_divided).try_for_each(|pool| {
        let kinds = saved.listed(pool).filter(|slot| slot.is_alive).map(|slot| slot.kind() as u16);
        world.pool().check_kinds(pool.number, kinds).map_err(SnapshotError::Impossible)
    })
}

/// Copies stored words into each of these runs in turn.
pub fn copy(mut stored: Words<'_>, runs: &[&[Cell<i32>]]) {
    for run in runs {
        let own = stored.split_off(..run.len()).unwrap_or_default();
        run.iter().zip(own).for_each(|(word, &stored)| word.set(i32::from_le_bytes(stored)));
    }
}
