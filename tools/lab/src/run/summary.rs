//! What a finished run comes to.

use std::collections::BTreeMap;

use camwheel_runtime::{Entity, Event, Observer, Quirk, World};
use serde::{Serialize, Serializer};

use super::{Carried, Ending, Finding, Incident, Run, Taken, chief_globals};
use crate::{
    kit::{Cell, Stall, Table, by_title},
    program::{Legend, Value},
};

/// An observer that counts events and known quirks.
#[derive(Debug)]
pub struct Tally<'a> {
    legend: &'a Legend<'a>,
    events: Vec<u64>,
    /// The most that have been alive in each pool.
    peaks: Vec<u16>,
    quirks: BTreeMap<&'a str, Sightings>,
}

/// How often a known quirk showed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sightings {
    /// Times in all.
    pub count: u64,
    /// The frame of the first time.
    pub first_frame: u32,
}

impl<'a> Tally<'a> {
    /// All counts at zero.
    pub fn new(legend: &'a Legend<'a>) -> Self {
        let (events, peaks) = (vec![0; legend.events.len()], vec![0; legend.pools.len()]);
        Self { legend, events, peaks, quirks: BTreeMap::new() }
    }
}

impl Observer for Tally<'_> {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        if let Some(count) = self.events.get_mut(usize::from(event.id.0)) {
            *count += 1;
        }
    }

    /// A pool is fullest just before a release, or at the end.
    fn releasing(&mut self, world: &World<'_>, _: Entity<'_>) {
        if self.peaks.len() > 1 {
            for (peak, part) in self.peaks.iter_mut().zip(world.pool().parts()) {
                *peak = part.live_count.max(*peak);
            }
        }
    }

    fn quirk(&mut self, world: &World<'_>, quirk: Quirk) {
        let name = self.legend.quirk(quirk);
        let unseen = Sightings { count: 0, first_frame: world.frame() };
        self.quirks.entry(name).or_insert(unseen).count += 1;
    }
}

/// The end of a run. It serialises as `run --json`.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    /// Frames begun, so one that failed counts.
    pub frames: u32,
    /// Of the last state, in hexadecimal.
    pub hash: String,
    /// See [`Ending::outcome`].
    pub outcome: &'a str,
    /// Who won, in the game's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    /// Spawns that found a slot.
    pub spawned: u32,
    /// Releases.
    pub released: u32,
    /// Entities alive at the end.
    pub live: u16,
    /// The most alive at once.
    pub peak_live: u16,
    /// Slots in all the pools.
    pub slots: u16,
    /// Each pool, if there are several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pools: Vec<PoolUse<'a>>,
    /// The most that a frame and an update took, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instructions: Option<Taken>,
    /// Each `global`, in the order declared.
    #[serde(serialize_with = "as_object")]
    pub globals: Vec<(&'a str, Value<'a>)>,
    /// Those of them that say what happened, with long arrays cut short.
    #[serde(skip)]
    pub chief_globals: Vec<(&'a str, Cell)>,
    /// How often each event was emitted, in the order declared.
    #[serde(serialize_with = "as_object")]
    pub events: Vec<(&'a str, u64)>,
    /// The known quirks that showed.
    pub quirks: BTreeMap<&'a str, Sightings>,
    /// What the game has to report.
    #[serde(serialize_with = "by_title", skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Table>,
    /// What the game waits for, if the autopilot stalled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stalled: Option<Stall>,
    /// What ended the run, if it failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Incident>,
    /// What a checked run found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// What was dropped or restarted, if the run took up a snapshot of the program before an edit.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub carried: Vec<Carried>,
}

/// How full one of several pools has been.
#[derive(Debug, Serialize)]
pub struct PoolUse<'a> {
    /// Empty for the default pool.
    pub name: &'a str,
    /// Entities alive at the end.
    pub live: u16,
    /// The most alive at once, since the run began or was resumed.
    pub peak_live: u16,
    /// Its size.
    pub slots: u16,
}

impl<'a> Summary<'a> {
    /// Sums up a run that `tally` has watched.
    pub fn new(run: &Run<'a>, ending: Ending<'a>, tally: Tally<'a>) -> Self {
        let Tally { legend, events, peaks, quirks } = tally;
        let world = run.world();
        let totals = world.totals();
        let globals =
            legend.globals.iter().map(|global| (global.symbol.name(), global.within(world)));
        let pools = legend.pools.iter().zip(world.pool().parts()).zip(peaks);
        let pools = pools.filter(|_| legend.pools.len() > 1).map(|((pool, part), peak)| PoolUse {
            name: pool.name,
            live: part.live_count,
            peak_live: peak.max(part.live_count),
            slots: pool.slots.len() as u16,
        });
        let tables = run.session().tables();
        Self {
            frames: world.frame(),
            hash: run.hash().to_string(),
            outcome: ending.outcome(),
            result: run.result(),
            spawned: totals.spawned,
            released: totals.released,
            live: world.pool().live_count(),
            peak_live: totals.peak_live,
            slots: world.pool().capacity(),
            pools: pools.collect(),
            instructions: None,
            globals: globals.collect(),
            chief_globals: chief_globals(run, legend, &tables),
            events: legend.events.iter().map(|event| event.name).zip(events).collect(),
            quirks,
            tables,
            findings: Vec::new(),
            carried: Vec::new(),
            stalled: run.session().stall(legend).filter(|_| ending == Ending::Stalled),
            failure: match ending {
                Ending::Failed(failure) => Some(Incident::in_world(failure, world, legend)),
                _ => None,
            },
        }
    }
}

pub(crate) fn as_object<S: Serializer>(
    pairs: &[(&str, impl Serialize)],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}
