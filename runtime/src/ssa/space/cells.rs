//! Which bodies are in which cell.
//!
//! A head for every cell would take tens of kilobytes, so cells share 64 buckets, laid over the map as a repeating
//! tile of 8 by 8. A bucket's chain is sorted by cell, and newest first within one, so equal contents are equal state.

use super::geometry::Cell;
use crate::{Entity, Ref, Slot};
use camwheel_vm::SlotMask;
use core::iter::successors;
use core::num::NonZeroU8;

/// Cells along each side of the tile.
const TILE: usize = 8;

/// A slot plus one, or the end of a chain.
type Next = Option<NonZeroU8>;

/// A slot's place in a chain. All zero while it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    linked: bool,
    next: Next,
    cell: Cell,
    /// Tells the body that was linked from a later one in its slot.
    body: Ref,
}

impl Link {
    const NONE: Self =
        Self { linked: false, next: None, cell: Cell { column: 0, row: 0 }, body: Ref::NONE };
}

/// The bodies that are linked into a map. It is kept apart from the entities, where bytecode cannot reach it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    heads: [Next; TILE * TILE],
    links: [Link; Self::MAX_BODIES],
}

impl Default for Cells {
    fn default() -> Self {
        Self::new()
    }
}

impl Cells {
    /// The most slots that it can hold.
    pub const MAX_BODIES: usize = 128;

    /// No bodies.
    pub const fn new() -> Self {
        Self { heads: [None; TILE * TILE], links: [Link::NONE; Self::MAX_BODIES] }
    }

    /// Every linked body. One that was released without being removed stays here, unseen by moves and rays, until its
    /// slot is next inserted or removed.
    pub fn bodies(&self) -> impl Iterator<Item = Ref> {
        self.chains().map(|(_, link)| link.body)
    }

    /// Whether the chains hold exactly the linked slots, each once, in its own cell's bucket and in order.
    ///
    /// No sequence of calls should make this false: it is for fuzzers.
    #[cold]
    pub fn is_consistent(&self) -> bool {
        let mut reached = [false; Self::MAX_BODIES];
        for (index, &head) in self.heads.iter().enumerate() {
            let (mut next, mut previous) = (head, None);
            while let Some(number) = next {
                let slot = usize::from(number.get() - 1);
                let Some((link, seen)) = self.links.get(slot).zip(reached.get_mut(slot)) else {
                    return false;
                };
                if *seen || !link.linked || bucket(link.cell) != index || Some(link.cell) < previous
                {
                    return false;
                }
                (*seen, next, previous) = (true, link.next, Some(link.cell));
            }
        }
        self.links.iter().zip(reached).all(|(link, seen)| seen || *link == Link::NONE)
    }

    /// Writes the number of linked bodies, then each one's ref and cell.
    #[cold]
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.links.iter().filter(|link| link.linked).count() as i32);
        for (slot, Link { body, cell, .. }) in self.chains() {
            // The first word names the slot in all of its low half. Whatever else the ref has there goes in the second.
            let plain = Ref::new(slot, (body.to_word() >> 16) as u16).to_word();
            let cell = i32::from(u16::from_le_bytes([cell.column, cell.row]));
            write(plain);
            write((body.to_word() ^ plain) << 16 | cell);
        }
    }

    /// Reads what [`encode`](Self::encode) wrote. `None` for anything that it could not have written.
    #[cold]
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let mut cells = Self::new();
        let mut last: Option<(Slot, Cell)> = None;
        for _ in 0..u8::try_from(words.next()?).ok()? {
            let (plain, [column, row, low, high]) = (words.next()?, words.next()?.to_le_bytes());
            let body = Ref::from_word(plain ^ i32::from(u16::from_le_bytes([low, high])));
            let slot = SlotMask::WIDEST.slot(Ref::from_word(plain))?;
            let cell = Cell { column, row };
            let is_early =
                last.is_some_and(|(_, last)| (bucket(cell), cell) < (bucket(last), last));
            let names_it = SlotMask::of(slot.0 + 1).slot(body) == Some(slot);
            if is_early || !names_it || cells.links.get(usize::from(slot.0))?.linked {
                return None;
            }
            let after = last.filter(|&(_, last)| bucket(last) == bucket(cell));
            cells.splice(slot, body, cell, after.map(|(slot, _)| slot))?;
            last = Some((slot, cell));
        }
        Some(cells)
    }

    /// Puts a body first in a cell, taking it from wherever it was.
    pub(super) fn link(&mut self, body: Entity<'_>, cell: Cell) {
        // Most moves stay within a cell, and most bodies have their bucket to themselves.
        if let Some((slot, first)) = self.chain_of(cell).next()
            && (slot, first.body, first.cell) == (body.slot(), body.id(), cell)
        {
            return;
        }
        self.unlink(body.slot());
        let earlier = self.chain_of(cell).take_while(|(_, other)| other.cell < cell).last();
        self.splice(body.slot(), body.id(), cell, earlier.map(|(slot, _)| slot));
    }

    pub(super) fn unlink(&mut self, slot: Slot) {
        let index = usize::from(slot.0);
        let Some(&link) = self.links.get(index).filter(|link| link.linked) else { return };
        let slots = self.chain_of(link.cell).map(|(slot, _)| slot);
        let earlier = slots.take_while(|&other| other != slot).last();
        if let Some(next) = self.next_after(earlier, link.cell) {
            *next = link.next;
        }
        if let Some(link) = self.links.get_mut(index) {
            *link = Link::NONE;
        }
    }

    /// Newest first.
    #[inline(always)]
    pub(super) fn bodies_in(&self, cell: Cell) -> impl Iterator<Item = Ref> {
        self.chain_of(cell).filter_map(move |(_, link)| (link.cell == cell).then_some(link.body))
    }

    /// Links an unlinked body after another, or at the head of its bucket. `None` if its slot is past the limit.
    fn splice(&mut self, slot: Slot, body: Ref, cell: Cell, after: Option<Slot>) -> Option<()> {
        let slot = usize::from(slot.0);
        let next = *self.next_after(after, cell)?;
        *self.links.get_mut(slot)? = Link { linked: true, next, cell, body };
        *self.next_after(after, cell)? = NonZeroU8::new(slot as u8 + 1);
        Some(())
    }

    fn next_after(&mut self, slot: Option<Slot>, cell: Cell) -> Option<&mut Next> {
        match slot {
            Some(slot) => Some(&mut self.links.get_mut(usize::from(slot.0))?.next),
            None => self.heads.get_mut(bucket(cell)),
        }
    }

    fn chains(&self) -> impl Iterator<Item = (Slot, &Link)> {
        self.heads.iter().flat_map(|&head| self.chain(head))
    }

    fn chain_of(&self, cell: Cell) -> impl Iterator<Item = (Slot, &Link)> {
        self.chain(self.heads.get(bucket(cell)).copied().flatten())
    }

    fn chain(&self, head: Next) -> impl Iterator<Item = (Slot, &Link)> {
        let follow = |next: Next| {
            let slot = next?.get() - 1;
            Some((Slot(slot.into()), self.links.get(usize::from(slot))?))
        };
        successors(follow(head), move |(_, link)| follow(link.next))
    }
}

fn bucket(cell: Cell) -> usize {
    usize::from(cell.column) % TILE * TILE + usize::from(cell.row) % TILE
}
