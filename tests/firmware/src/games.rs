//! The games, over data that stays in flash.

use camwheel_runtime::{
    earthsiege::{
        Battlefield, Chassis, Design, Earthsiege, Entrant, Part, PartId, Pose, WeaponId,
        files::{Archive, Bullets, Collision, Damage, Debris, Mounts, Profile, Rockets, Weapons},
        math::{Angle, Frame},
    },
    ssa::{Ssa, Stage, map::Map},
};
use camwheel_vm::level_script::{Address, Memory, Scripts};

use crate::fail;

/// A level of Serious Sam Advance, with its things and its player.
pub fn level(
    map: &'static [u8],
    movers: &'static [u8],
    base: u32,
    [scripts, starts, spawn_types]: [&'static [u8]; 3],
) -> Ssa<'static> {
    let Ok(map) = Map::new(map) else { fail(b"the map was refused\n") };
    let mut stage = Stage::new(map);
    stage.movers = movers.as_chunks().0;
    stage.scripts = Scripts::new(
        Memory::new(Address(base), scripts),
        starts.as_chunks().0,
        spawn_types.as_chunks().0,
    );
    stage.places_things = true;
    Ssa::new(stage).unwrap_or_else(|_| fail(b"the movers were refused\n"))
}

/// One side of an Earthsiege battle.
pub struct Herc {
    /// The paths of its DMG, COL, GL and DAT files.
    pub files: [&'static str; 4],
    /// The weapon in each slot.
    pub equipment: &'static [i16],
    /// The subtype of rocket in each slot.
    pub ammunition: &'static [i16],
    /// Where it starts.
    pub position: [i32; 3],
    /// Its yaw there.
    pub heading: u16,
    /// Its pose.
    pub parts: &'static [Part],
    /// Whose it is.
    pub side: u8,
    /// Its group's order.
    pub order: i16,
    /// In percent.
    pub condition: i16,
}

/// A part of a pose.
pub const fn part(id: i16, axes: [[i16; 3]; 3], origin: [i32; 3]) -> Part {
    Part { id: PartId(id), frame: Frame { axes, origin } }
}

/// A battle whose chassis are read in place from an archive.
pub fn battle<const N: usize>(
    archive: &'static [u8],
    hercs: [Herc; N],
) -> Earthsiege<'static, [Entrant<'static>; N]> {
    fn sound<T, E>(read: Result<T, E>) -> T {
        read.unwrap_or_else(|_| fail(b"a file of the archive was refused\n"))
    }
    let archive = sound(Archive::parse(archive));
    let file = |path: &str| sound(archive.find(path).ok_or(()));
    let entrants = hercs.map(|herc| {
        let [damage, collision, mounts, profile] = herc.files.map(file);
        let design = Design {
            damage: sound(Damage::parse(damage)),
            collision: sound(Collision::parse(collision)),
            mounts: sound(Mounts::parse(mounts)),
            profile: sound(Profile::parse(profile)),
            weapons: sound(Weapons::parse(file("dat/weapons.dat"))),
        };
        let equipment: [i16; 12] =
            core::array::from_fn(|slot| *herc.equipment.get(slot).unwrap_or(&WeaponId::EMPTY));
        let pose = Pose {
            position: herc.position,
            angles: [0, 0, herc.heading].map(Angle),
            parts: herc.parts,
        };
        let mut entrant =
            Entrant::new(sound(Chassis::fit(&design, &equipment)), design.weapons, pose);
        entrant.flights.bullets = sound(Bullets::parse(file("dat/bullets.dat")));
        entrant.flights.rockets = sound(Rockets::parse(file("dat/rockets.dat")));
        entrant.ammunition = core::array::from_fn(|slot| *herc.ammunition.get(slot).unwrap_or(&0));
        (entrant.side, entrant.order, entrant.condition) = (herc.side, herc.order, herc.condition);
        entrant
    });
    Earthsiege::new(entrants, sound(Battlefield::new(sound(Debris::parse(file("dat/debris.dat"))))))
}
