//! The state, as text.

use std::collections::HashSet;

use camwheel_runtime::{CodeIndex, Entity, Event, ValueType};

use super::{
    expression::Scope,
    subject::{LineId, Subject},
};
use crate::error::{Error, Result};

/// Lines shown on each side of the one asked for.
const CONTEXT: u32 = 5;

pub fn here(scope: &Scope<'_>) -> String {
    let (frame, pool) = (scope.world.frame(), scope.world.pool());
    let entity = match scope.at.and_then(|_| pool.entity(scope.world.this()).ok()) {
        Some(this) if pool.is_alive(this.id()) => format!(", {}", heading(scope, this)),
        Some(this) => format!(", slot {}, released", this.slot().0),
        None => String::new(),
    };
    let place = scope
        .at
        .map_or("in the host, outside any controller".to_owned(), |at| scope.subject.place(at));
    format!("frame {frame}{entity}\n  {place}")
}

fn heading(scope: &Scope<'_>, entity: Entity<'_>) -> String {
    let (legend, slot) = (scope.subject.legend, entity.slot());
    let Some(entity) = scope.world.pool().occupant(slot) else {
        return format!("slot {}, free", slot.0);
    };
    let controller = legend.controller(entity.kind());
    let state = controller
        .and_then(|name| legend.debug.state(name, entity.state()))
        .map_or(entity.state().to_string(), |state| state.name.clone());
    format!(
        "slot {}, {}.{state}",
        slot.0,
        controller.map_or(format!("kind {:#X}", entity.kind()), str::to_owned)
    )
}

pub fn event(subject: &Subject<'_>, event: Event<'_>) -> String {
    let Some(declared) = subject.legend.events.get(usize::from(event.id.0)) else {
        return String::new();
    };
    let arguments =
        declared.parameters.iter().zip(event.arguments).map(|(&(name, value_type), &word)| {
            format!("{name}: {}", subject.legend.scalar(value_type, word))
        });
    format!("{}({})", declared.name, Vec::from_iter(arguments).join(", "))
}

fn assignment(scope: &Scope<'_>, name: &str) -> Result<String> {
    Ok(format!("{name} = {}", scope.locate(name)?.show(scope.world)))
}

/// A ref, or a slot's number, is shown with all the fields in that slot.
pub fn value(scope: &Scope<'_>, name: &str) -> Result<String> {
    let located = scope.locate(name)?;
    let entity = match scope.entity(&located) {
        Ok(entity) => entity,
        Err(error) if name.parse::<i32>().is_ok() => return Err(error),
        Err(_) => return assignment(scope, name),
    };
    let mut lines = Vec::from_iter(
        (located.value_type == ValueType::Ref).then(|| assignment(scope, name)).transpose()?,
    );
    lines.push(heading(scope, entity));
    for field in scope.subject.legend.fields.iter().map(|field| field.symbol.name()) {
        lines.push(format!("  {field} = {}", scope.field(entity, field)?.show(scope.world)));
    }
    Ok(lines.join("\n"))
}

pub fn locals(scope: &Scope<'_>) -> Result<Vec<String>> {
    let mut seen = HashSet::new();
    let visible = scope
        .at
        .into_iter()
        .flat_map(|at| scope.subject.locals_at(at))
        .filter(|local| seen.insert(&local.name));
    Vec::from_iter(visible).into_iter().rev().map(|local| assignment(scope, &local.name)).collect()
}

pub fn globals(scope: &Scope<'_>) -> Result<Vec<String>> {
    let unhidden = Scope { at: None, event: None, ..*scope };
    scope.subject.globals.iter().map(|global| assignment(&unhidden, global.symbol.name())).collect()
}

pub fn pool(scope: &Scope<'_>) -> Vec<String> {
    let pool = scope.world.pool();
    let next = pool
        .free()
        .next()
        .map(|slot| format!("; the next spawn takes slot {}", slot.0))
        .unwrap_or_default();
    let total = format!("{} of {} slots are live{next}", pool.live_count(), pool.capacity());
    pool.live()
        .enumerate()
        .map(|(position, entity)| format!("{position:4}  {}", heading(scope, entity)))
        .chain([total])
        .collect()
}

pub fn source(subject: &Subject<'_>, middle: LineId) -> Result<String> {
    let file = subject
        .legend
        .debug
        .files
        .get(middle.file as usize)
        .ok_or_else(|| Error::unable("the image has no source"))?;
    let near = (1..)
        .zip(file.text.lines())
        .filter(|&(number, _)| middle.number.abs_diff(number) <= CONTEXT);
    let lines = near.map(|(number, text)| {
        format!("\n{} {number:4}  {text}", if number == middle.number { '>' } else { ' ' })
    });
    Ok(file.name.clone() + &String::from_iter(lines))
}

pub fn calls(subject: &Subject<'_>, calls: &[CodeIndex]) -> String {
    let routine = |at: CodeIndex| {
        subject
            .routines()
            .take_while(|&(_, start)| start <= at)
            .last()
            .map_or("?", |(name, _)| name)
    };
    let lines = calls
        .iter()
        .rev()
        .enumerate()
        .map(|(depth, &at)| format!("#{depth}  {} at {}\n", routine(at), subject.place(at)));
    if calls.is_empty() { "no controller is running".to_owned() } else { lines.collect() }
}
