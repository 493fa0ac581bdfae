//! An entity's fields, as vectors.

use super::armour::Physics;
use super::bindings::{Fields, Type};
use crate::tesla::Vector;
use crate::{Array, Entity, Fixed, Pool};

/// No body is faster along any axis, which keeps the controllers' sums in range. Modelled.
const MAX_SPEED: Fixed = Fixed::lit("1000");

pub fn vector([x, y, z]: [Fixed; 3]) -> Vector {
    Vector::new(x, y, z)
}

pub fn stored(field: Array<'_, Fixed>) -> Vector {
    vector([0, 1, 2].map(|axis| field.get(axis).unwrap_or_default()))
}

pub fn centre(body: Entity<'_>) -> [Fixed; 3] {
    [body.x(), body.y(), body.z()]
}

pub fn position(body: Entity<'_>) -> Vector {
    vector(centre(body))
}

pub fn set_position(body: Entity<'_>, position: Vector) {
    let [x, y, z] = position.narrow();
    body.set_x(x);
    body.set_y(y);
    body.set_z(z);
}

pub fn velocity(body: Entity<'_>) -> Vector {
    Vector::new(body.vx(), body.vy(), body.vz())
}

pub fn set_velocity(body: Entity<'_>, velocity: Vector) {
    let [x, y, z] = velocity.narrow().map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
    body.set_vx(x);
    body.set_vy(y);
    body.set_vz(z);
}

pub fn physics(body: Entity<'_>) -> Physics {
    Physics { mass: body.mass().into(), elasticity: body.elasticity().into() }
}

/// The vehicles that a body, or a ray from it, can strike.
pub fn obstacles<'a>(pool: &Pool<'a>, body: Entity<'a>) -> impl Iterator<Item = Entity<'a>> {
    let spared = [body.id(), body.owner()];
    pool.live().filter(move |other| other.kind() == Type::VEHICLE && !spared.contains(&other.id()))
}
