//! A HERC as a scenario writes it.

use camwheel_runtime::earthsiege::{
    Part, PartId,
    bindings::Order,
    files::{ChassisNames, Roster},
    math::Angle,
};
use serde::Deserialize;

use super::{
    Battle, Designs, Herc,
    battle::{Files, NAMES_PATH},
};
use camwheel_lab::error::{Error, Result};

const UNDAMAGED: i16 = 100;
/// The most parts in a pose.
const MOST_PARTS: usize = 256;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(i16)]
enum NamedOrder {
    #[default]
    SearchAndDestroy = Order::SEARCH_AND_DESTROY,
    Ram = Order::RAM,
    Guard = Order::GUARD,
    Scout = Order::SCOUT,
    Patrol = Order::PATROL,
    Sleep = Order::SLEEP,
    Travel = Order::TRAVEL,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct AuthoredPart {
    part: i16,
    parent: Option<i16>,
    #[serde(default)]
    angles: [u16; 3],
    #[serde(default)]
    origin: [i32; 3],
}

/// One table of the key `hercs`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AuthoredHerc {
    chassis: Option<String>,
    roster_entry: Option<usize>,
    equipment: Option<Vec<i16>>,
    ammunition: Option<Vec<i16>>,
    side: u8,
    player: bool,
    order: NamedOrder,
    condition: Option<i16>,
    x: i32,
    y: i32,
    z: i32,
    heading: u16,
    pose: Vec<AuthoredPart>,
}

impl AuthoredHerc {
    /// Fills in what it takes from the roster, and checks that it can be fitted.
    pub(crate) fn resolve(self, files: &Files<'_>, roster: Option<&Roster<'_>>) -> Result<Herc> {
        let find = |number: usize| {
            let hercs =
                roster.ok_or_else(|| Error::wrong("`roster_entry` needs a `roster`"))?.hercs;
            number.checked_sub(1).and_then(|index| hercs.get(index)).ok_or_else(|| {
                Error::wrong(format_args!("the roster's entries are 1 to {}", hercs.len()))
            })
        };
        let saved = self.roster_entry.map(find).transpose()?;
        let chassis = match (self.chassis, saved) {
            (Some(name), _) => name,
            (None, Some(saved)) => numbered_chassis(files, saved.chassis)?,
            (None, None) => return Err(Error::wrong("it needs a `chassis` or a `roster_entry`")),
        };
        let equipment = self.equipment.or(saved.map(|saved| saved.equipment.iter().collect()));
        let ammunition = self.ammunition.or(saved.map(|saved| saved.ammunition.iter().collect()));
        let herc = Herc {
            chassis,
            equipment: equipment.unwrap_or_default(),
            ammunition: ammunition.unwrap_or_default(),
            position: [self.x, self.y, self.z],
            heading: self.heading,
            parts: compose(&self.pose)?,
            side: self.side,
            is_player: self.player,
            order: self.order as i16,
            roster_entry: saved.map(|saved| saved.condition.into()),
            condition: self.condition.unwrap_or(UNDAMAGED),
        };
        files.check_loads(&files.entrant(&herc)?)?;
        Ok(herc)
    }
}

fn numbered_chassis(files: &Files<'_>, number: i16) -> Result<String> {
    let names = files.parse(NAMES_PATH, ChassisNames::parse)?;
    let name = usize::try_from(number).ok().and_then(|index| names.iter().nth(index));
    name.map(|name| name.escape_ascii().to_string()).ok_or_else(|| {
        Error::wrong(format_args!("the roster names chassis {number}, which {NAMES_PATH} lacks"))
    })
}

fn compose(pose: &[AuthoredPart]) -> Result<Vec<Part>> {
    if pose.len() > MOST_PARTS {
        return Err(Error::wrong(format_args!("a pose has at most {MOST_PARTS} parts")));
    }
    let mut parts: Vec<Part> = Vec::new();
    for &AuthoredPart { part, parent, angles, origin } in pose {
        let earlier = |id| parts.iter().find(|known| known.id == PartId(id));
        if earlier(part).is_some() {
            return Err(Error::wrong(format_args!("part {part} is posed twice")));
        }
        let orphan =
            || Error::wrong(format_args!("the parent of part {part} is not listed before it"));
        let parent = parent.filter(|&id| id >= 0).map(|id| earlier(id).ok_or_else(orphan));
        parts.push(Part::new(PartId(part), angles.map(Angle), origin, parent.transpose()?));
    }
    Ok(parts)
}

impl Battle {
    /// The HERCs of the bundled duel, for a program that comes with no scenario.
    pub fn stand_in() -> Result<Self> {
        #[derive(Deserialize)]
        struct Duel {
            hercs: Vec<AuthoredHerc>,
        }
        let text = camwheel_corpus::file("scenarios/duel.toml").unwrap_or_default();
        let Duel { hercs } = toml::from_str(text).map_err(Error::unable)?;
        let armoury = Designs::ours()?.armoury()?;
        let files = armoury.open()?;
        let hercs =
            hercs.into_iter().map(|herc| herc.resolve(&files, None)).collect::<Result<_>>()?;
        Ok(Self { armoury, hercs })
    }
}
