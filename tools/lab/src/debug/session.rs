//! Deciding when to stop.

use camwheel_runtime::{CodeIndex, Entity, Event, LogPoints, Observer, Quirk, Ref, World};

use super::{
    BreakpointId, Command, FrontEnd, Paused, Point, Reason, Stop,
    breakpoints::{Breakpoints, Trigger},
    cause,
    expression::Scope,
    home::Located,
    position::Position,
    subject::Subject,
    writes::writer,
};
use crate::{
    error::{Error, Result},
    replay::Divergence,
    run::{Checker, Class, Ending, Finding, Run},
};

/// How the run is going on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// Nowhere: it stops before `start`.
    Stay,
    Continue,
    /// This many lines that are at most this deep in calls.
    Lines(u32, usize),
    Updates(u32),
    /// To the beginning of the script instruction with this [number](Position::script_steps).
    Script(u64),
    /// The same, stopping for nothing.
    SeekScript(u64),
    /// To the end of a frame.
    Frame(u32),
    /// The same, stopping for no breakpoint.
    Skip(u32),
    /// To the instruction of an earlier [moment](Position::moment), stopping for nothing.
    Seek(u64),
    /// Up to a stop that has been made, only noting the last that would come before it.
    Survey {
        until: Mark,
        latest: Option<Mark>,
    },
    /// To the stop that a survey has noted.
    Revisit(Mark),
    /// This playing is given up, and only its frame is left to finish.
    Abandon,
}

/// Names a stop in any playing of the plan. Later stops are greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    moment: u64,
    /// A stale access shares the moment of its instruction, and comes after the stop before it.
    is_at_access: bool,
}

pub struct Session<'a> {
    subject: &'a Subject<'a>,
    front_end: &'a mut dyn FrontEnd,
    motion: Motion,
    /// How the next playing of the plan begins, unless there is to be none.
    next_playing: Option<Motion>,
    position: Position,
    breakpoints: Breakpoints,
    /// The level's script threads, as the last whole frame left them.
    threads: Vec<String>,
    /// What made the front end give up.
    failure: Option<Error>,
    /// Why the run was cut short, if it ever passed a limit.
    limit: Option<Error>,
    divergence: Option<&'a Divergence>,
    suspicion: Option<&'a Finding>,
    /// Whether this playing has come to where that arises.
    has_met_suspicion: bool,
    checker: Checker<'a>,
    logs: LogPoints<'a>,
    findings_seen: usize,
    is_frame_new: bool,
    /// Why to stop at this moment.
    reasons: Vec<Reason>,
}

impl<'a> Session<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        divergence: Option<&'a Divergence>,
        suspicion: Option<&'a Finding>,
        front_end: &'a mut dyn FrontEnd,
    ) -> Self {
        Self {
            subject,
            front_end,
            motion: Motion::Abandon,
            next_playing: Some(Motion::Stay),
            position: Position::default(),
            breakpoints: Breakpoints::default(),
            threads: Vec::new(),
            failure: None,
            limit: None,
            divergence,
            suspicion,
            has_met_suspicion: false,
            checker: Checker::new(subject.legend, subject.program),
            logs: LogPoints::new(&subject.program),
            findings_seen: 0,
            is_frame_new: true,
            reasons: Vec::new(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.motion != Motion::Abandon
    }

    pub fn has_quit(&self) -> bool {
        !self.is_playing() && self.next_playing.is_none()
    }

    pub fn finish(self) -> Result {
        self.limit.or(self.failure).map_or(Ok(()), Err)
    }

    /// Takes a run that has not started.
    pub fn begin(&mut self, run: &Run<'_>) {
        (self.checker, self.findings_seen) =
            (Checker::new(self.subject.legend, self.subject.program), 0);
        (self.position, self.is_frame_new) = (Position::default(), true);
        self.has_met_suspicion = false;
        self.threads.clear();
        self.look_at_watches(run.world());
        self.reasons.clear();
        self.motion = self.next_playing.take().unwrap_or(Motion::Abandon);
        if self.motion == Motion::Stay {
            self.stop(run.world(), None, Point::BeforeStart);
        }
    }

    pub fn end_frame(&mut self, run: &Run<'_>) {
        let (ending, world, frame) = (run.ending(), run.world(), run.world().frame());
        self.position.moment += 1;
        self.look_at_watches(world);
        self.look_at_frame(world);
        if let Err(limit) = run.check_limit() {
            self.reasons.push(Reason::Limit(limit.to_string()));
            self.limit = Some(limit);
        } else {
            self.checker.end_frame(run);
        }
        self.look_at_findings();
        // A level script that is stuck has no instruction to stop at, so its frame's end serves.
        self.look_at_suspicion(|suspicion| suspicion.incident.frame == frame);
        let divergence =
            self.divergence.filter(|found| found.frame == frame && self.is_listening());
        self.reasons.extend(divergence.cloned().map(Reason::Divergence));
        if !self.is_playing() {
            return;
        }
        let mut passing = Paused {
            scope: self.scope(world, None),
            position: &self.position,
            threads: &self.threads,
            breakpoints: &mut self.breakpoints,
        };
        self.reasons.extend(self.front_end.interrupts(&mut passing).then_some(Reason::Interrupted));
        self.threads = run.session().threads();
        (self.position.next_to_end, self.position.is_over) = (frame + 1, ending.is_some());
        self.is_frame_new = true;
        // After a failure, `self` and the variables are still as it left them.
        if !matches!(ending, Some(Ending::Failed(_))) {
            self.position.leave();
        }
        let has_arrived = match self.motion {
            Motion::Frame(last) | Motion::Skip(last) => frame >= last,
            Motion::Survey { until: mark, .. } | Motion::Revisit(mark) => {
                self.position.moment >= mark.moment
            }
            _ => false,
        };
        if let Some(ending) = ending {
            self.stop(world, None, Point::Ended(ending.outcome().to_owned()));
        } else if has_arrived || !self.reasons.is_empty() {
            self.stop(world, None, Point::EndOfFrame);
        }
    }

    fn is_listening(&self) -> bool {
        !matches!(
            self.motion,
            Motion::Skip(_) | Motion::Seek(_) | Motion::SeekScript(_) | Motion::Abandon
        )
    }

    fn scope<'s>(&self, world: &'s World<'s>, event: Option<Event<'s>>) -> Scope<'s>
    where
        'a: 's,
    {
        let script = self.position.latest_script.filter(|_| self.position.is_at_script_step());
        Scope { subject: self.subject, world, at: self.position.at(), event, script }
    }

    fn stop(&mut self, world: &World<'_>, event: Option<Event<'_>>, point: Point) {
        let stop = Stop { point, reasons: std::mem::take(&mut self.reasons) };
        let is_at_access = stop.point == Point::BeforeStaleAccess;
        let mark = Mark { moment: self.position.moment, is_at_access };
        let is_interrupted = stop.reasons.iter().any(|it| matches!(it, Reason::Interrupted));
        if !is_interrupted && self.passes(mark) {
            return;
        }
        let mut paused = Paused {
            scope: self.scope(world, event),
            position: &self.position,
            threads: &self.threads,
            breakpoints: &mut self.breakpoints,
        };
        let command = loop {
            match self.front_end.stopped(&stop, &mut paused) {
                Ok(command) if paused.can(command) => break command,
                Ok(_) => {}
                Err(failure) => {
                    self.failure = Some(failure);
                    break Command::Quit;
                }
            }
        };
        self.obey(command, world.frame(), mark);
    }

    /// Whether a stop is only on the way of a [`Command::ContinueBack`].
    fn passes(&mut self, mark: Mark) -> bool {
        match &mut self.motion {
            Motion::Survey { until, latest } if mark < *until => *latest = Some(mark),
            Motion::Survey { latest, .. } => {
                self.next_playing = Some(latest.map_or(Motion::Stay, Motion::Revisit));
                self.motion = Motion::Abandon;
            }
            Motion::Revisit(wanted) => return mark < *wanted,
            _ => return false,
        }
        true
    }

    fn obey(&mut self, command: Command, frame: u32, mark: Mark) {
        let (depth, next_to_end) = (self.position.calls.len(), self.position.next_to_end);
        let forward = |motion| (motion, None);
        let again = |motion| (Motion::Abandon, Some(motion));
        (self.motion, self.next_playing) = match command {
            Command::Continue => forward(Motion::Continue),
            Command::Step(count) => forward(Motion::Lines(count.get(), usize::MAX)),
            Command::Next(count) => forward(Motion::Lines(count.get(), depth.max(1))),
            Command::Finish => forward(Motion::Lines(1, depth.max(2) - 1)),
            Command::Update(count) => forward(Motion::Updates(count.get())),
            Command::Frame(count) => {
                forward(Motion::Frame(next_to_end.max(1).saturating_add(count.get() - 1)))
            }
            Command::Goto(wanted) if wanted >= next_to_end => forward(Motion::Skip(wanted)),
            Command::Goto(wanted) => again(Motion::Skip(wanted)),
            Command::Back(count) => again(Motion::Skip(frame.saturating_sub(count.get()))),
            Command::StepBack => {
                again(self.position.earlier_line().map_or(Motion::Stay, Motion::Seek))
            }
            Command::ContinueBack => again(Motion::Survey { until: mark, latest: None }),
            Command::ScriptStep(count) => {
                forward(Motion::Script(self.position.script_steps + u64::from(count.get())))
            }
            Command::ScriptBack(count) => {
                let step = self.position.earlier_script_step(count.get());
                again(step.map_or(Motion::Stay, Motion::SeekScript))
            }
            Command::Restart => again(Motion::Continue),
            Command::Quit => (Motion::Abandon, None),
        };
    }

    /// `is_met` sees every breakpoint even while none may stop the run, so that watches keep up.
    fn look_for(
        &mut self,
        scope: &Scope<'_>,
        mut is_met: impl FnMut(BreakpointId, &mut Trigger) -> Option<Reason>,
    ) {
        let is_listening = self.is_listening();
        let is_heard = |id, trigger: &mut Trigger| is_met(id, trigger).filter(|_| is_listening);
        self.reasons.extend(self.breakpoints.judge(scope, is_heard));
    }

    fn look_at_watches(&mut self, world: &World<'_>) {
        let scope = self.scope(world, None);
        self.look_for(&scope, |breakpoint, trigger| {
            let Trigger::Change(watched) = trigger else { return None };
            let new = watched.read(&scope);
            let old = std::mem::replace(&mut watched.latest, new);
            let value =
                |word| scope.value(&Located::known(word, watched.value_type, watched.group));
            (old != new).then(|| Reason::Changed {
                breakpoint,
                old: value(old),
                new: value(new),
                by: writer(scope.subject, scope.at),
            })
        });
    }

    fn look_at_frame(&mut self, world: &World<'_>) {
        if std::mem::take(&mut self.is_frame_new) {
            self.look_for(&self.scope(world, None), |id, trigger| {
                matches!(*trigger, Trigger::Frame(frame) if frame == world.frame())
                    .then_some(Reason::Breakpoint(id))
            });
        }
    }

    fn look_at_suspicion(&mut self, is_here: impl Fn(&Finding) -> bool) {
        let Some(suspicion) = self.suspicion.filter(|_| !self.has_met_suspicion) else { return };
        let is_found = |found: &Finding| found.signature == suspicion.signature;
        self.has_met_suspicion = is_here(suspicion) || self.checker.findings().iter().any(is_found);
        if self.has_met_suspicion && self.is_listening() {
            self.reasons.push(Reason::Finding(Box::new(suspicion.clone())));
        }
    }

    fn look_at_findings(&mut self) {
        let new = &self.checker.findings()
            [std::mem::replace(&mut self.findings_seen, self.checker.findings().len())..];
        let is_listening = self.is_listening();
        let is_skipping = matches!(self.motion, Motion::Skip(_));
        let wanted = new.iter().filter(|finding| match finding.signature.class {
            Class::Quirk | Class::Leak | Class::Stuck | Class::Overflow => false,
            Class::Stale => is_listening,
            Class::Fault | Class::Invariant => is_listening || is_skipping,
        });
        self.reasons.extend(wanted.map(|finding| Reason::Finding(Box::new(finding.clone()))));
    }
}

impl Observer for Session<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        self.look_at_watches(world);
        self.checker.instruction(world, at);
        let legend = self.subject.legend;
        self.look_at_suspicion(|suspicion| cause::is_at(suspicion, legend, world, at));
        let is_going_back = matches!(self.motion, Motion::Survey { .. } | Motion::Revisit(_));
        if self.is_listening() && !is_going_back {
            self.logs.reach(world, at, |message| self.front_end.logged(message));
        }
        let begins_line = self.position.reach(self.subject, at);
        let fetched = legend.fetched(world, at).inspect(|&at| self.position.step_script(at));
        self.look_at_frame(world);
        let line = self.subject.lines[usize::from(at.0)].filter(|_| begins_line);
        let is_in_state =
            |state: u8| world.pool().entity(world.this()).is_ok_and(|this| this.state() == state);
        self.look_for(&self.scope(world, None), |id, trigger| {
            let is_met = match trigger {
                Trigger::Line(wanted, _) => line == Some(*wanted),
                Trigger::Code(starts) => starts
                    .iter()
                    .any(|&(start, state)| start == at && state.is_none_or(is_in_state)),
                Trigger::Script(wanted) => fetched.is_some_and(|at| wanted.is_met(at, legend)),
                _ => false,
            };
            is_met.then_some(Reason::Breakpoint(id))
        });
        if let Motion::Lines(count, depth) = &mut self.motion
            && begins_line
            && self.position.calls.len() <= *depth
        {
            *count -= 1;
        }
        let steps = self.position.script_steps;
        if matches!(self.motion, Motion::Lines(0, _) | Motion::Updates(0))
            || self.motion == Motion::Seek(self.position.moment)
            || matches!(self.motion, Motion::Script(step) | Motion::SeekScript(step) if step == steps)
            || !self.reasons.is_empty()
        {
            self.stop(world, None, Point::WithinFrame);
        }
    }

    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        self.position.moment += 1;
        self.look_at_watches(world);
        let scope = self.scope(world, Some(event));
        self.look_for(&scope, |breakpoint, trigger| match *trigger {
            Trigger::Event(id) if id == event.id => {
                Some(Reason::Event(breakpoint, scope.emitted()?))
            }
            _ => None,
        });
        if !self.reasons.is_empty() {
            self.stop(world, Some(event), Point::WithinFrame);
        }
    }

    fn stale_access(&mut self, world: &World<'_>, at: CodeIndex, stale: Ref) {
        self.checker.stale_access(world, at, stale);
        self.look_at_findings();
        if !self.reasons.is_empty() {
            self.stop(world, None, Point::BeforeStaleAccess);
        }
    }

    fn updating(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.checker.updating(world, entity);
        if let Motion::Updates(count) = &mut self.motion {
            *count = count
                .saturating_sub(self.subject.legend.controller(entity.kind()).is_some().into());
        }
    }

    fn updated(&mut self, world: &World<'_>, entity: Entity<'_>, position: u16) {
        self.checker.updated(world, entity, position);
        self.position.leave();
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.checker.releasing(world, entity);
    }

    fn quirk(&mut self, world: &World<'_>, quirk: Quirk) {
        self.checker.quirk(world, quirk);
    }
}
