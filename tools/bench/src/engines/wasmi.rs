//! wasmi: compiled eagerly, without fuel, and with the entities in linear memory.

use anyhow::{Context, Result};
use wasmi::{Caller, CompilationMode, Config, Linker, Module, Store};

use crate::engine::{Engine, Entry, Sample, time_frames};
use crate::host::{ENTITY_COUNT, Host, Inputs};
use crate::shots;
use crate::workload::Workload;

/// Bytes from one entity to the next. The programs' batched loops step by the same.
const ENTITY_STRIDE: usize = 64;

pub struct Wasmi;

impl Engine for Wasmi {
    fn name(&self) -> &'static str {
        "wasmi"
    }

    fn entries(&self) -> &'static [Entry] {
        &Entry::ALL
    }

    fn run(&self, workload: Workload, entry: Entry, frames: u32) -> Result<Sample> {
        let engine = wasmi::Engine::new(Config::default().compilation_mode(CompilationMode::Eager));
        let module = Module::new(&engine, entry.adapt(program(workload), ";; batched"))?;
        let mut store = Store::new(&engine, Host::new());
        let instance = intrinsics(&engine)?.instantiate_and_start(&mut store, &module)?;
        let update = instance.get_typed_func::<(u32, i32, i32), ()>(&store, "update")?;
        let memory = instance.get_memory(&store, "memory").context("no memory is exported")?;

        let starting = workload.starting_entities();
        for (index, fields) in starting.iter().enumerate() {
            let bytes: Vec<u8> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
            memory.write(&mut store, index * ENTITY_STRIDE, &bytes)?;
        }

        let calls = match entry {
            Entry::Each => ENTITY_COUNT,
            Entry::Batched => 1,
        };
        let time = time_frames(frames, |Inputs { px, py }| {
            for index in 0..calls {
                update.call(&mut store, ((index * ENTITY_STRIDE) as u32, px, py))?;
            }
            Ok(())
        })?;

        let entities =
            memory.data(&store).chunks(ENTITY_STRIDE).zip(&starting).map(|(bytes, fields)| {
                let (words, _) = bytes.as_chunks();
                words.iter().take(fields.len()).copied().map(i32::from_le_bytes)
            });
        Ok(Sample { time, checksum: store.data().checksum(entities) })
    }
}

fn program(workload: Workload) -> &'static str {
    match workload {
        Workload::Tick => include_str!("../../workloads/tick.wat"),
        Workload::Swarm => include_str!("../../workloads/swarm.wat"),
        Workload::Enemy => include_str!("../../workloads/enemy.wat"),
        Workload::Loop => include_str!("../../workloads/loop.wat"),
        Workload::Projectiles => include_str!("../../workloads/projectiles.wat"),
    }
}

fn intrinsics(engine: &wasmi::Engine) -> Result<Linker<Host>> {
    let mut linker = Linker::new(engine);
    linker
        .func_wrap("host", "rand", |mut caller: Caller<Host>| caller.data_mut().rand())?
        .func_wrap("host", "ground", Host::ground)?
        .func_wrap("host", "probe", Host::probe)?
        .func_wrap("host", "damage", |mut caller: Caller<Host>, target: i32, amount: i32| {
            caller.data_mut().damage(target, amount);
        })?
        .func_wrap("host", "try_move", |x: i32, y: i32| i32::from(shots::try_move(x, y)))?
        .func_wrap("host", "vertical_step", shots::vertical_step)?
        .func_wrap("host", "play", |mut caller: Caller<Host>, animation: i32, period: i32| {
            caller.data_mut().play(animation, period);
        })?
        .func_wrap(
            "host",
            "blast",
            |mut caller: Caller<Host>, x: i32, y: i32, reach: i32, amount: i32| {
                caller.data_mut().blast(x, y, reach, amount);
            },
        )?
        .func_wrap(
            "host",
            "show_particle",
            |mut caller: Caller<Host>, number: i32, x: i32, y: i32, z: i32| {
                caller.data_mut().show_particle(number, x, y, z);
            },
        )?
        .func_wrap("host", "remove", |mut caller: Caller<Host>| caller.data_mut().remove())?;
    Ok(linker)
}
