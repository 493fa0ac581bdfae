//! The reactor, the shield's recharge and the walking rate.

use super::{Actor, Flags};
use crate::earthsiege::{
    Chassis, Shields,
    math::{round, scale},
};

const FULL_GENERATION: i64 = 15;
/// What damage leaves of generation and of the walking rate, in 1024ths.
const HEAVY_GENERATION: i16 = 200;
const LIGHT_GENERATION: i16 = 600;
const HEAVY_WALK: i16 = 400;
const LIGHT_WALK: i16 = 750;
/// Below this reserve, the shield is drained to make it up.
const HELD_BACK: i64 = 1500;
const MOST_RECHARGE: i64 = 4;
const MOST_TRANSFER: i64 = 65;

/// A HERC's stored energy, and how its shield is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    /// From 0 to [`FULL_RESERVE`](Self::FULL_RESERVE).
    pub reserve: i16,
    /// The front half's share, from 0 to [`ALL_FRONT`](Self::ALL_FRONT).
    pub balance: i16,
}

impl Default for Power {
    fn default() -> Self {
        Self { reserve: Self::FULL_RESERVE, balance: Self::ALL_FRONT / 2 }
    }
}

impl Power {
    /// The most that can be stored.
    pub const FULL_RESERVE: i16 = 10000;
    /// The balance that leaves the rear nothing.
    pub const ALL_FRONT: i16 = 1024;

    /// What the reactor makes in a frame of length `ratio`, where 256 is about 100 ms (0x14ee0).
    pub fn generation(flags: Flags, ratio: i16) -> i16 {
        let healthy = round::<8>(FULL_GENERATION * i64::from(ratio)) as i16;
        if flags.contains(Flags::REACTOR_HEAVY) {
            scale(healthy, HEAVY_GENERATION)
        } else if flags.contains(Flags::REACTOR_LIGHT) {
            scale(healthy, LIGHT_GENERATION)
        } else {
            healthy
        }
    }

    /// Runs a frame in which `income` is what was generated less what the weapons drew.
    pub fn update(&mut self, shields: &mut Shields, shield_capacity: i16, income: i32) {
        let budget = i64::from(self.reserve) + i64::from(income) - HELD_BACK;
        let (front, rear) = (i64::from(shields.front), i64::from(shields.rear));
        let gain = MOST_RECHARGE.min(budget).min(i64::from(shield_capacity) - front - rear);
        let total = front + rear + gain;
        let wanted = round::<10>(total * i64::from(self.balance));
        let front = wanted.clamp(front - MOST_TRANSFER, front + MOST_TRANSFER);
        *shields = Shields { front: front as i16, rear: (total - front) as i16 };
        self.reserve = (budget - gain + HELD_BACK).clamp(0, Self::FULL_RESERVE.into()) as i16;
    }
}

impl Actor {
    /// Generates and spends a frame's power, unless it is dead. The game keeps `ratio` within 64 to 450.
    pub fn update_power(&mut self, chassis: &Chassis<'_>, ratio: i16, weapon_draw: i16) {
        if !self.flags.contains(Flags::DEAD) {
            let income = i32::from(Power::generation(self.flags, ratio)) - i32::from(weapon_draw);
            self.power.update(&mut self.shields, chassis.profile().shield_capacity, income);
        }
    }

    /// What its weapons may draw in a frame. It is negative while the reserve is being made up.
    pub fn power_budget(&self, ratio: i16) -> i32 {
        let generation = Power::generation(self.flags, ratio);
        i32::from(self.power.reserve) + i32::from(generation) - HELD_BACK as i32
    }

    /// What its legs' damage leaves of a requested rate. The rounding is inferred.
    pub fn walking_rate(&self, requested: i16) -> i16 {
        if self.flags.contains(Flags::LEGS_HEAVY) {
            scale(requested, HEAVY_WALK)
        } else if self.flags.contains(Flags::LEGS_LIGHT) {
            scale(requested, LIGHT_WALK)
        } else {
            requested
        }
    }
}
