// What the workloads share. They are synthetic, not recovered game logic.

entity { x: i32, y: i32, vx: i32, vy: i32, timer: i32, hp: i32, seed: i32 }

// Where the player is.
input px: i32;
input py: i32;

// A random number from 0 to 65535.
extern fn rand() -> i32;
// The y of the ground at x. y grows downwards.
extern fn ground(x: i32) -> i32;
// The target at a point, or -1 if there is none.
extern fn probe(x: i32, y: i32) -> i32;
extern fn damage(target: i32, amount: i32);

const ENTITY_COUNT: i32 = 100;

fn set_starting_values(e: ref, index: i32) {
    e.x = 512 * index;
    e.vx = ((37 * index) & 511) - 256;
    e.vy = -((11 * index) & 255);
    e.timer = 1 + (index & 63);
    e.hp = 5 + (index & 7);
    e.seed = 521 * index + 7;
}
