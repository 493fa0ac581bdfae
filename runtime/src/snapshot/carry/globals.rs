//! Globals, inputs, options, params, and the goals of the whole world.

use super::notes::Goal;
use super::values::Passage;
use super::{Carry, Layout, Walk};
use crate::snapshot::exact::is_setting;
use crate::snapshot::format::{Words, word};
use crate::snapshot::{Change, Happening, SnapshotError};
use camwheel_vm::image::{Symbol, SymbolClass};
use core::cell::Cell;

/// Finds globals by name. Each search begins where the last one ended, since an edit leaves most of them in order.
struct Finder<I> {
    all: I,
    after_last: I,
}

impl<'a, I: Iterator<Item = Symbol<'a>> + Clone> Finder<I> {
    fn new(all: I) -> Self {
        Self { after_last: all.clone(), all }
    }

    fn find(&mut self, name: &[u8]) -> Option<Symbol<'a>> {
        [self.after_last.clone(), self.all.clone()].into_iter().find_map(|mut rest| {
            let found = rest.find(|symbol| symbol.name == name)?;
            self.after_last = rest;
            Some(found)
        })
    }
}

impl<'a> Carry<'a> {
    /// Gives every word of the globals that is not an option's or a param's its value in `words`, or zero.
    pub(super) fn fill_globals(&self, words: Words<'_>) {
        let mut settings = [SymbolClass::Option, SymbolClass::Param]
            .map(|class| self.new.symbols(class).peekable());
        for (index, place) in self.world.globals.iter().enumerate() {
            let mut is_set = false;
            for symbols in &mut settings {
                symbols.next_if(|symbol| {
                    usize::from(symbol.index) + usize::from(symbol.words) <= index
                });
                is_set |= symbols.peek().is_some_and(|symbol| usize::from(symbol.index) <= index);
            }
            if !is_set {
                place.set(word(words, index));
            }
        }
    }

    /// Each old goal's name and notes, with those of the new goal of that name. Namesakes pair up in order.
    pub(super) fn goals(
        &self,
        is_for_each: bool,
    ) -> impl Iterator<Item = (&'a [u8], Goal, Option<Goal>)> {
        let named = move |layout: &'a Layout<'a>| {
            let goals = layout.notes().goals().filter(move |goal| goal.is_for_each == is_for_each);
            goals.filter_map(|goal| {
                Some((layout.name_at(SymbolClass::Message, goal.message)?, goal))
            })
        };
        named(self.old).enumerate().map(move |(position, (name, old))| {
            let earlier =
                named(self.old).take(position).filter(|&(other, _)| other == name).count();
            let new = named(self.new).filter(|&(other, _)| other == name).nth(earlier);
            (name, old, new.map(|(_, new)| new))
        })
    }
}

/// Carries a goal's countdown, and says whether it was pending. A longer time is granted in full, and a shorter one is
/// counted from now, so that no edit makes a goal miss at once.
pub fn carry_goal(old: Goal, new: Option<Goal>, from: Words<'_>, to: &[Cell<i32>]) -> bool {
    let left = word(from, old.word).cast_unsigned();
    if let Some((new, place)) =
        new.and_then(|new| Some((new, to.get(new.word)?))).filter(|_| left != 0)
    {
        let granted = left.saturating_add(new.frames.saturating_sub(old.frames));
        place.set(granted.min(new.frames.max(1)).cast_signed());
    }
    left != 0
}

impl Walk<'_, '_> {
    pub(super) fn globals(&mut self) -> Result<(), SnapshotError> {
        let Carry { old, new, saved, world, .. } = self.carry;
        let written = if self.placed.is_some() { world.globals } else { &[] };
        let mut finder = Finder::new(new.globals());
        for was in old.globals() {
            let Some(is) = finder.find(was.name) else {
                (self.report)(Change::new(Happening::DroppedGlobal, was.name));
                continue;
            };
            old.work.spend(is.words.into());
            let passage = Passage::new(is.name, old.variable(was), new.variable(is));
            if is_setting(&is) {
                let mut differs = passage.shrinks();
                let compare = |element, value| {
                    differs |= passage.new.read_now(world.globals, element) != value
                };
                let compared = passage.carry(saved.globals, &|entity| entity, &mut |_| {}, compare);
                if compared.is_err() || differs {
                    if (was.class, is.class) == (SymbolClass::Option, SymbolClass::Option) {
                        return Err(SnapshotError::OtherSetting(is.index));
                    }
                    (self.report)(Change::new(Happening::ChangedSetting, is.name));
                }
                continue;
            }
            let mut reported = None;
            while let Some((what, member)) =
                passage.write(saved.globals, written, &|entity| self.translate(entity), reported)?
            {
                (self.report)(Change::new(what, is.name).about(member));
                reported = Some(member);
            }
            if passage.shrinks() {
                (self.report)(Change::new(Happening::DroppedElements, is.name));
            }
        }
        for (name, old, new) in self.carry.goals(false) {
            if carry_goal(old, new, saved.globals, written) && new.is_none() {
                (self.report)(Change::new(Happening::DroppedGoal, name));
            }
        }
        Ok(())
    }
}
