//! `BULLETS.DAT` and `ROCKETS.DAT`.

use super::{
    List, Projectile,
    reader::{Reader, Record, Result},
};

/// How the bullets or the rockets of one subtype fly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flight {
    /// In frames.
    pub lifetime: i16,
    /// Twice what it gains in speed in a frame. A bullet's is 0.
    pub acceleration: i16,
    /// How much wider than a line it is.
    pub radius: i16,
}

#[derive(Clone, Copy)]
struct Bullet(Flight);

impl Record<'_> for Bullet {
    const NAME: &'static str = "bullet";
    const PLAIN_SIZE: Option<usize> = Some(10);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [_model, lifetime, radius, _period, _sound] = reader.words()?;
        Ok(Self(Flight { lifetime, acceleration: 0, radius }))
    }
}

#[derive(Clone, Copy)]
struct Rocket(Flight);

impl Record<'_> for Rocket {
    const NAME: &'static str = "rocket";
    const PLAIN_SIZE: Option<usize> = Some(14);

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [_model, lifetime, acceleration, radius, _period, _cell, _sound] = reader.words()?;
        Ok(Self(Flight { lifetime, acceleration, radius }))
    }
}

/// `BULLETS.DAT`. The default has no records.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bullets<'a>(List<'a, Bullet>);

impl<'a> Bullets<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, Reader::list).map(Self)
    }
}

/// `ROCKETS.DAT`. The default has no records.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rockets<'a>(List<'a, Rocket>);

impl<'a> Rockets<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, Reader::list).map(Self)
    }
}

/// Both files.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flights<'a> {
    /// `dat/BULLETS.DAT`.
    pub bullets: Bullets<'a>,
    /// `dat/ROCKETS.DAT`.
    pub rockets: Rockets<'a>,
}

impl Flights<'_> {
    /// How a projectile flies. None if it is no bullet or rocket, or its subtype has no record.
    pub fn of(&self, projectile: &Projectile) -> Option<Flight> {
        let subtype = usize::try_from(projectile.subtype).ok()?;
        match projectile.kind {
            Projectile::BULLET => self.bullets.0.get(subtype).map(|Bullet(flight)| flight),
            Projectile::ROCKET => self.rockets.0.get(subtype).map(|Rocket(flight)| flight),
            _ => None,
        }
    }
}
