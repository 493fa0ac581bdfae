//! One call of the `blast` intrinsic, from a compiled program: whom it reaches, and with what damage.

use camwheel_runtime::ssa::bindings::{Body, Fields, Globals};
use camwheel_runtime::ssa::{Stage, map::Map};
use camwheel_runtime::{Context, Event, Events, Fixed};
use camwheel_tests::{Result, read_json, ssa, workspace_path};
use serde::Deserialize;
use serde_json::{Value, json};

use super::ssa_flight::{PROGRAM, describe};
use crate::Case;

#[derive(Deserialize)]
struct Bystander {
    #[serde(rename = "type")]
    kind: u16,
    flags: u16,
    x: i32,
    y: i32,
    sector: u16,
}

#[derive(Deserialize)]
struct Input {
    bodies: Vec<Bystander>,
    origin: u16,
    players: u8,
    radius_squared: u32,
    damage: u32,
    include_players: bool,
    hidden: Vec<(u16, u16)>,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    // Of the map, a blast reads only which sectors are hidden from which. This one has the most sectors.
    let mut map: Value = read_json(&workspace_path("corpus/vectors/ssa/maps/steps.json"))?;
    map["reject"] = json!(input.hidden);
    let map = camwheel_games::ssa::build_as_stored(&serde_json::from_value(map)?)?.decoded;
    let mut engine = ssa::engine(*PROGRAM, Stage::new(Map::new(&map)?))?;
    let world = *engine.world();
    world.set_players(input.players);
    for bystander in &input.bodies {
        let id = Context::new(&world, &mut ()).spawn(bystander.kind).ok_or("no slot")?.id();
        let body = world.pool().entity(id)?;
        body.set_flags(Body::from_bits_retain(bystander.flags));
        body.set_x(Fixed::from_bits(bystander.x));
        body.set_y(Fixed::from_bits(bystander.y));
        body.set_sector(bystander.sector);
    }
    let origin = world.pool().at_position(input.origin).ok_or("no such origin")?;
    let mut hits = Vec::new();
    let mut log = Events(|event: Event<'_>| {
        let damage = describe(event).filter(|event| event[0] == "damage");
        hits.extend(damage.map(|damage| json!([damage[1], damage[2]])));
    });
    let arguments = [
        origin.id().to_word(),
        input.radius_squared.cast_signed(),
        input.damage.cast_signed(),
        input.include_players.into(),
    ];
    ssa::call(&mut engine, &mut log, "set_off", &arguments)?;
    Ok(json!({ "hits": hits }))
}
