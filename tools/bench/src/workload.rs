//! The workloads, and the results that every engine must reach.

use anyhow::{Context, Result, ensure};

use crate::host::{ENTITY_COUNT, starting_entities};
use crate::shots::starting_shots;

/// How often `loop` goes round in one controller call.
pub const LOOP_ITERATIONS: i32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    /// Entering and leaving a controller, and next to nothing else
    Tick,
    /// Projectiles that call the host about twice an update
    Swarm,
    /// A branchy state machine that seldom calls the host
    Enemy,
    /// A pure integer loop
    Loop,
    /// The corpus's plain shots: see [`crate::shots`]
    Projectiles,
}

/// The checksum that a run must have after a number of frames.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub frames: u32,
    pub checksum: u32,
}

impl Checkpoint {
    pub fn verify(self, found: u32) -> Result<()> {
        let Self { frames, checksum } = self;
        ensure!(
            found == checksum,
            "the checksum after frame {frames} is {found:08x}, but should be {checksum:08x}"
        );
        Ok(())
    }
}

impl Workload {
    pub const ALL: [Self; 5] =
        [Self::Tick, Self::Swarm, Self::Enemy, Self::Loop, Self::Projectiles];

    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|workload| workload.name() == name);
        found.with_context(|| format!("no workload is named `{name}`"))
    }

    /// Every entity's fields before the first frame, for a peer to copy into its own storage.
    #[cfg_attr(not(feature = "peers"), allow(dead_code))]
    pub fn starting_entities(self) -> Vec<Vec<i32>> {
        match self {
            Self::Projectiles => starting_shots().map(Vec::from).collect(),
            _ => starting_entities(ENTITY_COUNT).map(Vec::from).collect(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Tick => "tick",
            Self::Swarm => "swarm",
            Self::Enemy => "enemy",
            Self::Loop => "loop",
            Self::Projectiles => "projectiles",
        }
    }

    pub fn first_frame(self) -> Checkpoint {
        let checksum = match self {
            Self::Tick => 0x11ef_bf0c,
            Self::Swarm => 0xa8e0_1be3,
            Self::Enemy => 0xf296_8cd2,
            Self::Loop => 0x8964_5220,
            Self::Projectiles => 0xfeeb_0346,
        };
        Checkpoint { frames: 1, checksum }
    }

    pub fn timed_length(self) -> Checkpoint {
        match self {
            Self::Tick => Checkpoint { frames: 2000, checksum: 0xb35a_ae50 },
            Self::Swarm => Checkpoint { frames: 2000, checksum: 0x12ba_6b11 },
            Self::Enemy => Checkpoint { frames: 2000, checksum: 0x079b_014f },
            Self::Loop => Checkpoint { frames: 10, checksum: 0xa7b0_b34d },
            Self::Projectiles => Checkpoint { frames: 2000, checksum: 0x3d63_ee39 },
        }
    }

    /// What a timed run's time is divided by: its controller calls, or `loop`'s iterations.
    pub fn timed_units(self) -> f64 {
        let per_call = if self == Self::Loop { LOOP_ITERATIONS } else { 1 };
        f64::from(self.timed_length().frames) * ENTITY_COUNT as f64 * f64::from(per_call)
    }
}
