// Red Planet's host: the arena, collisions and armour. Units are metres, seconds and kilograms, and y is up.

/// Frames in a second. Modelled.
const FRAME_RATE = 32;

/// The entity types that the game knows. The numbers are ours.
enum Type: u16 { VEHICLE = 0x100, LASER, LAUNCHER, RIVET, DEMO_PACK, EXPLOSION }
/// A player's part in Martian football.
enum Role: u8 { RUNNER, CRUSHER, BLOCKER }
/// The teams, by their colours in the viewer.
enum TeamColour: u8 { BLUE, RED }
/// The engine's types of damage.
enum Damage: u8 { COLLISION, BALLISTIC, EXPLOSIVE, LASER, ENERGY }
/// What did the damage. `OTHER` is for a scenario's own hazards.
enum Cause: u8 { WALL, GROUND, DOOR, CRUSH, RAM, LASER, RIVET, BLAST, OUT_OF_WORLD, SUICIDE, OTHER, SPLASH }
/// What a moving body has met.
enum Contact: u8 { NOTHING, WALL, GROUND, DOOR, BOTH_DOORS, VEHICLE, EDGE }
/// Why a score has changed. A bonus for damage that would be negative is a `DROP_ZONE_HIT`.
enum Points: u8 { DAMAGE_LOSS, DAMAGE_BONUS, KILL_BONUS, SCORE_ZONE, DROP_ZONE_HIT }
/// How a wreck is made new.
enum Reset: u8 { REGULAR, FOOTBALL }

// Every default is modelled, except that of `bottom_armor_scale`.

/// A Runner's or a Blocker's mass.
param mass_kg: fixed = 1000;
/// A Crusher's.
param crusher_mass_kg: fixed = 2500;
/// The share of its closing speed that a vehicle bounces back with.
param elasticity: fixed = 0.25;
/// An impact at this speed spends the whole of the armour.
param max_impact_kmh: fixed = 360;
/// An impact at this speed costs `death_score_loss`.
param death_speed_kmh: fixed = 360;
/// What an impact at `death_speed_kmh` costs.
param death_score_loss: fixed = 500;
/// What a kill is worth. If it is negative, so is the bonus for all damage.
param death_bonus: fixed = 100;
/// The share of an impact on the keel that counts.
param bottom_armor_scale: fixed = 0.1;
/// The ballistic damage that destroys a hull.
param ballistic_armor: fixed = 400;
/// The explosive damage that does.
param explosive_armor: fixed = 300;
/// The laser damage that does.
param laser_armor: fixed = 400;
/// The energy damage that does.
param energy_armor: fixed = 400;

/// A laser's damage in a second.
param laser_damage: fixed = 40;
/// The seconds for which a beam shines.
param laser_duration: fixed = 0.25;
/// The seconds between beams.
param pulse_duration: fixed = 0.25;
/// A rivet's damage at a closing speed of 350.
param rivet_damage: fixed = 40;
/// A demo pack's damage.
param blast_damage: fixed = 90;
/// How far it reaches.
param blast_radius: fixed = 30;
/// Its shove, in newton-seconds.
param concussive_force: fixed = 20000;
/// What one burst of an explosion does to a vehicle that is a metre from it. At 0 there are no explosions.
param splash_damage: fixed = 0;
/// How far an explosion reaches.
param splash_radius: fixed = 12;
/// The bursts of the explosion at a beam's end.
param laser_burst_count: u8 = 1;
/// The bursts of the explosion at a rivet's impact.
param rivet_burst_count: u8 = 4;

/// Between the side walls, along x.
param arena_width: fixed = 160;
/// Between the end walls, along z.
param arena_length: fixed = 480;
/// The height of walls and doors.
param wall_height: fixed = 20;
/// Above this, a body has left the arena.
param arena_height: fixed = 40;
/// Between the open doors.
param gate_width: fixed = 60;
/// The seconds in which the doors stand open, close and open again.
param door_period: fixed = 16;

entity {
    x: fixed, y: fixed, z: fixed,
    vx: fixed, vy: fixed, vz: fixed,
    radius: fixed,
    /// 65536 to the turn. 0 faces +z, and a quarter turn +x.
    heading: u16,
    /// In kilograms.
    mass: fixed,
    elasticity: fixed,
    /// The hull's damage, from 0 to 1. At 1 it burns.
    level: fixed,
    /// The next 16 bits of `level`.
    level_remainder: u16,
    /// A wreck's torque about each axis, within ±20.
    tumble: [fixed; 3],
    /// Whoever carries this weapon or fired this shot. A body passes through its owner.
    owner: ref,

    /// Of its last contact: the normal, which points toward this body.
    normal: [fixed; 3],
    /// Of its last contact: how fast the two were closing along the normal.
    closing_speed: fixed,
    /// Its velocity as it began its last ram.
    approach: [fixed; 3],

    /// 0 or 1.
    team: TeamColour,
    role: Role,
    score: fixed,
    /// What a Runner's next score zone is multiplied by.
    multiplier: u8,
    kills: u16,
    deaths: u16,
}

/// A hull has taken a hit that is worth `points`. The attacker is none for the world.
event damaged(victim: ref, attacker: ref, damage: Damage, cause: Cause, points: fixed);
/// A score has changed by `points`.
event scored(player: ref, reason: Points, points: fixed);
/// The message to the console: `attacker`, whose last hit was of this type, has these points for its victim's damage.
event credited(attacker: ref, victim: ref, damage: Damage, points: fixed);
/// The death message. The killer is none if nobody has the credit.
event died(vehicle: ref, killer: ref);
/// A wreck is back at its drop zone.
event respawned(vehicle: ref, reset: Reset);
/// A laser has completed a cycle. The victim is none for a miss.
event beam(
    shooter: ref, victim: ref, from_x: fixed, from_y: fixed, from_z: fixed, to_x: fixed, to_y: fixed, to_z: fixed,
);
/// A rivet has struck a vehicle, or the world if the victim is none.
event rivet_struck(victim: ref, amount: fixed, x: fixed, y: fixed, z: fixed);
/// A demo pack has gone off.
event blast(x: fixed, y: fixed, z: fixed, radius: fixed);

/// Moves a body for a frame, and gives its hardest contact, with the vehicle if it met one.
extern fn advance(body: ref) -> (Contact, ref);
/// Bounces a vehicle off its last contact and damages it by the energy lost. Gives the points that this is worth.
extern fn static_bounce(vehicle: ref) -> fixed;
/// The same for the rammer's side of a ram.
extern fn ram(rammer: ref, victim: ref) -> fixed;
/// The victim's side, worked out in its own frame. False, with nothing done, if the two were not closing.
extern fn receive_ram(victim: ref, rammer: ref) -> (bool, fixed);
/// Damages a hull, and knocks it back by `force / mass` in a direction of any length.
extern fn strike(victim: ref, damage: Damage, amount: fixed, force: fixed, dx: fixed, dy: fixed, dz: fixed);
/// Damages a hull by `amount × burst_count / r^1.2`, where `r` is its distance from the explosion. Gives that damage.
extern fn splash(victim: ref, explosion: ref, amount: fixed, burst_count: u8) -> fixed;
/// Deals a hull its whole budget of one type. Gives the points that this is worth.
extern fn spend_budget(victim: ref, damage: Damage) -> fixed;
/// Casts a ray from a body to an offset from it. Gives the vehicle that it struck, or none, and where it ended.
extern fn cast_ray(from: ref, dx: fixed, dy: fixed, dz: fixed) -> (ref, fixed, fixed, fixed);
/// Between two bodies' centres.
extern fn distance(one: ref, other: ref) -> fixed;
/// The length of the difference of their velocities.
extern fn relative_speed(one: ref, other: ref) -> fixed;
/// The x and z of the middle of a team's drop zone.
extern fn drop_zone(team: u8) -> (fixed, fixed);
/// The x and z of the middle of the score zone at a team's end.
extern fn score_zone(team: u8) -> (fixed, fixed);
/// Whether a body is in the score zone at a team's end.
extern fn is_in_score_zone(body: ref, team: u8) -> bool;
