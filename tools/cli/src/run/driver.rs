//! Plays a plan on an engine, a frame at a time.

use std::cmp::Reverse;

use camwheel_runtime::{Array, Engine, Failure, Fault, Observer, SymbolClass, state_words};

use super::{Host, Plan, scene::Scene};
use crate::{
    error::{Error, Result},
    program::Variable,
    ssa::Autopilot,
};

/// Something to do with a run, whichever game hosts it. It is a trait because a closure cannot be generic.
pub trait Player {
    /// What it makes of the run.
    type Output;

    /// Takes a run that has not yet started.
    fn play<G: Host>(self, run: Run<'_, G>) -> Result<Self::Output>;
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending<'a> {
    /// The plan's last frame has been played.
    FrameLimit,
    /// The program or the game has given this outcome.
    Stopped(&'a str),
    /// The autopilot can get no further.
    Stalled,
    /// A fault or a broken invariant.
    Failed(Failure),
}

impl<'a> Ending<'a> {
    /// `frame_limit`, `stalled`, `fault`, `invariant`, or the program's own word.
    pub fn outcome(self) -> &'a str {
        match self {
            Self::FrameLimit => "frame_limit",
            Self::Stalled => "stalled",
            Self::Stopped(outcome) => outcome,
            Self::Failed(Failure { fault: Fault::Invariant(_), .. }) => "invariant",
            Self::Failed(_) => "fault",
        }
    }
}

/// A plan being played.
#[derive(Debug)]
pub struct Run<'a, G> {
    engine: Engine<'a, G>,
    scene: Scene<'a>,
    frames: u32,
    /// The inputs still to come, the soonest last.
    pending: Vec<Change<'a>>,
    autopilot: Option<Autopilot<'a>>,
    has_started: bool,
    ending: Option<Ending<'a>>,
}

#[derive(Debug)]
struct Change<'a> {
    frame: u32,
    input: Array<'a, i32>,
    words: &'a [i32],
}

impl<'a, G: Host> Run<'a, G> {
    /// Lays the plan's program over `state`, which is resized to fit, and sets its seed, options and params.
    pub fn new(plan: &'a Plan, state: &'a mut Vec<i32>, game: G) -> Result<Self> {
        let program = plan.program()?;
        state.resize(state_words(program.image().shape), 0);
        let engine = Engine::new(program, state, game).map_err(Error::unable)?;
        let world = engine.world();
        let place = |class: SymbolClass, name: &str, words: &[i32]| {
            let variable = Variable::find(&program, class, name)?;
            variable.check(words).map(|()| variable.words(world))
        };

        world.set_seed(plan.seed);
        for name in &plan.options {
            place(SymbolClass::Option, name, &[1])?.fill_from([1]);
        }
        for (name, words) in &plan.params {
            place(SymbolClass::Param, name, words)?.fill_from(words.iter().copied());
        }
        let mut pending = Vec::with_capacity(plan.inputs.len());
        for timed in plan.inputs.iter().rev() {
            let input = place(SymbolClass::Input, &timed.name, &timed.words)?;
            pending.push(Change { frame: timed.frame, input, words: &timed.words });
        }
        pending.sort_by_key(|change| Reverse(change.frame));
        let scene = Scene::new(plan, &program)?;
        let autopilot = match (plan.autopilot, engine.game().as_ssa()) {
            (false, _) => None,
            (true, Some(game)) => Some(Autopilot::new(&program, world, game)?),
            (true, None) => return Err(Error::unable("only the game `ssa` has an autopilot")),
        };
        Ok(Self {
            engine,
            scene,
            frames: plan.frames,
            pending,
            autopilot,
            has_started: false,
            ending: None,
        })
    }

    /// Places the bodies and plays `start` the first time and a frame each time after. Gives the ending once there is
    /// one, and from then on plays nothing.
    pub fn advance(&mut self, observer: &mut impl Observer) -> Option<Ending<'a>> {
        if self.ending.is_some() {
            return self.ending;
        }
        let frame = if self.has_started { self.engine.world().frame().wrapping_add(1) } else { 0 };
        while let Some(change) = self.pending.pop_if(|change| change.frame <= frame) {
            change.input.fill_from(change.words.iter().copied());
        }
        let played = if self.has_started {
            if let Some((autopilot, game)) =
                self.autopilot.as_mut().zip(self.engine.game().as_ssa())
            {
                autopilot.steer(game, self.engine.world());
            }
            self.engine.step(observer)
        } else {
            self.engine.act(observer, |game, frame| game.begin(frame, &self.scene))
        };
        self.has_started = true;
        self.ending = match (played, self.engine.outcome()) {
            (Err(failure), _) => Some(Ending::Failed(failure)),
            (Ok(()), Some(outcome)) => Some(Ending::Stopped(outcome)),
            (Ok(()), None) if self.autopilot.as_ref().is_some_and(Autopilot::has_stalled) => {
                Some(Ending::Stalled)
            }
            (Ok(()), None) => (frame >= self.frames).then_some(Ending::FrameLimit),
        };
        self.ending
    }

    /// The engine, as the last [`advance`](Self::advance) left it.
    pub fn engine(&self) -> &Engine<'a, G> {
        &self.engine
    }
}
