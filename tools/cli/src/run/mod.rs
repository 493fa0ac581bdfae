//! Playing a program.
//!
//! A [`Plan`] is plain data that fixes a run. [`Plan::play`] joins it to its game and hands the resulting [`Run`] to a
//! [`Player`], which advances it under any observer. A [`Tally`] and a [`Trace`] are two such observers.

mod driver;
mod games;
mod incident;
mod plan;
mod scene;
mod summary;
mod trace;

pub use driver::{Ending, Player, Run};
pub use games::{CartridgeLevel, GameData, GameName, GameOption, Level, LevelScripts};
pub use incident::{Culprit, Incident, Line};
pub use plan::{Body, Plan, TICKS, TimedInput};
pub use scene::Host;
pub use summary::{Sightings, Summary, Tally};
pub use trace::Trace;
