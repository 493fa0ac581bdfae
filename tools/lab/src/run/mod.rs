//! Playing a program.
//!
//! A [`Plan`] is plain data that fixes a run. A [`Run`] joins it to its game, and advances it under any observer: a
//! [`Tally`], a [`Trace`] or a [`Checker`].

mod births;
mod carried;
mod checker;
mod coverage;
mod data_file;
mod deeds;
mod driver;
mod finding;
mod flow;
mod highlights;
mod incident;
mod lookout;
mod meter;
mod origin;
mod panics;
mod picks;
mod plan;
mod playing;
mod probes;
mod releases;
mod scene;
mod script_hits;
mod script_steps;
mod session;
mod spawns;
mod summary;
mod supplies;
mod suspects;
mod taken;
mod trace;
mod watcher;

pub(crate) use births::Deaths;
pub use carried::Carried;
pub use checker::Checker;
pub(crate) use coverage::{Coverage, Feature};
pub use data_file::DataFile;
pub use deeds::{Action, Deed};
pub use driver::{Ending, Run, Storage};
pub use finding::{Class, Finding, Signature};
pub(crate) use flow::targets;
pub(crate) use highlights::chief_globals;
pub use incident::{Culprit, Incident, Line};
pub(crate) use lookout::Lookout;
pub use meter::DEFAULT_MAX_INSTRUCTIONS;
pub use origin::Origin;
pub use picks::{Pick, RefInput};
pub use plan::{Body, FailedSpawn, Plan, Quota, SavedState, TimedInput};
pub(crate) use probes::Probes;
pub use script_steps::{ScriptStep, ScriptSteps};
pub(crate) use session::Hosted;
pub use session::Session;
pub(crate) use summary::as_object;
pub use summary::{PoolUse, Sightings, Summary, Tally};
pub use supplies::{Supplies, Supply};
pub(crate) use suspects::{Evidence, Suspect};
pub use taken::{Taken, TakenByUpdate, USUALLY_COUNTED_INSTRUCTIONS};
pub use trace::Trace;
