// The corpus's own shots. The host launches only `Bolt` and `HeavyBolt`: see src/shots.rs.

use ssa_projectiles;

// A shot's successor is made just before its release, and needs the odd slot.
pool 101;
