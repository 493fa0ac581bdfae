//! Leaks and stuck waits, which are judged from the state in which a run ends.

mod leaks;
mod waits;

use std::collections::HashSet;

use camwheel_runtime::{CodeIndex, Entity, Failure, Fault, Ref, SymbolClass};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};

use super::{Class, Ending, Finding, Incident, Run, Signature, births::Births};
use crate::{
    outlook::{Host, Outlook},
    program::Legend,
};

/// A leak or a stuck wait, as far as one state shows it.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub finding: Finding,
    /// The entity that waits, or the oldest of the pile.
    pub entity: Ref,
    /// How many entities it concerns.
    pub size: usize,
    /// How many of their kind there can be.
    pub room: usize,
    pub evidence: Evidence,
    /// For a pile that the code might release, but that has far outlived every entity of its kind that was.
    pub is_presumed: bool,
}

impl Suspect {
    /// How many times as long as those it has lived.
    pub const OUTLIVING: u32 = 4;
}

/// How far a state shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A pile that is too small to tell from scenery.
    Slight,
    /// A state that only tests for something. That is as often an entity at rest, unless a failed spawn has caused it.
    IfStarved,
    /// A large pile that is still growing.
    Growing,
    /// A wait, or a pile that has filled its pool or its `max`.
    Plain,
}

/// A state, and what is known of the run that led to it.
pub(super) struct Inquiry<'i, 'a> {
    pub legend: &'i Legend<'a>,
    pub run: &'i Run<'i>,
    pub births: &'i Births,
    /// Whether anybody wants to hear of something.
    pub is_open: &'i dyn Fn(&Signature) -> bool,
}

impl Inquiry<'_, '_> {
    pub fn suspects(&self) -> Vec<Suspect> {
        // A fault leaves the state in the middle of a frame.
        if matches!(self.run.ending(), Some(Ending::Failed(_))) {
            return Vec::new();
        }
        let mut suspects = self.stuck_scripts();
        let (piles, waiters) = (self.piles(), self.waiters());
        if piles.is_empty() && waiters.is_empty() {
            return suspects;
        }
        let is_wanted = |outlook: &Outlook<'_>| {
            piles.iter().any(|pile| pile.may_leak(outlook))
                || waiters.iter().any(|&waiter| self.stuck(waiter, outlook).is_some())
        };
        let first = waiters.iter().map(|waiter| waiter.id());
        let outlook = Outlook::of(self.legend, self.run.world(), &self.host(), first, is_wanted);
        let outlook = outlook.as_ref();
        let leaks = piles.iter().filter_map(|pile| match outlook.filter(|it| pile.may_leak(it)) {
            Some(outlook) => self.proven_leak(pile, outlook),
            None => self.presumed_leak(pile),
        });
        suspects
            .extend(leaks.chain(waiters.iter().filter_map(|&waiter| self.stuck(waiter, outlook?))));
        let mut seen = HashSet::new();
        suspects.retain(|it| seen.insert(it.finding.signature.clone()));
        suspects
    }

    /// A host is taken to spawn what it has spawned during play, and whatever nothing else has a way to.
    fn host(&self) -> Host<'_> {
        let (interface, program) = (self.run.session().interface().0, &self.legend.program);
        let code = program.image().code.iter().copied().map(Instruction);
        let pairs = code.clone().zip(code.skip(1));
        let by_bytecode = Vec::from_iter(pairs.filter_map(|(kind, spawn)| {
            let is_spawn =
                (kind.opcode(), spawn.opcode()) == (Some(Opcode::Constant), Some(Opcode::Spawn));
            is_spawn.then(|| kind.get(Operand::Word) as u16)
        }));
        let controllers = program.symbols().filter(|it| it.class == SymbolClass::Controller);
        let unexplained = controllers.map(|controller| controller.index).filter(|kind| {
            !interface.is_empty()
                && !by_bytecode.contains(kind)
                && !self.births.placed_by_host.contains(kind)
        });
        Host {
            interface,
            spawns: unexplained.chain(self.births.spawned_by_host.iter().copied()).collect(),
        }
    }

    /// `what` has no values in it, and `details` follow it in the message.
    fn finding(
        &self,
        signature: Signature,
        details: &str,
        frame: u32,
        at: CodeIndex,
        entity: Entity<'_>,
    ) -> Finding {
        let mut failure = Failure::from(Fault::Internal).of(entity);
        failure.at = Some(at);
        let message = format!("{}: {details}", signature.what);
        let incident =
            Incident { message, intrinsic: None, ..Incident::new(failure, frame, self.legend) };
        Finding { signature, incident, release: None }
    }

    fn signature(&self, class: Class, what: String, at: CodeIndex) -> Signature {
        Signature { class, what, place: self.place(at) }
    }

    fn place(&self, at: CodeIndex) -> String {
        let line = self.legend.debug.line(at);
        line.map_or_else(|| at.0.to_string(), |line| format!("{}:{}", line.file, line.number))
    }

    fn name(&self, kind: u16) -> String {
        self.legend
            .controller(kind)
            .map_or_else(|| format!("kind {kind:#04X}"), |name| format!("`{name}`"))
    }
}
