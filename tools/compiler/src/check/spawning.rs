//! `spawn(kind)` and `spawn(Kind { field: value })`.

use super::arrays::Words;
use super::declarations::Namespace;
use super::places::local_place;
use super::types::{Owner, Type};
use super::values::Operand;
use super::{Checker, fold, refs};
use crate::help::{Edit, Help};
use crate::source::Span;
use crate::syntax::ast::{Form, Name, Term};
use crate::tree::{Action, Block, Expression};

impl<'a> Checker<'a> {
    pub(super) fn spawn(&mut self, term: &'a Term, span: Span) -> Option<Operand> {
        self.use_effect(span, "spawn");
        let spawned = match &term.form {
            Form::Record(name, values) => self.spawn_with_values(name, values),
            _ => self.stored_word(term, Type::KIND).map(|kind| {
                let ty = fold::constant(&kind).map_or(Type::REF, |kind| self.ref_to_kind(kind));
                Operand::word(Expression::Spawn(Box::new(kind)), ty)
            }),
        };
        self.last_spawn = Some(span);
        spawned
    }

    /// The values are worked out first, so that they cannot see the new entity, and whether or not it finds a slot.
    fn spawn_with_values(&mut self, name: &'a Name, values: &'a [Term]) -> Option<Operand> {
        let controller = self.named_controller(name, "`spawn(Name { … })` takes a controller");
        let controller = controller.or_else(|| self.check_loosely(values))?;
        let ty = self.ref_to(Owner::Controller(controller as u32));
        let holder = self.temporary(ty);
        let entity = Expression::Read(local_place(holder));
        let (mut names, mut places, mut parts) = (Namespace::new(), Vec::new(), Vec::new());
        for (label, value) in values.iter().map(Term::labelled) {
            let label = label?;
            self.define(&mut names, label, ());
            if label.text == "kind" {
                let help = "spawn that kind, and then assign its fields";
                self.report.error(label.span, "the kind is given already", help);
            }
            let located = self.field(ty, label).and_then(|field| field.of(&entity));
            let words = match label.text == "state" {
                true => self.state_of(controller, value),
                false => self.stored_if_known(value, located.as_ref().map(|located| located.ty)),
            };
            parts.push(words);
            places.extend(located.iter().flat_map(|it| self.word_places(it.ty, &it.places)));
        }
        let mut words = self.join(parts)?;
        self.pin_all(&mut words);
        let kind = self.known(self.declared.controllers[controller].kinds, name.span)?.words[0];
        let spawn = Expression::Spawn(Box::new(Expression::Constant(kind)));
        let (mut setup, mut stores) = (words.setup, Block::new());
        self.context.push(&mut setup, Action::Let(holder, vec![spawn]));
        for (place, word) in places.into_iter().zip(words.words) {
            self.context.push(&mut stores, Action::Assign(place, word));
        }
        let arm = (self.context.location, refs::is_some(entity.clone()), stores);
        self.context.push(&mut setup, Action::If(vec![arm], Block::new()));
        Some(Operand::word(fold::sequence(setup, entity), ty))
    }

    /// The value of `state:`, where a bare name is first looked for among the new entity's states.
    fn state_of(&mut self, controller: usize, value: &'a Term) -> Option<Words> {
        let states = &self.declared.controllers[controller].states;
        match value.name().and_then(|name| states.get(name)) {
            Some(&(state, declared)) => {
                self.note_use(value.name()?, value.span, declared);
                Some(Words::one(Expression::Constant(self.known(state, value.span)?.words[0])))
            }
            None => self.stored(value, Type::STATE),
        }
    }

    /// Whether a term, which has just given these words, is a `spawn`.
    pub(super) fn is_spawn(&self, words: &[Expression], term: &Term) -> bool {
        matches!(words, [Expression::Spawn(_)]) || self.last_spawn == Some(term.span)
    }

    /// `ends_statement` says that nothing but a `;` follows the `spawn`.
    pub(super) fn warn_of_full_pool(&mut self, span: Span, ends_statement: bool) {
        let text = "add `else { return; }`, or compare it with `none`; `let _ = …;` ignores it";
        let help = match ends_statement && self.context.results.is_empty() {
            true => Help::with(text, Edit::Append(" else { return; }")),
            false => text.into(),
        };
        self.report.warning(span, "this `spawn` gives `none` when the pool is full", help);
    }
}
