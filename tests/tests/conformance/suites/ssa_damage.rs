//! One call of the damage routine.

use camwheel_runtime::ssa::INTERFACE_SHAPE;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Type};
use camwheel_runtime::ssa::combat::{Beneficiary, damage};
use camwheel_runtime::{Array, Context, Entity, Event, Events, World, state_words};
use camwheel_tests::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::ssa_flight::describe;
use crate::Case;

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
    let mut words = vec![0; state_words(INTERFACE_SHAPE)];
    let world = World::new(INTERFACE_SHAPE, &mut words).ok_or("too few words")?;
    world.set_players(input.players);
    world.set_local_player(input.local_player);
    world.set_suppressed(input.local_suppressed);
    world.set_difficulty(input.difficulty);
    world.set_god_mode(input.god_mode != 0);
    world.set_kill_limit(input.kill_limit);
    world.set_frame(input.frame);
    world.set_winner(input.winner);
    world.set_hurt_flash(input.hurt_flash);
    let killer = usize::from(input.credit.saturating_sub(1));
    world.kills().set(killer, input.kills);
    world.weapon_hits().set(0, input.weapon_hits.unwrap_or(0));

    let mut events = Vec::new();
    let mut log = Events(|event: Event<'_>| {
        events.extend(describe(event).filter(|event| event[0] != "damage"))
    });
    let mut context = Context::new(&world, &mut log);
    let target = add(&mut context, &input.target).ok_or("no slot")?;
    let [attacker, source] =
        [&input.attacker, &input.attacker_source].map(|party| add(&mut context, party.as_ref()?));
    attacker.zip(source).inspect(|(attacker, source)| attacker.set_source(source.id()));
    let beneficiary =
        Beneficiary { player: input.credit, hit_counter: input.weapon_hits.map(|_| 0) };
    damage(&mut context, target, input.amount, attacker, beneficiary)?;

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
        "weapon_hits": input.weapon_hits.and(world.weapon_hits().get(0)), "score": world.score(),
        "hit_by": risen(world.hits_taken()), "death_of": risen(world.deaths()), "events": events,
    }))
}
