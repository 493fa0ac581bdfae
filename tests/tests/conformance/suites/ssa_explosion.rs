//! Who one blast reaches, with the damage recorded and not applied.

use camwheel_runtime::ssa::INTERFACE_SHAPE;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals};
use camwheel_runtime::ssa::combat::Blast;
use camwheel_runtime::{Context, Fixed, World, state_words};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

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
    let mut words = vec![0; state_words(INTERFACE_SHAPE)];
    let world = World::new(INTERFACE_SHAPE, &mut words).ok_or("too few words")?;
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
    let blast = Blast {
        origin,
        radius_squared: input.radius_squared,
        amount: input.damage,
        hurts_players: input.include_players,
    };
    let hits = blast.hits(&world, |from, to| input.hidden.contains(&(from.0, to.0)));
    Ok(json!({ "hits": hits.map(|(body, amount)| (body.slot().0, amount)).collect::<Vec<_>>() }))
}
