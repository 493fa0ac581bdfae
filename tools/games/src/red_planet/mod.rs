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
    kit::{Colour, Profile, Scenery, Setting, Table},
};

const PROFILE: Profile = Profile::new("red_planet")
    .with_interface(INTERFACE_TEXT)
    .with_program("red_planet_game")
    .with_resumable(true)
    .with_panel(include_str!("panel.js"));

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

    fn scenery(&self, _: &RedPlanet, world: &World<'_>, scenery: &mut Scenery) {
        let arena = Arena::of(world);
        // The arena is long, so z runs across the page.
        let place = |[x, _, z]: [Fixed; 3]| [z.to_num(), x.to_num()];
        for (blocks, colour) in [
            (&[arena.bounds()][..], 0x2B_2022),
            (&arena.drop_zones(), 0x27_344A),
            (&arena.score_zones(), 0x24_452F),
            (&arena.doors(), 0xD9_A441),
            (&arena.walls(), 0x6B_7787),
        ] {
            for &Block { low, high } in blocks {
                scenery.block(place(low), place(high), Colour::rgb(colour));
            }
        }
    }

    fn check_params(&self, _: &Self::Game<'_>, world: &World<'_>) -> Result {
        check_params(world).map_err(Error::unable)
    }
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
