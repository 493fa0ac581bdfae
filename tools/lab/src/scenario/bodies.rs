//! The key `bodies`, and the names of types.

use std::collections::HashMap;

use camwheel_compiler::tree::{Controller, Pool, Program, Variable};
use camwheel_runtime::ValueType;

use super::{
    reader::{self, Entry, Item, Reader},
    values::Scope,
};
use crate::{kit::AnyKit, program::part_of, run::Body};

/// The enum whose members name types.
const TYPE_ENUM: &str = "Type";
/// The keys of a body that are not declared fields.
const BUILT_IN_KEYS: [&str; 2] = ["type", "state"];

/// Every name that a scenario may give a type.
pub struct Kinds(Vec<(String, u16)>);

impl Kinds {
    pub(super) fn of(program: &Program, game: Option<&'static dyn AnyKit>) -> Self {
        let mut names = Vec::new();
        for controller in &program.controllers {
            names.extend(controller.kinds.first().map(|&kind| (controller.name.clone(), kind)));
        }
        for group in program.groups.iter().filter(|group| group.name == TYPE_ENUM) {
            let members = group.members.iter();
            names.extend(members.map(|member| (member.name.to_lowercase(), member.value as u16)));
        }
        names.extend(game.map(AnyKit::kind_names).unwrap_or_default());
        Self(names)
    }
}

/// The bodies so far, by the position of their pool and of their controller.
#[derive(Default)]
struct Room {
    in_pools: HashMap<usize, u32>,
    of_controllers: HashMap<usize, u32>,
}

impl Room {
    /// Counts a body. The error is the limit that it passes.
    fn take(&mut self, program: &Program, kind: u16) -> Result<(), String> {
        let passes = |counts: &mut HashMap<usize, u32>, key, most: u16| {
            *counts.entry(key).and_modify(|count| *count += 1).or_insert(1) > u32::from(most)
        };
        let found = program.controllers.iter().enumerate().find(|(_, it)| it.kinds.contains(&kind));
        if let Some((position, Controller { name, most: Some(most), .. })) = found
            && passes(&mut self.of_controllers, position, *most)
        {
            return Err(format!("`{name}` has `max {most}`"));
        }
        let default = program.pools.iter().position(|pool| pool.name.is_empty());
        let Some(position) = found.map(|(_, it)| it.pool).or(default) else { return Ok(()) };
        let Pool { name, capacity } = &program.pools[position];
        match (passes(&mut self.in_pools, position, *capacity), name.is_empty()) {
            (false, _) => Ok(()),
            (true, true) => Err(format!("the pool has {capacity}")),
            (true, false) => Err(format!("the pool `{name}` has {capacity}")),
        }
    }
}

impl Reader<'_, '_> {
    /// A type, by name or number.
    pub fn kind(&mut self, item: &Item<'_>, kinds: &Kinds) -> Option<u16> {
        let Some(name) = item.get_ref().as_str() else {
            return self.word(item, ValueType::U16).map(|kind| kind as u16);
        };
        let choices = kinds.0.iter().map(|(name, kind)| (name.as_str(), *kind));
        self.choose_in_any_case(item, "type", name, choices)
    }

    pub(super) fn bodies(
        &mut self,
        item: &Item<'_>,
        program: &Program,
        kinds: &Kinds,
    ) -> Vec<Body> {
        let tables = reader::elements(Some(item));
        let scope = Scope { program, bodies: tables.len() };
        let bodies = Vec::from_iter(tables.iter().map(|table| self.body(table, kinds, scope)));
        let mut room = Room::default();
        let mut lacks = tables.iter().zip(&bodies).filter_map(|(table, body)| {
            Some((table, room.take(program, body.as_ref()?.kind).err()?))
        });
        if let Some((excess, limit)) = lacks.next() {
            self.report(excess.span(), format_args!("no slot is left for this body: {limit}"), "");
        }
        bodies.into_iter().flatten().collect()
    }

    fn body(&mut self, table: &Item<'_>, kinds: &Kinds, scope: Scope<'_>) -> Option<Body> {
        let entries = self.entries(table)?;
        let kind = self.require(table, "type").and_then(|kind| self.kind(kind, kinds));
        // With no type to go by, any controller's fields will do.
        let controllers = scope.program.controllers.iter();
        let own = controllers.filter(|it| kind.is_none_or(|kind| it.kinds.contains(&kind)));
        let own = Vec::from_iter(own.flat_map(|controller| &controller.fields));
        let fields = entries.iter().flat_map(|entry| self.fields(entry, &own, scope)).collect();
        let state = self.number(table, "state", ValueType::U8).unwrap_or(0) as u8;
        Some(Body { kind: kind?, state, fields })
    }

    /// The name of each field that a key sets, even if an alias is written, and its value.
    fn fields(
        &mut self,
        entry: &Entry<'_, '_>,
        own: &[&Variable],
        scope: Scope<'_>,
    ) -> Vec<(String, Vec<i32>)> {
        if BUILT_IN_KEYS.contains(&entry.name) {
            return Vec::new();
        }
        let Program { fields, aliases, controllers, .. } = scope.program;
        let fields = || fields.iter().chain(own.iter().copied());
        let is_named =
            |it: &Variable| it.name == entry.name || part_of(&it.name, entry.name).is_some();
        if !fields().chain(aliases).any(is_named) {
            match controllers.iter().find(|controller| controller.fields.iter().any(is_named)) {
                Some(owner) => {
                    let message = format!("this type has no field `{}`", entry.name);
                    self.report(
                        entry.span.clone(),
                        message,
                        &format!("it is a field of `{}`", owner.name),
                    );
                }
                None => {
                    let known = fields().chain(aliases).map(|field| field.name.as_str());
                    let choices = BUILT_IN_KEYS.into_iter().chain(known).map(|key| (key, ()));
                    self.choose(entry.span.clone(), "field", entry.name, choices);
                }
            }
            return Vec::new();
        }
        let declared = Vec::from_iter(fields().chain(aliases).map(|field| (field, &[][..])));
        let given = self.assigned(entry, "field", &declared, scope).into_iter();
        let named = given.filter_map(|(written, words)| {
            let is_it =
                |it: &&Variable| (it.offset, it.first_bit) == (written.offset, written.first_bit);
            let Some(field) = fields().find(is_it) else {
                let message = format!("`{}` stands for a built-in field", entry.name);
                return self.refuse(entry.span.clone(), message, "write `type` or `state`");
            };
            Some((field.name.clone(), words))
        });
        named.collect()
    }
}
