//! Red Planet on the command line.

use std::cmp::Reverse;

use camwheel_runtime::{
    Entity, World,
    red_planet::{
        INTERFACE_TEXT,
        bindings::{Fields, Role, Type},
    },
};
use serde_json::{Value, json};

use crate::run::{GameData, Profile, Table};

pub(crate) const PROFILE: Profile = Profile {
    name: "red_planet",
    interface: Some(INTERFACE_TEXT),
    program: Some("red_planet_game"),
    clock: None,
    keys: &[],
    stand_in: || Ok(GameData::RedPlanet),
};

/// The tables `scoreboard` and `teams`, each with the leader first.
pub(crate) fn report(world: &World<'_>) -> Vec<Table> {
    let mut players: Vec<_> =
        world.pool().live().filter(|body| body.kind() == Type::VEHICLE).collect();
    players.sort_by_key(|player| Reverse(player.score()));
    let total = |team| players.iter().filter(|player| player.team() == team).map(points).sum();
    let mut teams: [(u8, i64); 2] = [0, 1].map(|team| (team, total(team)));
    teams.sort_by_key(|&(_, score)| Reverse(score));
    vec![
        Table {
            title: "scoreboard",
            columns: &["team", "role", "score", "kills", "deaths", "multiplier", "damage_percent"],
            rows: players.iter().map(row).collect(),
        },
        Table {
            title: "teams",
            columns: &["team", "score"],
            rows: teams.iter().map(|(team, score)| vec![json!(team), json!(score)]).collect(),
        },
    ]
}

fn points(player: &Entity<'_>) -> i64 {
    player.score().saturating_round().to_num()
}

fn row(player: &Entity<'_>) -> Vec<Value> {
    let role = match player.role() {
        Role::RUNNER => json!("runner"),
        Role::CRUSHER => json!("crusher"),
        Role::BLOCKER => json!("blocker"),
        number => json!(number),
    };
    vec![
        json!(player.team()),
        role,
        json!(points(player)),
        json!(player.kills()),
        json!(player.deaths()),
        json!(player.multiplier()),
        json!(player.level().saturating_mul_int(100).to_num::<i32>()),
    ]
}
