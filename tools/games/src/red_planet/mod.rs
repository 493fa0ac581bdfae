//! Red Planet's kit.

use std::cmp::Reverse;

use camwheel_lab::{
    Error, Kit, Result,
    kit::{Cell, Colour, Profile, Scenery, Setting, Table, View},
};
use camwheel_runtime::{
    Entity, Fixed, Program, World,
    red_planet::{
        Arena, Block, INTERFACE_TEXT, RedPlanet,
        bindings::{FRAME_RATE, Fields, Role, Type},
        check_params,
    },
};

use crate::sides;

const PROFILE: Profile = Profile::new("red_planet")
    .with_interface(INTERFACE_TEXT)
    .with_program("red_planet_game")
    .with_resumable(true)
    // The arena is long, so z runs across the page.
    .with_view(View::new().with_x("z").with_y("x").with_frames_a_second(FRAME_RATE as f64))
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

    /// A match has a winner only once the program has ended it.
    fn result(&self, _: &RedPlanet, _: &Program<'_>, world: &World<'_>) -> Option<String> {
        vehicles(world).next()?;
        let ([(leader, most), (_, least)], is_over) = (teams(world), world.outcome().is_some());
        Some(match (most == least, is_over) {
            (true, true) => format!("a draw, at {most} each"),
            (true, false) => format!("level, at {most} each"),
            (false, true) => format!("{} wins, {most} to {least}", sides::name(leader)),
            (false, false) => format!("{} leads, {most} to {least}", sides::name(leader)),
        })
    }

    fn name(
        &self,
        _: &RedPlanet,
        _: &Program<'_>,
        _: &World<'_>,
        entity: Entity<'_>,
    ) -> Option<String> {
        let role = || role(entity).unwrap_or("vehicle");
        (entity.kind() == Type::VEHICLE)
            .then(|| format!("{} {}", sides::name(entity.team()), role()))
    }

    fn tables(&self, _: &RedPlanet, world: &World<'_>) -> Vec<Table> {
        report(world)
    }

    fn scenery(&self, _: &RedPlanet, world: &World<'_>, scenery: &mut Scenery) {
        let arena = Arena::of(world);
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

fn vehicles<'a>(world: &World<'a>) -> impl Iterator<Item = Entity<'a>> {
    world.pool().live().filter(|body| body.kind() == Type::VEHICLE)
}

/// Each team and its total, with the leader first.
fn teams(world: &World<'_>) -> [(u8, i64); 2] {
    let total = |team| vehicles(world).filter(|player| player.team() == team).map(points).sum();
    let mut teams = [0, 1].map(|team| (team, total(team)));
    teams.sort_by_key(|&(_, score)| Reverse(score));
    teams
}

/// The tables `teams` and `scoreboard`, each with the leader first.
fn report(world: &World<'_>) -> Vec<Table> {
    let mut players = Vec::from_iter(vehicles(world));
    players.sort_by_key(|player| Reverse(player.score()));
    let teams = teams(world).map(|(team, score)| vec![sides::cell(team), Cell::new(score)]);
    vec![
        Table { title: "teams", columns: &["team", "score"], rows: teams.into() },
        Table {
            title: "scoreboard",
            columns: &["team", "role", "score", "kills", "deaths", "multiplier", "damage_percent"],
            rows: players.into_iter().map(row).collect(),
        },
    ]
}

fn points(player: Entity<'_>) -> i64 {
    player.score().saturating_round().to_num()
}

fn role(player: Entity<'_>) -> Option<&'static str> {
    match player.role() {
        Role::RUNNER => Some("runner"),
        Role::CRUSHER => Some("crusher"),
        Role::BLOCKER => Some("blocker"),
        _ => None,
    }
}

fn row(player: Entity<'_>) -> Vec<Cell> {
    let role = role(player).map_or(Cell::new(player.role()), |role| Cell::new(role).shown_as(role));
    vec![
        sides::cell(player.team()),
        role.linked_to(player.id()),
        Cell::new(points(player)),
        Cell::new(player.kills()),
        Cell::new(player.deaths()),
        Cell::new(player.multiplier()),
        Cell::new(player.level().saturating_mul_int(100).to_num::<i32>()),
    ]
}
