//! The files that all chassis share: `WEAPONS.DAT` and `DEBRIS.DAT`.

use std::iter;

use camwheel_runtime::earthsiege::{WeaponId, files::Weapons};
use serde::{Deserialize, Serialize};

use super::{
    Section,
    writer::{Result, Writer, at_most},
};

/// What combat uses of a weapon's record.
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
    /// The number of what it fires.
    pub projectile: i16,
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    /// A rocket (0), a bullet (2), a grenade (3) or a beam (4).
    pub kind: i16,
    /// Which of its kind.
    pub subtype: i16,
    /// What a shield must absorb to stop it.
    pub shield_damage: i16,
    /// What it does to the body.
    pub armour_damage: i16,
    /// The share of that which becomes a blast, in 1024ths.
    pub splash: i16,
    /// How fast it flies.
    pub speed: i16,
    /// Its explosions on a shield.
    pub shield_effects: [i16; 4],
    /// Its explosions where it does little harm.
    pub ground_effects: [i16; 4],
    /// Its explosions where it does more.
    pub armour_effects: [i16; 4],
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
        for weapon in weapons.iter().chain(iter::repeat(&Weapon::default())).take(WeaponId::COUNT) {
            weapon.section.write(out)?;
            out.words(&[0]).rows(&weapon.spheres, "spheres in a weapon")?;
            out.zeros(8).words(&[weapon.internal_capacity]).zeros(18).words(&[weapon.projectile]);
            out.zeros(6).words(&weapon.side_offset).zeros(6);
        }
        for shot in projectiles
            .iter()
            .chain(iter::repeat(&Projectile::default()))
            .take(Weapons::PROJECTILES)
        {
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

/// Writes `DEBRIS.DAT`.
pub fn debris(groups: &[DebrisGroup]) -> Result<Vec<u8>> {
    Writer::file(|out| {
        out.count(groups.len(), "debris groups")?;
        groups.iter().try_for_each(|group| {
            out.words(&[group.count_limit]).rows(&group.pieces, "pieces in a group")
        })
    })
}
