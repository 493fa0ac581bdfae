//! What a run has reached, as features that another run may or may not have.

use std::collections::HashSet;

use camwheel_runtime::{CodeIndex, Entity, Global, Observer, World};

use super::{Run, script_hits::ScriptHits, spawns::Spawns};
use crate::program::{Legend, ScriptAddress};

/// Reaching something for the first, second and so on up to this time each counts as a feature.
pub(super) const COUNTED_HITS: u8 = 4;
/// A global that holds a number below this is probably a stage of something.
const SMALL_VALUES: u32 = 16;
/// Larger globals are tables or tallies.
const MOST_WATCHED_GLOBALS: usize = 64;
const EDGE_BUCKETS: usize = 1 << 14;

/// Something that a run can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// An instruction, for the nth time.
    Instruction(CodeIndex, u8),
    /// A jump, hashed into a bucket, for the nth time.
    Edge(u16, u8),
    /// A kind's update in a state.
    State(u16, u8),
    /// A word of the globals with a small value.
    Value(u16, u8),
    /// What the game's kit calls a milestone.
    Milestone(u32),
    /// A script's instruction for the nth time, straight after the one at this address, or as the first of a thread's run.
    Script(ScriptAddress, Option<u32>, u8),
}

impl Feature {
    /// The bucket of a jump.
    #[inline(always)]
    pub(super) fn bucket(from: CodeIndex, to: CodeIndex) -> u16 {
        ((usize::from(from.0) * 131 + usize::from(to.0)) % EDGE_BUCKETS) as u16
    }
}

/// An observer that lists a run's features, each with the frame that first had it. It hears of the instructions and
/// jumps that have probes.
#[derive(Clone)]
pub struct Coverage<'a> {
    /// In the order in which they were reached.
    pub features: Vec<(Feature, u32)>,
    /// From `start` on, even in a fork.
    pub spawns: Spawns,
    legend: &'a Legend<'a>,
    hits: Vec<u8>,
    scripts: ScriptHits,
    edges: Box<[u8; EDGE_BUCKETS]>,
    /// The last kind and state of each slot's update, so that the set is seldom searched.
    last_states: Vec<u32>,
    states: HashSet<(u16, u8)>,
    /// Each watched word, and a bit for each small value that it has had.
    globals: Vec<(u16, u16)>,
    milestone: Option<u32>,
}

impl<'a> Coverage<'a> {
    /// For a run that has not started.
    pub fn new(legend: &'a Legend<'a>) -> Self {
        let image = legend.program.image();
        let scalars = legend.globals.iter().map(|it| it.symbol).filter(|symbol| symbol.words == 1);
        Self {
            features: Vec::new(),
            spawns: Spawns::new(),
            legend,
            hits: vec![0; image.code.len()],
            scripts: ScriptHits::default(),
            edges: Box::new([0; EDGE_BUCKETS]),
            milestone: None,
            last_states: vec![u32::MAX; image.shape.capacity.into()],
            states: HashSet::new(),
            globals: scalars.take(MOST_WATCHED_GLOBALS).map(|symbol| (symbol.index, 0)).collect(),
        }
    }

    /// For another run that goes on from here. It counts on, and lists only what it reaches itself.
    pub fn fork(&self) -> Self {
        Self { features: Vec::new(), ..self.clone() }
    }

    /// Roughly the memory of a fork.
    pub fn bytes(&self) -> usize {
        self.hits.len() + EDGE_BUCKETS + size_of_val(&*self.last_states) + self.scripts.bytes()
    }

    /// Takes the frame that has just been played.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        let world = run.world();
        if let Some(milestone) = run.session().milestone()
            && self.milestone.replace(milestone) != Some(milestone)
        {
            self.note(Feature::Milestone(milestone), world);
        }
        for (word, seen) in &mut self.globals {
            let value: u32 = world.get(Global::at(*word));
            if value < SMALL_VALUES && *seen >> value & 1 == 0 {
                *seen |= 1 << value;
                self.features.push((Feature::Value(*word, value as u8), world.frame()));
            }
        }
    }

    #[inline(never)]
    fn follow_scripts(&mut self, world: &World<'_>, at: CodeIndex) {
        if let Some(reached) = self.legend.fetched(world, at) {
            let (from, hits) = self.scripts.arrive(reached);
            // To begin at one place again is mostly to be still waiting there.
            if let Some(nth) = count(hits).filter(|&nth| nth == 1 || from.is_some()) {
                self.note(Feature::Script(reached, from, nth), world);
            }
        }
        if self.legend.is_script_turn(at) {
            self.scripts.turn();
        }
    }

    #[cold]
    fn note_state(&mut self, (kind, state): (u16, u8), world: &World<'_>) {
        if self.states.insert((kind, state)) {
            self.note(Feature::State(kind, state), world);
        }
    }

    #[cold]
    fn note(&mut self, feature: Feature, world: &World<'_>) {
        self.features.push((feature, world.frame()));
    }
}

/// Counts a hit, and gives its number while that still matters.
#[inline(always)]
fn count(hits: &mut u8) -> Option<u8> {
    (*hits < COUNTED_HITS).then(|| {
        *hits += 1;
        *hits
    })
}

impl Observer for Coverage<'_> {
    const WATCHES_PROBES: bool = true;

    #[inline(always)]
    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        if let Some(nth) = count(&mut self.hits[usize::from(at.0)]) {
            self.note(Feature::Instruction(at, nth), world);
        }
        if self.legend.concerns_scripts(at) {
            self.follow_scripts(world, at);
        }
    }

    #[inline(always)]
    fn jumped(&mut self, world: &World<'_>, from: CodeIndex, to: CodeIndex) {
        let bucket = Feature::bucket(from, to);
        if let Some(nth) = count(&mut self.edges[usize::from(bucket)]) {
            self.note(Feature::Edge(bucket, nth), world);
        }
    }

    fn spawned(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.spawns.note(world, entity);
    }

    #[inline(always)]
    fn updating(&mut self, world: &World<'_>, entity: Entity<'_>) {
        let (kind, state) = (entity.kind(), entity.state());
        let now = u32::from(kind) << 8 | u32::from(state);
        let last = &mut self.last_states[usize::from(entity.slot().0)];
        if *last != now {
            *last = now;
            self.note_state((kind, state), world);
        }
    }
}
