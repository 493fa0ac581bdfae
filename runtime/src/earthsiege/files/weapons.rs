//! `WEAPONS.DAT`.

use super::{
    List, SectionRecord, SphereList,
    reader::{Reader, Record, Result},
};
use crate::earthsiege::{Sphere, WeaponId};

/// What combat uses of a weapon's record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Weapon<'a> {
    /// The section that it becomes.
    pub section: SectionRecord<'a>,
    /// Relative to its seat.
    pub spheres: List<'a, Sphere>,
    /// The capacity of its mechanism.
    pub internal_capacity: i16,
    /// What it fires. See [`Weapons::projectile`].
    pub projectile: i16,
    /// How far it stands off an external mount. Y is always 0.
    pub side_offset: [i16; 3],
}

impl<'a> Record<'a> for Weapon<'a> {
    const NAME: &'static str = "weapon";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let section = SectionRecord::read(reader)?;
        let spheres = SphereList::read(reader)?.spheres;
        let internal_capacity = reader.skip(8)?.word()?;
        let projectile = reader.skip(18)?.word()?;
        let [x, _, z] = reader.skip(6)?.words()?;
        reader.skip(6)?;
        Ok(Self { section, spheres, internal_capacity, projectile, side_offset: [x, 0, z] })
    }
}

/// What a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
}
