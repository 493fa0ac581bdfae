//! `WEAPONS.DAT`.

use super::{
    List, SectionRecord, SphereList,
    reader::{Reader, Record, Result},
};
use crate::earthsiege::{Sphere, WeaponId};

/// The `projectile` of a launcher, which fires whichever rocket it is loaded with.
const LOADED_ROCKET: i16 = 21;
/// The ammunition of a slot that has been given none. It fires as subtype 0.
const UNSET_AMMUNITION: i16 = 5;
/// Modelled.
const USUAL_SPEED: i16 = 5000;

/// A weapon's record. How it fires depends on [its number](WeaponId::class) too.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Weapon<'a> {
    /// The section that it becomes.
    pub section: SectionRecord<'a>,
    /// Relative to its seat.
    pub spheres: List<'a, Sphere>,
    /// The capacity of its mechanism.
    pub internal_capacity: i16,
    /// What it fires. See [`Weapons::loaded`].
    pub projectile: i16,
    /// How far it stands off an external mount. Y is always 0.
    pub side_offset: [i16; 3],
    /// Its shape on a mount of each external orientation.
    pub models: [i16; 4],
    /// It is chosen only beyond this distance.
    pub minimum_range: i32,
    /// It is chosen only within this distance.
    pub range: i32,
    /// What the original's AI holds against it.
    pub penalty: i16,
    /// The least charge that it fires with.
    pub low: i16,
    /// The rounds, or the most charge, that a shot takes.
    pub full: i16,
    /// The rounds that it starts with.
    pub magazine: i16,
    /// How many barrels.
    pub barrels: i16,
    /// Where a shot starts, relative to its seat.
    pub muzzle: [i16; 3],
    /// The time between shots.
    pub refire: i16,
    /// How well the AI thinks of it.
    pub rating: i16,
    /// Its picture on the damage display.
    pub icon: i16,
}

impl<'a> Record<'a> for Weapon<'a> {
    const NAME: &'static str = "weapon";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let section = SectionRecord::read(reader)?;
        let spheres = SphereList::read(reader)?.spheres;
        let (models, internal_capacity) = (reader.words()?, reader.word()?);
        let minimum_range = i32::from_le_bytes(reader.bytes()?);
        let range = i32::from_le_bytes(reader.bytes()?);
        let [penalty, low, full, magazine, barrels, projectile] = reader.words()?;
        let muzzle = reader.words()?;
        let [x, _, z, refire, rating, icon] = reader.words()?;
        Ok(Self {
            section,
            spheres,
            internal_capacity,
            projectile,
            side_offset: [x, 0, z],
            models,
            minimum_range,
            range,
            penalty,
            low,
            full,
            magazine,
            barrels,
            muzzle,
            refire,
            rating,
            icon,
        })
    }
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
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
    /// Its explosions on the ground, or where it does little harm.
    pub ground_effects: [i16; 4],
    /// Its explosions where it does more.
    pub armour_effects: [i16; 4],
}

impl Projectile {
    /// The kind of a rocket.
    pub const ROCKET: i16 = 0;
    /// The kind of a bullet.
    pub const BULLET: i16 = 2;
}

/// What an authored projectile has unless it says otherwise.
impl Default for Projectile {
    fn default() -> Self {
        Self {
            kind: 0,
            subtype: 0,
            shield_damage: 0,
            armour_damage: 0,
            splash: 0,
            speed: USUAL_SPEED,
            shield_effects: [0; _],
            ground_effects: [0; _],
            armour_effects: [0; _],
        }
    }
}

impl Record<'_> for Projectile {
    const NAME: &'static str = "projectile";
    const PLAIN_SIZE: Option<usize> = Some(36);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [kind, subtype, shield_damage, armour_damage, splash, speed] = reader.words()?;
        Ok(Self {
            kind,
            subtype,
            shield_damage,
            armour_damage,
            splash,
            speed,
            shield_effects: reader.words()?,
            ground_effects: reader.words()?,
            armour_effects: reader.words()?,
        })
    }
}

/// `WEAPONS.DAT`. The default has no weapons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weapons<'a> {
    /// By [`WeaponId`].
    pub weapons: List<'a, Weapon<'a>>,
    /// By number.
    pub projectiles: List<'a, Projectile>,
}

impl<'a> Weapons<'a> {
    /// How many projectiles the file has.
    pub const PROJECTILES: usize = 19;

    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, |reader| {
            Ok(Self {
                weapons: reader.records(WeaponId::COUNT)?,
                projectiles: reader.records(Self::PROJECTILES)?,
            })
        })
    }

    /// A weapon's record.
    pub fn weapon(&self, id: WeaponId) -> Option<Weapon<'a>> {
        self.weapons.get(id.index())
    }

    /// What a weapon fires, if its number is in the table. Numbers from 20 up mean something else.
    pub fn projectile(&self, id: WeaponId) -> Option<Projectile> {
        self.projectiles.get(self.weapon(id)?.projectile.try_into().ok()?)
    }

    /// The number and the record of what a weapon fires. A launcher's is the first rocket whose subtype is `ammunition`.
    pub fn loaded(&self, id: WeaponId, ammunition: i16) -> Option<(i16, Projectile)> {
        let named = self.weapon(id)?.projectile;
        let subtype = if ammunition == UNSET_AMMUNITION { 0 } else { ammunition };
        (0..).zip(self.projectiles.iter()).find(|(number, shot)| match named {
            LOADED_ROCKET => shot.kind == Projectile::ROCKET && shot.subtype == subtype,
            _ => *number == named,
        })
    }
}
