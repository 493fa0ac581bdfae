//! The things that take no slot: the players' starts, and where pickups come back in a match (recovered).

use super::Stage;
use crate::ssa::bindings::MapMarker;
use crate::ssa::kinds::is_player;
use crate::ssa::map::Thing;
use camwheel_vm::level_script::SpawnType;

/// The entity type that marks where a pickup comes back.
const RESPAWN_POINT: u16 = 0xD9;

impl Stage<'_> {
    /// The players' starts. The first is player 1's, and so on, whichever player each thing's type names.
    pub fn starts(&self) -> impl Iterator<Item = Thing> {
        self.markers(MapMarker::START)
    }

    /// The things that are one kind of [`MapMarker`], in order of placement: type by type, then in the file's order.
    pub(super) fn markers(&self, marker: u8) -> impl Iterator<Item = Thing> {
        (0..SpawnType::COUNT as u16)
            .filter(move |&type_index| self.marker_of(type_index) == Some(marker))
            .flat_map(|type_index| self.map.things().filter(move |thing| thing.kind == type_index))
    }

    /// The [`MapMarker`] that things of a spawn type are, if they are one.
    pub(super) fn marker_of(&self, type_index: u16) -> Option<u8> {
        let kind = self.scripts.spawn_type(type_index).map_or(0, |spawn_type| spawn_type.kind);
        if is_player(kind) || type_index == Thing::PLAYER_START {
            Some(MapMarker::START)
        } else {
            (kind == RESPAWN_POINT).then_some(MapMarker::PICKUP)
        }
    }
}
