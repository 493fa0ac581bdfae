//! `PLAYER.MEC`.

use camwheel_runtime::earthsiege::files::{Condition, layout::roster::TRAILER_BYTES};
use serde::{Deserialize, Serialize};

use super::writer::{Result, Writer, at_most};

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
        out.zeros(TRAILER_BYTES);
        Ok(())
    })
}
