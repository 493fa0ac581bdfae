//! How often a run has gone from one instruction of a script to another.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use crate::program::ScriptAddress;

/// An instruction, and the address of the one before it in its thread's run.
type Arrival = (ScriptAddress, Option<u32>);

#[derive(Clone, Default)]
pub(super) struct ScriptHits {
    hits: HashMap<Arrival, u8, BuildHasherDefault<Mixer>>,
    latest: Option<ScriptAddress>,
}

impl ScriptHits {
    /// Moves on to an instruction. Gives the address that it came from, and the count of such moves.
    pub fn arrive(&mut self, reached: ScriptAddress) -> (Option<u32>, &mut u8) {
        let earlier = self.latest.replace(reached).filter(|it| it.format == reached.format);
        let from = earlier.map(|earlier| earlier.address);
        (from, self.hits.entry((reached, from)).or_default())
    }

    /// A thread's run begins or ends. The order in which threads run is no way through a script.
    pub fn turn(&mut self) {
        self.latest = None;
    }

    /// Roughly its memory.
    pub fn bytes(&self) -> usize {
        self.hits.capacity() * size_of::<(Arrival, u8)>()
    }
}

/// The standard hasher would take longer than the instruction that it counts.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let word = bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0 = (self.0 ^ word).wrapping_mul(GOLDEN_RATIO).rotate_left(32);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
