//! Our own short names for what Serious Sam Advance spawns.

use camwheel_runtime::ssa::bindings::{Item, Type};
use camwheel_vm::level_script::SpawnType;

/// The type of the things at which a match's pickups come back.
pub const PICKUP_MARKER: u16 = 0xD9;

/// The name of what a spawn type makes, such as `kamikaze` or `health_25`, if it has one.
pub fn type_name(spawn_type: SpawnType) -> Option<&'static str> {
    // A pickup's animation says which item it is.
    Some(match (spawn_type.kind, spawn_type.animation) {
        (Type::PLAYER_1, _) => "player_start",
        (Type::PLAYER_2, _) => "player_2_start",
        (Type::PLAYER_3, _) => "player_3_start",
        (Type::PLAYER_4, _) => "player_4_start",
        (Type::KAMIKAZE, _) => "kamikaze",
        (Type::WEREBULL, _) => "werebull",
        (Type::METHUG_SOLDIER, _) => "soldier",
        (Type::METHUG_COMMANDER, _) => "commander",
        (Type::CYCLOPS, _) => "cyclops",
        (Type::BLADDER_BEAST, _) => "bladder_beast",
        (Type::ARACHNOID, _) => "arachnoid",
        (Type::REPTILOID, _) => "reptiloid",
        (Type::HERMIT_CRABULOID, _) => "crabuloid",
        (Type::GUNRILLA, _) => "gunrilla",
        (Type::SIRIAN_SPHINX, _) => "sphinx",
        (Type::WOLFIATOR, _) => "wolfiator",
        (PICKUP_MARKER, _) => "pickup_marker",
        (Type::PICKUP, Item::PISTOL) => "pistol",
        (Type::PICKUP, Item::SHOTGUN) => "shotgun",
        (Type::PICKUP, Item::TOMMYGUN) => "tommygun",
        (Type::PICKUP, Item::ROCKET_LAUNCHER) => "rocket_launcher",
        (Type::PICKUP, Item::MINIGUN) => "minigun",
        (Type::PICKUP, Item::CANNON) => "cannon",
        (Type::PICKUP, Item::UMT) => "umt",
        (Type::PICKUP, Item::TIMESTRIKE) => "timestrike",
        (Type::PICKUP, Item::PRION_GUN) => "prion_gun",
        (Type::PICKUP, Item::INNER_ARMOR_25) => "armor_25",
        (Type::PICKUP, Item::INNER_ARMOR_50) => "armor_50",
        (Type::PICKUP, Item::INNER_ARMOR_100) => "armor_100",
        (Type::PICKUP, Item::HEALTH_25) => "health_25",
        (Type::PICKUP, Item::HEALTH_50) => "health_50",
        (Type::PICKUP, Item::HEALTH_100) => "health_100",
        (Type::PICKUP, Item::BACKPACK) => "backpack",
        (Type::PICKUP, Item::SHELLS) => "shotgun_ammo",
        (Type::PICKUP, Item::ROCKETS) => "rockets",
        (Type::PICKUP, Item::CANNON_BALLS) => "cannon_balls",
        (Type::PICKUP, Item::TOMMYGUN_ROUNDS) => "tommygun_ammo",
        (Type::PICKUP, Item::MINIGUN_ROUNDS) => "minigun_ammo",
        (Type::PICKUP, Item::TIMESTRIKE_CHARGES) => "timestrike_cell",
        (Type::PICKUP, Item::PRION_CELL) => "prion_cell",
        (Type::PICKUP, Item::ANKH) => "ankh",
        _ => return None,
    })
}

/// The names of one spawn type table. Where entries would share a name, the first has it.
#[derive(Clone, Debug)]
pub struct TypeNames(Vec<Option<&'static str>>);

impl TypeNames {
    /// Names a table's entries.
    pub fn new(table: impl IntoIterator<Item = SpawnType>) -> Self {
        let mut names = Vec::new();
        for spawn_type in table.into_iter().take(SpawnType::COUNT) {
            names.push(type_name(spawn_type).filter(|&name| !names.contains(&Some(name))));
        }
        Self(names)
    }

    /// The name of the entry at `index`.
    pub fn name(&self, index: u16) -> Option<&'static str> {
        *self.0.get(usize::from(index))?
    }

    pub(super) fn index(&self, name: &str) -> Option<u16> {
        self.0.iter().position(|&known| known == Some(name)).map(|index| index as u16)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().flatten()
    }

    /// Entries in the table, named or not.
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }
}
