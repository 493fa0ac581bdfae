//! Camwheel as an embedder uses it: the compiler's own output, verified, and run by the scheduler.

use anyhow::Result;
use camwheel_runtime::{
    Budget, Context, Entity, Fault, Game, Interface, IntrinsicId, Program, state_words,
};

use super::{Engine, Entry, Sample, time_frames};
use crate::host::{self, Host, Inputs};
use crate::workload::Workload;
use interface::{Fields, Globals};

mod interface {
    include!(concat!(env!("OUT_DIR"), "/interface.rs"));
}

pub struct Camwheel;

impl Engine for Camwheel {
    fn name(&self) -> &'static str {
        "camwheel"
    }

    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        let program = Program::load(image(workload), &Budget::UNLIMITED)?;
        let mut words = vec![0; state_words(program.image().shape)];
        let mut engine = camwheel_runtime::Engine::new(program, &mut words, Host::new())
            .map_err(|error| anyhow::anyhow!("{error}"))?;
        engine.start(&mut ())?;
        let time = time_frames(frames, |Inputs { px, py }| {
            engine.world().set_px(px);
            engine.world().set_py(py);
            Ok(engine.step(&mut ())?)
        })?;
        Ok(Sample {
            time,
            checksum: engine.game().checksum(engine.world().pool().live().map(fields)),
        })
    }
}

fn image(workload: Workload) -> &'static [u8] {
    match workload {
        Workload::Tick => include_bytes!(concat!(env!("OUT_DIR"), "/tick")),
        Workload::Swarm => include_bytes!(concat!(env!("OUT_DIR"), "/swarm")),
        Workload::Enemy => include_bytes!(concat!(env!("OUT_DIR"), "/enemy")),
        Workload::Loop => include_bytes!(concat!(env!("OUT_DIR"), "/loop")),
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
