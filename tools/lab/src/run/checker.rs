//! A checked run: it looks for what an ordinary run lets pass.

use std::collections::HashSet;

use camwheel_compiler::overflow::OverflowPoint;
use camwheel_runtime::{CodeIndex, Entity, Failure, Fault, Observer, Program, Quirk, Ref, World};
use camwheel_vm::{
    image::Occasion,
    instruction::{Instruction, Opcode},
};

use super::{
    Class, Ending, Finding, Incident, Line, Run, Signature,
    births::{Birth, Births, Deaths},
    flow, panics,
    releases::{Release, Releases},
    suspects::{Evidence, Inquiry, Suspect},
};
use crate::program::{Legend, Overflow};

/// An observer that collects each distinct finding of a run.
pub struct Checker<'a> {
    legend: &'a Legend<'a>,
    code: &'a [[u8; 8]],
    /// Empty unless the program has `quirk` blocks, which need its calls followed.
    followed_code: &'a [[u8; 8]],
    /// The latest instruction that was watched, unless its update is over.
    at: Option<CodeIndex>,
    /// The calls that are under way, since a `quirk` block covers the functions that it calls.
    calls: Vec<CodeIndex>,
    /// The entity that is being updated.
    updating: Ref,
    releases: Releases,
    births: Births,
    /// So that an access that is stale in every frame is described only once.
    stale_sites: HashSet<(CodeIndex, Option<&'a str>)>,
    quirks_seen: HashSet<&'a str>,
    /// The file and line of each overflow so far.
    wrapped_lines: HashSet<(u32, u32)>,
    findings: Vec<Finding>,
}

impl<'a> Checker<'a> {
    /// For a run that has not started.
    pub fn new(legend: &'a Legend<'a>, program: Program<'a>) -> Self {
        Self {
            legend,
            code: program.image().code,
            followed_code: if legend.debug.quirks.is_empty() { &[] } else { program.image().code },
            at: None,
            calls: Vec::new(),
            updating: Ref::NONE,
            releases: Releases::default(),
            births: Births::default(),
            stale_sites: HashSet::new(),
            quirks_seen: HashSet::new(),
            wrapped_lines: HashSet::new(),
            findings: Vec::new(),
        }
    }

    /// For each instruction, whether a checker must hear of it to find all but overflows.
    pub(super) fn needs(legend: &Legend<'_>) -> Vec<bool> {
        let (image, follows_calls) = (legend.program.image(), !legend.debug.quirks.is_empty());
        let controllers = image.entries().filter(|entry| entry.occasion == Occasion::Controller);
        let mut only_updates: HashSet<CodeIndex> = controllers.map(|entry| entry.start).collect();
        for entry in image.entries().filter(|entry| entry.occasion != Occasion::Controller) {
            only_updates.remove(&entry.start);
        }
        let (mut routines, mut is_update) = (image.routines().peekable(), false);
        let mut needs = flow::may_be_stale(&legend.program);
        for (at, (need, &encoded)) in needs.iter_mut().zip(image.code).enumerate() {
            if let Some(routine) = routines.next_if(|routine| usize::from(routine.start.0) == at) {
                is_update = only_updates.contains(&routine.start);
            }
            *need |= match Instruction(encoded).opcode() {
                // The end of an update is heard anyway.
                Some(Opcode::End) => !is_update,
                Some(Opcode::Call | Opcode::Return) => follows_calls,
                // Each is the place of a quirk, a spawn, a release or a panic.
                Some(Opcode::FailInvariant | Opcode::Spawn) => true,
                opcode => opcode.is_some_and(Opcode::may_release),
            };
        }
        needs
    }

    /// For another run that goes on from this frame. It finds the same things, but cannot describe earlier releases.
    pub(super) fn fork(&self) -> Self {
        Self {
            calls: self.calls.clone(),
            releases: Releases::default(),
            births: self.births.clone(),
            stale_sites: self.stale_sites.clone(),
            quirks_seen: self.quirks_seen.clone(),
            wrapped_lines: self.wrapped_lines.clone(),
            findings: self.findings.clone(),
            ..*self
        }
    }

    /// Takes how the frame ended, and checks the pool and the game.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        let (frame, ending) = (run.world().frame(), run.ending());
        if let Some(Ending::Failed(mut failure)) = ending {
            // A panic unwinds past the interpreter, which would have said where it was.
            if matches!(failure.fault, Fault::Host { reason, .. } if reason.starts_with(panics::PREFIX))
            {
                failure.at = self.at.filter(|_| failure.slot.is_some());
            }
            let class = if matches!(failure.fault, Fault::Invariant(_)) {
                Class::Invariant
            } else {
                Class::Fault
            };
            self.add(class, Incident::in_world(failure, run.world(), self.legend), None);
        } else if let Err(broken) = run.session().check() {
            self.add(
                Class::Invariant,
                Incident::new(Fault::host(broken).into(), frame, self.legend),
                None,
            );
        }
    }

    /// The leaks and stuck waits that the run's state shows, of those that `is_open` admits.
    pub(crate) fn suspects(
        &self,
        run: &Run<'_>,
        is_open: &dyn Fn(&Signature) -> bool,
    ) -> Vec<Suspect> {
        Inquiry { legend: self.legend, run, births: &self.births, is_open }.suspects()
    }

    /// Takes the end of a run, and of all suspicions keeps only the one that the run is meant to show. A leak or a stuck wait
    /// is found only now, and only if it is that one, because it takes more than one run to be sure of a new one.
    pub fn end_run(&mut self, run: &Run<'_>, wanted: Option<&Signature>) {
        let is_wanted = |found: &Signature| wanted.is_some_and(|wanted| wanted.is_like(found));
        self.findings.retain(|it| !it.signature.class.is_suspicion() || is_wanted(&it.signature));
        if wanted.is_some_and(|wanted| wanted.class.shows_at_the_end()) {
            let suspects = self.suspects(run, &is_wanted).into_iter();
            self.findings
                .extend(suspects.filter(|it| it.evidence > Evidence::Slight).map(|it| it.finding));
        }
    }

    pub(crate) fn deaths(&self) -> &Deaths {
        &self.births.deaths
    }

    /// The opcode of the latest instruction that was watched.
    fn opcode(&self) -> Option<Opcode> {
        Instruction(self.code[usize::from(self.at?.0)]).opcode()
    }

    /// What has been found so far, in order.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Those that are [errors](Class::is_error).
    pub fn errors(&self) -> Vec<Finding> {
        self.findings.iter().filter(|found| found.signature.class.is_error()).cloned().collect()
    }

    fn add(&mut self, class: Class, incident: Incident, release: Option<Incident>) {
        let mut place = match (&incident.line, incident.instruction) {
            (Some(line), _) => format!("{}:{}", line.file, line.line),
            (None, at) => at.map(|at| at.to_string()).unwrap_or_default(),
        };
        // One line of an op serves every script that has it.
        for script in incident.scripts.iter().filter(|_| class == Class::Fault) {
            place += &format!(" in {} at {:#06x}", script.format, script.address);
        }
        // A fault's message gives the values at fault. Other messages are fixed, and two may differ in only a digit.
        let is_value = |character: char| {
            matches!(class, Class::Fault | Class::Stale)
                && (character.is_ascii_digit() || character == '-')
        };
        let since = incident.pending_since.map(|frame| frame.to_string()).unwrap_or_default();
        let cause = incident.cause();
        let message = cause.strip_suffix(&since).unwrap_or(&cause);
        let signature = Signature { class, what: message.replace(is_value, ""), place };
        if self.findings.iter().all(|known| known.signature != signature) {
            self.findings.push(Finding { signature, incident, release });
        }
    }

    fn incident(
        &self,
        message: String,
        frame: u32,
        at: Option<CodeIndex>,
        culprit: Option<Failure>,
    ) -> Incident {
        let mut failure = culprit.unwrap_or(Fault::Internal.into());
        failure.at = at;
        Incident { message, ..Incident::new(failure, frame, self.legend) }
    }

    /// A failure that says only who an entity is or, if it has been released, who it was.
    fn blame(&self, world: &World<'_>, entity: Ref) -> Option<Failure> {
        let mut failure = Failure::from(Fault::Internal).of(world.pool().entity(entity).ok()?);
        if !world.pool().is_alive(entity) {
            let release = self.releases.of(entity)?;
            (failure.kind, failure.state) = (release.kind, release.state);
        }
        Some(failure)
    }

    fn quirk_around(&self, at: CodeIndex) -> Option<&'a str> {
        let blocks = &self.legend.debug.quirks;
        let block_at =
            |at: &CodeIndex| blocks.iter().find(|block| (block.start..block.end).contains(&at.0));
        [at].iter()
            .chain(self.calls.iter().rev())
            .find_map(block_at)
            .map(|block| block.reason.as_str())
    }

    #[inline(never)]
    fn check_calculations(&mut self, world: &World<'_>, points: &[OverflowPoint]) {
        for point in points {
            if let Some(overflow) = Overflow::at(point, world) {
                self.note_overflow(world, point, &overflow);
            }
        }
    }

    #[cold]
    fn note_overflow(&mut self, world: &World<'_>, point: &OverflowPoint, overflow: &Overflow) {
        let &OverflowPoint(at, file, number, ..) = point;
        let at = CodeIndex(at);
        if let Some(reason) = self.quirk_around(at) {
            return self.note_quirk(world, reason, Some(at), world.this());
        }
        let is_new = self.wrapped_lines.insert((file, number));
        // An instruction may do the work of several lines, so the point has its own.
        let Some(line) = is_new.then(|| self.legend.debug.line_of(file, number)).flatten() else {
            return;
        };
        let line = Line::from(line);
        let signature = Signature {
            class: Class::Overflow,
            what: format!("overflow in `{}`", line.text),
            place: format!("{}:{}", line.file, line.line),
        };
        let (message, culprit) = (overflow.to_string(), self.blame(world, world.this()));
        let incident = Incident {
            line: Some(line),
            ..self
                .incident(message, world.frame(), Some(at), culprit)
                .with_scripts(world, self.legend)
        };
        self.findings.push(Finding { signature, incident, release: None });
    }

    fn note_quirk(
        &mut self,
        world: &World<'_>,
        description: &'a str,
        at: Option<CodeIndex>,
        culprit: Ref,
    ) {
        if self.quirks_seen.insert(description) {
            let culprit = self.blame(world, culprit);
            self.add(
                Class::Quirk,
                self.incident(format!("known quirk: {description}"), world.frame(), at, culprit),
                None,
            );
        }
    }
}

impl Observer for Checker<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    #[inline(always)]
    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        self.at = Some(at);
        let points = self.legend.overflow_points(at);
        if !points.is_empty() {
            self.check_calculations(world, points);
        }
        if let Some(&instruction) = self.followed_code.get(usize::from(at.0)) {
            match Instruction(instruction).opcode() {
                Some(Opcode::Call) => self.calls.push(at),
                Some(Opcode::Return) => _ = self.calls.pop(),
                _ => {}
            }
        }
    }

    #[inline]
    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.updating = entity.id();
    }

    #[inline]
    fn updated(&mut self, _: &World<'_>, _: Entity<'_>, _: u16) {
        (self.updating, self.at) = (Ref::NONE, None);
    }

    fn spawned(&mut self, world: &World<'_>, entity: Entity<'_>) {
        let opcode = self.opcode();
        let at = self.at.filter(|_| matches!(opcode, Some(Opcode::Spawn | Opcode::Intrinsic)));
        let birth = Birth { frame: world.frame(), at, is_in_update: !self.updating.is_none() };
        self.births.add(entity, birth, opcode != Some(Opcode::Spawn));
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        let opcode = self.opcode();
        if opcode != Some(Opcode::Release) {
            self.births.deaths.by_host.insert(entity.kind());
        }
        let life = world.frame().wrapping_sub(self.births.of(entity).frame);
        self.births.deaths.note_life(entity.kind(), life);
        // Once bytecode has ended, its last instruction is not what the host is doing.
        let has_ended = matches!(opcode, Some(Opcode::End | Opcode::FailInvariant));
        self.releases.add(Release {
            entity: entity.id(),
            kind: entity.kind(),
            state: entity.state(),
            frame: world.frame(),
            at: self.at.filter(|_| !has_ended),
        });
    }

    fn quirk(&mut self, world: &World<'_>, quirk: Quirk) {
        match quirk {
            Quirk::Invariant(name, culprit) => {
                self.note_quirk(world, self.legend.message(name), self.at, culprit)
            }
            Quirk::Game(description, culprit) => {
                self.note_quirk(
                    world,
                    description,
                    self.at.filter(|_| !self.updating.is_none()),
                    culprit,
                );
            }
            _ => {}
        }
    }

    #[cold]
    fn stale_access(&mut self, world: &World<'_>, at: CodeIndex, stale: Ref) {
        let excuse = self.quirk_around(at);
        let Some(slot) =
            world.pool().slot_of(stale).filter(|_| self.stale_sites.insert((at, excuse)))
        else {
            return;
        };
        if let Some(reason) = excuse {
            return self.note_quirk(world, reason, Some(at), world.this());
        }
        let culprit = self.blame(world, world.this());
        let message = format!("stale ref: its entity has been released from slot {}", slot.0);
        let release = self.releases.of(stale).map(|Release { frame, at, .. }| {
            self.incident("it was released".to_owned(), frame, at, None)
        });
        let incident = self.incident(message, world.frame(), Some(at), culprit);
        self.add(Class::Stale, incident.with_scripts(world, self.legend), release);
    }
}
