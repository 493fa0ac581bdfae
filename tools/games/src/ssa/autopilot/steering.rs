//! From a heading that is wanted to the keys that come nearest it. The constants are those of `player.ctl`.

use camwheel_runtime::ssa::math::Heading;

use super::place::{Place, angle_between};

/// The player's top speed, in units for each tick, both ahead and to the side.
pub const SPEED: i32 = 8;
const THRUST: i32 = 64;
const TOP_SPEED: i32 = 400;
/// How many changes of key are looked ahead. One tap turns too far, but a few in turn can nearly cancel.
const DEPTH: u32 = 4;
/// A key is tried for at least this many ticks, since a slower turn to the right is lost in rounding.
const HOLD_TICKS: i32 = 4;
/// The cost of a frame spent off target, on top of the angle.
const MISS_COST: i32 = 1024;
/// Where a turn comes to rest counts as this many holds.
const REST_WEIGHT: i32 = 8;
const EIGHTH: u16 = 0x2000;
/// For each eighth of a turn, clockwise from straight ahead.
pub const STRIDES: [Stride; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// The keys `move` and `strafe`.
pub type Stride = (i32, i32);

/// The player's speeds, which follow from its keys alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gait {
    ahead: i32,
    rightward: i32,
}

impl Gait {
    /// With or without a key, a speed changes by one in each tick.
    pub fn after(self, stride: Stride, ticks: i32) -> Self {
        let toward = |speed: i32, key: i32| speed + (key * SPEED - speed).clamp(-ticks, ticks);
        Self { ahead: toward(self.ahead, stride.0), rightward: toward(self.rightward, stride.1) }
    }

    /// The way that the player goes in some ticks.
    pub fn way(self, facing: Heading, ticks: i32) -> Place {
        Place::along(facing, self.ahead * ticks)
            + Place::along(facing + Heading::QUARTER, self.rightward * ticks)
    }
}

/// The player's turning.
#[derive(Clone, Copy, Debug)]
pub struct Spin {
    pub heading: Heading,
    /// In headings for each tick.
    pub speed: i32,
    pub ticks: i32,
}

impl Spin {
    /// A frame later. A key changes the speed at once, and the heading only in the frame after.
    pub fn after(self, key: i32) -> Self {
        let Self { heading, speed, ticks } = self;
        let drag = ticks
            * if speed.abs() > 100 {
                48
            } else if speed > 0 {
                24
            } else {
                16
            };
        Self {
            heading: Heading(heading.0.wrapping_add((speed * ticks) as u16) & 0xFF00),
            speed: match key {
                0 => speed - speed.clamp(-drag, drag),
                _ => (speed + key * THRUST * ticks).clamp(-TOP_SPEED, TOP_SPEED),
            },
            ticks,
        }
    }

    /// The `turn` that soonest brings the heading within `slack` of `wanted`, and keeps it there.
    pub fn key_toward(self, wanted: Heading, slack: i32) -> i32 {
        let miss = |spin: Self| match angle_between(spin.heading, wanted) {
            angle if angle <= slack => 0,
            angle => MISS_COST + angle,
        };
        if self.speed == 0 && miss(self) == 0 {
            return 0;
        }
        let cost = |&key: &i32| self.after(key).least_cost(DEPTH - 1, &miss);
        [0, 1, -1].into_iter().min_by_key(cost).unwrap_or(0)
    }

    fn least_cost(mut self, depth: u32, miss: &impl Fn(Self) -> i32) -> i32 {
        let hold = (HOLD_TICKS + self.ticks - 1) / self.ticks;
        if depth == 0 {
            while self.speed != 0 {
                self = self.after(0);
            }
            return miss(self) * REST_WEIGHT * hold;
        }
        let costs = [0, 1, -1].map(|key| {
            let (spin, cost) = (0..hold).fold((self, 0), |(spin, cost), _| {
                let next = spin.after(key);
                (next, cost + miss(next))
            });
            cost + spin.least_cost(depth - 1, miss)
        });
        costs.into_iter().min().unwrap_or(0)
    }
}

/// The eight ways to move while facing one way, as a heading with its `move` and `strafe`, the nearest to `wanted` first.
pub fn strides(facing: Heading, wanted: Heading) -> [(Heading, Stride); 8] {
    let mut strides: [_; 8] =
        std::array::from_fn(|index| (facing + Heading(EIGHTH * index as u16), STRIDES[index]));
    strides.sort_by_key(|&(heading, _)| angle_between(heading, wanted));
    strides
}
