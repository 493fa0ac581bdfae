//! Falling, hovering, and meeting the floor and the ceiling.

use super::Space;
use crate::ssa::bindings::{Body, Fields, Globals};
use crate::ssa::math::whole;
use crate::{Entity, Fixed};

/// Changes of vertical velocity, for each tick.
const GRAVITY: Fixed = Fixed::lit("-0.25");
const GRAVITY_FROM_REST: Fixed = Fixed::lit("-0.5");
const HOVER_LIFT: Fixed = Fixed::lit("0.125");

/// Where a player's eye comes to rest, above the feet.
const EYE_HEIGHT: Fixed = Fixed::const_from_int(96);
/// The eye makes up an eighth of its dip at a time.
const EYE_RECOVERY_SHIFT: u32 = 3;

impl Space<'_> {
    /// Applies vertical velocity and gravity between a body's remembered floor and ceiling. True if it has landed.
    ///
    /// One step of several ticks is not several steps of one.
    pub fn vertical_step(&self, body: Entity<'_>, ticks: u8) -> bool {
        if body.flags().contains(Body::PLAYER) {
            self.follow_with_eye(body);
        }
        let ticks = i32::from(ticks);
        body.set_z(body.z().wrapping_add(body.vz().wrapping_mul_int(ticks)));
        let landed = whole(body.z()) <= body.floor();
        if landed {
            body.set_z(body.floor().into());
            body.set_vz(body.vz().max(Fixed::ZERO));
        }
        // Quirk: gravity comes after landing, so a body at rest keeps a small downward velocity.
        body.set_vz(body.vz().wrapping_add(acceleration(body).wrapping_mul_int(ticks)));
        if whole(body.z().wrapping_add(body.height())) > body.ceiling() {
            body.set_vz(body.vz().min(Fixed::ZERO));
            // Quirk: this can put it below the floor.
            body.set_z(Fixed::from(body.ceiling()).wrapping_sub(body.height()));
        }
        landed
    }

    /// Notes whether a player is on the floor, and dips the eye after a step up.
    fn follow_with_eye(&self, player: Entity<'_>) {
        let index = usize::from(player.player_index());
        let depth = i32::from(player.floor()) - i32::from(whole(player.z()));
        self.world.on_floor().set(index, depth == 0);
        if let Some(offset) = self.world.eye_offset().get(index).filter(|_| depth > 0) {
            // Quirk: whole units are taken for 65536ths, so the dip is too small to see.
            let offset = offset.wrapping_sub(Fixed::from_bits(depth));
            let recovery = EYE_HEIGHT.wrapping_sub(offset) >> EYE_RECOVERY_SHIFT;
            self.world.eye_offset().set(index, offset);
            self.world.eye_velocity().set(index, recovery);
        }
    }
}

fn acceleration(body: Entity<'_>) -> Fixed {
    if body.flags().contains(Body::NO_GRAVITY) {
        Fixed::ZERO
    } else if body.hover_offset() != 0 {
        let level = Fixed::from(body.floor().wrapping_add(body.hover_offset().into()));
        if body.z() < level { HOVER_LIFT } else { -HOVER_LIFT }
    } else if body.vz().is_zero() {
        GRAVITY_FROM_REST
    } else {
        GRAVITY
    }
}
