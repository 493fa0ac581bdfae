//! Filling a level with what its map places, and then with the player (recovered).

use super::Ssa;
use crate::ssa::bindings::{Body, Fields, Type};
use crate::ssa::kinds::is_player;
use crate::ssa::map::Thing;
use crate::{Context, Fault, Fixed};
use camwheel_vm::level_script::{Spawn, SpawnEntry, SpawnType, Tag};

/// Marks where a pickup comes back in multiplayer. Like a player's start, it takes no slot.
const RESPAWN_POINT: u16 = 0xD9;
/// The original moves two objects of one map as it places them.
const PATCHED_MAP: u8 = 10;
const PATCHED_PLACES: [(i16, i16); 2] = [(2240, -2304), (3008, -2304)];
const PATCHED_Y: i16 = -2108;

const PLAYER_RADIUS: Fixed = Fixed::const_from_int(32);
const PLAYER_HEIGHT: Fixed = Fixed::const_from_int(100);
const PLAYER_HEALTH: i16 = 100;

impl Ssa<'_> {
    /// Type by type, and within a type in the file's order. What finds the pool full is dropped.
    pub(super) fn place_things(&mut self, context: &mut Context<'_>) -> Result<(), Fault> {
        let (map, scripts) = (self.stage.map, self.stage.scripts);
        for type_index in 0..SpawnType::COUNT as u16 {
            for thing in map.things().filter(|thing| thing.kind == type_index) {
                let lacking = |_| {
                    Fault::host_value(
                        "the map places a type that the table lacks",
                        type_index.into(),
                    )
                };
                let SpawnType { kind, state, animation, period } =
                    scripts.spawn_type(type_index).map_err(lacking)?;
                if is_player(kind) || kind == RESPAWN_POINT || type_index == Thing::PLAYER_START {
                    continue;
                }
                let is_patched = self.stage.map_index == PATCHED_MAP
                    && PATCHED_PLACES.contains(&(thing.x, thing.y));
                let (x, y) = (thing.x, if is_patched { PATCHED_Y } else { thing.y });
                let facing = SpawnEntry { x, y, type_index, heading: thing.heading.0 }.facing();
                self.spawn(
                    context,
                    &Spawn {
                        kind,
                        state: state as u8,
                        x,
                        y,
                        facing,
                        tag: Tag(thing.tag),
                        animation,
                        period,
                    },
                )?;
            }
        }
        let start = map.things().find(|thing| thing.kind == Thing::PLAYER_START);
        self.place_player(context, start.ok_or(Fault::host("the map has no start for the player"))?)
    }

    fn place_player(&mut self, context: &mut Context<'_>, start: Thing) -> Result<(), Fault> {
        let player = context
            .spawn(Type::PLAYER_1)
            .ok_or(Fault::host("the map leaves no slot for the player"))?;
        player.set_x(start.x.into());
        player.set_y(start.y.into());
        player.set_heading(start.heading.0);
        player.set_facing((start.heading.0 >> 8) as u8);
        player.set_radius(PLAYER_RADIUS);
        player.set_height(PLAYER_HEIGHT);
        player.set_health(PLAYER_HEALTH);
        // On a player, the bit of `ARRIVING` marks this console's own.
        player.set_flags(Body::PLAYER | Body::TARGETABLE | Body::SLIDES | Body::ARRIVING);
        self.place(context, player)?;
        player.set_z(player.floor().into());
        Ok(())
    }
}
