//! Points in whole units.

use std::ops::{Add, Sub};

use camwheel_runtime::{
    Entity,
    ssa::{
        bindings::Fields,
        map::{Map, SectorId, Vertex},
        math::{Heading, Trigonometry, units, whole},
    },
};

/// A point of the map, or the way from one to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub x: i32,
    pub y: i32,
}

impl Place {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn of(body: Entity<'_>) -> Self {
        Self::new(whole(body.x()).into(), whole(body.y()).into())
    }

    /// The way that a body's velocity takes it in some ticks.
    pub fn velocity_of(body: Entity<'_>, ticks: i32) -> Self {
        let [x, y] = [body.vx(), body.vy()].map(|speed| whole(speed.saturating_mul_int(ticks)));
        Self::new(x.into(), y.into())
    }

    pub fn along(heading: Heading, length: i32) -> Self {
        let (sine, cosine) = Trigonometry::FORMULA.sincos(heading);
        Self::new(whole(sine * length).into(), whole(cosine * length).into())
    }

    pub fn scaled(self, above: i32, below: i32) -> Self {
        Self::new(self.x * above / below, self.y * above / below)
    }

    pub fn distance(self, other: Self) -> i32 {
        let Self { x, y } = other - self;
        (i64::from(x).pow(2) + i64::from(y).pow(2)).isqrt() as i32
    }

    /// Whether it is within `reach` along both axes, which is how bodies meet.
    pub fn is_near(self, other: Self, reach: i32) -> bool {
        (self.x - other.x).abs() <= reach && (self.y - other.y).abs() <= reach
    }

    pub fn bearing(self, other: Self) -> Heading {
        Trigonometry::FORMULA.direction((other.x - self.x) as i16, (other.y - self.y) as i16)
    }

    /// Above zero if `other` points to the left of this.
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    /// Above zero if `other` points less than a quarter turn away from this.
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn sector(self, map: &Map<'_>) -> SectorId {
        map.sector_at(units(self.x as i16), units(self.y as i16))
    }
}

impl From<Vertex> for Place {
    fn from(Vertex { x, y }: Vertex) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl Add for Place {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Place {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The angle between two headings, either way round.
pub fn angle_between(first: Heading, second: Heading) -> i32 {
    i32::from((first - second).0.cast_signed()).abs()
}
