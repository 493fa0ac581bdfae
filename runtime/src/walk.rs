//! What bytecode asks of all the live entities at once: a count, or a list of refs for a loop.

use crate::{Entity, World};
use camwheel_vm::Ref;
use core::cell::Cell;

// Inlined into each back end's own out-of-line function, where a native one's shape is a constant.
impl<'a> World<'a> {
    /// How many live entities have a kind.
    #[inline(always)]
    pub(crate) fn count(&self, kind: u16) -> u16 {
        self.walk().filter(|entity| entity.kind() == kind).count() as u16
    }

    /// Copies the refs of the live entities of some kinds to a list, last first, and counts them. The pool must have
    /// been arranged.
    #[inline(always)]
    pub(crate) fn fill_list(&self, list: u8, is_wanted: impl Fn(u16) -> bool) -> u16 {
        let (mut entries, mut count) = (self.list(list).iter(), 0);
        for entity in self.walk() {
            if is_wanted(entity.kind())
                && let Some(entry) = entries.next()
            {
                entry.set(entity.id().to_word());
                count += 1;
            }
        }
        count
    }

    /// One ref of a list, or none.
    #[inline(always)]
    pub(crate) fn listed(&self, list: u8, position: usize) -> Ref {
        self.list(list).get(position).map_or(Ref::NONE, |entry| Ref::from_word(entry.get()))
    }

    /// A list and those after it.
    #[inline(always)]
    fn list(&self, list: u8) -> &'a [Cell<i32>] {
        self.lists.get(usize::from(list) * self.pool.order.len()..).unwrap_or_default()
    }

    /// The live entities as they lie, last first.
    #[inline(always)]
    fn walk(&self) -> impl Iterator<Item = Entity<'a>> {
        let pool = self.pool();
        let live = pool.order.get(..pool.live_count().into()).unwrap_or_default();
        live.iter().rev().filter_map(|id| pool.entity(Ref::from_word(id.get())).ok())
    }
}
