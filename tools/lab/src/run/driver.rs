//! Plays a plan on an engine, a frame at a time.

use std::cmp::Reverse;

use camwheel_runtime::{
    Array, ExportId, Failure, Fault, LogMessage, Logs, Observer, Program, SnapshotError, StateHash,
    SymbolClass, World, fail_spawn,
};

use super::{
    Carried, FailedSpawn, Incident, Lookout, Plan, Probes, Quota, Session, Taken,
    deeds::{Arguments, Step},
    meter::{Meter, OVER_THE_LIMIT},
    picks::RefInputs,
    session::{Stage, Watch},
    watcher::Erased,
};
use crate::{
    error::{Error, Result},
    program::{Bounds, Legend, Variable},
};

/// The memory that a run borrows. It can serve one run after another.
#[derive(Debug, Default)]
pub struct Storage {
    pub(super) state: Vec<i32>,
    pub(super) scratch: Vec<u8>,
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
pub struct Run<'a> {
    session: Box<dyn Session + 'a>,
    program: Program<'a>,
    world: World<'a>,
    frames: u32,
    max_instructions: u64,
    /// It is taken out while it counts.
    meter: Option<Meter>,
    /// The inputs still to come, the soonest last.
    pending: Vec<Change<'a>>,
    quotas: &'a [Quota],
    ref_inputs: RefInputs<'a>,
    failed_spawns: &'a [FailedSpawn],
    /// The deeds still to come, the soonest last, each with the frame that it follows.
    deeds: Vec<(Option<u32>, Step<'a>)>,
    /// The calls that followed the last frame.
    calls: Vec<(ExportId, Arguments)>,
    /// Only if the last frame has been followed by deeds.
    hash_before_deeds: Option<StateHash>,
    has_started: bool,
    /// What taking up the plan's saved state dropped or restarted, if it has one.
    carried: Option<Vec<Carried>>,
    ending: Option<Ending<'a>>,
}

#[derive(Debug)]
struct Change<'a> {
    frame: u32,
    name: &'a str,
    input: Array<'a, i32>,
    words: &'a [i32],
}

/// The words of an input, option or param, if these can be its value.
pub(super) fn checked_words<'w>(
    program: &Program<'_>,
    world: &World<'w>,
    class: SymbolClass,
    name: &str,
    words: &[i32],
) -> Result<Array<'w, i32>> {
    let variable = Variable::find(program, class, name)?;
    variable.check(words).map(|()| variable.words(world))
}

impl<'a> Run<'a> {
    /// Joins the plan's program to its game, and sets its seed, options and params.
    pub fn new(plan: &'a Plan, storage: &'a mut Storage) -> Result<Self> {
        let program = plan.program()?;
        Self::open(plan, program, program, storage)
    }

    /// The same for the fuzzer, which has verified the plan's program already. Play it only with
    /// [`advance_fuzzing`](Self::advance_fuzzing).
    pub(crate) fn probed(
        plan: &'a Plan,
        probes: &'a Probes<'_>,
        storage: &'a mut Storage,
    ) -> Result<Self> {
        let (program, probed) = probes.programs();
        Self::open(plan, program, probed, storage)
    }

    /// `executed` is `program`, or that with probes.
    fn open(
        plan: &'a Plan,
        program: Program<'a>,
        executed: Program<'a>,
        storage: &'a mut Storage,
    ) -> Result<Self> {
        plan.data.check(&program)?;
        let (world, session) = plan.kit.open(plan, executed, storage)?;
        let mut pending = Vec::with_capacity(plan.inputs.len());
        for timed in plan.inputs.iter().rev() {
            let input =
                checked_words(&program, &world, SymbolClass::Input, &timed.name, &timed.words)?;
            pending.push(Change {
                frame: timed.frame,
                name: &timed.name,
                input,
                words: &timed.words,
            });
        }
        pending.sort_by_key(|change| Reverse(change.frame));
        let deeds =
            plan.deeds.iter().rev().map(|deed| Ok((deed.after, deed.step(&program, &world)?)));
        let mut run = Self {
            deeds: deeds.collect::<Result<_>>()?,
            hash_before_deeds: None,
            session,
            program,
            world,
            frames: plan.frames,
            max_instructions: plan.max_instructions,
            meter: Some(Meter::new(&program, plan.max_instructions)),
            pending,
            quotas: &plan.quotas,
            ref_inputs: RefInputs::new(&plan.ref_inputs, &program, &world)?,
            failed_spawns: &plan.failed_spawns,
            calls: Vec::new(),
            has_started: false,
            carried: None,
            ending: None,
        };
        if let Some(saved) = &plan.resumes {
            run.carried = Some(run.restore(&saved.snapshot, None)?);
            if run.world.frame() != saved.frame {
                return Err(Error::unable("the saved state is not of the frame that it names"));
            }
        }
        Ok(run)
    }

    /// What an edit has cost the state that the plan [resumes](Plan::resumes).
    pub fn carried(&self) -> &[Carried] {
        self.carried.as_deref().unwrap_or_default()
    }

    /// Places the bodies and plays `start` the first time and a frame each time after. Gives the ending once there is
    /// one, and from then on plays nothing.
    pub fn advance<O: Observer>(&mut self, observer: &mut O) -> Option<Ending<'a>> {
        self.metered(|run, meter| run.play(Watch::by(observer, meter)))
    }

    /// The same, and hands `hear` what the program's `log` statements say.
    pub fn advance_aloud(
        &mut self,
        observer: &mut impl Observer,
        hear: impl FnMut(LogMessage<'_>),
    ) -> Option<Ending<'a>> {
        let logs = Logs::new(&self.program, hear);
        if logs.is_empty() { self.advance(observer) } else { self.advance(&mut (logs, observer)) }
    }

    /// [`advance`](Self::advance), but faster, since every game has an interpreter for just this observer.
    pub(crate) fn advance_fuzzing(&mut self, lookout: &mut Lookout<'_>) -> Option<Ending<'a>> {
        self.metered(|run, meter| {
            run.play(match meter {
                None => Watch::Fuzzing(lookout),
                meter => Watch::Closely(Erased(lookout), meter),
            })
        })
    }

    /// Calls an export that takes nothing, even after the last frame. Gives the ending, if there is one by then.
    pub(crate) fn call(
        &mut self,
        export: ExportId,
        observer: &mut impl Observer,
    ) -> Option<Ending<'a>> {
        self.metered(|run, meter| {
            let stage = Stage::Call(export, Arguments::default());
            let played = run.session.play(stage, &mut Watch::by(observer, meter));
            run.settle(played)
        })
    }

    /// Passes over the values that the plan has still to give an input.
    pub(crate) fn hold_input(&mut self, name: &str) {
        self.pending.retain(|change| change.name != name);
    }

    /// From now on the game's autopilot plays, with no memory of what came before.
    pub(crate) fn engage_autopilot(&mut self) -> Result {
        self.session.engage_autopilot()?;
        self.forget_stall();
        Ok(())
    }

    /// From now on the autopilot leaves the player whose input this is.
    pub(crate) fn take_from_autopilot(&mut self, input: &str) {
        self.session.take_from_autopilot(input);
        self.forget_stall();
    }

    fn forget_stall(&mut self) {
        if self.ending == Some(Ending::Stalled) {
            self.settle(Ok(()));
        }
    }

    /// Hands `play` the meter, if what comes next is to be counted.
    fn metered<T>(&mut self, play: impl FnOnce(&mut Self, Option<&mut Meter>) -> T) -> T {
        let frame = self.world.frame();
        let Some(mut meter) = self.meter.take_if(|meter| meter.is_needed(self.has_started)) else {
            return play(self, None);
        };
        let played = play(self, Some(&mut meter));
        meter.read(Some(self.world.frame()).filter(|&now| now != frame));
        self.meter = Some(meter);
        played
    }

    /// Counts the coming frames for [`taken`](Self::taken), more slowly, until they have run this many instructions.
    pub fn count(&mut self, instructions: u64) {
        self.meter.iter_mut().for_each(|meter| meter.allow(instructions));
    }

    /// The most that a frame and an update took, if any frame was counted.
    pub fn taken(&self) -> Option<Taken> {
        Taken::new(&self.meter.as_ref()?.peaks, Bounds::of(&self.program).ok()?)
    }

    /// Refuses a run that has ended because a frame ran too many instructions, which says nothing of the program's
    /// faults. Call it before judging what [`advance`](Self::advance) gave.
    pub fn check_limit(&self) -> Result {
        let Some(Ending::Failed(failure @ Failure { fault: OVER_THE_LIMIT, .. })) = self.ending
        else {
            return Ok(());
        };
        let (frame, legend) = (self.world.frame(), Legend::of(&self.program)?);
        let message = format!(
            "{} passed the limit of {} instructions, which --max-instructions raises",
            if frame == 0 { "`start`" } else { "a frame" },
            self.max_instructions
        );
        Err(Error::unable(Incident {
            message,
            ..Incident::in_world(failure, &self.world, &legend)
        }))
    }

    fn play(&mut self, mut watch: Watch<'_, '_>) -> Option<Ending<'a>> {
        if self.ending.is_some() {
            return self.ending;
        }
        if !self.has_started && self.carried.is_some() {
            self.catch_up();
            return self.ending;
        }
        self.hash_before_deeds = None;
        self.calls.clear();
        if let Err(failure) = self.do_deeds(None, &mut watch) {
            return self.settle(Err(failure));
        }
        let frame = if self.has_started { self.world.frame().wrapping_add(1) } else { 0 };
        while let Some(change) = self.pending.pop_if(|change| change.frame <= frame) {
            change.input.fill_from(change.words.iter().copied());
        }
        while let Some((quota, later)) =
            self.quotas.split_first().filter(|(quota, _)| self.has_started && quota.frame <= frame)
        {
            self.world.set_spawn_quota(quota.most_alive);
            self.quotas = later;
        }
        self.ref_inputs.set_for(frame, &self.program, &self.world);
        if let Ok(at) = self.failed_spawns.binary_search_by_key(&frame, |failed| failed.frame) {
            fail_spawn(&self.world, self.failed_spawns[at].nth);
        }
        let stage = if self.has_started { Stage::Frame } else { Stage::Start };
        let played = self.session.play(stage, &mut watch);
        let played = played.and_then(|()| self.do_deeds(Some(frame), &mut watch));
        fail_spawn(&self.world, 0);
        self.settle(played)
    }

    /// The inputs and the quota are then put back, so that a frame ends with those that it had.
    fn do_deeds(
        &mut self,
        after: Option<u32>,
        watch: &mut Watch<'_, '_>,
    ) -> std::result::Result<(), Failure> {
        if self.deeds.last().is_none_or(|&(follows, _)| follows != after) {
            return Ok(());
        }
        self.hash_before_deeds = after.map(|_| self.hash());
        let (quota, mut inputs, mut done) = (self.world.spawn_quota(), Vec::new(), Ok(()));
        while done.is_ok()
            && let Some((_, step)) = self.deeds.pop_if(|(follows, _)| *follows == after)
        {
            match step {
                Step::Call(export, mut arguments, pickers) => {
                    let has_all = pickers.into_iter().all(|(at, picker)| {
                        let picked = picker.pick(&self.program, &self.world);
                        picked.map(|entity| arguments[usize::from(at)] = entity.to_word()).is_some()
                    });
                    if has_all {
                        self.ref_inputs.forget_released(&self.world);
                        self.calls.push((export, arguments));
                        done = self.session.play(Stage::Call(export, arguments), watch)
                    }
                }
                Step::Set { place, word, is_input } => {
                    inputs.extend(place.iter().filter(|_| is_input).map(|old| (place, old)));
                    place.fill_from([word]);
                }
                Step::Seed(seed) => self.world.set_seed(seed),
                Step::Quota(most_alive) => self.world.set_spawn_quota(most_alive),
            }
        }
        inputs.into_iter().rev().for_each(|(place, old)| place.fill_from([old]));
        if after.is_some() {
            self.world.set_spawn_quota(quota);
        }
        done
    }

    fn settle(&mut self, played: std::result::Result<(), Failure>) -> Option<Ending<'a>> {
        let frame = self.world.frame();
        self.has_started = true;
        let stop = self.world.outcome().map(|id| self.program.message(id).unwrap_or_default());
        self.ending = match (played, stop.or(self.session.outcome())) {
            (Err(failure), _) => Some(Ending::Failed(failure)),
            (Ok(()), Some(outcome)) => Some(Ending::Stopped(outcome)),
            (Ok(()), None) if self.session.has_stalled() => Some(Ending::Stalled),
            (Ok(()), None) => (frame >= self.frames).then_some(Ending::FrameLimit),
        };
        self.ending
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
        self.session.snapshot().map_err(Error::unable)
    }

    /// Takes up a snapshot in place of `start`. The plan's inputs go on from its frame.
    ///
    /// If the program has been edited since, it gives all that was dropped or restarted. A refusal changes nothing.
    pub fn resume(&mut self, snapshot: &[u8]) -> Result<Vec<Carried>> {
        self.resume_saved_by(snapshot, None)
    }

    /// The same, given a program with the layout of a version 1 snapshot, such as [`Lab::saved_by`](crate::Lab::saved_by) finds.
    pub fn resume_saved_by(
        &mut self,
        snapshot: &[u8],
        saved_by: Option<Program<'_>>,
    ) -> Result<Vec<Carried>> {
        let report = self.restore(snapshot, saved_by)?;
        self.catch_up();
        Ok(report)
    }

    fn restore(&mut self, snapshot: &[u8], saved_by: Option<Program<'_>>) -> Result<Vec<Carried>> {
        self.session.restore(snapshot, saved_by).map_err(|error| {
            let SnapshotError::OtherSetting(word) = error else { return Error::unable(error) };
            let mut symbols = self.program.image().symbols();
            let setting = symbols.find(|symbol| symbol.class.is_global() && symbol.index == word);
            Error::unable(format_args!(
                "the snapshot was taken with another value of `{}`",
                setting.map_or("", |symbol| symbol.name())
            ))
        })
    }

    /// Takes up a [checkpoint](Session::checkpoint) of a run of this plan, in place of `start`.
    pub(crate) fn resume_checkpoint(&mut self, checkpoint: &[i32]) -> Result {
        self.session.roll_back(checkpoint).map_err(Error::unable)?;
        self.catch_up();
        Ok(())
    }

    /// Passes over what the plan does up to the frame of a state that has been taken up.
    fn catch_up(&mut self) {
        let frame = self.world.frame();
        self.pending.retain(|change| change.frame > frame);
        self.ref_inputs.catch_up(frame);
        self.deeds.retain(|&(follows, _)| follows > Some(frame));
        self.quotas = &self.quotas[self.quotas.partition_point(|quota| quota.frame <= frame)..];
        self.settle(Ok(()));
    }

    /// The program.
    pub fn program(&self) -> &Program<'a> {
        &self.program
    }

    /// The state, as the last [`advance`](Self::advance) left it.
    pub fn world(&self) -> &World<'a> {
        &self.world
    }

    /// The hash of that state, the game's own included.
    pub fn hash(&self) -> StateHash {
        self.session.hash()
    }

    /// The hash that the host saw when the frame ended.
    pub(crate) fn hash_before_deeds(&self) -> StateHash {
        self.hash_before_deeds.unwrap_or_else(|| self.hash())
    }

    /// The exports that the plan had called in the last [`advance`](Self::advance).
    pub(crate) fn calls(&self) -> &[(ExportId, Arguments)] {
        &self.calls
    }

    /// The game.
    pub fn session(&self) -> &dyn Session {
        &*self.session
    }
}
