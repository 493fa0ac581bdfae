//! The latest releases of a run, which explain its stale refs.

use std::collections::VecDeque;

use camwheel_runtime::{CodeIndex, Ref};

/// How many are remembered, at 16 bytes each.
const MOST_RELEASES: usize = 1 << 18;

/// An entity as it was when it lost its slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Release {
    pub entity: Ref,
    pub kind: u16,
    pub state: u8,
    pub frame: u32,
    /// None if the host released it outside any bytecode.
    pub at: Option<CodeIndex>,
}

#[derive(Debug, Default)]
pub(super) struct Releases(VecDeque<Release>);

impl Releases {
    pub fn add(&mut self, release: Release) {
        if self.0.len() == MOST_RELEASES {
            self.0.pop_front();
        }
        self.0.push_back(release);
    }

    /// A plain search, since a run asks only once for each line that it reports.
    pub fn of(&self, entity: Ref) -> Option<Release> {
        self.0.iter().rfind(|release| release.entity == entity).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_is_forgotten_at_the_limit() {
        let mut releases = Releases::default();
        let entity = |frame: u32| Ref::from_word(frame.cast_signed());
        for frame in 0..=MOST_RELEASES as u32 {
            releases.add(Release { entity: entity(frame), kind: 0, state: 0, frame, at: None });
        }
        let found = [0, 1].map(|frame| releases.of(entity(frame)).map(|release| release.frame));
        assert_eq!(found, [None, Some(1)]);
    }
}
