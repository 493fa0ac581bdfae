//! One adapter a suite. Adapters only translate: they drive the code that users run.

mod battletech_torso;
mod earthsiege;
mod earthsiege_behaviour;
mod red_planet_impact;
mod sky_listing;
mod sky_scripts;
mod ssa_campaign_scripts;
mod ssa_damage;
mod ssa_enemy;
mod ssa_explosion;
mod ssa_flight;
mod ssa_level_script;
mod ssa_map_load;
mod ssa_math;
mod ssa_movers;
mod ssa_pool;
mod ssa_scheduler;
mod ssa_space;
mod ssa_spawn_timer;

use std::path::PathBuf;

use camwheel_tests::{Result, original_data, sky};
use serde_json::Value;

use crate::Case;

/// Its vectors are the game's own scripts, so only `CAMWHEEL_VECTORS` can supply them.
pub const OUTSIDE_THE_CORPUS: &str = "ssa/campaign-scripts";

pub const ALL: &[Suite] = &[
    Suite::new("battletech/torso", battletech_torso::master),
    Suite::new("battletech/torso-copy", battletech_torso::copy),
    Suite::new("earthsiege/dispatcher", earthsiege_behaviour::dispatcher),
    Suite::new("earthsiege/orders", earthsiege_behaviour::orders),
    Suite::new("earthsiege/accumulator", earthsiege::rules::accumulator),
    Suite::new("earthsiege/damage", earthsiege::scenario::run),
    Suite::new("earthsiege/files", earthsiege::files::run),
    Suite::new("earthsiege/frames", earthsiege::geometry::frames),
    Suite::new("earthsiege/impact", earthsiege::scenario::run),
    Suite::new("earthsiege/loadout", earthsiege::files::loadout),
    Suite::new("earthsiege/power", earthsiege::rules::power),
    Suite::new("earthsiege/random", earthsiege::rules::random),
    Suite::new("earthsiege/roster", earthsiege::scenario::run),
    Suite::new("earthsiege/selection", earthsiege::geometry::selection),
    Suite::new("earthsiege/shield", earthsiege::geometry::shield),
    Suite::new("earthsiege/spheres", earthsiege::geometry::spheres),
    Suite::new("earthsiege/starting-condition", earthsiege::scenario::run),
    Suite::new("red-planet/impact", red_planet_impact::run),
    Suite::new("sky/listing", sky_listing::run).needs(sky::folder),
    Suite::new("sky/scripts", sky_scripts::run).needs(sky::folder),
    Suite::new(OUTSIDE_THE_CORPUS, ssa_campaign_scripts::run).needs(original_data::folder),
    Suite::new("ssa/damage", ssa_damage::run),
    Suite::new("ssa/enemy", ssa_enemy::run),
    Suite::new("ssa/explosion", ssa_explosion::run),
    Suite::new("ssa/flight", ssa_flight::run),
    Suite::new("ssa/flight-options", ssa_flight::run),
    Suite::new("ssa/flight-random", ssa_flight::run),
    Suite::new("ssa/flight-volley", ssa_flight::run),
    Suite::new("ssa/level-script", ssa_level_script::run),
    Suite::new("ssa/map-load", ssa_map_load::run),
    Suite::new("ssa/math", ssa_math::run),
    Suite::new("ssa/movers", ssa_movers::run),
    Suite::new("ssa/pool", ssa_pool::run),
    Suite::new("ssa/scheduler", ssa_scheduler::run),
    Suite::new("ssa/slide", ssa_space::operations::run),
    Suite::new("ssa/move", ssa_space::operations::run),
    Suite::new("ssa/aim", ssa_space::operations::run),
    Suite::new("ssa/ray", ssa_space::ray),
    Suite::new("ssa/bounce", ssa_space::bounce),
    Suite::new("ssa/vertical", ssa_space::vertical),
    Suite::new("ssa/spawn-timer", ssa_spawn_timer::run),
];

/// Gives what should equal the case's `expect`.
type Adapter = fn(&Case) -> Result<Value>;

pub struct Suite {
    pub name: &'static str,
    pub adapter: Adapter,
    /// Finds the game's own data, if its cases need that.
    folder: Option<fn() -> Option<PathBuf>>,
}

impl Suite {
    const fn new(name: &'static str, adapter: Adapter) -> Self {
        Self { name, adapter, folder: None }
    }

    const fn needs(self, folder: fn() -> Option<PathBuf>) -> Self {
        Self { folder: Some(folder), ..self }
    }

    /// Whether its cases must be ignored.
    pub fn lacks_data(&self) -> bool {
        self.folder.is_some_and(|folder| folder().is_none())
    }
}
