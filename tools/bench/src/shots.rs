//! The world of the `projectiles` workload: 100 enemy bolts and heavy bolts in an empty box.
//!
//! Camwheel runs the corpus's own `Bolt` and `HeavyBolt` and their motion routine, unchanged. A shot flies until it
//! meets a wall or the floor, or expires. It then explodes, and a new one takes its place in the update order and first
//! runs in the next frame. The box holds no bodies and is ours, so that the interpreters are what is timed.
//!
//! Every engine makes the same host calls: `try_move` and `vertical_step` in flight, `play` at launch, and `blast`,
//! `show_particle` and `remove` at the end. The peers' programs test the shot's owner (once) and, but for Rhai
//! and native Rust, the options. They have everything inlined, and only trap on the branches that this world never takes.
//!
//! Camwheel's intrinsics take a ref and reach the fields through the pool, as the game's do, and its shots are really
//! released and spawned. That would be dear in a peer, so a peer passes numbers, stores the results itself, and
//! overwrites a spent shot in place from the roll that `remove` gives.

use crate::host::{ENTITY_COUNT, Host};

/// A shot's fields in checksum order: state, x, y, z, vx, vy, vz, timer, kind, owner.
pub type Shot = [i32; 10];

/// The sixtieths of a second that each frame stands for.
pub const TICKS: i32 = 2;
pub const BOLT: i32 = 0x66;
pub const HEAVY_BOLT: i32 = 0x6B;

/// One map unit. Positions and speeds are 16.16.
const UNIT: i32 = 1 << 16;
/// From the middle of the box to each wall.
const HALF_WIDTH: i32 = 2048 * UNIT;

/// Every shot before the first frame, spread out so that they do not all end together.
pub fn starting_shots() -> impl Iterator<Item = Shot> {
    (0..ENTITY_COUNT as i32).map(|index| {
        let [state, _, y, _, vx, vy, vz, _, kind, owner] = launch(521 * index + 7);
        let (x, z, timer) = (40 * UNIT * (index - 50), UNIT * (index + 1), 4 * index);
        [state, x, y, z, vx, vy, vz, timer, kind, owner]
    })
}

/// The shot that a random roll sends from the middle of the box.
pub fn launch(roll: i32) -> Shot {
    let (vx, vy) = ((roll % 251 - 125) * (UNIT / 8), (roll % 241 - 120) * (UNIT / 8));
    let vz = (roll % 7 - 5) * (UNIT / 16);
    let kind = if roll % 2 == 0 { BOLT } else { HEAVY_BOLT };
    [0, 0, 0, 64 * UNIT, vx, vy, vz, 0, kind, 0]
}

/// Whether a point is inside the walls.
pub fn try_move(x: i32, y: i32) -> bool {
    x.abs() < HALF_WIDTH && y.abs() < HALF_WIDTH
}

/// A shot's height after this frame. At 0 it has landed.
pub fn vertical_step(z: i32, vz: i32) -> i32 {
    (z + vz * TICKS).max(0)
}

impl Host {
    pub fn play(&mut self, animation: i32, period: i32) {
        self.record([animation, period]);
    }

    pub fn blast(&mut self, x: i32, y: i32, radius_squared: i32, amount: i32) {
        self.record([x, y, radius_squared, amount]);
    }

    pub fn show_particle(&mut self, number: i32, x: i32, y: i32, z: i32) {
        self.record([number, x, y, z]);
    }

    /// Gives the roll from which to [`launch`] the removed shot's successor.
    pub fn remove(&mut self) -> i32 {
        self.rand()
    }
}
