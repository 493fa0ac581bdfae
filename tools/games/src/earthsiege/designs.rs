//! Chassis as people write them, and the archive that they become.

use camwheel_lab::error::{Error, Result};
use serde::Deserialize;

use super::{
    Armoury,
    battle::{BULLETS_PATH, DEBRIS_PATH, NAMES_PATH, ROCKETS_PATH, WEAPONS_PATH, chassis_path},
    formats::{
        self, Bullet, CollisionGroup, DebrisGroup, Mount, Profile, Projectile, Rocket, Section,
        Weapon,
    },
    poses::{self, AuthoredPart},
};

/// What an archive's names leave before the extension.
const LONGEST_NAME: usize = 8;

/// Chassis and the tables that they share. A table that is left empty is taken from [ours](Self::ours).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Designs {
    chassis: Vec<AuthoredChassis>,
    weapons: Vec<Weapon>,
    projectiles: Vec<Projectile>,
    bullets: Vec<Bullet>,
    rockets: Vec<Rocket>,
    debris: Vec<DebrisGroup>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct AuthoredChassis {
    profile: Profile,
    internal_capacity: Vec<i16>,
    sections: Vec<Section>,
    collision: Vec<CollisionGroup>,
    #[serde(default)]
    mounts: Vec<Mount>,
    #[serde(default)]
    shape: Vec<AuthoredPart>,
}

fn or_else<'a, T>(given: &'a [T], ours: &'a [T]) -> &'a [T] {
    if given.is_empty() { ours } else { given }
}

/// The given flights, or else ours with the last repeated until every projectile's subtype has one.
fn flights<T: Copy>(given: &[T], ours: &[T], projectiles: &[Projectile]) -> Vec<T> {
    if !given.is_empty() {
        return given.to_vec();
    }
    let subtypes = projectiles.iter().filter_map(|shot| usize::try_from(shot.subtype).ok());
    let count = subtypes.map(|subtype| subtype + 1).fold(ours.len(), usize::max);
    ours.iter().chain(ours.last().into_iter().cycle()).copied().take(count).collect()
}

impl Designs {
    /// The bundled ones.
    pub fn ours() -> Result<Self> {
        toml::from_str(camwheel_corpus::DESIGNS).map_err(Error::unable)
    }

    /// The path and the bytes of each file, in the game's own formats.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let ours = Self::ours()?;
        let all = or_else(&self.chassis, &ours.chassis);
        let names: Vec<String> = all.iter().map(|one| one.profile.name.to_uppercase()).collect();
        let (weapons, projectiles) =
            (or_else(&self.weapons, &ours.weapons), or_else(&self.projectiles, &ours.projectiles));
        let mut files = vec![
            (WEAPONS_PATH.to_owned(), formats::weapons(weapons, projectiles)),
            (
                BULLETS_PATH.to_owned(),
                formats::bullets(&flights(&self.bullets, &ours.bullets, projectiles)),
            ),
            (
                ROCKETS_PATH.to_owned(),
                formats::rockets(&flights(&self.rockets, &ours.rockets, projectiles)),
            ),
            (DEBRIS_PATH.to_owned(), formats::debris(or_else(&self.debris, &ours.debris))),
            (NAMES_PATH.to_owned(), formats::chassis_names(&names)),
        ];
        let mut taken =
            std::collections::BTreeSet::from(["WEAPONS", "BULLETS", "ROCKETS", "DEBRIS"]);
        for (chassis, name) in all.iter().zip(&names) {
            let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) || !taken.insert(name) {
                return Err(Error::wrong(format_args!(
                    "the chassis {:?} needs a name of its own, of 1 to {LONGEST_NAME} letters or digits",
                    chassis.profile.name
                )));
            }
            let cells = chassis.sections.iter().map(|section| i16::from(section.cell) + 1).max();
            let shape = poses::shape(&chassis.shape, cells.unwrap_or(0).max(0) as usize)
                .map_err(|error| Error::wrong(format_args!("the shape of {name}: {error}")))?;
            let written = [
                ("DTS", formats::shape(&shape)),
                ("DMG", formats::damage(&chassis.internal_capacity, &chassis.sections)),
                ("COL", formats::collision(&chassis.collision)),
                ("GL", formats::mounts(&chassis.mounts)),
                ("DAT", formats::profile(&chassis.profile)),
            ];
            files.extend(written.map(|(extension, bytes)| (chassis_path(name, extension), bytes)));
        }
        let checked = files.into_iter().map(|(path, bytes)| match bytes {
            Ok(bytes) => Ok((path, bytes)),
            Err(error) => Err(Error::wrong(format_args!("{path}: {error}"))),
        });
        checked.collect()
    }

    /// Packs them as the game's archive is packed.
    pub fn armoury(&self) -> Result<Armoury> {
        formats::archive(&self.files()?).map(Armoury::Designed).map_err(Error::wrong)
    }
}
