//! `PLAYER.MEC`.

use camwheel_runtime::earthsiege::files;
use serde::{Deserialize, Serialize};

use super::writer::{Result, Writer, at_most};

/// How much of a HERC is left, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    /// Sections 0 to 12.
    pub armour: [i16; 13],
    /// Internals 0 to 9.
    pub internal: [i16; 10],
    /// By slot. The tenth has no slot.
    pub equipment: [i16; 10],
}

impl Default for Condition {
    fn default() -> Self {
        Self { armour: [100; _], internal: [100; _], equipment: [100; _] }
    }
}

impl From<files::Condition> for Condition {
    fn from(files::Condition { armour, internal, equipment }: files::Condition) -> Self {
        Self { armour, internal, equipment }
    }
}

impl From<Condition> for files::Condition {
    fn from(Condition { armour, internal, equipment }: Condition) -> Self {
        Self { armour, internal, equipment }
    }
}

/// One of the player's HERCs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct RosterHerc {
    /// Its number in `MECHS.NAM`.
    pub chassis: i16,
    /// The weapon in each slot.
    pub equipment: Vec<i16>,
    /// The subtype of rocket in each slot. Later ones are 0.
    #[serde(default)]
    pub ammunition: Vec<i16>,
    /// Its damage.
    #[serde(default)]
    pub condition: Condition,
}

/// Writes `PLAYER.MEC`.
pub fn roster(selected: i16, hercs: &[RosterHerc]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.words(&[selected]).count(hercs.len(), "HERCs")?;
        for RosterHerc { chassis, equipment, ammunition, condition } in hercs {
            out.zeros(4).words(&[*chassis]).count(equipment.len(), "slots")?;
            at_most(equipment.len(), ammunition.len(), "slots of ammunition")?;
            out.words(equipment)
                .words(ammunition)
                .zeros(2 * (equipment.len() - ammunition.len() + 1));
            out.words(&condition.armour).words(&condition.internal).words(&condition.equipment);
        }
        out.zeros(17);
        Ok(())
    })
}
