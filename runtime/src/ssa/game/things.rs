//! Filling a level with what its map places, and then with the players (recovered).

use super::Ssa;
use crate::ssa::bindings::{Body, Fields, Globals, Type};
use crate::ssa::kinds::MAX_PLAYERS;
use crate::{Context, Fault, Fixed, World};
use camwheel_vm::level_script::{Spawn, SpawnEntry, SpawnType, Tag};

/// The original moves two objects of one map as it places them.
const PATCHED_MAP: u8 = 10;
const PATCHED_PLACES: [(i16, i16); 2] = [(2240, -2304), (3008, -2304)];
const PATCHED_Y: i16 = -2108;

const PLAYER_RADIUS: Fixed = Fixed::const_from_int(32);
const PLAYER_HEIGHT: Fixed = Fixed::const_from_int(100);
const PLAYER_HEALTH: i16 = 100;

const MAX_DIFFICULTY: u8 = 2;

impl Ssa<'_> {
    /// Refuses `difficulty`, `players` or `local_player` if the level cannot be played with them.
    pub fn check_params(&self, world: &World<'_>) -> Result<(), &'static str> {
        let players = world.players();
        if world.difficulty() > MAX_DIFFICULTY {
            Err("the param `difficulty` must be 0 to 2")
        } else if !(1..=MAX_PLAYERS).contains(&players) {
            Err("the param `players` must be 1 to 4")
        } else if players == 1 {
            Ok(())
        } else if world.local_player() >= players {
            Err("the param `local_player` counts from 0, so it must be less than `players`")
        } else if self.stage.places_things && self.stage.starts().nth(1).is_none() {
            Err("several players need a map with several starts, and this one has no second: \
                 the game's arenas are levels 13 to 16")
        } else {
            Ok(())
        }
    }

    /// Type by type, and within a type in the file's order. What finds the pool full is dropped.
    pub(super) fn place_things(&mut self, context: &mut Context<'_>) -> Result<(), Fault> {
        self.check_params(context.world()).map_err(Fault::host)?;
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
                if self.stage.marker_of(type_index).is_some() {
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
        (0..context.world().players()).try_for_each(|index| self.place_player(context, index))
    }

    fn place_player(&mut self, context: &mut Context<'_>, index: u8) -> Result<(), Fault> {
        // Modelled: with more players than starts, the starts go round again.
        let turn = usize::from(index).checked_rem(self.stage.starts().count());
        let start = (turn.and_then(|turn| self.stage.starts().nth(turn)))
            .ok_or(Fault::host("the map has no start for the player"))?;
        let player = context
            .spawn(Type::PLAYER_1 + u16::from(index))
            .ok_or(Fault::host("the map leaves no slot for the player"))?;
        player.set_x(start.x.into());
        player.set_y(start.y.into());
        player.set_heading(start.heading.0);
        player.set_facing((start.heading.0 >> 8) as u8);
        player.set_radius(PLAYER_RADIUS);
        player.set_height(PLAYER_HEIGHT);
        player.set_health(PLAYER_HEALTH);
        // On a player, the bit of `ARRIVING` marks this console's own.
        let world = context.world();
        let is_local = world.players() == 1 || index == world.local_player();
        let own = if is_local { Body::ARRIVING } else { Body::empty() };
        player.set_flags(Body::PLAYER | Body::TARGETABLE | Body::SLIDES | own);
        self.place(context, player)?;
        player.set_z(player.floor().into());
        Ok(())
    }
}
