//! Every way into the bytecode: the pass over the entities, `start`, exports and invariants.

use crate::bridge::Bridge;
use crate::link::LinkTable;
use crate::pass;
use crate::{Context, Failure, Game, Observer, Quirk, Stage, StateHash, World};
use camwheel_vm::image::Occasion;
use camwheel_vm::{
    EntryPoint, ExportId, Fault, Interpreter, MAX_ARGUMENTS, MessageId, Program, Ref,
};

/// The stages from which a [`Game`] makes its frame.
pub struct Frame<'f, O> {
    pub(crate) program: &'f Program<'f>,
    pub(crate) world: &'f World<'f>,
    pub(crate) observer: &'f mut O,
    pub(crate) has_failed: &'f mut bool,
}

impl<'f, O: Observer> Frame<'f, O> {
    /// A hold on the run, for the game's native stages.
    #[inline]
    pub fn context(&mut self) -> Context<'_> {
        Context::new(self.world, self.observer)
    }

    /// The state.
    #[inline]
    pub fn world(&self) -> &'f World<'f> {
        self.world
    }

    /// Runs the program's `start`, if it has one.
    pub fn run_start<G: Game + ?Sized>(&mut self, game: &mut G) -> Result<(), Failure> {
        self.program
            .entry(Occasion::Start, 0)
            .map_or(Ok(()), |entry| self.run_alone(game, entry, &[]))
    }

    /// One pass over the entities, in the order of the program's schedule. Spawns and releases take effect at once.
    #[inline(always)]
    pub fn run_entities<G: Game + ?Sized>(&mut self, game: &mut G) -> Result<(), Failure> {
        #[cfg(feature = "log")]
        if self.is_logged() {
            return self
                .logged(|frame| frame.interpret_pass(game))
                .map(|()| self.world.leave_self());
        }
        O::run_pass(self, game).map(|()| self.world.leave_self())
    }

    // Out of line, so that its locals and those of the invariants are not on a small stack together.
    #[inline(never)]
    pub(crate) fn interpret_pass<G: Game + ?Sized>(&mut self, game: &mut G) -> Result<(), Failure> {
        let (program, world) = (self.program, self.world);
        pass::run(program, world, &mut self.interpreter(game)?)
    }

    /// Calls an `export fn` and gives its results, first to last. Generated bindings do this with types.
    pub fn call<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
        export: ExportId,
        arguments: &[i32],
    ) -> Result<[i32; MAX_ARGUMENTS as usize], Failure> {
        let (in_program, entry) = self.export(export).ok_or(Fault::UndefinedExport(export))?;
        self.observer.beginning(self.world, Stage::Export(in_program, arguments));
        let called = self.run_alone(game, entry, arguments);
        self.observer.ended(self.world, called.is_err(), &|| StateHash::of_run(self.world, game));
        #[cfg(feature = "log")]
        crate::logging::outcome(self.program, self.world, &called);
        called.inspect_err(|_| *self.has_failed = true)?;
        Ok(self.world.argument_values())
    }

    /// Whether the program gives an export a body.
    pub fn defines(&self, export: ExportId) -> bool {
        self.export(export).is_some()
    }

    /// Its number in the program, which may not be the host's, and its entry.
    fn export(&self, export: ExportId) -> Option<(ExportId, EntryPoint<'f>)> {
        let number = match (export.host_number(), LinkTable::of(self.world)) {
            (Some(number), Some(table)) => table.program_export(number)?.0,
            (number, _) => number.unwrap_or(export.0),
        };
        Some((ExportId(number), self.program.entry(Occasion::Export, number)?))
    }

    pub(crate) fn check_invariants<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
    ) -> Result<(), Failure> {
        for occasion in [Occasion::Quirk, Occasion::Invariant] {
            for (name, entry) in self.program.entry_points(occasion, 0) {
                let mut checked = self.run_alone(game, entry, &[]);
                let Err(failure) = &mut checked else { continue };
                failure.invariant = Some(MessageId(name));
                match (failure.fault, occasion) {
                    (Fault::Invariant(culprit), Occasion::Quirk) => {
                        let quirk = Quirk::Invariant(MessageId(name), culprit);
                        #[cfg(feature = "log")]
                        crate::logging::quirk(Some(self.program), self.world, quirk);
                        self.observer.quirk(self.world, quirk)
                    }
                    _ => return checked,
                }
            }
        }
        Ok(())
    }

    /// Runs an entry that has no `self`.
    #[inline(always)]
    fn run_alone<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
        entry: EntryPoint<'f>,
        arguments: &[i32],
    ) -> Result<(), Failure> {
        #[cfg(feature = "log")]
        if self.is_logged() {
            return self.logged(|frame| frame.interpret_entry(game, entry, arguments));
        }
        O::run_entry(self, game, entry, arguments)
    }

    #[inline(never)]
    pub(crate) fn interpret_entry<G: Game + ?Sized>(
        &mut self,
        game: &mut G,
        entry: EntryPoint<'_>,
        arguments: &[i32],
    ) -> Result<(), Failure> {
        let world = self.world;
        let mut interpreter = self.interpreter(game)?;
        world.prepare_entry(arguments);
        interpreter
            .run(entry, Ref::NONE, world.spare_slot)
            .map_err(|trap| Failure::new(world, &trap.fault, Some(trap.at), world.this()))
    }

    #[inline(always)]
    fn interpreter<'i, G: Game + ?Sized>(
        &'i mut self,
        game: &'i mut G,
    ) -> Result<Interpreter<'i, Bridge<'i, G, O>>, Fault> {
        self.world.clear_registers(self.program.shape().registers);
        let bridge = Bridge {
            world: *self.world,
            game,
            observer: &mut *self.observer,
            known_alive: Ref::NONE,
            unpaid: 0,
        };
        Interpreter::new(self.program, self.world.addresses, bridge).ok_or(Fault::Internal)
    }
}
