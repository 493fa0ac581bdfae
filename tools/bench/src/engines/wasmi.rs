//! wasmi: compiled eagerly, without fuel, and with the entities in linear memory.

use std::array;

use anyhow::{Context, Result};
use wasmi::{Caller, CompilationMode, Config, Linker, Module, Store};

use super::{Engine, Entry, Sample, time_frames};
use crate::host::{ENTITY_COUNT, Fields, Host, Inputs, starting_entities};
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

        for (index, fields) in starting_entities().enumerate() {
            let bytes = fields.map(i32::to_le_bytes);
            memory.write(&mut store, index * ENTITY_STRIDE, bytes.as_flattened())?;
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

        let entities = memory.data(&store).chunks(ENTITY_STRIDE).take(ENTITY_COUNT);
        Ok(Sample { time, checksum: store.data().checksum(entities.map(read_fields)) })
    }
}

fn program(workload: Workload) -> &'static str {
    match workload {
        Workload::Tick => include_str!("../../workloads/tick.wat"),
        Workload::Swarm => include_str!("../../workloads/swarm.wat"),
        Workload::Enemy => include_str!("../../workloads/enemy.wat"),
        Workload::Loop => include_str!("../../workloads/loop.wat"),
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
        })?;
    Ok(linker)
}

fn read_fields(entity: &[u8]) -> Fields {
    let (words, _) = entity.as_chunks();
    array::from_fn(|field| i32::from_le_bytes(words[field]))
}
