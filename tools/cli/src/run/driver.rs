//! Plays a plan on an engine, a frame at a time.

use std::cmp::Reverse;

use camwheel_runtime::{
    Array, Engine, Failure, Fault, Observer, SnapshotError, SymbolClass, state_words,
};

use super::{
    Host, Incident, Plan, Quota,
    meter::{Meter, Meters, OVER_THE_LIMIT},
    scene::Scene,
    watcher::Erased,
};
use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    ssa::Autopilot,
};

/// The memory that a run borrows. It can serve one run after another.
#[derive(Debug, Default)]
pub struct Storage {
    state: Vec<i32>,
    scratch: Vec<u8>,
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
    /// A fault, a broken invariant, or a frame that [passed the limit](Run::check_limit).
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
pub struct Run<'a> {
    engine: Engine<'a, Host<'a>>,
    scene: Scene<'a>,
    frames: u32,
    max_instructions: u64,
    meters: Meters,
    /// The inputs still to come, the soonest last.
    pending: Vec<Change<'a>>,
    quotas: &'a [Quota],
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

impl<'a> Run<'a> {
    /// Joins the plan's program to its game, and sets its seed, options and params.
    pub fn new(plan: &'a Plan, Storage { state, scratch }: &'a mut Storage) -> Result<Self> {
        let program = plan.program()?;
        state.resize(state_words(program.image().shape), 0);
        let engine =
            Engine::new(program, state, plan.game.host(scratch)?).map_err(Error::unable)?;
        let world = engine.world();
        let place = |class: SymbolClass, name: &str, words: &[i32]| {
            let variable = Variable::find(&program, class, name)?;
            variable.check(words).map(|()| variable.words(world))
        };

        world.set_seed(plan.seed);
        for name in &plan.options {
            place(SymbolClass::Option, name, &[1])?.fill_from([1]);
        }
        for (name, words) in plan.game.params()? {
            place(SymbolClass::Param, name, &words)?.fill_from(words);
        }
        for (name, words) in &plan.params {
            place(SymbolClass::Param, name, words)?.fill_from(words.iter().copied());
        }
        engine.game().check_params(world)?;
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
            max_instructions: plan.max_instructions,
            meters: Meters::new(&program, plan.max_instructions),
            pending,
            quotas: &plan.quotas,
            autopilot,
            has_started: false,
            ending: None,
        })
    }

    /// Places the bodies and plays `start` the first time and a frame each time after. Gives the ending once there is
    /// one, and from then on plays nothing.
    pub fn advance<O: Observer>(&mut self, observer: &mut O) -> Option<Ending<'a>> {
        if O::WATCHES_INSTRUCTIONS {
            self.advance_closely(Erased(observer))
        } else {
            self.advance_freely(Erased(observer))
        }
    }

    // These two are not generic, so that their interpreters are compiled once, in this crate.
    fn advance_closely(&mut self, mut observer: Erased<'_, true>) -> Option<Ending<'a>> {
        match self.meter() {
            Some(meter) => self.play(&mut (meter, observer)),
            None => self.play(&mut observer),
        }
    }

    fn advance_freely(&mut self, mut observer: Erased<'_, false>) -> Option<Ending<'a>> {
        match self.meter() {
            Some(meter) => self.play(&mut (meter, observer)),
            None => self.play(&mut observer),
        }
    }

    /// [`advance`](Self::advance), with every game's interpreter compiled anew for this observer: faster, and slow to build.
    pub fn advance_inlined(&mut self, observer: &mut impl Observer) -> Option<Ending<'a>> {
        if self.meter().is_some() { self.advance(observer) } else { self.play(observer) }
    }

    fn meter(&self) -> Option<Meter> {
        if self.has_started { self.meters.frame } else { self.meters.start }
    }

    /// Refuses a run that has ended because a frame ran too many instructions, which says nothing of the program's
    /// faults. Call it before judging what [`advance`](Self::advance) gave.
    pub fn check_limit(&self) -> Result {
        let Some(Ending::Failed(failure @ Failure { fault: OVER_THE_LIMIT, .. })) = self.ending
        else {
            return Ok(());
        };
        let (frame, legend) = (self.engine.world().frame(), Legend::of(self.engine.program())?);
        let message = format!(
            "{} passed the limit of {} instructions, which --max-instructions raises",
            if frame == 0 { "`start`" } else { "a frame" },
            self.max_instructions
        );
        Err(Error::unable(Incident { message, ..Incident::new(failure, frame, &legend) }))
    }

    fn play(&mut self, observer: &mut impl Observer) -> Option<Ending<'a>> {
        if self.ending.is_some() {
            return self.ending;
        }
        let frame = if self.has_started { self.engine.world().frame().wrapping_add(1) } else { 0 };
        while let Some(change) = self.pending.pop_if(|change| change.frame <= frame) {
            change.input.fill_from(change.words.iter().copied());
        }
        let played = if self.has_started {
            while let Some((quota, later)) =
                self.quotas.split_first().filter(|(quota, _)| quota.frame <= frame)
            {
                self.engine.world().set_spawn_quota(quota.most_alive);
                self.quotas = later;
            }
            if let Some((autopilot, game)) =
                self.autopilot.as_mut().zip(self.engine.game().as_ssa())
            {
                autopilot.steer(game, self.engine.world());
            }
            self.engine.step(observer)
        } else {
            self.engine.act(observer, |game, frame| self.scene.begin(game, frame))
        };
        self.settle(played)
    }

    fn settle(&mut self, played: std::result::Result<(), Failure>) -> Option<Ending<'a>> {
        let frame = self.engine.world().frame();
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

    /// Plays the rest of the run, unwatched.
    pub fn finish(&mut self) -> Ending<'a> {
        loop {
            if let Some(ending) = self.advance(&mut ()) {
                return ending;
            }
        }
    }

    /// Why the run is over, if it is.
    pub fn ending(&self) -> Option<Ending<'a>> {
        self.ending
    }

    /// The run ends after this frame, if not before.
    pub fn last_frame(&self) -> u32 {
        self.frames
    }

    /// Moves the last frame to a later one, even if it has been reached.
    pub fn extend_to(&mut self, last_frame: u32) {
        self.frames = self.frames.max(last_frame);
        if self.ending == Some(Ending::FrameLimit) {
            self.settle(Ok(()));
        }
    }

    /// The state, as bytes that [`resume`](Self::resume) or any other target can take up. A failed run has none.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        if let Some(Ending::Failed(_)) = self.ending {
            return Err(Error::unable(SnapshotError::AfterFailure));
        }
        let mut bytes = vec![0; self.engine.snapshot_bytes()];
        self.engine.snapshot(&mut bytes).map_err(Error::unable)?;
        Ok(bytes)
    }

    /// Takes up a snapshot in place of `start`. The plan's inputs go on from its frame.
    pub fn resume(&mut self, snapshot: &[u8]) -> Result {
        self.engine.restore(snapshot).map_err(|error| {
            let SnapshotError::OtherSetting(word) = error else { return Error::unable(error) };
            let mut symbols = self.engine.program().image().symbols();
            let setting = symbols.find(|symbol| symbol.class.is_global() && symbol.index == word);
            Error::unable(format_args!(
                "the snapshot was taken with another value of `{}`",
                setting.map_or("", |symbol| symbol.name())
            ))
        })?;
        let frame = self.engine.world().frame();
        self.pending.retain(|change| change.frame > frame);
        self.quotas = &self.quotas[self.quotas.partition_point(|quota| quota.frame <= frame)..];
        self.settle(Ok(()));
        Ok(())
    }

    /// The engine, as the last [`advance`](Self::advance) left it.
    pub fn engine(&self) -> &Engine<'a, Host<'a>> {
        &self.engine
    }
}
