//! Red Planet's kit.

use std::cmp::Reverse;

use camwheel_runtime::{
    Entity, Fixed, World,
    red_planet::{
        Arena, Block, INTERFACE_TEXT, RedPlanet,
        bindings::{Fields, Role, Type},
        check_params,
    },
};
use serde_json::{Value, json};

use camwheel_lab::{
    Error, Kit, Result,
    kit::{Profile, Setting, Table},
};

const PROFILE: Profile =
    Profile::new("red_planet").with_interface(INTERFACE_TEXT).with_program("red_planet_game");

/// Its data is all params.
pub struct RedPlanetKit;

impl Kit for RedPlanetKit {
    type Game<'a> = RedPlanet;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game(&self, _: Setting<'_>) -> Result<RedPlanet> {
        Ok(RedPlanet::new())
    }

    fn tables(&self, _: &RedPlanet, world: &World<'_>) -> Vec<Table> {
        report(world)
    }

    fn scenery(&self, _: &RedPlanet, world: &World<'_>, first_word: usize) -> Value {
        let blocks = blocks(world)
            .zip((first_word..).step_by(4))
            .map(|((role, _), word)| json!({ "role": role, "word": word }));
        json!({ "sectors": [], "lines": [], "blocks": Vec::from_iter(blocks) })
    }

    fn scenery_words(&self, _: &RedPlanet, world: &World<'_>, words: &mut Vec<i32>) {
        // The arena is long, so z runs across the page.
        let corners = |(_, Block { low, high })| [low[2], low[0], high[2], high[0]];
        words.extend(blocks(world).flat_map(corners).map(Fixed::to_bits));
    }

    fn check_params(&self, world: &World<'_>) -> Result {
        check_params(world).map_err(Error::unable)
    }
}

fn blocks(world: &World<'_>) -> impl Iterator<Item = (&'static str, Block)> {
    let arena = Arena::of(world);
    let parts: [(&str, &[Block]); 5] = [
        ("floor", &[arena.bounds()]),
        ("drop", &arena.drop_zones()),
        ("score", &arena.score_zones()),
        ("door", &arena.doors()),
        ("wall", &arena.walls()),
    ];
    Vec::from_iter(
        parts.into_iter().flat_map(|(role, blocks)| blocks.iter().map(move |&block| (role, block))),
    )
    .into_iter()
}

/// The tables `scoreboard` and `teams`, each with the leader first.
fn report(world: &World<'_>) -> Vec<Table> {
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
