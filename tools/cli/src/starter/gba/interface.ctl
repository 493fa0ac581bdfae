// What the host and the controllers share. build.rs generates the host's types from it.

// The centre of a sprite, in pixels from the screen's top left corner.
entity { x: fixed, y: fixed }

/// The pad: -1 for left, 1 for right.
input steer_x: i8;
/// The pad: -1 for up, 1 for down.
input steer_y: i8;
/// The A button.
input fire: bool;

global score: u16;
global lives: u8;

/// Whether two entities' sprites overlap.
extern fn touches(one: ref, other: ref) -> bool;
