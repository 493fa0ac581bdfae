//! The host of the workloads that use `workloads/interface.ctl`.

use camwheel_runtime::{Context, Entity, Fault, Game, Interface, IntrinsicId, World};

use super::Scene;
use crate::host::{self, Host, Inputs};
use interface::{Fields, Globals};

mod interface {
    include!(concat!(env!("OUT_DIR"), "/interface.rs"));
}

impl Scene for Host {
    #[inline]
    fn supply(world: &World<'_>, Inputs { px, py }: Inputs) {
        world.set_px(px);
        world.set_py(py);
    }

    fn checksum_of(&self, world: &World<'_>) -> u32 {
        self.checksum(world.pool().live().map(fields))
    }
}

fn fields(e: Entity<'_>) -> host::Fields {
    [e.state().into(), e.x(), e.y(), e.vx(), e.vy(), e.timer(), e.hp(), e.seed()]
}

impl Game for Host {
    fn interface(&self) -> Interface<'static> {
        interface::INTERFACE
    }

    #[inline]
    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        interface::dispatch(self, intrinsic, context)
    }
}

impl interface::Intrinsics for Host {
    fn rand(&mut self, _: &mut Context<'_>) -> Result<i32, Fault> {
        Ok(Host::rand(self))
    }

    fn ground(&mut self, _: &mut Context<'_>, x: i32) -> Result<i32, Fault> {
        Ok(Host::ground(x))
    }

    fn probe(&mut self, _: &mut Context<'_>, x: i32, y: i32) -> Result<i32, Fault> {
        Ok(Host::probe(x, y))
    }

    fn damage(&mut self, _: &mut Context<'_>, target: i32, amount: i32) -> Result<(), Fault> {
        Host::damage(self, target, amount);
        Ok(())
    }
}
