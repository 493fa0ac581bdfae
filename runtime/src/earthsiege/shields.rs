//! The two halves of a shield.

use super::math::{Frame, planar_length};

/// The charge of each half. A power deficit can take it below zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shields {
    /// Meets shots fired from ahead.
    pub front: i16,
    /// Meets all others.
    pub rear: i16,
}

/// A half of the shield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShieldHalf {
    /// Ahead of the actor.
    Front,
    /// Abreast of it, or behind.
    Rear,
}

/// The shield's sphere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShieldVolume {
    /// Of its centre above the actor's position.
    pub height: i16,
    /// Its size.
    pub radius: i16,
}

/// What the shield did to a ray that met it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interception {
    /// How far along the ray.
    pub depth: i32,
    /// The half struck.
    pub half: ShieldHalf,
    /// The charge that it lost.
    pub absorbed: i16,
    /// The shield damage that remains.
    pub left_over: i16,
    /// The ray is wide of the shield, and met it only because the distance wrapped.
    pub wrapped: bool,
}

impl Shields {
    /// Absorbs what it can of a shot, given the actor's frame in the ray's coordinates. None is a miss (0xfca8).
    pub fn intercept(
        &mut self,
        volume: ShieldVolume,
        to_ray: &Frame,
        reach: i32,
        damage: i16,
    ) -> Option<Interception> {
        let ShieldVolume { height, radius } = volume;
        let [x, ahead, z] = to_ray.place([0, 0, height.into()]);
        let true_side = planar_length(x, z);
        let side = true_side as i16;
        if ahead as u32 >= reach as u32
            || side.wrapping_add(radius) as u16 >= radius.wrapping_mul(2) as u16
        {
            return None;
        }
        let [_, shooter_ahead, _] = to_ray.inverse().origin;
        let (half, charge) = match shooter_ahead {
            1.. => (ShieldHalf::Front, &mut self.front),
            _ => (ShieldHalf::Rear, &mut self.rear),
        };
        let absorbed = damage.min(*charge);
        *charge = charge.wrapping_sub(absorbed);
        Some(Interception {
            depth: ahead.wrapping_sub(radius.wrapping_sub(side).into()).max(0),
            half,
            absorbed,
            left_over: damage.wrapping_sub(absorbed),
            wrapped: true_side != i32::from(side),
        })
    }
}
