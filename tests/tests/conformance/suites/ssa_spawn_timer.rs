//! The spawn timer, through the function that pickups and dormant enemies call.

use camwheel_runtime::Entity;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Type};
use camwheel_runtime::ssa::{Stage, map::Map};
use camwheel_tests::{Result, maps, ssa, workspace_path};
use serde::Deserialize;
use serde_json::{Value, json};

use super::ssa_flight::{Log, PROGRAM};
use crate::Case;

#[derive(Deserialize)]
struct Input {
    flags: u16,
    timer: u16,
    ticks: Vec<u8>,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let any_map = Map::new(maps::decoded(&workspace_path("corpus/vectors/ssa/maps/box.json"))?)?;
    let (mut engine, mut log) = (ssa::engine(*PROGRAM, Stage::new(any_map))?, Log::default());
    let id = engine
        .act(&mut log, |_, frame| frame.context().spawn(Type::PICKUP).map(Entity::id))
        .ok_or("no slot")?;
    let body = engine.world().pool().entity(id)?;
    body.set_flags(Body::from_bits_retain(input.flags));
    body.set_timer(input.timer.cast_signed());
    let mut results = Vec::new();
    for ticks in input.ticks {
        engine.world().set_ticks(ticks);
        let expired = ssa::call(&mut engine, &mut log, "run_spawn_timer", &[id.to_word()])? != 0;
        results.push(json!({ "expired": expired, "timer": body.timer().cast_unsigned(), "flags": body.flags().bits() }));
    }
    Ok(json!({ "results": results }))
}
