//! What a run has reached, as features that another run may or may not have.

use std::collections::HashSet;

use camwheel_runtime::{CodeIndex, Entity, Global, Observer, Program, SymbolClass, World};

use super::Run;

/// Reaching something for the first, second and so on up to this time each counts as a feature.
const COUNTED_HITS: u8 = 4;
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
}

/// An observer that lists a run's features, each with the frame that first had it.
pub struct Coverage {
    /// In the order in which they were reached.
    pub features: Vec<(Feature, u32)>,
    hits: Vec<u8>,
    edges: Box<[u8; EDGE_BUCKETS]>,
    expected: u16,
    /// The last kind and state of each slot's update, so that the set is seldom searched.
    last_states: Vec<Option<(u16, u8)>>,
    states: HashSet<(u16, u8)>,
    /// Each watched word, and a bit for each small value that it has had.
    globals: Vec<(u16, u16)>,
    milestone: Option<u32>,
}

impl Coverage {
    /// For a run that has not started.
    pub fn new(program: &Program<'_>) -> Self {
        let image = program.image();
        let scalars = image
            .symbols()
            .filter(|symbol| symbol.class == SymbolClass::Global && symbol.words == 1);
        Self {
            features: Vec::new(),
            hits: vec![0; image.code.len()],
            edges: Box::new([0; EDGE_BUCKETS]),
            expected: 0,
            milestone: None,
            last_states: vec![None; image.shape.capacity.into()],
            states: HashSet::new(),
            globals: scalars.take(MOST_WATCHED_GLOBALS).map(|symbol| (symbol.index, 0)).collect(),
        }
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

impl Observer for Coverage {
    const WATCHES_INSTRUCTIONS: bool = true;

    #[inline(always)]
    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        if let Some(nth) = count(&mut self.hits[usize::from(at.0)]) {
            self.note(Feature::Instruction(at, nth), world);
        }
        if at.0 != self.expected {
            let bucket = (usize::from(self.expected) * 131 + usize::from(at.0)) % EDGE_BUCKETS;
            if let Some(nth) = count(&mut self.edges[bucket]) {
                self.note(Feature::Edge(bucket as u16, nth), world);
            }
        }
        self.expected = at.0.wrapping_add(1);
    }

    #[inline]
    fn updating(&mut self, world: &World<'_>, entity: Entity<'_>) {
        // Otherwise every pair of controllers that run one after the other would be an edge.
        self.expected = 0;
        let now = (entity.kind(), entity.state());
        if self.last_states[usize::from(entity.slot().0)].replace(now) != Some(now)
            && self.states.insert(now)
        {
            self.note(Feature::State(now.0, now.1), world);
        }
    }
}
