//! Our own short names for what Serious Sam Advance spawns.

use camwheel_vm::level_script::SpawnType;

/// The entity type of every pickup. Its animation says which item it is.
const PICKUP: u16 = 225;

/// The name of what a spawn type makes, such as `kamikaze` or `health_25`, if it has one.
pub fn type_name(spawn_type: SpawnType) -> Option<&'static str> {
    Some(match (spawn_type.kind, spawn_type.animation) {
        (201, _) => "player_start",
        (202, _) => "player_2_start",
        (203, _) => "player_3_start",
        (204, _) => "player_4_start",
        (205, _) => "kamikaze",
        (206, _) => "werebull",
        (207, _) => "soldier",
        (208, _) => "commander",
        (209, _) => "cyclops",
        (210, _) => "bladder_beast",
        (211, _) => "arachnoid",
        (212, _) => "reptiloid",
        (213, _) => "crabuloid",
        (214, _) => "gunrilla",
        (215, _) => "sphinx",
        (216, _) => "wolfiator",
        (217, _) => "pickup_marker",
        (PICKUP, 32) => "pistol",
        (PICKUP, 33) => "shotgun",
        (PICKUP, 34) => "tommygun",
        (PICKUP, 35) => "rocket_launcher",
        (PICKUP, 37) => "minigun",
        (PICKUP, 38) => "cannon",
        (PICKUP, 39) => "umt",
        (PICKUP, 40) => "timestrike",
        (PICKUP, 41) => "prion_gun",
        (PICKUP, 45) => "armor_25",
        (PICKUP, 46) => "armor_50",
        (PICKUP, 47) => "armor_100",
        (PICKUP, 48) => "health_25",
        (PICKUP, 49) => "health_50",
        (PICKUP, 50) => "health_100",
        (PICKUP, 51) => "backpack",
        (PICKUP, 53) => "shotgun_ammo",
        (PICKUP, 56) => "rockets",
        (PICKUP, 57) => "cannon_balls",
        (PICKUP, 58) => "tommygun_ammo",
        (PICKUP, 59) => "minigun_ammo",
        (PICKUP, 60) => "timestrike_cell",
        (PICKUP, 61) => "prion_cell",
        (PICKUP, 63) => "ankh",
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
