//! The key `bodies`, and the names of types.

use camwheel_compiler::tree::{Program, Variable};
use camwheel_runtime::ValueType;

use super::{
    reader::{self, Entry, Item, Reader},
    values::Scope,
};
use crate::{kit::AnyKit, run::Body};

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
        if let Some(excess) = tables.get(usize::from(program.capacity())) {
            let message =
                format!("no slot is left for this body: the pool has {}", program.capacity());
            self.report(excess.span(), message, "");
        }
        let scope = Scope { program, bodies: tables.len() };
        tables.iter().filter_map(|table| self.body(table, kinds, scope)).collect()
    }

    fn body(&mut self, table: &Item<'_>, kinds: &Kinds, scope: Scope<'_>) -> Option<Body> {
        let entries = self.entries(table)?;
        let fields = entries.iter().filter_map(|entry| self.field(entry, scope)).collect();
        let state = self.number(table, "state", ValueType::U8).unwrap_or(0) as u8;
        let kind = self.require(table, "type")?;
        Some(Body { kind: self.kind(kind, kinds)?, state, fields })
    }

    /// A field's own name, even if an alias is written, and its value.
    fn field(&mut self, entry: &Entry<'_, '_>, scope: Scope<'_>) -> Option<(String, Vec<i32>)> {
        let Program { fields, aliases, .. } = scope.program;
        let declared = fields.iter().chain(aliases).map(|field| (field.name.as_str(), Some(field)));
        let choices = BUILT_IN_KEYS.map(|key| (key, None)).into_iter().chain(declared);
        let written: &Variable =
            self.choose(entry.span.clone(), "field", entry.name, choices)??;
        let Some(field) = fields.iter().find(|field| field.offset == written.offset) else {
            let message = format!("`{}` stands for a built-in field", entry.name);
            return self.refuse(entry.span.clone(), message, "write `type` or `state`");
        };
        Some((field.name.clone(), self.words(entry.item, written, scope)?))
    }
}
