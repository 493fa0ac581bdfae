//! The level scripts' and the movers' stages of a frame.

use super::{Ssa, animation, particles};
use crate::ssa::bindings::{Body, Event, Fields, Globals};
use crate::ssa::kinds::is_enemy;
use crate::{Context, Entity, Fault, Fixed, Ref};
use camwheel_vm::level_script::{
    self, Address, Host, MoverCommand, MoverId, Particle, Quirk, Spawn,
};

/// How long a scripted spawn takes to appear.
const ARRIVAL_TICKS: i16 = 60;

impl Ssa<'_> {
    pub(super) fn step_movers(&mut self, context: &mut Context<'_>) {
        let ticks = context.world().ticks();
        self.state.movers.step(self.stage.movers, &mut self.state.heights, ticks, |id| {
            Event::Sound { id }.emit(context)
        });
    }

    pub(super) fn run_scripts(&mut self, context: &mut Context<'_>) -> Result<(), Fault> {
        if self.state.scripts.threads().is_empty() {
            return Ok(());
        }
        // Taken out for the frame, since the rest of the state is the machine's host.
        let (mut machine, scripts) = (core::mem::take(&mut self.state.scripts), self.stage.scripts);
        let ticks = context.world().ticks();
        let mut host = ScriptHost { game: self, context, refusal: None };
        let ran = machine.run_frame(&scripts, ticks, &mut host);
        let refusal = host.refusal;
        self.state.scripts = machine;
        ran.map_err(script_fault)?;
        refusal.map_or(Ok(()), Err)
    }

    /// Makes what a script or the map asks for, on the floor. `None` if the pool is full.
    pub(super) fn spawn<'c>(
        &mut self,
        context: &mut Context<'c>,
        spawn: &Spawn,
    ) -> Result<Option<Entity<'c>>, Fault> {
        let Some(body) = context.spawn(spawn.kind) else { return Ok(None) };
        body.set_state(spawn.state);
        body.set_x(spawn.x.into());
        body.set_y(spawn.y.into());
        body.set_facing(spawn.facing);
        body.set_tag(spawn.tag.0);
        animation::play(body, spawn.animation, spawn.period as u8);
        self.space(context.world()).insert(body)?;
        body.set_z(body.floor().into());
        Ok(Some(body))
    }
}

fn script_fault(fault: level_script::Fault) -> Fault {
    use level_script::FaultKind::*;
    match fault.kind {
        NoSuchSpawnType(index) => {
            Fault::host_value("a level script spawns a type past the table's end", index.into())
        }
        NoSuchGroup(group) => {
            Fault::host_value("a level script waits on a group that does not exist", group as i32)
        }
        EntryOutsideImage(_) | MisalignedEntry(_) => {
            Fault::host("a level script's spawn list is misaligned or outside the image")
        }
        _ => Fault::host("a level script's record is misaligned or outside the image"),
    }
}

struct ScriptHost<'h, 'a, 'c> {
    game: &'h mut Ssa<'a>,
    context: &'h mut Context<'c>,
    refusal: Option<Fault>,
}

impl ScriptHost<'_, '_, '_> {
    /// The machine's host cannot fail, so the first fault waits for the end of the scripts' stage.
    fn keep_refusal<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.refusal.get_or_insert(fault)).ok()
    }
}

impl Host for ScriptHost<'_, '_, '_> {
    fn spawn(&mut self, spawn: &Spawn) -> Option<i16> {
        let spawned = self.game.spawn(self.context, spawn);
        let body = self.keep_refusal(spawned)??;
        body.set_timer(ARRIVAL_TICKS);
        body.set_flags(Body::ARRIVING);
        if is_enemy(spawn.kind) && spawn.tag.group().is_some() {
            self.game.state.group_members.count(body.slot());
        }
        Some(body.floor())
    }

    fn command_mover(&mut self, command: MoverCommand, mover: MoverId) {
        let (Ssa { stage, state, .. }, context) = (&mut *self.game, &mut *self.context);
        let obeyed = state
            .movers
            .command(stage.movers, command, mover, |id| Event::Sound { id }.emit(context));
        self.keep_refusal(obeyed.map_err(|_| {
            Fault::host_value("a level script commands a mover that the map lacks", mover.0 as i32)
        }));
    }

    /// Where the original uses a leftover register for the height, we use 0 (modelled).
    fn particle(&mut self, Particle { x, y, z }: Particle) {
        let world = self.context.world();
        let shown = particles::show(
            self.context,
            &mut self.game.space(world),
            Particle::KIND,
            [x, y, z.unwrap_or(0)].map(Fixed::from),
        );
        self.keep_refusal(shown);
    }

    fn quirk(&mut self, quirk: Quirk, _: Address) {
        self.context.quirk(quirk.description(), Ref::NONE);
    }
}
