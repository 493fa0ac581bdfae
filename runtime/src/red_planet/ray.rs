//! Rays against the arena and the vehicles. The shapes are modelled: a hull is a sphere to another, and a cube to a wall.

use super::arena::{Arena, Block};
use super::bindings::{Contact, Fields};
use super::body::{obstacles, position, vector, velocity};
use crate::tesla::{Vector, Wide};
use crate::{Entity, Fixed, Pool, Ref};

/// Something that a body can meet.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    /// One of [`Contact`].
    pub contact: u8,
    pub vehicle: Ref,
    pub velocity: Vector,
}

impl Surface {
    pub fn of(vehicle: Entity<'_>) -> Self {
        Self { contact: Contact::VEHICLE, vehicle: vehicle.id(), velocity: velocity(vehicle) }
    }
}

/// A surface that has been met, and its normal there.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub surface: Surface,
    pub normal: Vector,
}

/// Every solid part of the arena.
pub fn solids(arena: &Arena) -> impl Iterator<Item = (Block, Surface)> {
    let surface = |contact, speed| Surface {
        contact,
        vehicle: Ref::NONE,
        velocity: Vector::new(speed, Fixed::ZERO, Fixed::ZERO),
    };
    let doors = arena.doors().into_iter().zip(arena.door_speeds());
    doors
        .map(move |(door, speed)| (door, surface(Contact::DOOR, speed)))
        .chain(
            arena.walls().into_iter().map(move |wall| (wall, surface(Contact::WALL, Fixed::ZERO))),
        )
        .chain([(arena.ground(), surface(Contact::GROUND, Fixed::ZERO))])
}

/// The unit vector along an axis, or against it.
pub fn along(axis: usize, sign: i32) -> Vector {
    vector([0, 1, 2].map(|other| if other == axis { Fixed::ONE * sign } else { Fixed::ZERO }))
}

/// Sweeps a radius from a body's centre. Gives where that ends, and what stopped it.
pub fn cast<'a>(
    arena: &Arena,
    pool: &Pool<'a>,
    body: Entity<'a>,
    travel: Vector,
    radius: Fixed,
) -> (Vector, Option<Touch>) {
    let from = position(body);
    let (start, end) = (from.narrow(), (from + travel).narrow());
    let blocks = solids(arena).filter_map(|(block, surface)| {
        let (share, normal) = enter_block(block.grown(radius), start, end)?;
        Some((share, Touch { surface, normal }))
    });
    let hulls = obstacles(pool, body).filter_map(|other| {
        let reach = other.radius().saturating_add(radius).into();
        let (share, normal) = enter_sphere(from - position(other), travel, reach)?;
        Some((share, Touch { surface: Surface::of(other), normal }))
    });
    match blocks.chain(hulls).min_by_key(|&(share, _)| share) {
        Some((share, touch)) => (from + travel * share, Some(touch)),
        None => (from + travel, None),
    }
}

/// The share of the way at which a segment enters a block from outside, and the normal there.
fn enter_block(block: Block, start: [Fixed; 3], end: [Fixed; 3]) -> Option<(Wide, Vector)> {
    let axes = || block.spans().zip(start.into_iter().zip(end));
    if axes().any(|((low, high), (from, to))| from.max(to) <= low || from.min(to) >= high) {
        return None;
    }
    let (mut entry, mut exit) = (None::<(Wide, Vector)>, Wide::ONE);
    for (axis, ((low, high), (from, to))) in axes().enumerate().filter(|(_, (_, (a, b)))| a != b) {
        let from_start = |at: Fixed| Wide::from(at) - Wide::from(from);
        let share = |face: Fixed| from_start(face).saturating_div(from_start(to));
        let (near, far, sign) = if to > from { (low, high, -1) } else { (high, low, 1) };
        let near = share(near);
        if near >= entry.map_or(Wide::ZERO, |(latest, _)| latest) {
            entry = Some((near, along(axis, sign)));
        }
        exit = exit.min(share(far));
    }
    entry.filter(|&(share, _)| share <= exit)
}

/// The same for a sphere, from an offset from its centre. A segment that starts inside and goes deeper enters at once.
fn enter_sphere(offset: Vector, travel: Vector, radius: Wide) -> Option<(Wide, Vector)> {
    let reach = travel.dot(travel).saturating_add(radius * radius).saturating_mul_int(2);
    if offset.dot(travel) >= 0 || offset.dot(offset) > reach {
        return None;
    }
    let length = travel.length();
    let direction = travel / length;
    let nearest = offset.dot(direction).saturating_neg();
    let miss = offset + direction * nearest;
    let half_chord = (radius * radius).saturating_sub(miss.dot(miss)).checked_sqrt()?;
    let entry = nearest.saturating_sub(half_chord).max(Wide::ZERO);
    let share = entry.checked_div(length).filter(|&share| share <= 1)?;
    Some((share, (offset + direction * entry).unit()))
}
