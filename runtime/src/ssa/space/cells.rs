//! Which bodies are in which cell.
//!
//! A head for every cell would take tens of kilobytes, so cells share 64 buckets, laid over the map as a repeating
//! tile of 8 by 8. A bucket's chain is sorted by cell, and newest first within one, so equal contents are equal state.

use super::geometry::Cell;
use crate::{Ref, Slot};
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
    generation: u16,
}

impl Link {
    const NONE: Self =
        Self { linked: false, next: None, cell: Cell { column: 0, row: 0 }, generation: 0 };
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
        self.chains().map(|(body, _)| body)
    }

    /// Whether the chains hold exactly the linked slots, each once, in its own cell's bucket and in order.
    ///
    /// No sequence of calls should make this false: it is for fuzzers.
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
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.links.iter().filter(|link| link.linked).count() as i32);
        for (body, cell) in self.chains() {
            write(body.to_word());
            write(u16::from_le_bytes([cell.column, cell.row]).into());
        }
    }

    /// Reads what [`encode`](Self::encode) wrote. `None` for anything that it could not have written.
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let mut cells = Self::new();
        let mut last: Option<(Slot, Cell)> = None;
        for _ in 0..u8::try_from(words.next()?).ok()? {
            let body = Ref::from_word(words.next()?);
            let [column, row] = u16::try_from(words.next()?).ok()?.to_le_bytes();
            let (slot, cell) = (body.slot()?, Cell { column, row });
            let is_early =
                last.is_some_and(|(_, last)| (bucket(cell), cell) < (bucket(last), last));
            if is_early || cells.links.get(usize::from(slot.0))?.linked {
                return None;
            }
            let after = last.filter(|&(_, last)| bucket(last) == bucket(cell));
            cells.splice(body, cell, after.map(|(slot, _)| slot))?;
            last = Some((slot, cell));
        }
        Some(cells)
    }

    /// Puts a body first in a cell, taking it from wherever it was.
    pub(super) fn link(&mut self, body: Ref, cell: Cell) {
        let Some(slot) = body.slot() else { return };
        self.unlink(slot);
        let earlier = self.chain_of(cell).take_while(|&(_, other)| other < cell).last();
        self.splice(body, cell, earlier.and_then(|(other, _)| other.slot()));
    }

    pub(super) fn unlink(&mut self, slot: Slot) {
        let index = usize::from(slot.0);
        let Some(&link) = self.links.get(index).filter(|link| link.linked) else { return };
        let slots = self.chain_of(link.cell).filter_map(|(other, _)| other.slot());
        let earlier = slots.take_while(|&other| other != slot).last();
        if let Some(next) = self.next_after(earlier, link.cell) {
            *next = link.next;
        }
        if let Some(link) = self.links.get_mut(index) {
            *link = Link::NONE;
        }
    }

    /// Newest first.
    pub(super) fn bodies_in(&self, cell: Cell) -> impl Iterator<Item = Ref> {
        self.chain_of(cell).filter_map(move |(body, other)| (other == cell).then_some(body))
    }

    /// Links an unlinked body after another, or at the head of its bucket. `None` if its slot is past the limit.
    fn splice(&mut self, body: Ref, cell: Cell, after: Option<Slot>) -> Option<()> {
        let slot = usize::from(body.slot()?.0);
        let next = *self.next_after(after, cell)?;
        *self.links.get_mut(slot)? =
            Link { linked: true, next, cell, generation: body.generation() };
        *self.next_after(after, cell)? = NonZeroU8::new(slot as u8 + 1);
        Some(())
    }

    fn next_after(&mut self, slot: Option<Slot>, cell: Cell) -> Option<&mut Next> {
        match slot {
            Some(slot) => Some(&mut self.links.get_mut(usize::from(slot.0))?.next),
            None => self.heads.get_mut(bucket(cell)),
        }
    }

    fn chains(&self) -> impl Iterator<Item = (Ref, Cell)> {
        self.heads.iter().flat_map(|&head| self.chain(head))
    }

    fn chain_of(&self, cell: Cell) -> impl Iterator<Item = (Ref, Cell)> {
        self.chain(self.heads.get(bucket(cell)).copied().flatten())
    }

    fn chain(&self, head: Next) -> impl Iterator<Item = (Ref, Cell)> {
        let follow = |next: Next| {
            let slot = next?.get() - 1;
            Some((Slot(slot.into()), self.links.get(usize::from(slot))?))
        };
        successors(follow(head), move |(_, link)| follow(link.next))
            .map(|(slot, link)| (Ref::new(slot, link.generation), link.cell))
    }
}

fn bucket(cell: Cell) -> usize {
    usize::from(cell.column) % TILE * TILE + usize::from(cell.row) % TILE
}
