//! What bytecode asks of all the live entities at once: a count, or a list of refs for a loop.

use crate::World;
use crate::pool::kind_in;
use camwheel_vm::{Kinds, Ref};
use core::cell::Cell;

// Inlined into each back end's own out-of-line function, where a native one's shape is a constant.
impl<'a> World<'a> {
    /// How many live entities have a kind.
    #[inline(always)]
    pub(crate) fn count(&self, kind: u16) -> u16 {
        match self.pool.division() {
            None => self.walk().filter(|&(_, found)| found == kind).count() as u16,
            Some(division) => (division.count)(&self.pool, kind),
        }
    }

    /// Copies the refs of the live entities of some kinds to a list, last first, and counts them. The pool must have
    /// been arranged, and must have no division.
    #[inline(always)]
    pub(crate) fn fill_list(&self, list: u8, is_wanted: impl Fn(u16) -> bool) -> u16 {
        let (mut entries, mut count) = (self.list(list).iter(), 0);
        for (id, kind) in self.walk() {
            if is_wanted(kind)
                && let Some(entry) = entries.next()
            {
                entry.set(id.to_word());
                count += 1;
            }
        }
        count
    }

    /// The same for any program. It also gives how many entities it looked at.
    #[inline(always)]
    pub(crate) fn fill_any_list(&self, list: u8, kinds: &Kinds<'_>) -> (u16, u16) {
        if let Some(division) = self.pool.division() {
            return (division.fill_list)(&self.pool, self.list(list), kinds);
        }
        self.pool.first.arrange();
        (self.fill_list(list, |kind| kinds.contains(kind)), self.pool.live_count())
    }

    /// One ref of a list, or none.
    #[inline(always)]
    pub(crate) fn listed(&self, list: u8, position: usize) -> Ref {
        self.list(list).get(position).map_or(Ref::NONE, |entry| Ref::from_word(entry.get()))
    }

    /// A list and those after it.
    #[inline(always)]
    fn list(&self, list: u8) -> &'a [Cell<i32>] {
        self.lists.get(usize::from(list) * usize::from(self.pool.capacity)..).unwrap_or_default()
    }

    /// The first pool's live entities as they lie, last first, each with its kind.
    #[inline(always)]
    fn walk(&self) -> impl Iterator<Item = (Ref, u16)> {
        let first = &self.pool.first;
        let live = first.order.get(..first.live_count().into()).unwrap_or_default();
        let ids = live.iter().rev().map(|id| Ref::from_word(id.get()));
        ids.filter_map(|id| Some((id, kind_in(first.window_as_first(id)?))))
    }
}
