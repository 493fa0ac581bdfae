//! The table from which level scripts spawn: our stand-in, and the key `spawn_types`.

use camwheel_lab::scenario::{self, Item, Kinds, Reader};
use camwheel_runtime::{
    ValueType,
    ssa::{bindings::Type, is_enemy},
};
use camwheel_vm::level_script::SpawnType;

use crate::ssa::level_text::{PICKUP_MARKER, type_name};

/// Index and type (recovered). In a map, these are the players' starts, and where a match's pickups come back.
const MARKERS: [(usize, u16); 5] = [
    (1, Type::PLAYER_1),
    (2, Type::PLAYER_2),
    (3, Type::PLAYER_3),
    (4, Type::PLAYER_4),
    (17, PICKUP_MARKER),
];

/// Index, type and animation (recovered).
const ENEMIES: &[(usize, u16, u16)] = &[
    (5, Type::CYCLOPS, 4),
    (6, Type::HERMIT_CRABULOID, 64),
    (7, Type::METHUG_COMMANDER, 6),
    (8, Type::METHUG_SOLDIER, 7),
    (9, Type::KAMIKAZE, 8),
    (10, Type::ARACHNOID, 69),
    (11, Type::WEREBULL, 10),
    (12, Type::REPTILOID, 73),
    (13, Type::BLADDER_BEAST, 9),
    (14, Type::WOLFIATOR, 77),
    (15, Type::SIRIAN_SPHINX, 83),
    (16, Type::GUNRILLA, 25),
];

/// Index and animation, which is also the item (recovered).
#[rustfmt::skip]
const PICKUPS: &[(usize, u16)] = &[
    (26, 32), (27, 33), (28, 34), (29, 35), (31, 37), (32, 38), (33, 39), (34, 40),
    (35, 41), (36, 45), (37, 46), (38, 47), (39, 48), (40, 49), (41, 50), (46, 51),
    (48, 63), (55, 53), (56, 58), (57, 59), (58, 56), (59, 57), (60, 60), (62, 61),
];

/// Modelled: one period serves every entry.
const PERIOD: u16 = 6;

/// A stand-in for the cartridge's table. Every state is 0, and the entries that it lacks are empty.
pub fn stand_ins() -> [SpawnType; SpawnType::COUNT] {
    let mut table = [SpawnType::default(); SpawnType::COUNT];
    let pickups = PICKUPS.iter().map(|&(index, item)| (index, Type::PICKUP, item));
    let markers = MARKERS.map(|(index, kind)| (index, kind, 0));
    for (index, kind, animation) in ENEMIES.iter().copied().chain(pickups).chain(markers) {
        table[index] = SpawnType { kind, state: 0, animation, period: PERIOD };
    }
    table
}

/// The game's own index for each name that level scripts know.
pub fn named_spawn_types() -> impl Iterator<Item = (&'static str, u16)> {
    stand_ins().into_iter().zip(0..).filter_map(|(entry, index)| Some((type_name(entry)?, index)))
}

/// The names that level scripts have for the enemies, some of which are shorter than their controllers'.
pub fn enemy_names() -> Vec<(String, u16)> {
    let enemies = stand_ins().into_iter().filter(|entry| is_enemy(entry.kind));
    enemies.filter_map(|enemy| Some((type_name(enemy)?.to_owned(), enemy.kind))).collect()
}

/// The stand-in table, with the entries that the scenario replaces.
pub fn spawn_types(
    reader: &mut Reader<'_, '_>,
    root: &Item<'_>,
    kinds: Option<&Kinds>,
) -> Vec<SpawnType> {
    let mut table = stand_ins();
    for item in scenario::elements(scenario::get(root, "spawn_types")) {
        if let Some((index, entry)) = spawn_type(reader, item, kinds) {
            table[index] = entry;
        }
    }
    table.to_vec()
}

fn spawn_type(
    reader: &mut Reader<'_, '_>,
    item: &Item<'_>,
    kinds: Option<&Kinds>,
) -> Option<(usize, SpawnType)> {
    reader.table(item, &["index", "type", "state", "animation", "period"])?;
    let mut number = |key, value_type| reader.number(item, key, value_type).map(|n| n as u16);
    let state = number("state", ValueType::U8).unwrap_or(0);
    let animation = number("animation", ValueType::U16).unwrap_or(0);
    let period = number("period", ValueType::U8).unwrap_or(PERIOD);
    let kind = reader.require(item, "type").and_then(|kind| reader.kind(kind, kinds?));
    let written = reader.require(item, "index")?;
    let index = reader.word(written, ValueType::I32)?;
    if !(1..SpawnType::COUNT as i32).contains(&index) {
        let message = format!("`{index}` is out of range: 1 to {}", SpawnType::COUNT - 1);
        return reader.refuse(written.span(), message, "");
    }
    Some((index as usize, SpawnType { kind: kind?, state, animation, period }))
}
