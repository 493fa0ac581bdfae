//! The files that all chassis share: `WEAPONS.DAT`, `BULLETS.DAT`, `ROCKETS.DAT` and `DEBRIS.DAT`.

use std::iter;

use camwheel_runtime::earthsiege::{
    WeaponClass, WeaponId,
    files::{Projectile, Weapons},
};
use serde::{Deserialize, Serialize};

use super::{
    Section,
    writer::{Result, Writer, at_most},
};

const USUAL_RANGE: i32 = 12000;
const USUAL_REFIRE: i16 = 768;

/// What combat uses of a weapon's record. What is `None` gets a modelled figure that suits its number's class.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    /// The section that it becomes.
    pub section: Section,
    /// Each `[x, y, z, radius]`, relative to its seat.
    pub spheres: Vec<[i16; 4]>,
    /// The capacity of its mechanism.
    pub internal_capacity: i16,
    /// How far it stands off an external mount.
    pub side_offset: [i16; 3],
    /// The number of what it fires. 21 is the rocket that its slot is loaded with, and 20 and 22 are nothing.
    pub projectile: i16,
    /// It is chosen only beyond this distance.
    pub minimum_range: i32,
    /// It is chosen only within this distance.
    pub range: Option<i32>,
    /// What the original's AI holds against it.
    pub penalty: i16,
    /// The least charge that it fires with.
    pub low: Option<i16>,
    /// The rounds, or the most charge, that a shot takes.
    pub full: Option<i16>,
    /// The rounds that it starts with.
    pub magazine: Option<i16>,
    /// How many barrels.
    pub barrels: Option<i16>,
    /// Where a shot starts, relative to its seat.
    pub muzzle: [i16; 3],
    /// The time between shots.
    pub refire: Option<i16>,
    /// How well the AI thinks of it.
    pub rating: i16,
}

impl Weapon {
    fn write(&self, class: WeaponClass, out: &mut Writer) -> Result {
        let (low, full, magazine) = match class {
            WeaponClass::Rounds | WeaponClass::Grenade => (0, 1, 1000),
            WeaponClass::Energy => (300, 1024, 0),
            WeaponClass::Elf => (400, 70, 0),
            WeaponClass::Ecm => (0, 0, 0),
        };
        self.section.write(out)?;
        out.words(&[0]).rows(&self.spheres, "spheres in a weapon")?;
        out.zeros(8).words(&[self.internal_capacity]).bytes(&self.minimum_range.to_le_bytes());
        out.bytes(&self.range.unwrap_or(USUAL_RANGE).to_le_bytes()).words(&[self.penalty]);
        out.words(&[self.low.unwrap_or(low), self.full.unwrap_or(full)]);
        out.words(&[self.magazine.unwrap_or(magazine), self.barrels.unwrap_or(1), self.projectile]);
        out.words(&self.muzzle).words(&self.side_offset);
        out.words(&[self.refire.unwrap_or(USUAL_REFIRE), self.rating, 0]);
        Ok(())
    }
}

/// How the bullets of one subtype fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Bullet {
    /// In frames.
    pub lifetime: i16,
    /// How much wider than a line it is.
    pub radius: i16,
}

/// How the rockets of one subtype fly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Rocket {
    /// In frames.
    pub lifetime: i16,
    /// Twice what it gains in speed in a frame.
    pub acceleration: i16,
    /// How much wider than a line it is.
    pub radius: i16,
}

/// A kind of burst.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct DebrisGroup {
    /// A burst has fewer particles than this.
    pub count_limit: i16,
    /// Each `[model, weight]`.
    pub pieces: Vec<[i16; 2]>,
}

/// Writes `WEAPONS.DAT`, filled up to 17 weapons and 19 projectiles with blanks. A blank weapon cannot be fitted.
pub fn weapons(weapons: &[Weapon], projectiles: &[Projectile]) -> Result<Vec<u8>> {
    at_most(WeaponId::COUNT, weapons.len(), "weapons")?;
    at_most(Weapons::PROJECTILES, projectiles.len(), "projectiles")?;
    Writer::file(|out| {
        for id in WeaponId::all() {
            weapons.get(id.index()).unwrap_or(&Weapon::default()).write(id.class(), out)?;
        }
        // Of no kind, so that no launcher takes one for its rocket.
        let blank = Projectile { kind: -1, ..Projectile::default() };
        for shot in projectiles.iter().chain(iter::repeat(&blank)).take(Weapons::PROJECTILES) {
            out.words(&[
                shot.kind,
                shot.subtype,
                shot.shield_damage,
                shot.armour_damage,
                shot.splash,
                shot.speed,
            ]);
            out.words(&shot.shield_effects).words(&shot.ground_effects).words(&shot.armour_effects);
        }
        Ok(())
    })
}

/// Writes `BULLETS.DAT`.
pub fn bullets(bullets: &[Bullet]) -> Result<Vec<u8>> {
    let rows = bullets.iter().map(|one| [0, one.lifetime, one.radius, 0, 0]);
    Writer::file(|out| out.rows(&Vec::from_iter(rows), "bullets"))
}

/// Writes `ROCKETS.DAT`.
pub fn rockets(rockets: &[Rocket]) -> Result<Vec<u8>> {
    let rows = rockets.iter().map(|one| [0, one.lifetime, one.acceleration, one.radius, 0, 0, 0]);
    Writer::file(|out| out.rows(&Vec::from_iter(rows), "rockets"))
}

/// Writes `DEBRIS.DAT`.
pub fn debris(groups: &[DebrisGroup]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.count(groups.len(), "debris groups")?;
        groups.iter().try_for_each(|group| {
            out.words(&[group.count_limit]).rows(&group.pieces, "pieces in a group")
        })
    })
}
