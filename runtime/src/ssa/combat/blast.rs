//! Who a blast reaches, and how hard (ROM 0x35A8, recovered). Height, walls and a body's size play no part.

use crate::ssa::bindings::{Body, Fields, Globals, Type};
use crate::ssa::kinds::is_enemy;
use crate::ssa::map::SectorId;
use crate::ssa::math::{fmul, whole};
use crate::{Entity, Fixed, World};

/// An explosion.
#[derive(Clone, Copy, Debug)]
pub struct Blast<'a> {
    /// Where it is. This is the attacker too.
    pub origin: Entity<'a>,
    /// In whole units. At 0 it reaches everything in sight but the bosses, undiminished.
    pub radius_squared: u32,
    /// The damage at its centre.
    pub amount: u32,
    /// Whether it reaches players as well as enemies.
    pub hurts_players: bool,
}

impl<'a> Blast<'a> {
    /// The bodies that it reaches, in live order, each with its damage. Each is examined only when it is asked for.
    /// `is_hidden` is the map's table of which sectors cannot see each other.
    pub fn hits(
        mut self,
        world: &World<'a>,
        is_hidden: impl Fn(SectorId, SectorId) -> bool,
    ) -> impl Iterator<Item = (Entity<'a>, u32)> {
        let is_lone_players_cannonball =
            world.players() <= 1 && self.origin.kind() == Type::CANNONBALL;
        world.pool().live().filter_map(move |body| {
            let is_player = body.flags().contains(Body::PLAYER);
            let is_candidate = is_enemy(body.kind()) || self.hurts_players && is_player;
            if !is_candidate
                || body.slot() == self.origin.slot()
                || body.flags().contains(Body::GONE)
            {
                return None;
            }
            if self.radius_squared == 0 {
                let is_hidden = is_hidden(SectorId(self.origin.sector()), SectorId(body.sector()));
                return (body.kind() <= Type::GUNRILLA && !is_hidden)
                    .then_some((body, self.amount));
            }
            if is_player && is_lone_players_cannonball {
                // Quirk: the quarter is for the player, however far off, but it lasts for all who come later.
                self.amount >>= 2;
            }
            Some((body, self.amount_at(body)?))
        })
    }

    /// It falls with the square of the distance.
    fn amount_at(&self, body: Entity<'_>) -> Option<u32> {
        let square = |from: Fixed, to: Fixed| i32::from(whole(to.wrapping_sub(from))).pow(2) as u32;
        let distance_squared =
            square(self.origin.x(), body.x()) + square(self.origin.y(), body.y());
        let share = (distance_squared << 12).checked_div(self.radius_squared)? << 4;
        let lost =
            fmul(Fixed::from_bits((self.amount << 16) as i32), Fixed::from_bits(share as i32));
        (distance_squared < self.radius_squared)
            .then(|| self.amount.wrapping_sub(lost.to_bits() as u32 >> 16))
    }
}
