//! Counts what a run executes, and holds it against the bounds that the verifier proved and the effects that the
//! instruction table states.

use std::collections::BTreeSet;
use std::mem::take;

use camwheel_runtime::{CodeIndex, Entity, Event, Observer, Program, World};
use camwheel_vm::image::{Cost, Occasion};
use camwheel_vm::instruction::{Effect, Instruction, Opcode};

use super::host::symbol;
use crate::generated::tree::Action;

pub struct Meter<'a> {
    program: Program<'a>,
    pub opcodes: BTreeSet<Opcode>,
    /// The first bound that was passed.
    pub excess: Option<String>,
    /// What the host's current action has used.
    used: Cost,
    /// The kind being updated, and `used` when that began.
    update: Option<(u16, Cost)>,
    /// The latest instruction, until the update or the host's action ends.
    running: Option<Opcode>,
}

impl<'a> Meter<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self {
            program,
            opcodes: BTreeSet::new(),
            excess: None,
            used: Cost::default(),
            update: None,
            running: None,
        }
    }

    pub fn end_action(&mut self, action: &Action) {
        // A fault cuts an update short.
        self.end_update();
        let used = take(&mut self.used);
        match action {
            Action::Start => self.hold(used, Occasion::Start, 0),
            Action::Export(index, _) => {
                self.hold(
                    used,
                    Occasion::Export,
                    symbol(&self.program, &format!("function{index}")).index,
                );
            }
            _ if u64::from(used.instructions) > self.program.frame_instructions() => {
                self.excess.get_or_insert(format!("a frame took {used:?}"));
            }
            _ => {}
        }
    }

    fn expect(&mut self, effect: Effect) {
        let is_silent = |opcode: &Opcode| !opcode.may(effect) && !opcode.may(Effect::CallsHost);
        // Whatever follows `end` is the host's doing.
        if let Some(opcode) = self.running.filter(|opcode| opcode.continues()).filter(is_silent) {
            self.excess.get_or_insert(format!("{opcode:?} lacks the effect {effect:?}"));
        }
    }

    fn end_update(&mut self) {
        self.running = None;
        if let Some((kind, before)) = self.update.take() {
            let instructions = self.used.instructions - before.instructions;
            let intrinsic_calls = self.used.intrinsic_calls - before.intrinsic_calls;
            self.hold(Cost { instructions, intrinsic_calls }, Occasion::Controller, kind);
        }
    }

    fn hold(&mut self, used: Cost, occasion: Occasion, key: u16) {
        let entry = self.program.entry(occasion, key);
        let routine =
            entry.and_then(|entry| self.program.image().routine(entry.start(&self.program)));
        let bound = routine.map(|routine| routine.cost).unwrap_or_default();
        if used.instructions > bound.instructions || used.intrinsic_calls > bound.intrinsic_calls {
            self.excess.get_or_insert(format!("{occasion:?} {key} took {used:?} of {bound:?}"));
        }
    }
}

impl Observer for &mut Meter<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.update = Some((entity.kind(), self.used));
    }

    fn updated(&mut self, _: &World<'_>, _: Entity<'_>, _: u16) {
        self.end_update();
    }

    fn spawned(&mut self, _: &World<'_>, _: Entity<'_>) {
        self.expect(Effect::Spawns);
    }

    fn releasing(&mut self, _: &World<'_>, _: Entity<'_>) {
        self.expect(Effect::Releases);
    }

    fn event(&mut self, _: &World<'_>, _: Event<'_>) {
        self.expect(Effect::Emits);
    }

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        let opcode = Instruction(self.program.image().code[usize::from(at.0)]).opcode();
        self.running = opcode;
        self.opcodes.extend(opcode);
        self.used.instructions += 1;
        // `each_within` walks only some of the pools, and an observer is not told which.
        if opcode.is_some_and(|it| it.walks_the_pool() && it != Opcode::EachWithin) {
            self.used.instructions += u32::from(world.pool().live_count());
        }
        self.used.intrinsic_calls += u32::from(opcode == Some(Opcode::Intrinsic));
    }
}
