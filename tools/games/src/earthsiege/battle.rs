//! The data of a run, and the game that is fitted from it.

use std::fmt::Display;

use camwheel_lab::{
    error::{Error, Result},
    kit::Original,
    suggestion,
};
use camwheel_runtime::earthsiege::{
    Battlefield, Chassis, Design, Earthsiege, Entrant, FitError, Part, PartId, Pose, WeaponId,
    files::{
        Archive, Bullets, Collision, Damage, Debris, FileError, Flights, Mounts, Profile,
        Projectile, Rockets, Shape, Weapons,
    },
    math::{Angle, Frame},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Credit, formats::Condition};

pub(super) const WEAPONS_PATH: &str = "dat/WEAPONS.DAT";
pub(super) const BULLETS_PATH: &str = "dat/BULLETS.DAT";
pub(super) const ROCKETS_PATH: &str = "dat/ROCKETS.DAT";
pub(super) const DEBRIS_PATH: &str = "dat/DEBRIS.DAT";
pub(super) const NAMES_PATH: &str = "nam/MECHS.NAM";
const WEAPON_SHAPES_PATH: &str = "dts/MECHWPNS.DTS";
/// The ELF's place in that file.
const ELF_SHAPE: usize = 4;
/// The most slots that a roster's HERC has.
pub(super) const MOST_SLOTS: usize = 12;

/// The host, owning its list of entrants.
pub type Game<'a> = Earthsiege<'a, Vec<Entrant<'a>>>;

/// Where one of a chassis's files is in an archive, by its extension.
pub(super) fn chassis_path(name: &str, extension: &str) -> String {
    format!("{}/{}.{extension}", extension.to_lowercase(), name.to_uppercase())
}

/// The archive that chassis come from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Armoury {
    /// One that was written from TOML.
    Designed(#[serde(with = "hex")] Vec<u8>),
    /// The user's own.
    Original(Original),
}

/// An armoury's files. Whatever it refuses, it names.
pub(crate) struct Files<'a> {
    name: &'a str,
    archive: Archive<'a>,
}

impl Armoury {
    pub(crate) fn open(&self) -> Result<Files<'_>> {
        let (name, bytes) = match self {
            Self::Designed(bytes) => ("the designs", bytes.as_slice()),
            Self::Original(file) => (file.name(), file.bytes()),
        };
        let archive = Archive::parse(bytes)
            .map_err(|error| Error::unable(format_args!("{name}: {error}")))?;
        Ok(Files { name, archive })
    }
}

impl<'a> Files<'a> {
    pub(super) fn refuse(&self, path: &str, cause: impl Display) -> Error {
        Error::unable(format_args!("{}: {path}: {cause}", self.name))
    }

    pub(super) fn parse<T>(
        &self,
        path: &str,
        parse: impl FnOnce(&'a [u8]) -> std::result::Result<T, FileError>,
    ) -> Result<T> {
        let bytes = self.archive.find(path).ok_or_else(|| self.refuse(path, "no such file"))?;
        parse(bytes).map_err(|error| self.refuse(path, error))
    }

    /// The same, for a file that only some battles need.
    fn parse_if_present<T: Default>(
        &self,
        path: &str,
        parse: impl FnOnce(&'a [u8]) -> std::result::Result<T, FileError>,
    ) -> Result<T> {
        self.archive.find(path).map_or_else(|| Ok(T::default()), |_| self.parse(path, parse))
    }

    /// Refuses a launcher with no rocket, and a bullet or a rocket with no record of its flight.
    pub(super) fn check_loads(&self, entrant: &Entrant<'_>) -> Result {
        for fitted in entrant.chassis.weapons() {
            let slot = fitted.slot.index();
            let Some((_, shot)) = entrant.loaded(fitted.slot) else {
                if entrant.weapons.loaded(fitted.weapon, 0).is_some() {
                    let subtype = entrant.ammunition[slot];
                    let cause = format_args!(
                        "no rocket has subtype {subtype}, the ammunition of slot {slot}"
                    );
                    return Err(self.refuse(WEAPONS_PATH, cause));
                }
                continue;
            };
            let path = match shot.kind {
                Projectile::BULLET => BULLETS_PATH,
                Projectile::ROCKET => ROCKETS_PATH,
                _ => continue,
            };
            if entrant.flights.of(&shot).is_none() {
                self.parse(path, |_| Ok(()))?;
                let cause =
                    format_args!("it lacks subtype {}, which slot {slot} fires", shot.subtype);
                return Err(self.refuse(path, cause));
            }
        }
        Ok(())
    }

    pub(crate) fn battlefield(&self) -> Result<Battlefield<'a>> {
        self.parse(DEBRIS_PATH, |bytes| Battlefield::new(Debris::parse(bytes)?))
    }

    pub(super) fn design(&self, name: &str) -> Result<Design<'a>> {
        if self.archive.find(&chassis_path(name, "DMG")).is_none() {
            return Err(self.unknown_chassis(name));
        }
        Ok(Design {
            damage: self.parse(&chassis_path(name, "DMG"), Damage::parse)?,
            collision: self.parse(&chassis_path(name, "COL"), Collision::parse)?,
            mounts: self.parse(&chassis_path(name, "GL"), Mounts::parse)?,
            profile: self.parse(&chassis_path(name, "DAT"), Profile::parse)?,
            weapons: self.parse(WEAPONS_PATH, Weapons::parse)?,
        })
    }

    /// The names of its chassis's files, in lower case.
    pub(super) fn chassis_names(&self) -> Vec<String> {
        let paths = self.archive.entries().map(|entry| entry.path().collect::<Vec<u8>>());
        let name = |path: Vec<u8>| {
            Some(path.strip_prefix(b"dmg/")?.strip_suffix(b".dmg")?.escape_ascii().to_string())
        };
        paths.filter_map(name).collect()
    }

    /// The name of a chassis's files, from that or from the name that the game shows.
    pub(super) fn file_name(&self, name: &str) -> String {
        let names = self.chassis_names();
        let is_shown = |known: &&String| {
            let profile = self.parse(&chassis_path(known, "DAT"), Profile::parse);
            profile.is_ok_and(|profile| {
                profile.name.trim_ascii().eq_ignore_ascii_case(name.as_bytes())
            }) || *known == "hercules" && name.eq_ignore_ascii_case("samson")
        };
        let is_file = names.iter().any(|known| known.eq_ignore_ascii_case(name));
        names
            .iter()
            .find(|known| !is_file && is_shown(known))
            .map_or(name, String::as_str)
            .to_owned()
    }

    /// For how many frames the player's ELF spins, if the archive has the weapons' shapes.
    pub(super) fn elf_spin_up(&self) -> Result<Option<i16>> {
        let cells =
            self.parse_if_present(WEAPON_SHAPES_PATH, |bytes| Shape::cells_of(bytes, ELF_SHAPE))?;
        Ok(cells.get(0))
    }

    fn unknown_chassis(&self, name: &str) -> Error {
        let names = self.chassis_names();
        let hint = suggestion::hint(&name.to_lowercase(), names.iter().map(String::as_str));
        let hint = hint.as_deref().unwrap_or("there are none");
        Error::unable(format_args!("{}: no chassis is named `{name}`; {hint}", self.name))
    }

    pub(crate) fn entrant(&self, herc: &'a Herc) -> Result<Entrant<'a>> {
        let design = self.design(&herc.chassis)?;
        let misfit = |error: FitError| match error.file() {
            Some("WEAPONS") => self.refuse(WEAPONS_PATH, error),
            Some(extension) => self.refuse(&chassis_path(&herc.chassis, extension), error),
            None => Error::unable(format_args!("{}: {error}", herc.chassis)),
        };
        let mut equipment = herc.equipment.clone();
        equipment.resize(equipment.len().max(MOST_SLOTS), WeaponId::EMPTY);
        let chassis = Chassis::fit(&design, &equipment).map_err(misfit)?;
        let angles = [0, 0, herc.heading].map(Angle);
        let pose = Pose { position: herc.position, angles, parts: &herc.parts };
        chassis.check_pose(&pose).map_err(misfit)?;
        let mut entrant = Entrant::new(chassis, design.weapons, pose);
        entrant.flights = Flights {
            bullets: self.parse_if_present(BULLETS_PATH, Bullets::parse)?,
            rockets: self.parse_if_present(ROCKETS_PATH, Rockets::parse)?,
        };
        entrant.ammunition = std::array::from_fn(|slot| *herc.ammunition.get(slot).unwrap_or(&0));
        entrant.side = herc.side;
        entrant.is_player = herc.is_player;
        entrant.order = herc.order;
        entrant.roster_entry = herc.roster_entry;
        entrant.condition = herc.condition;
        entrant.credit = herc.credit.into();
        Ok(entrant)
    }
}

/// An [`Entrant`], as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Herc {
    /// The name of its files.
    pub chassis: String,
    /// The weapon in each slot. Later slots are empty.
    pub equipment: Vec<i16>,
    /// The subtype of rocket in each slot. Later ones are 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ammunition: Vec<i16>,
    /// Where it starts.
    pub position: [i32; 3],
    /// Its yaw there.
    pub heading: u16,
    /// Its model's parts, each relative to the whole.
    #[serde(serialize_with = "write_parts", deserialize_with = "read_parts")]
    pub parts: Vec<Part>,
    /// The player's is 0, and the enemy's 1.
    pub side: u8,
    /// Whether the player controls it.
    pub is_player: bool,
    /// Its group's order.
    pub order: i16,
    /// The damage that it brings from the roster.
    pub roster_entry: Option<Condition>,
    /// Its starting condition, in percent.
    pub condition: i16,
    /// What the mission counts when it is put out of action.
    #[serde(default, skip_serializing_if = "Credit::is_none")]
    pub credit: Credit,
}

fn write_parts<S: Serializer>(parts: &[Part], out: S) -> std::result::Result<S::Ok, S::Error> {
    out.collect_seq(parts.iter().map(|Part { id, frame }| (id.0, frame.axes, frame.origin)))
}

fn read_parts<'de, D: Deserializer<'de>>(stored: D) -> std::result::Result<Vec<Part>, D::Error> {
    let part = |(id, axes, origin)| Part { id: PartId(id), frame: Frame { axes, origin } };
    Ok(Vec::deserialize(stored)?.into_iter().map(part).collect())
}

/// All of Earthsiege's data that a run never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    /// Its chassis, weapons and debris.
    pub armoury: Armoury,
    /// In stored order.
    pub hercs: Vec<Herc>,
}

impl Battle {
    /// Its HERCs, fitted.
    pub fn entrants(&self) -> Result<Vec<Entrant<'_>>> {
        let files = self.armoury.open()?;
        self.hercs.iter().map(|herc| files.entrant(herc)).collect()
    }

    /// The game, about to fight it.
    pub fn game(&self) -> Result<Game<'_>> {
        Ok(Earthsiege::new(self.entrants()?, self.armoury.open()?.battlefield()?))
    }
}
