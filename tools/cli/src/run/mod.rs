//! Playing a program.
//!
//! A [`Plan`] is plain data that fixes a run. A [`Run`] joins it to its game, and advances it under any observer: a
//! [`Tally`], a [`Trace`] or a [`Checker`].

mod checker;
mod driver;
mod games;
mod host;
mod incident;
mod meter;
mod origin;
mod original;
mod plan;
mod releases;
mod scene;
mod summary;
mod table;
mod trace;
mod watcher;

pub use crate::ssa::{CartridgeLevel, Level, LevelScripts};
pub use checker::{Checker, Class, Finding, Signature};
pub use driver::{Ending, Run, Storage};
pub use games::{Clock, GameData, GameName, GameOption, Profile};
pub use host::Host;
pub use incident::{Culprit, Incident, Line};
pub use meter::DEFAULT_MAX_INSTRUCTIONS;
pub use origin::Origin;
pub use original::Original;
pub use plan::{Body, Plan, Quota, TICKS, TimedInput};
pub use summary::{Sightings, Summary, Tally};
pub use table::Table;
pub use trace::Trace;
