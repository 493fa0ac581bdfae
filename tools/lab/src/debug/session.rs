//! Deciding when to stop.

use std::fmt::Display;

use camwheel_runtime::{CodeIndex, Entity, Event, LogPoints, Observer, Quirk, Ref, World};

use super::{
    Keyboard,
    breakpoints::{Breakpoint, Trigger},
    expression::Scope,
    position::Position,
    show,
    subject::Subject,
    writes::writer,
};
use crate::{
    console::Console,
    error::{Error, Result},
    program::Scalar,
    replay::Divergence,
    run::{Checker, Class, Ending, Run},
};

/// How the run is to go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Continue,
    /// This many lines that are at most this deep in calls.
    Lines(u32, usize),
    Updates(u32),
    /// To the end of a frame.
    Frame(u32),
    /// The same, stopping for nothing.
    Skip(u32),
    /// From the beginning: skipping to the end of a frame, or else as `Continue`.
    Restart(Option<u32>),
    Quit,
}

pub struct Session<'a> {
    pub subject: &'a Subject<'a>,
    pub keyboard: &'a mut dyn Keyboard,
    pub console: &'a mut dyn Console,
    pub motion: Motion,
    pub position: Position,
    pub breakpoints: Vec<Breakpoint>,
    pub breakpoints_made: usize,
    /// The last frame that has been played whole.
    pub finished: Option<u32>,
    pub is_over: bool,
    /// The level's script threads, as that frame left them.
    pub threads: Vec<String>,
    pub refused: usize,
    /// What made the session quit, if it was not asked to.
    pub failure: Option<Error>,
    /// Why the run was cut short, if it ever passed a limit.
    limit: Option<Error>,
    divergence: Option<&'a Divergence>,
    checker: Checker<'a>,
    logs: LogPoints<'a>,
    findings_seen: usize,
    is_frame_new: bool,
    /// Why to stop at this moment.
    reasons: Vec<String>,
}

impl<'a> Session<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        divergence: Option<&'a Divergence>,
        keyboard: &'a mut dyn Keyboard,
        console: &'a mut dyn Console,
    ) -> Self {
        Self {
            subject,
            keyboard,
            console,
            motion: Motion::Continue,
            position: Position::default(),
            breakpoints: Vec::new(),
            breakpoints_made: 0,
            finished: None,
            is_over: false,
            threads: Vec::new(),
            refused: 0,
            failure: None,
            limit: None,
            divergence,
            checker: Checker::new(subject.legend, subject.program),
            logs: LogPoints::new(&subject.program),
            findings_seen: 0,
            is_frame_new: true,
            reasons: Vec::new(),
        }
    }

    pub fn finish(self) -> Result<usize> {
        self.limit.or(self.failure).map_or(Ok(self.refused), Err)
    }

    /// Takes a run that has not started.
    pub fn begin(&mut self, run: &Run<'_>) {
        (self.checker, self.findings_seen) =
            (Checker::new(self.subject.legend, self.subject.program), 0);
        (self.position, self.finished, self.is_over, self.is_frame_new) =
            (Position::default(), None, false, true);
        self.look_at_watches(run.world());
        self.reasons.clear();
        match self.motion {
            Motion::Restart(frame) => self.motion = frame.map_or(Motion::Continue, Motion::Skip),
            _ => self.stop(run.world(), None, "before `start`; `help` lists the commands"),
        }
    }

    pub fn end_frame(&mut self, run: &Run<'_>) {
        let ending = run.ending();
        let (world, frame) = (run.world(), run.world().frame());
        self.position.moment += 1;
        self.look_at_watches(world);
        self.look_at_frame(world);
        if let Err(limit) = run.check_limit() {
            self.reasons.push(limit.to_string());
            self.limit = Some(limit);
        } else {
            self.checker.end_frame(run);
        }
        self.look_at_findings();
        let divergence =
            self.divergence.filter(|found| found.frame == frame && self.is_listening());
        self.reasons.extend(divergence.map(ToString::to_string));
        self.threads = run.session().threads();
        (self.finished, self.is_over, self.is_frame_new) = (Some(frame), ending.is_some(), true);
        // After a failure, `self` and the variables are still as it left them.
        if !matches!(ending, Some(Ending::Failed(_))) {
            self.position.leave();
        }
        match (self.motion, ending) {
            (Motion::Restart(_) | Motion::Quit, _) => self.reasons.clear(),
            (_, Some(ending)) => self.stop(
                world,
                None,
                format_args!("the run has ended in frame {frame}: {}", ending.outcome()),
            ),
            (Motion::Frame(last) | Motion::Skip(last), _) if frame >= last => {
                self.stop(world, None, format_args!("end of frame {frame}"))
            }
            _ if !self.reasons.is_empty() => {
                self.stop(world, None, format_args!("end of frame {frame}"))
            }
            _ => {}
        }
    }

    pub fn scope<'s>(&self, world: &'s World<'s>, event: Option<Event<'s>>) -> Scope<'s>
    where
        'a: 's,
    {
        Scope { subject: self.subject, world, at: self.position.at(), event }
    }

    fn is_listening(&self) -> bool {
        !matches!(self.motion, Motion::Skip(_) | Motion::Restart(_) | Motion::Quit)
    }

    fn stop(&mut self, world: &World<'_>, event: Option<Event<'_>>, place: impl Display) {
        let reasons: String = self.reasons.drain(..).map(|reason| reason + "\n").collect();
        if let Err(failure) = writeln!(self.console, "{reasons}{place}")
            .and_then(|()| self.prompt(self.scope(world, event)))
        {
            (self.motion, self.failure) = (Motion::Quit, Some(failure));
        }
    }

    fn stop_here(&mut self, world: &World<'_>, event: Option<Event<'_>>) {
        self.stop(world, event, show::here(&self.scope(world, event)));
    }

    /// Notes each breakpoint that `is_met` picks and whose condition holds. One that cannot be judged stops too.
    fn look_for(
        &mut self,
        world: &World<'_>,
        event: Option<Event<'_>>,
        mut is_met: impl FnMut(&mut Trigger) -> Option<String>,
    ) {
        let (scope, is_listening) = (self.scope(world, event), self.is_listening());
        for Breakpoint { number, trigger, condition, .. } in &mut self.breakpoints {
            let Some(detail) = is_met(trigger).filter(|_| is_listening) else { continue };
            match condition.as_ref().map_or(Ok(true), |condition| scope.holds(condition)) {
                Ok(true) => self.reasons.push(format!("breakpoint {number}{detail}")),
                Ok(false) => {}
                Err(error) => self
                    .reasons
                    .push(format!("breakpoint {number}, whose condition failed: {error}")),
            }
        }
    }

    fn look_at_watches(&mut self, world: &World<'_>) {
        let (subject, at) = (self.subject, self.position.at());
        self.look_for(world, None, |trigger| {
            let Trigger::Change(watched, latest) = trigger else { return None };
            let [old, new] = [std::mem::replace(latest, watched.home.read(world)), *latest]
                .map(|word| Scalar::within(world, watched.value_type, word));
            (old != new).then(|| format!(": changed from {old} to {new} {}", writer(subject, at)))
        });
    }

    fn look_at_frame(&mut self, world: &World<'_>) {
        if std::mem::take(&mut self.is_frame_new) {
            self.look_for(world, None, |trigger| {
                matches!(*trigger, Trigger::Frame(frame) if frame == world.frame())
                    .then(String::new)
            });
        }
    }

    fn look_at_findings(&mut self) {
        let new = &self.checker.findings()
            [std::mem::replace(&mut self.findings_seen, self.checker.findings().len())..];
        let is_listening = self.is_listening();
        let wanted = new.iter().filter(|finding| match finding.signature.class {
            Class::Quirk => false,
            Class::Stale => is_listening,
            Class::Fault | Class::Invariant => true,
        });
        self.reasons.extend(wanted.map(ToString::to_string));
    }
}

impl Observer for Session<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        self.look_at_watches(world);
        self.checker.instruction(world, at);
        if self.is_listening() {
            self.logs.reach(world, at, |message| self.console.log(message));
        }
        let begins_line = self.position.reach(self.subject, at);
        self.look_at_frame(world);
        let line = self.subject.lines[usize::from(at.0)].filter(|_| begins_line);
        let is_in_state =
            |state: u8| world.pool().entity(world.this()).is_ok_and(|this| this.state() == state);
        self.look_for(world, None, |trigger| {
            let is_met = match trigger {
                Trigger::Line(wanted) => line == Some(*wanted),
                Trigger::Code(starts) => starts
                    .iter()
                    .any(|&(start, state)| start == at && state.is_none_or(is_in_state)),
                _ => false,
            };
            is_met.then(String::new)
        });
        if let Motion::Lines(count, depth) = &mut self.motion
            && begins_line
            && self.position.calls.len() <= *depth
        {
            *count -= 1;
        }
        if matches!(self.motion, Motion::Lines(0, _) | Motion::Updates(0))
            || !self.reasons.is_empty()
        {
            self.stop_here(world, None);
        }
    }

    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        self.position.moment += 1;
        self.look_at_watches(world);
        let subject = self.subject;
        self.look_for(world, Some(event), |trigger| {
            matches!(*trigger, Trigger::Event(id) if id == event.id)
                .then(|| format!(": {}", show::event(subject, event)))
        });
        if !self.reasons.is_empty() {
            self.stop_here(world, Some(event));
        }
    }

    fn stale_access(&mut self, world: &World<'_>, at: CodeIndex, stale: Ref) {
        self.checker.stale_access(world, at, stale);
        self.look_at_findings();
        if !self.reasons.is_empty() {
            self.stop(world, None, "stopped before that access");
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
