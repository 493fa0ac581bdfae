entity { x: fixed, hit_points: i16 }

input trigger: bool;
global shots: u32;

/// Something has run out of hit points.
event destroyed(x: fixed);

/// Hurts `target`, and says whether it survives.
extern fn damage(target: ref, amount: i16) -> bool;

/// Puts a new target in the arena.
export fn place_target(x: fixed) -> ref;
