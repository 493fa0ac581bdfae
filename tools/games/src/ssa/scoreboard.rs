//! How a level or a match stands.

use camwheel_compiler::text::counted;
use camwheel_lab::kit::{Cell, Table};
use camwheel_runtime::{
    Entity, World,
    ssa::bindings::{Globals, Type},
};

const TICKS_A_SECOND: u32 = 60;

pub fn name(entity: Entity<'_>) -> Option<String> {
    let is_player = (Type::PLAYER_1..=Type::PLAYER_4).contains(&entity.kind());
    is_player.then(|| format!("player {}", entity.kind() - Type::PLAYER_1 + 1))
}

/// `has_exited` is whether the level's scripts have ended it.
pub fn result(world: &World<'_>, has_exited: bool) -> Option<String> {
    let (winner, score) = (world.winner(), world.score());
    if world.players() > 1 {
        let kills = world.kills().get(usize::from(winner.checked_sub(1)?))?;
        return Some(format!("player {winner} wins, with {}", counted(kills, "kill")));
    }
    has_exited.then(|| format!("the player finishes the level, with a score of {score}"))
}

/// A row for each player. There is none in a program that does not play them, and so keeps no time.
pub fn table(world: &World<'_>) -> Option<Table> {
    let bodies = (1..=world.players()).zip(world.player_bodies().iter());
    let mut players = bodies.map(|(player, body)| {
        (player, Cell::new(player).shown_as(format!("player {player}")).linked_to(body))
    });
    if world.players() > 1 {
        let table = Table::new("players", &["player", "kills", "winner"]);
        return Some(players.zip(world.kills().iter()).fold(
            table,
            |table, ((player, who), kills)| {
                table.with_cells([who, Cell::new(kills), Cell::new(player == world.winner())])
            },
        ));
    }
    let (_, who) = players.next().filter(|_| world.elapsed_ticks() > 0)?;
    let columns = &["player", "score", "enemies_killed", "pickups", "lives", "seconds"];
    Some(Table::new("level", columns).with_cells([
        who,
        Cell::new(world.score()),
        Cell::new(world.deaths().iter().map(u64::from).sum::<u64>()),
        Cell::new(world.pickups_taken()),
        Cell::new(world.lives()),
        Cell::new(world.elapsed_ticks() / TICKS_A_SECOND),
    ]))
}
