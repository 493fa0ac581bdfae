//! For an editor: what could be written where the name [`CURSOR`] stands.

use super::Checker;
use super::builtins::{FLAG_METHODS, NAMES};
use super::declarations::Symbol;
use super::functions::RoutineKind;
use super::types::{Nature, Owner, Type};
use crate::source::Span;
use crate::survey::CURSOR;
use crate::syntax::ast::Name;

/// A name, and its declaration unless it is built in.
type Offer<'a> = (&'a str, Option<Span>);

impl<'a> Checker<'a> {
    /// To the compiler it is a name like any other.
    pub(super) fn is_cursor(&self, name: &str) -> bool {
        name == CURSOR && self.index.is_some()
    }

    /// Only the first offers count: the checker then goes on to say that the name is unknown, with a wider list.
    fn offer<'n>(&self, offers: impl IntoIterator<Item = Offer<'n>>) {
        // A name with a dot is generated.
        let written = offers.into_iter().filter(|(name, _)| !name.contains('.') && *name != "_");
        let offers = Vec::from_iter(written.map(|(name, declared)| (name.to_owned(), declared)));
        self.with_index(|index| {
            if index.offers.is_empty() {
                index.offers.extend(offers);
            }
        });
    }

    pub(super) fn offer_at<'n, I>(&self, name: &Name, offers: impl FnOnce() -> I)
    where
        I: IntoIterator<Item = Offer<'n>>,
    {
        if self.is_cursor(&name.text) {
            self.offer(offers());
        }
    }

    fn declaration_of(&self, name: &str, at: Span) -> Option<Span> {
        let states = self.context.controller.map(|index| &self.declared.controllers[index].states);
        (self.context.declaration_of(name))
            .or_else(|| Some(states?.get(name)?.1))
            .or_else(|| Some(self.declared.names.meaning(name, at)?.1))
    }

    fn is_event(&self, name: &str, at: Span) -> bool {
        matches!(self.declared.names.get(name, at), Some(Symbol::Routine(index))
            if matches!(self.declared.routines[index].kind, RoutineKind::Event))
    }

    /// The names among which a misspelt `what` would be looked for.
    pub(super) fn offer_names(&self, what: &str, at: Span, names: &[&str]) {
        let fitting = names.iter().filter(|name| self.is_event(name, at) == (what == "event"));
        self.offer(fitting.map(|&name| (name, self.declaration_of(name, at))));
    }

    pub(super) fn offer_values(&self, at: Span, hint: Option<Type>) {
        let states = self.context.controller.map(|index| &self.declared.controllers[index].states);
        let own = states.into_iter().flat_map(|states| states.keys()).chain(self.context.names());
        let built_in = NAMES.into_iter().chain(["frame", "none", "true", "false"]);
        let this = self.context.role.has_this().then_some("self");
        let names = self.declared.names.visible(at).chain(own.copied()).chain(built_in).chain(this);
        self.offer_names("name", at, &Vec::from_iter(names));
        if let Some(Nature::Enum(group) | Nature::Flags(group)) = hint.map(|ty| ty.nature) {
            let group = &self.declared.groups[group as usize];
            let members = group.members.iter().map(|(member, &(_, declared))| {
                (format!("{}.{member}", group.syntax.name.text), Some(declared))
            });
            self.with_index(|index| index.offers.extend(members));
        }
    }

    fn may_be(&self, entity: Type, owner: Owner) -> bool {
        entity.nature == Nature::Caller || self.is_ref_to(entity, owner)
    }

    pub(super) fn fields_reached_by(&self, entity: Type) -> Vec<Offer<'a>> {
        let common = self.fields.common.iter().map(|(&name, field)| (name, field.span));
        let own = self.fields.own.iter().filter_map(|(&name, owners)| {
            Some((name, owners.iter().find(|&&(owner, _)| self.may_be(entity, owner))?.1.span))
        });
        common.chain(own).collect()
    }

    /// What can be called after the `.` that follows a value of this type.
    pub(super) fn offer_methods(&self, ty: Type, name: &Name) {
        if ty.is_flags() {
            self.offer_at(name, || FLAG_METHODS.map(|method| (method, None)));
        } else if ty.is_ref() && self.is_cursor(&name.text) {
            self.with_index(|index| index.receiver = Some(ty));
        }
    }

    pub(super) fn offer_functions_of_receiver(&self) {
        self.with_index(|index| {
            let Some(entity) = index.receiver else { return };
            let fitting = self.declared.routines.iter().filter(|routine| {
                routine.this.is_some()
                    && !routine.syntax.name.text.contains('.')
                    && routine.needs.iter().all(|&(owner, _)| self.may_be(entity, owner))
            });
            for Name { text, span, .. } in fitting.map(|routine| &routine.syntax.name) {
                index.offers.entry(text.clone()).or_insert(Some(*span));
            }
        });
    }
}
