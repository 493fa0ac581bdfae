//! How a match stands.

use camwheel_lab::kit::Table;
use camwheel_runtime::{World, ssa::bindings::Globals};

/// A row for each player. A game of one has no table.
pub fn table(world: &World<'_>) -> Option<Table> {
    let heading = Table::new("players", &["player", "kills", "winner"]);
    let rows = (1..=world.players()).zip(world.kills().iter());
    (world.players() > 1).then(|| {
        rows.fold(heading, |table, (player, kills)| {
            table.with_row([player.into(), kills.into(), (player == world.winner()).into()])
        })
    })
}
