//! The few facts that say what happened in a run, for the terminal and the page alike.

use camwheel_runtime::{Ref, SymbolClass, ValueType, World};

use super::{Ending, Run};
use crate::{
    kit::{Cell, Table},
    program::{Legend, Variable, indices_of},
};

/// As many globals, and elements of one, as a person takes in at a glance.
const MOST_GLOBALS: usize = 12;
const MOST_ELEMENTS: usize = 12;
const MOST_LISTED: usize = 6;

impl Run<'_> {
    /// Who won, in the game's words. Nobody has while it goes on, or if it failed.
    pub fn result(&self) -> Option<String> {
        self.ending().filter(|ending| !matches!(ending, Ending::Failed(_)))?;
        self.session().result()
    }
}

/// A small program's globals are what happened. A large one's are mostly its workings, above all those that it shares
/// with its host, so the game's tables speak for it if there are any.
pub fn chief_globals<'a>(
    run: &Run<'_>,
    legend: &Legend<'a>,
    tables: &[Table],
) -> Vec<(&'a str, Cell)> {
    let (world, shared) = (run.world(), run.session().interface().0);
    let is_shared = |global: &Variable<'_>| {
        shared.iter().any(|it| it.class == SymbolClass::Global && it.name() == global.name())
    };
    let is_set = |global: &Variable<'_>| global.words(world).iter().any(|word| word != 0);
    let mut chief = Vec::from_iter(&legend.globals);
    if chief.len() > MOST_GLOBALS && !chief.iter().all(|global| is_shared(global)) {
        chief.retain(|global| !is_shared(global));
    }
    if chief.len() > MOST_GLOBALS {
        let has_tables = tables.iter().any(|table| !table.rows.is_empty());
        chief.retain(|global| !has_tables && is_set(global));
        chief.truncate(MOST_GLOBALS);
    }
    chief.retain(|global| usize::from(global.symbol.words) <= MOST_ELEMENTS || is_set(global));
    chief.into_iter().map(|global| (global.name(), cell(global, run, legend))).collect()
}

/// A ref is linked to its entity, and has its name.
fn cell(global: &Variable<'_>, run: &Run<'_>, legend: &Legend<'_>) -> Cell {
    let (world, text) = (run.world(), briefly(global, legend, run.world()));
    let is_ref = global.symbol.value_type == ValueType::Ref && global.dimensions().is_empty();
    let id = global.words(world).get(0).filter(|_| is_ref).map(Ref::from_word);
    let id = id.filter(|&id| world.pool().is_alive(id));
    let Some(entity) = id.and_then(|id| world.pool().entity(id).ok()) else {
        return Cell::new(text);
    };
    let named = run.session().name(entity).map(|name| format!("{name} ({text})"));
    Cell::new(named.unwrap_or(text)).linked_to(entity.id())
}

/// A long array comes to its first elements that are not zero.
fn briefly(global: &Variable<'_>, legend: &Legend<'_>, world: &World<'_>) -> String {
    let length = usize::from(global.symbol.words);
    if length <= MOST_ELEMENTS {
        return global.within(world).to_string();
    }
    let words = global.words(world);
    let mut set = words.iter().enumerate().filter(|&(_, word)| word != 0);
    let listed = Vec::from_iter(set.by_ref().take(MOST_LISTED).map(|(position, word)| {
        let value = legend.named(global.symbol.value_type, global.group_id(), word);
        let indices = indices_of(position, global.dimensions()).into_iter();
        format!("{} = {value}", String::from_iter(indices.map(|index| format!("[{index}]"))))
    }));
    match (listed.join(", "), set.count()) {
        (listed, 0) => format!("{listed}; any other of the {length} is zero"),
        (listed, more) => format!("{listed}, and {more} more of the {length} are not zero"),
    }
}
