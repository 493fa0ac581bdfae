// All of BattleTech. A program that uses it builds its mechs in `start`, with `build_mech`, and works their controls.
use battletech;
use battletech_roster;
use battletech_messages;
use battletech_mech;
use battletech_damage;
use battletech_heat;
use battletech_power;
use battletech_weapons;
use battletech_projectiles;
use battletech_torso;
use battletech_body;
use battletech_instruments;

/// What a rate comes to in this frame. It is rounded to the nearest step, or long sums would drift downward.
fn this_tick(rate: fixed) -> fixed {
    (rate * 2 * dt + from_bits(1)) >> 1
}
