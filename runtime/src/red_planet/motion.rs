//! A body's movement in one frame. Recovered in outline from `MoveVTV`.

use super::arena::{Arena, Block};
use super::bindings::{Contact, FRAME_RATE, Fields};
use super::body::{centre, obstacles, position, set_position, set_velocity, velocity};
use super::ray::{Surface, Touch, along, cast, solids};
use crate::tesla::{Vector, Wide};
use crate::{Entity, Fixed, Ref, World};

/// A body that meets the world more slowly than this comes to rest on it, unhurt. Modelled.
const RESTING_SPEED: Wide = Wide::ONE;
const FRAME_SECONDS: Wide = Wide::from_bits(Wide::ONE.to_bits() / FRAME_RATE as i64);

/// Moves a body. Gives one of [`Contact`], and the vehicle that it met.
pub fn advance<'a>(world: &World<'a>, body: Entity<'a>) -> (u8, Ref) {
    let (arena, radius) = (Arena::of(world), body.radius());
    if arena.crushes(centre(body), radius) {
        set_velocity(body, Vector::ZERO);
        return (Contact::BOTH_DOORS, Ref::NONE);
    }
    let travel = velocity(body) * FRAME_SECONDS;
    let diameter = Wide::from(radius) * 2;
    let (end, mut hardest) = if travel.dot(travel) > diameter.saturating_mul(diameter) {
        cast(&arena, world.pool(), body, travel, radius)
    } else {
        (position(body) + travel, None)
    };
    set_position(body, end);

    let closing = |touch: &Touch| (touch.surface.velocity - velocity(body)).dot(touch.normal);
    let mut note = |touch: Touch| {
        if closing(&touch) > hardest.as_ref().map_or(Wide::ZERO, closing) {
            hardest = Some(touch);
        }
    };
    for (block, surface) in solids(&arena) {
        if let Some((depth, normal)) = way_out(block.grown(radius), centre(body)) {
            set_position(body, position(body) + normal * depth);
            note(Touch { surface, normal });
        }
    }
    for other in obstacles(world.pool(), body) {
        let offset = position(body) - position(other);
        let reach = Wide::from(radius.saturating_add(other.radius()));
        if offset.dot(offset) < reach * reach {
            note(Touch { surface: Surface::of(other), normal: offset.unit() });
        }
    }

    if !arena.bounds().contains(centre(body)) {
        return (Contact::EDGE, Ref::NONE);
    }
    let Some(touch) = hardest else { return (Contact::NOTHING, Ref::NONE) };
    let speed = closing(&touch).max(Wide::ZERO);
    if speed < RESTING_SPEED && touch.surface.contact != Contact::VEHICLE {
        set_velocity(body, velocity(body) + touch.normal * speed);
        return (Contact::NOTHING, Ref::NONE);
    }
    body.normal().fill_from(touch.normal.narrow());
    body.set_closing_speed(Fixed::saturating_from_num(speed));
    (touch.surface.contact, touch.surface.vehicle)
}

/// For a point in a block: how far its nearest face is, and that face's normal.
fn way_out(block: Block, point: [Fixed; 3]) -> Option<(Wide, Vector)> {
    if !block.contains(point) {
        return None;
    }
    let faces = block.spans().zip(point).enumerate().flat_map(|(axis, ((low, high), at))| {
        [(at.saturating_sub(low), axis, -1), (high.saturating_sub(at), axis, 1)]
    });
    // The ground is under everything, so there is no way out downward.
    let (depth, axis, sign) = faces.filter(|&(_, axis, sign)| (axis, sign) != (1, -1)).min()?;
    Some((depth.into(), along(axis, sign)))
}
