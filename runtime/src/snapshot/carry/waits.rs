//! States, and the waits in them.

use super::Walk;
use super::kinds::Fate;
use super::layout::Layout;
use super::notes::{Controller, Kept, Wait, number, take};
use super::values::{Passage, Variable};
use crate::snapshot::format::word;
use crate::snapshot::saved::SavedSlot;
use crate::snapshot::{Change, Happening};
use camwheel_vm::{FIRST_FIELD, STATE_FIELD};
use core::cell::Cell;

/// Above this many bits, the state word has the number of a wait.
const WAIT_SHIFT: u32 = 8;

/// A wait of one program.
struct Point<'a> {
    layout: &'a Layout<'a>,
    wait: Wait<'a>,
    countdown: usize,
}

impl<'a> Point<'a> {
    fn new(layout: &'a Layout<'a>, controller: &Controller<'a>, wait: Wait<'a>) -> Self {
        Self { layout, wait, countdown: controller.countdown }
    }

    fn kept(&self) -> impl Iterator<Item = Kept<'a>> {
        let is_paid = self.layout.work.spend(self.wait.steps());
        self.wait.kept(self.countdown).take_while(move |_| is_paid)
    }

    fn named(&self, name: &[u8]) -> impl Iterator<Item = Kept<'a>> {
        self.kept().filter(move |kept| kept.name == name)
    }

    fn variable(&self, kept: Kept<'a>) -> Variable<'a> {
        let group = kept
            .rule
            .strip_prefix(b"@")
            .and_then(number)
            .and_then(|nth| self.layout.notes().groups().nth(nth));
        Variable::new(
            kept.value_type,
            kept.first_word,
            None,
            kept.count,
            core::iter::empty(),
            group,
        )
    }
}

/// A loop's variable or its count of turns, under the loop's new bounds. `None` if the loop cannot go on from there.
fn within_loop(value: i32, old: Kept<'_>, new: Kept<'_>) -> Option<i32> {
    match new.rule {
        [b'=', range @ ..] => {
            let mut range = range;
            let (first, last) =
                (number::<i32>(take(&mut range, b'.'))?, number::<i32>(range.get(1..)?)?);
            (value.wrapping_sub(first) as u32 <= last.wrapping_sub(first) as u32).then_some(value)
        }
        [b'<', most @ ..] => {
            let taken = number::<i32>(old.rule.strip_prefix(b"<")?)?.checked_sub(value)?;
            number::<i32>(most)?.checked_sub(taken).filter(|&left| left > 0)
        }
        _ => Some(value),
    }
}

impl<'a> Walk<'_, 'a> {
    /// Carries the state word and the hidden words of each entity of a kind.
    pub(super) fn states(&mut self, kind: i32, fate: Fate<'a>) {
        let (carry, name) = (self.carry, fate.new.or(fate.old).unwrap_or_default());
        let (old, new) =
            (carry.old.notes().controller(fate.old), carry.new.notes().controller(fate.new));
        for state_word in carry.distinct(Some(kind), SavedSlot::state_word) {
            let (number, wait) = (state_word as u8, state_word >> WAIT_SHIFT);
            // A number that no state has, or that nothing names, stays as it is.
            let was = old.as_ref().and_then(|old| old.state_numbered(number));
            let now = match was.as_ref().zip(new.as_ref()) {
                Some((was, new)) => new.state_named(was.name).and_then(|state| state.number),
                None => Some(number),
            };
            let points = old.as_ref().zip(new.as_ref()).filter(|_| wait != 0 && now.is_some());
            let points = points.and_then(|(old, new)| self.same_wait(old, new, wait));
            let mut stopped = 0;
            for entity in
                carry.of_kind(Some(kind)).filter(|entity| entity.state_word() == state_word)
            {
                let words = self.words_of(entity);
                let going_on =
                    points.as_ref().filter(|(old, new)| self.keep(old, new, entity, &[]).is_some());
                let resumed = going_on.and_then(|(old, new)| {
                    self.keep(old, new, entity, words).map(|()| new.wait.number)
                });
                let state_word =
                    i32::from(resumed.unwrap_or(0)) << WAIT_SHIFT | i32::from(now.unwrap_or(0));
                words
                    .get(usize::from(STATE_FIELD))
                    .into_iter()
                    .for_each(|word| word.set(state_word));
                stopped += u16::from(now.is_none() || wait != 0 && resumed.is_none());
            }
            if stopped > 0 {
                let what =
                    if now.is_some() { Happening::RestartedState } else { Happening::DroppedState };
                let state = was.or_else(|| new.as_ref()?.state_numbered(number));
                (self.report)(
                    Change::new(what, state.map_or(b"_", |state| state.name)).of(name, stopped),
                );
            }
        }
    }

    /// A wait before and after the edit, if its state's waits are unchanged.
    ///
    /// It need not be in the state that the state word names, since assigning a state does not leave the body.
    fn same_wait(
        &self,
        old: &Controller<'a>,
        new: &Controller<'a>,
        number: i32,
    ) -> Option<(Point<'a>, Point<'a>)> {
        let (was, wait) = old.states().find_map(|state| {
            let wait = state.waits().find(|wait| i32::from(wait.number) == number)?;
            Some((state, wait))
        })?;
        let state = new.state_named(was.name).filter(|state| state.digest == was.digest)?;
        let heir = state
            .waits()
            .find(|heir| heir.place == wait.place)
            .filter(|_| new.countdown >= usize::from(FIRST_FIELD))?;
        Some((Point::new(self.carry.old, old, wait), Point::new(self.carry.new, new, heir)))
    }

    /// Writes an entity's countdown and kept variables to `words`. `None` if the new wait needs one that it has not got.
    fn keep(
        &self,
        old: &Point<'a>,
        new: &Point<'a>,
        entity: SavedSlot<'_>,
        words: &[Cell<i32>],
    ) -> Option<()> {
        words
            .get(new.countdown)
            .into_iter()
            .for_each(|place| place.set(word(entity.words, old.countdown)));
        for is in new.kept() {
            // Variables that shadow one another pair up in order, if there are as many.
            let earlier =
                new.named(is.name).take_while(|kept| kept.first_word < is.first_word).count();
            let is_known =
                is.name != b"?" && old.named(is.name).count() == new.named(is.name).count();
            let was = old
                .named(is.name)
                .nth(earlier)
                .filter(|was| is_known && was.lengths().eq(is.lengths()))?;
            let (passage, mut fits) =
                (Passage::new(is.name, old.variable(was), new.variable(is)), true);
            let write = |element, value| match within_loop(value, was, is) {
                Some(value) => passage.new.write(words, element, value),
                None => fits = false,
            };
            let mut loses_a_flag = false;
            let remark = &mut |(what, _)| loses_a_flag |= what == Happening::DroppedFlag;
            passage.carry(entity.words, &|entity| self.translate(entity), remark, write).ok()?;
            if !fits || loses_a_flag {
                return None;
            }
        }
        Some(())
    }
}
