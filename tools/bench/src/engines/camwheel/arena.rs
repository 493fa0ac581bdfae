//! The host of `projectiles`: the intrinsics of the `ssa` interface that a plain shot calls, over [`crate::shots`].

use camwheel_runtime::{
    Context, Entity, Failure, Fault, Fixed, Frame, Game, Interface, IntrinsicId, Observer, Ref,
    SymbolClass, World,
};

use super::Scene;
use crate::host::{Host, Inputs};
use crate::shots::{self, Shot, TICKS, starting_shots};
use ssa::{Fields, Globals};

mod ssa {
    include!(concat!(env!("OUT_DIR"), "/ssa.rs"));
}

const TRY_MOVE: u16 = intrinsic_named("try_move");
const VERTICAL_STEP: u16 = intrinsic_named("vertical_step");
const PLAY: u16 = intrinsic_named("play");
const BLAST: u16 = intrinsic_named("blast");
const SHOW_PARTICLE: u16 = intrinsic_named("show_particle");
const REMOVE: u16 = intrinsic_named("remove");

pub struct Arena(pub Host);

impl Scene for Arena {
    #[inline]
    fn supply(world: &World<'_>, _: Inputs) {
        world.set_ticks(TICKS as u8);
    }

    fn checksum_of(&self, world: &World<'_>) -> u32 {
        self.0.checksum(world.pool().live().map(fields))
    }
}

impl Game for Arena {
    fn interface(&self) -> Interface<'static> {
        ssa::INTERFACE
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        Ok(starting_shots().try_for_each(|shot| spawn(&mut frame.context(), shot))?)
    }

    /// The generated `dispatch` would need all of the interface's intrinsics.
    #[inline]
    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        let word = |index: usize| context.argument::<i32>(index);
        let body = || context.entity(context.argument(0));
        match intrinsic.0 {
            TRY_MOVE => {
                let (body, is_clear) = (body()?, shots::try_move(word(1), word(2)));
                if is_clear {
                    body.set_x(context.argument(1));
                    body.set_y(context.argument(2));
                }
                context.world().set_blocker(Ref::NONE);
                context.set_result(0, is_clear);
            }
            VERTICAL_STEP => {
                let body = body()?;
                let z = shots::vertical_step(body.z().to_bits(), body.vz().to_bits());
                body.set_z(Fixed::from_bits(z));
                context.set_result(0, z == 0);
            }
            PLAY => self.0.play(word(1), word(2)),
            BLAST => {
                let body = body()?;
                self.0.blast(body.x().to_bits(), body.y().to_bits(), word(1), word(2));
            }
            SHOW_PARTICLE => self.0.show_particle(word(0), word(1), word(2), word(3)),
            // The release that follows moves the newest entity, this one, into the spent shot's place.
            REMOVE => spawn(context, shots::launch(self.0.remove()))?,
            _ => return Err(Fault::Internal),
        }
        Ok(())
    }
}

fn spawn(context: &mut Context<'_>, shot: Shot) -> Result<(), Fault> {
    let [state, motion @ .., timer, kind, owner] = shot;
    let [x, y, z, vx, vy, vz] = motion.map(Fixed::from_bits);
    let entity = context.spawn(kind as u16).ok_or(Fault::Internal)?;
    entity.set_state(state as u8);
    entity.set_x(x);
    entity.set_y(y);
    entity.set_z(z);
    entity.set_vx(vx);
    entity.set_vy(vy);
    entity.set_vz(vz);
    entity.set_timer(timer as i16);
    entity.set_owner(owner as u8);
    Ok(())
}

fn fields(e: Entity<'_>) -> Shot {
    let [x, y, z, vx, vy, vz] = [e.x(), e.y(), e.z(), e.vx(), e.vy(), e.vz()].map(Fixed::to_bits);
    [e.state().into(), x, y, z, vx, vy, vz, e.timer().into(), e.kind().into(), e.owner().into()]
}

const fn intrinsic_named(name: &str) -> u16 {
    let mut symbols = ssa::INTERFACE.0;
    while let [symbol, rest @ ..] = symbols {
        if matches!(symbol.class, SymbolClass::Intrinsic)
            && symbol.name.eq_ignore_ascii_case(name.as_bytes())
        {
            return symbol.index;
        }
        symbols = rest;
    }
    panic!("the interface has no such intrinsic")
}
