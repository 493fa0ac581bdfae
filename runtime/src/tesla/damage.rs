//! The damage record. Recovered.

use super::{Vector, Wide};

/// What did the damage. Its number indexes a zone's scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageType {
    /// A wall, a door or a ram.
    Collision,
    /// A projectile.
    Ballistic,
    /// A blast.
    Explosive,
    /// A beam of light.
    Laser,
    /// Any other beam.
    Energy,
}

impl DamageType {
    /// Every type, in the order of their numbers.
    pub const ALL: [Self; 5] =
        [Self::Collision, Self::Ballistic, Self::Explosive, Self::Laser, Self::Energy];

    /// The type with this number, if there is one.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number)).copied()
    }
}

/// One hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// What did it.
    pub kind: DamageType,
    /// How much, before the zone's scale.
    pub amount: Wide,
    /// The shove that comes with it.
    pub force: Vector,
    /// The normal of the surface that was struck.
    pub normal: Vector,
    /// Where it struck.
    pub point: Vector,
    /// How many rounds or charges it stands for.
    pub burst_count: u16,
}

impl Damage {
    /// A single hit, with no force or place.
    pub const fn new(kind: DamageType, amount: Wide) -> Self {
        let zero = Vector::ZERO;
        Self { kind, amount, force: zero, normal: zero, point: zero, burst_count: 1 }
    }
}
