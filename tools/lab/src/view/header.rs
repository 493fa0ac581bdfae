//! What the page is told once: the names in a program, and where each lies in the page's state.

use std::collections::BTreeMap;

use camwheel_runtime::SymbolClass;
use serde_json::{Value, json};

use super::{
    FIRST_FIELD, Film,
    film::{shown_globals, values_in},
};
use crate::{
    kit::{Drawing, Scenery},
    program::{Legend, Variable},
    run::{Plan, Run},
};

/// The keys of a recording that no later frame changes. The film has its first frame already.
pub fn header(title: &str, plan: &Plan, run: &Run<'_>, legend: &Legend<'_>, film: &Film) -> Value {
    let globals = shown_globals(legend);
    let own_fields = legend.own_fields.iter().map(|(controller, fields)| {
        (controller, describe_all(fields, FIRST_FIELD + values_in(&legend.fields)))
    });
    let controllers =
        legend.program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Controller);
    let events = legend.events.iter().map(|event| {
        let parameters = event.parameters.iter().zip(&event.groups).map(|((name, value_type), group)| {
            json!({ "name": name, "type": value_type.name(), "group": group })
        });
        json!({ "name": event.name, "parameters": Vec::from_iter(parameters) })
    });
    let pools = legend.pools.iter().map(
        |pool| json!({ "name": pool.name, "first": pool.slots.start, "slots": pool.slots.len() }),
    );
    let inputs = legend.variables(SymbolClass::Input);
    let drawing = Drawing::new(&plan.view, plan.kit.profile(), &legend.program);
    let mut backdrop = run.session().backdrop();
    let sceneries = [&backdrop, &run.session().scenery()].map(Scenery::has_y_down);
    let y_points_down = sceneries.contains(&true) || drawing.has_y_down();
    if y_points_down {
        backdrop.y_points_down();
    }
    json!({
        "title": title,
        "game": plan.kit.profile().name,
        "firstFrame": film.first_frame,
        "slots": film.slots(),
        "pools": Vec::from_iter(pools),
        "slotWords": film.slot_words,
        "fields": describe_all(&legend.fields, FIRST_FIELD),
        "ownFields": BTreeMap::from_iter(own_fields),
        "globals": describe_all(&globals, film.first_global()),
        "inputs": Vec::from_iter(inputs.iter().map(Variable::name)),
        "controllers": BTreeMap::from_iter(controllers.map(|symbol| (symbol.index, symbol.name()))),
        "groups": legend.debug.vocabulary.groups,
        "states": legend.debug.states,
        "files": legend.debug.files,
        "events": Vec::from_iter(events),
        "nameWord": film.name_word(),
        "drawing": drawing.for_the_page(y_points_down),
        "backdrop": backdrop.words,
        "sceneryWord": film.first_global() + values_in(&globals),
    })
}

/// The page has a word for every value, packed or not.
fn describe_all(variables: &[Variable<'_>], mut word: usize) -> Vec<Value> {
    let describe = |variable: &Variable<'_>| {
        let (symbol, first) = (variable.symbol, word);
        word += usize::from(symbol.words);
        json!({
            "name": variable.name(),
            "type": symbol.value_type.name(),
            "group": variable.group_id(),
            "word": first,
            "words": symbol.words,
        })
    };
    variables.iter().map(describe).collect()
}
