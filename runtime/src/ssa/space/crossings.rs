//! A ray's crossings, nearest first, with no limit on their number and no heap.
//!
//! One scan keeps the nearest batch. Few users look past that, and one who does pays another scan for each batch.

use super::ray::Ray;
use super::{Crossed, Crossing, Point, Space};
use crate::{Fixed, Slot};
use core::ops::ControlFlow;

const BATCH: usize = 16;

/// A crossing and how many the scan had found before it, which settles ties.
#[derive(Clone, Copy)]
struct Found {
    crossing: Crossing,
    place: u32,
}

impl Found {
    const FILLER: Self = Self {
        crossing: Crossing { what: Crossed::Body(Slot(0)), fraction: Fixed::ZERO },
        place: 0,
    };

    fn rank(self) -> (Fixed, u32) {
        (self.crossing.fraction, self.place)
    }
}

/// What a ray crosses, each thing once, nearest first. Ties are in the order found.
pub struct Crossings<'c, 's> {
    space: &'c Space<'s>,
    ray: Ray,
    batch: [Found; BATCH],
    length: usize,
    taken: usize,
}

impl<'s> Space<'s> {
    /// The lines that a ray crosses.
    pub fn trace(&self, from: Point, to: Point) -> Crossings<'_, 's> {
        Crossings::new(self, self.ray(from, to))
    }
}

impl<'c, 's> Crossings<'c, 's> {
    /// It scans only when first asked, so that the batch is made where it will stay and is never copied.
    #[inline(always)]
    pub(super) fn new(space: &'c Space<'s>, ray: Ray) -> Self {
        Self { space, ray, batch: [Found::FILLER; BATCH], length: 0, taken: BATCH }
    }

    fn refill(&mut self, after: Option<Found>) {
        (self.length, self.taken) = (0, 0);
        let (space, ray, mut place) = (self.space, self.ray, 0);
        _ = space.scan(&ray, &mut |crossing| {
            let found = Found { crossing, place };
            place += 1;
            if after.is_none_or(|last| self.comes_after(found, last)) {
                self.keep(found);
            }
            ControlFlow::Continue(())
        });
    }

    #[cold]
    fn comes_after(&self, found: Found, last: Found) -> bool {
        if found.crossing.fraction != last.crossing.fraction || found.place <= last.place {
            return found.rank() > last.rank();
        }
        // A later tie may be a second sight of something that an earlier batch gave.
        let mut place = 0;
        let scanned = self.space.scan(&self.ray, &mut |crossing| {
            let was_given = place <= last.place && crossing == found.crossing;
            place += 1;
            if was_given { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        scanned.is_continue()
    }

    /// Adds to the sorted batch, dropping its furthest if it is full.
    fn keep(&mut self, found: Found) {
        let kept = self.batch.get(..self.length).unwrap_or_default();
        if kept.iter().any(|other| other.crossing == found.crossing) {
            return;
        }
        let index = kept.partition_point(|other| other.rank() < found.rank());
        self.length = BATCH.min(self.length + 1);
        let further = self.batch.get_mut(index..self.length).unwrap_or_default();
        further.iter_mut().fold(found, |carried, entry| core::mem::replace(entry, carried));
    }
}

impl Iterator for Crossings<'_, '_> {
    type Item = Crossing;

    fn next(&mut self) -> Option<Crossing> {
        if self.taken == BATCH {
            self.refill(self.batch.last().copied().filter(|_| self.length == BATCH));
        }
        let found = self.batch.get(..self.length)?.get(self.taken)?;
        self.taken += 1;
        Some(found.crossing)
    }
}
