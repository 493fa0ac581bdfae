// What the host and the controllers share. build.rs generates the host's types from it.

entity { x: fixed, y: fixed, speed: fixed }

/// Drops another ball.
input drop: bool;
global bounces: u32;

/// A ball has stopped bouncing.
event rested(after: u32);

/// The speed with which a ball leaves the ground.
extern fn rebound(speed: fixed) -> fixed;
