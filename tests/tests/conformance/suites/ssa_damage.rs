//! One call of the `damage` intrinsic, from a compiled program.

use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Type};
use camwheel_runtime::ssa::{Stage, map::Map};
use camwheel_runtime::{Array, Context, Entity, Event, Events, Ref};
use camwheel_tests::{Result, maps, ssa, workspace_path};
use serde::Deserialize;
use serde_json::{Value, json};

use super::ssa_flight::{PROGRAM, describe};
use crate::Case;

/// The length of a player's row of `weapon_hits`.
const WEAPONS: usize = 10;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Party {
    #[serde(rename = "type")]
    kind: u16,
    flags: Option<u16>,
    health: i16,
    timer: i32,
    player: Option<u8>,
    armor_outer: i16,
    armor_inner: i16,
}

#[derive(Deserialize)]
struct Input {
    amount: u32,
    target: Party,
    attacker: Option<Party>,
    attacker_source: Option<Party>,
    players: u8,
    local_player: u8,
    local_suppressed: bool,
    difficulty: u8,
    god_mode: u8,
    kill_limit: u8,
    frame: u32,
    winner: u8,
    hurt_flash: u32,
    credit: u8,
    kills: u8,
    weapon_hits: Option<u32>,
}

fn add<'c>(context: &mut Context<'c>, party: &Party) -> Option<Entity<'c>> {
    let body = context.spawn(party.kind)?;
    let implied = if party.player.is_some() { Body::PLAYER } else { Body::empty() };
    body.set_flags(party.flags.map_or(implied, Body::from_bits_retain));
    body.set_health(party.health);
    body.set_timer(party.timer as i16);
    body.set_player_index(party.player.unwrap_or(0));
    body.set_armor_outer(party.armor_outer);
    body.set_armor_inner(party.armor_inner);
    Some(body)
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let mut result = strike(&input, input.credit)?;
    // A program cannot name a counter of hits without a player, as some vectors do. Their counter is read from a second
    // strike, which credits the first player.
    if input.credit == 0 && input.weapon_hits.is_some() {
        result["weapon_hits"] = strike(&input, 1)?["weapon_hits"].take();
    }
    Ok(result)
}

/// Credits a player from 1, or nobody, and the first weapon if the vector has a counter of hits.
fn strike(input: &Input, credit: u8) -> Result<Value> {
    let any_map = Map::new(maps::decoded(&workspace_path("corpus/vectors/ssa/maps/box.json"))?)?;
    let mut engine = ssa::engine(*PROGRAM, Stage::new(any_map))?;
    let world = *engine.world();
    world.set_players(input.players);
    world.set_local_player(input.local_player);
    world.set_suppressed(input.local_suppressed);
    world.set_difficulty(input.difficulty);
    world.set_god_mode(input.god_mode != 0);
    world.set_kill_limit(input.kill_limit);
    world.set_frame(input.frame);
    world.set_winner(input.winner);
    world.set_hurt_flash(input.hurt_flash);
    world.set_credited_player(credit);
    world.set_credited_weapon(input.weapon_hits.is_some().into());
    let killer = usize::from(credit.saturating_sub(1));
    let counter = killer * WEAPONS;
    world.kills().set(killer, input.kills);
    world.weapon_hits().set(counter, input.weapon_hits.unwrap_or(0));

    let mut nobody = ();
    let mut context = Context::new(&world, &mut nobody);
    let target = add(&mut context, &input.target).ok_or("no slot")?;
    let [attacker, source] =
        [&input.attacker, &input.attacker_source].map(|party| add(&mut context, party.as_ref()?));
    attacker.zip(source).inspect(|(attacker, source)| attacker.set_source(source.id()));

    let mut events = Vec::new();
    let mut log = Events(|event: Event<'_>| {
        events.extend(describe(event).filter(|event| event[0] != "damage"))
    });
    let attacker = attacker.map_or(Ref::NONE, Entity::id);
    let arguments = [target.id().to_word(), input.amount.cast_signed(), attacker.to_word()];
    ssa::call(&mut engine, &mut log, "deal_damage", &arguments)?;

    let mut after = json!({ "flags": target.flags().bits(), "health": target.health(), "timer": target.timer().cast_unsigned() });
    if input.target.player.is_some() {
        after["armor_outer"] = target.armor_outer().into();
        after["armor_inner"] = target.armor_inner().into();
    }
    let risen = |counters: Array<'_, u32>| {
        (Type::KAMIKAZE..).zip(counters.iter()).find(|&(_, count)| count != 0).map(|(kind, _)| kind)
    };
    Ok(json!({
        "target": after, "winner": world.winner(), "hurt_flash": world.hurt_flash(), "kills": world.kills().get(killer),
        "weapon_hits": input.weapon_hits.and(world.weapon_hits().get(counter)), "score": world.score(),
        "hit_by": risen(world.hits_taken()), "death_of": risen(world.deaths()), "events": events,
    }))
}
