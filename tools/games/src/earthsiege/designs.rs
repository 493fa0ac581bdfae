//! Chassis as people write them, and the archive that they become.

use serde::Deserialize;

use super::{
    Armoury,
    battle::{BULLETS_PATH, DEBRIS_PATH, NAMES_PATH, ROCKETS_PATH, WEAPONS_PATH, chassis_path},
    formats::{
        self, Bullet, CollisionGroup, DebrisGroup, Mount, Profile, Projectile, Rocket, Section,
        Weapon,
    },
};
use camwheel_lab::error::{Error, Result};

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
}

fn or_else<'a, T>(given: &'a [T], ours: &'a [T]) -> &'a [T] {
    if given.is_empty() { ours } else { given }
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
            (BULLETS_PATH.to_owned(), formats::bullets(or_else(&self.bullets, &ours.bullets))),
            (ROCKETS_PATH.to_owned(), formats::rockets(or_else(&self.rockets, &ours.rockets))),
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
            let written = [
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
