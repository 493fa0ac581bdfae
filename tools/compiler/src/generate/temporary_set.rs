//! A set of temporaries that is quick to copy and to join, which liveness does at every branch.

use super::code::Temporary;

/// Those of 32 neighbouring temporaries that are in the set.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Run {
    number: u32,
    bits: u32,
}

/// Runs in rising order, none of them empty.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct TemporarySet(Vec<Run>);

impl TemporarySet {
    /// Where a temporary's run is or would go, and the run that holds it alone.
    fn find(&self, Temporary(temporary): Temporary) -> (Result<usize, usize>, Run) {
        let alone = Run { number: temporary / u32::BITS, bits: 1 << (temporary % u32::BITS) };
        (self.0.binary_search_by_key(&alone.number, |run| run.number), alone)
    }

    pub fn contains(&self, temporary: Temporary) -> bool {
        let (position, alone) = self.find(temporary);
        position.is_ok_and(|position| self.0[position].bits & alone.bits != 0)
    }

    pub fn insert(&mut self, temporary: Temporary) {
        match self.find(temporary) {
            (Ok(position), alone) => self.0[position].bits |= alone.bits,
            (Err(position), alone) => self.0.insert(position, alone),
        }
    }

    pub fn remove(&mut self, temporary: Temporary) {
        if let (Ok(position), alone) = self.find(temporary) {
            self.0[position].bits &= !alone.bits;
            if self.0[position].bits == 0 {
                self.0.remove(position);
            }
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn join(&mut self, other: &Self) {
        if self.0.is_empty() {
            return self.0.extend_from_slice(&other.0);
        }
        let (mut position, length) = (0, self.0.len());
        for &run in &other.0 {
            while position < length && self.0[position].number < run.number {
                position += 1;
            }
            match self.0.get_mut(position) {
                Some(own) if own.number == run.number => own.bits |= run.bits,
                _ => self.0.push(run),
            }
        }
        if self.0.len() > length {
            // The stable sort merges the two ordered parts in linear time.
            self.0.sort_by_key(|run| run.number);
        }
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.bits.count_ones() as usize).sum()
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = Temporary> {
        self.0.iter().flat_map(|&Run { number, mut bits }| {
            std::iter::from_fn(move || {
                let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(Temporary(number * u32::BITS + lowest))
            })
        })
    }
}
