//! Controllers and level scripts that wait for what can no longer happen.

use std::collections::HashSet;

use camwheel_runtime::{Entity, Fault, Field, Ref, ValueType};
use camwheel_vm::STATE_FIELD;

use super::{Evidence, Inquiry, Suspect};
use crate::{
    outlook::{Actor, Hindrance, Outlook, Range, Source},
    program::Variable,
    run::{Class, Finding, Incident, Signature},
};

const WAITS: &str = "waits for what can no longer happen";

fn is_in_a_wait(entity: Entity<'_>) -> bool {
    entity.get(Field::<i32>::at(STATE_FIELD)) != i32::from(entity.state())
}

/// What holds an entity where it is for good, if anything does.
fn hindrance(entity: Entity<'_>, actor: &Actor) -> Option<(Hindrance, Evidence)> {
    if !actor.is_frozen() || actor.may_stop {
        return None;
    }
    if is_in_a_wait(entity) {
        return Some((actor.wait?, Evidence::Plain));
    }
    let (test, stops) = actor.poll.filter(|_| !actor.acts)?;
    let is_shared = matches!(test.source, Source::Global(_) | Source::Count);
    Some((test, if stops && is_shared { Evidence::Plain } else { Evidence::IfStarved }))
}

impl<'i> Inquiry<'i, '_> {
    /// Those that might be waiting: each in a `wait until`, and one in each state, in case that does nothing but test.
    pub(super) fn waiters(&self) -> Vec<Entity<'i>> {
        let hidden = |it: Entity<'_>| {
            let own = self.legend.own_words(it.kind());
            let first = own.map_or_else(|| self.legend.declared_words(), |own| own.end);
            first..self.run.world().pool().slot_words(it.slot()).into()
        };
        // A wait's countdown is among the hidden words, and `wait until` keeps it at 1.
        let is_due =
            |it: Entity<'_>| hidden(it).any(|word| it.get(Field::<i32>::at(word as u8)) == 1);
        let mut states = HashSet::new();
        let live =
            self.run.world().pool().live().filter(|it| self.legend.controller(it.kind()).is_some());
        live.filter(|&it| {
            if is_in_a_wait(it) { is_due(it) } else { states.insert((it.kind(), it.state())) }
        })
        .collect()
    }

    pub(super) fn stuck(&self, entity: Entity<'_>, outlook: &Outlook<'_>) -> Option<Suspect> {
        let (test, evidence) = hindrance(entity, outlook.actor(entity.id())?)?;
        let what = format!("{} {WAITS}", self.name(entity.kind()));
        let (signature, frame) =
            (self.signature(Class::Stuck, what, test.at), self.run.world().frame());
        let signature = Some(signature).filter(self.is_open)?;
        let finding = self.finding(signature, &self.reason(test), frame, test.at, entity);
        Some(Suspect {
            finding,
            entity: entity.id(),
            size: 1,
            room: 1,
            evidence,
            is_presumed: false,
        })
    }

    pub(super) fn stuck_scripts(&self) -> Vec<Suspect> {
        let impasses = self.run.session().stuck_scripts().into_iter();
        let suspects = impasses.filter_map(|(place, reason)| {
            let message = format!("{place} {WAITS}: {reason}");
            let signature =
                Signature { class: Class::Stuck, what: format!("a level script {WAITS}"), place };
            let bare = Incident::new(Fault::Internal.into(), self.run.world().frame(), self.legend);
            let finding =
                Finding { signature, incident: Incident { message, ..bare }, release: None };
            let suspect = Suspect {
                finding,
                entity: Ref::NONE,
                size: 1,
                room: 1,
                evidence: Evidence::Plain,
                is_presumed: false,
            };
            (self.is_open)(&suspect.finding.signature).then_some(suspect)
        });
        suspects.collect()
    }

    fn reason(&self, Hindrance { source, range, .. }: Hindrance) -> String {
        let named = |variable: &Variable<'_>, prefix: &str| {
            let symbol = variable.symbol;
            let show =
                |word| self.legend.named(symbol.value_type, variable.group_id(), word).to_string();
            let part = if symbol.words > 1 { "an element of " } else { "" };
            format!("{part}{prefix}`{}` stays {}", variable.name(), values(range, show))
        };
        // The range is that of a whole word, which says little of a field that is packed into it.
        let is_at = |variable: &Variable<'_>, word: u16| {
            variable.extent().contains(&usize::from(word)) && variable.symbol.first_bit.is_none()
        };
        let number = |word| self.legend.scalar(ValueType::I32, word).to_string();
        let reason = match source {
            Source::Global(word) => {
                self.legend.globals.iter().find(|it| is_at(it, word)).map(|it| named(it, ""))
            }
            Source::Field { kind, field } => {
                let found = self.legend.fields_of(kind).find(|it| is_at(it, field.into()));
                found.map(|it| named(it, "the field "))
            }
            Source::Count => Some(format!("the count of entities stays {}", values(range, number))),
            Source::Alive if range.low == 0 => {
                Some("the entity that it asks after is gone".to_owned())
            }
            Source::Alive => Some("nothing will release the entity that it asks after".to_owned()),
            Source::Frame => Some("the frame has passed".to_owned()),
        };
        reason.unwrap_or_else(|| "its condition stays false".to_owned())
    }
}

fn values(range: Range, show: impl Fn(i32) -> String) -> String {
    match (range.low, range.high) {
        (low, high) if low == high => show(low),
        (i32::MIN, high) => format!("{} or less", show(high)),
        (low, i32::MAX) => format!("{} or more", show(low)),
        (low, high) => format!("from {} to {}", show(low), show(high)),
    }
}
