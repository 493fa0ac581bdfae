//! A HERC as a scenario writes it.

use camwheel_lab::error::{Error, Result};
use camwheel_runtime::earthsiege::{
    Chassis, Design, EquipmentSlot, Pose, WeaponId,
    bindings::Order,
    files::{ChassisNames, Roster},
};
use serde::Deserialize;

use super::{
    Battle, Credit, Designs, Herc,
    battle::{Files, MOST_SLOTS, NAMES_PATH},
    credit::{Action, Groups},
    poses::AuthoredPart,
};

const UNDAMAGED: i16 = 100;
/// What the slots of a HERC that is only named carry, in turn: a laser, a cannon and a launcher. Modelled.
const STOCK_WEAPONS: [i16; 3] = [6, 0, 9];
/// How far from the origin such a HERC starts, and from its neighbour.
const STOCK_DISTANCE: i32 = 15_000;
const STOCK_SPACING: i32 = 6000;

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
    group: Option<String>,
    credit: Option<Action>,
    #[serde(skip)]
    is_stocked: bool,
}

impl AuthoredHerc {
    /// One that is only named. By their places in the list, they take sides in turn and face each other.
    pub(crate) fn named(name: &str, place: usize) -> Self {
        let is_enemy = place % 2 == 1;
        Self {
            chassis: Some(name.trim().to_owned()),
            side: is_enemy.into(),
            x: STOCK_SPACING * (place / 2) as i32,
            y: if is_enemy { STOCK_DISTANCE } else { -STOCK_DISTANCE },
            heading: if is_enemy { 0x8000 } else { 0 },
            is_stocked: true,
            ..Self::default()
        }
    }

    /// Fills in what it takes from the roster, and checks that it can be fitted.
    pub(super) fn resolve(
        self,
        files: &Files<'_>,
        roster: Option<&Roster<'_>>,
        groups: &Groups,
    ) -> Result<Herc> {
        let find = |number: usize| {
            let hercs =
                roster.ok_or_else(|| Error::wrong("`roster_entry` needs a `roster`"))?.hercs;
            number.checked_sub(1).and_then(|index| hercs.get(index)).ok_or_else(|| {
                Error::wrong(format_args!("the roster's entries are 1 to {}", hercs.len()))
            })
        };
        let saved = self.roster_entry.map(find).transpose()?;
        let chassis = match (self.chassis, saved) {
            (Some(name), _) => files.file_name(&name),
            (None, Some(saved)) => numbered_chassis(files, saved.chassis)?,
            (None, None) => return Err(Error::wrong("it needs a `chassis` or a `roster_entry`")),
        };
        let design = files.design(&chassis)?;
        let parts = files.parts(&chassis, &design, &self.pose)?;
        let stock =
            self.is_stocked.then(|| stock(&design, &Pose { parts: &parts, ..Pose::default() }));
        let equipment =
            self.equipment.or(saved.map(|saved| saved.equipment.iter().collect())).or(stock);
        let ammunition = self.ammunition.or(saved.map(|saved| saved.ammunition.iter().collect()));
        let herc = Herc {
            chassis,
            equipment: equipment.unwrap_or_default(),
            ammunition: ammunition.unwrap_or_default(),
            position: [self.x, self.y, self.z],
            heading: self.heading,
            parts,
            credit: Credit::new(self.group.as_deref(), self.credit, groups)?,
            side: self.side,
            is_player: self.player,
            order: self.order as i16,
            roster_entry: saved.map(|saved| saved.condition),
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

/// A weapon for each slot that has a mount and can take one.
fn stock(design: &Design<'_>, pose: &Pose<'_>) -> Vec<i16> {
    let mut equipment = vec![WeaponId::EMPTY; MOST_SLOTS];
    let is_mounted =
        |&slot: &usize| design.mounts.mounts.iter().any(|mount| mount.slot == slot as i8);
    for (turn, slot) in (0..EquipmentSlot::COUNT).filter(is_mounted).enumerate() {
        let choices = STOCK_WEAPONS.into_iter().cycle().skip(turn).take(STOCK_WEAPONS.len());
        for weapon in choices.chain([WeaponId::EMPTY]) {
            equipment[slot] = weapon;
            if Chassis::fit(design, &equipment).and_then(|fitted| fitted.check_pose(pose)).is_ok() {
                break;
            }
        }
    }
    equipment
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
        let hercs = hercs
            .into_iter()
            .map(|herc| herc.resolve(&files, None, &Groups::new()))
            .collect::<Result<_>>()?;
        Ok(Self { armoury, hercs })
    }
}
