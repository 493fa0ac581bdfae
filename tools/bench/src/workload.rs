//! The workloads, and the results that every engine must reach.

use clap::ValueEnum;

use crate::host::ENTITY_COUNT;

/// How often `loop` goes round in one controller call.
pub const LOOP_ITERATIONS: i32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Workload {
    /// Entering and leaving a controller, and next to nothing else
    Tick,
    /// Projectiles that call the host about twice an update
    Swarm,
    /// A branchy state machine that seldom calls the host
    Enemy,
    /// A pure integer loop
    Loop,
}

/// The checksum that a run must have after a number of frames.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub frames: u32,
    pub checksum: u32,
}

impl Workload {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tick => "tick",
            Self::Swarm => "swarm",
            Self::Enemy => "enemy",
            Self::Loop => "loop",
        }
    }

    pub fn first_frame(self) -> Checkpoint {
        let checksum = match self {
            Self::Tick => 0x11ef_bf0c,
            Self::Swarm => 0xa8e0_1be3,
            Self::Enemy => 0xf296_8cd2,
            Self::Loop => 0x8964_5220,
        };
        Checkpoint { frames: 1, checksum }
    }

    pub fn timed_length(self) -> Checkpoint {
        match self {
            Self::Tick => Checkpoint { frames: 2000, checksum: 0xb35a_ae50 },
            Self::Swarm => Checkpoint { frames: 2000, checksum: 0x12ba_6b11 },
            Self::Enemy => Checkpoint { frames: 2000, checksum: 0x079b_014f },
            Self::Loop => Checkpoint { frames: 10, checksum: 0xa7b0_b34d },
        }
    }

    /// What a timed run's time is divided by: its controller calls, or `loop`'s iterations.
    pub fn timed_units(self) -> f64 {
        let per_call = if self == Self::Loop { LOOP_ITERATIONS } else { 1 };
        f64::from(self.timed_length().frames) * ENTITY_COUNT as f64 * f64::from(per_call)
    }
}
