// Earthsiege: what its controllers and its native code share.
// Recovered unless marked. The names are ours.
// Positions are in whole world units, with z up. An angle has 65536 to the turn; a heading runs anticlockwise from +y.

/// The entity types that the game knows. The numbers are ours.
enum Type: u16 { HERC = 0x100, FLYER, BULLET = 0x200, ROCKET, BEAM_PICTURE }

/// The sides, by their colours in the viewer.
enum HercSide: u8 { BLUE, RED }

/// What an actor is doing.
enum Behaviour: u8 {
    DECIDING,
    PLAYER,
    ATTACKING,
    FLANKING,
    FACING_OFF,
    ATTACKING_BASE,
    ATTACKING_FLYER,
    PATROLLING,
    TRAVELLING,
    BULLDOG_TRAVEL,
    SEARCH_AND_DESTROY,
    SLEEPING,
    SKIRTING,
    GUARDING,
    DRIVING_OFF,
    RAMMING,
    FLEEING,
    IN_LIMBO,
    DEAD,
    DISABLED,
    FLYER_DECIDING,
    FLYER_ATTACKING,
    FLYER_PATROLLING,
    FLYER_SEARCH_AND_DESTROY,
    FLYER_SLEEPING,
    FLYER_SCOUTING,
    FLYER_DEAD,
}

/// What a group has been told to do. The names are inferred from the behaviours that follow.
enum Order: i16 { SEARCH_AND_DESTROY = 1, RAM = 3, GUARD = 6, SCOUT, PATROL, SLEEP = 10, TRAVEL }

/// The consequences of damage. None is ever cleared.
flags Injury: u8 {
    /// It has lost half of its legs.
    DISABLED = 1,
    /// A side's legs are over half worn.
    LEGS_LIGHT,
    /// A side's legs are over three quarters worn.
    LEGS_HEAVY,
    /// It has lost a cockpit or its pilot.
    DEAD,
    /// Its engine was first found over half worn.
    REACTOR_LIGHT,
    /// Its engine was first found over three quarters worn.
    REACTOR_HEAVY,
}

/// A HERC's sections.
const SECTIONS = 28;
/// What each is called. The last nine are the weapons in its equipment slots.
enum HercSection: u8 {
    FRONT_COCKPIT, REAR_COCKPIT, LEFT_BRACKET, RIGHT_BRACKET, LEFT_SHOULDER, RIGHT_SHOULDER, TORSO,
    LEFT_UPPER_LEG, RIGHT_UPPER_LEG, LEFT_LOWER_LEG, RIGHT_LOWER_LEG, LEFT_FOOT, RIGHT_FOOT,
    REAR_LEFT_UPPER_LEG, REAR_RIGHT_UPPER_LEG, REAR_LEFT_LOWER_LEG, REAR_RIGHT_LOWER_LEG,
    REAR_LEFT_FOOT, REAR_RIGHT_FOOT,
    WEAPON_0, WEAPON_1, WEAPON_2, WEAPON_3, WEAPON_4, WEAPON_5, WEAPON_6, WEAPON_7, WEAPON_8,
}
/// Its equipment slots.
const SLOTS = 9;
/// What a slot with no working weapon fires.
const NO_PROJECTILE = -1;
/// What comes after the last weapon in mount order.
const NO_SLOT = -1;
/// No section in particular: the actor itself.
const NO_SECTION = -1;

/// How a weapon fires.
enum WeaponClass: u8 { ROUNDS, ENERGY, ELF, GRENADE, ECM }

/// What a weapon launches.
enum LoadKind: i16 { NOTHING = -1, ROCKET, BULLET = 2, GRENADE, BEAM }

/// A rocket's subtype: how it finds its target. `HEAVY`, which only weapon 16 fires, is semi-active too.
enum Seeker: i16 { SEMI_ACTIVE, ACTIVE, ANTI_RADIATION, ELECTRO_OPTICAL, HEAVY }

/// Which of three barrels: what the muzzle's x is multiplied by.
enum Barrel: i8 { OPPOSITE = -1, MIDDLE, OWN }

/// What firing uses of a weapon's record.
struct WeaponRecord {
    /// It follows the weapon's number, whatever the record holds.
    class: WeaponClass,
    /// It is chosen only beyond this distance.
    minimum_range: i32,
    /// It is chosen only within this distance, and a beam reaches as far.
    range: i32,
    /// The least charge that it fires with.
    low: i16,
    /// The rounds, or the most charge, that a shot takes.
    full: i16,
    /// The rounds that it starts with.
    magazine: i16,
    /// The time between shots.
    refire: i16,
    /// How well the AI thinks of it.
    rating: i16,
}

/// What a weapon fires, and how that flies.
struct Load {
    /// Its projectile's record, or `NO_PROJECTILE`.
    number: i16,
    /// A rocket, a bullet or a beam.
    kind: LoadKind,
    /// Which of its kind. A rocket's is a `Seeker`.
    subtype: i16,
    /// The weapon's.
    barrels: i16,
    /// A bullet's speed, or a rocket's highest.
    speed: i16,
    /// Twice what a rocket gains in a frame.
    acceleration: i16,
    /// In frames.
    lifetime: i16,
    /// How much wider than a line it is.
    radius: i16,
}

/// A place in the world, and a direction there.
struct Placement { x: i32, y: i32, z: i32, pitch: u16, roll: u16, heading: u16 }

// Where an actor is and whose it is. The program may change these.
entity {
    /// To the right.
    x: i32,
    /// Forward.
    y: i32,
    /// Of its feet.
    z: i32,
    /// Its yaw.
    heading: u16,
    /// Nose up.
    pitch: u16,
    /// About its forward axis.
    roll: u16,
    /// The player's is 0, and the enemy's 1.
    side: HercSide,
    /// Whether the player controls it.
    is_player: bool,
    /// Its group's order.
    order: Order,
    /// What the player last told it, or 0.
    command: u8,
    /// The front's share of the shields, out of 1024.
    shield_balance: i16,
    /// How far a HERC's weapons are turned to the right of its heading. Its hit volumes do not follow. Modelled.
    torso_angle: i16,
    /// How far they are raised. Modelled.
    elevation: i16,
}

// Its controller, which `enter` resets.
entity {
    /// False until it first enters one.
    has_behaviour: bool,
    /// Change it with `enter`.
    behaviour: Behaviour,
    /// The time until it reconsiders, in the units of `ratio`.
    countdown: i32,
    /// Dispatches in this behaviour, after the first.
    ticks: u32,
    /// True until the end of the first dispatch in this behaviour.
    first_entry: bool,
    /// True from the end of the second.
    updated: bool,
    /// Spares it one decision. `enter` keeps this.
    skip_decision: bool,
    /// The behaviour's own memory. Its size is ours.
    scratch: [i32; 4],
}

// A HERC's native state, copied here after every change. Writing these changes nothing.
entity {
    /// What its damage has led to.
    injuries: Injury,
    /// Each section's damage: 0 is whole and 256 destroyed.
    grades: [i16; SECTIONS],
    /// A bit for each section that is still attached.
    present: u32,
    /// The front half's charge.
    front_shield: i16,
    /// The rear half's charge.
    rear_shield: i16,
    /// Of both halves together.
    shield_capacity: i16,
    /// Of the shield's centre, above the feet.
    shield_height: i16,
    /// Stored energy, up to 10000.
    reserve: i16,
    /// All the damage that shots have done to its shields and armour.
    received: i32,
    /// Whether its radar is on, as a missile's hit may leave it.
    detectable: bool,
    /// Whether it has fallen.
    collapsed: bool,
    /// How many legs it was built with.
    legs: i16,
    /// How far its torso turns.
    torso_yaw_limit: i16,
    /// The number of its group in the scenario, or 0.
    credit_group: u8,
}

/// This frame's length: 256 is about a tenth of a second. The game keeps it from 64 to 450.
input ratio: i16;

/// 0 to 3. The lower it is, the harder side 0's shots strike.
param difficulty: u8 = 3;
/// How much wider than a line the ray of `shoot` is. Modelled.
param shot_radius: i16 = 20;

/// Shots and blasts do the player's body no harm.
option invulnerable;
/// Plays as at difficulty 3, and cancels `invulnerable`.
option difficulty_override;

/// Spreads the moments at which actors reconsider.
global stagger: u16;
/// A HERC's saved percentages: 13 of armour, 10 of internals and 10 of equipment.
global roster_entry: [i16; 33];
/// What the scenario counts as HERCs and their groups are put out of action. How many there are is ours.
global mission_counters: [i16; 16];

/// A beam, or a projectile in its last step, has gone between these points. The victim is the nearest HERC that it struck, or none.
event shot(shooter: ref, victim: ref, from_x: i32, from_y: i32, from_z: i32, to_x: i32, to_y: i32, to_z: i32);
/// Damage has reached a section.
event section_hit(herc: ref, section: HercSection, amount: i16);
/// A section has come off, or a weapon has been knocked off. It is no longer `present`.
event detached(herc: ref, section: HercSection);
/// A hit has raised these flags.
event injured(herc: ref, raised: Injury);
/// An explosion appears.
event explosion(id: i16, x: i32, y: i32, z: i32);
/// A burst of debris appears.
event debris(group: u8, x: i32, y: i32, z: i32);
/// A stump begins to smoke.
event smoke(herc: ref);
/// A weapon has been knocked off its mount.
event weapon_ejected(herc: ref, slot: u8);
/// A weapon that was knocked off an enemy can be recovered.
event salvage(weapon: u8, percent: i16);
/// A shot has passed the player's shields.
event shield_warning();
/// The player's cockpit is visibly worse.
event cockpit_hit(section: HercSection);
/// An actor has entered a behaviour.
event entered(actor: ref, behaviour: Behaviour);
/// A smoking stump has left a puff, which stays where it is.
event smoke_puff(herc: ref, x: i32, y: i32, z: i32);
/// A weapon that was knocked off has flown on to here.
event weapon_tumbled(weapon: u8, x: i32, y: i32, z: i32, pitch: u16);
/// It has come to rest.
event weapon_landed(weapon: u8, x: i32, y: i32);
/// The last HERC of a group has been disabled or killed.
event group_defeated(group: u8, last: ref);

/// Begins a behaviour afresh, even the current one. It is native because a hit does it too.
extern fn enter(actor: ref, behaviour: Behaviour);

/// The heading in which a vector points.
extern fn heading_of(x: i32, y: i32) -> u16;
/// The game's estimate of a vector's length.
extern fn length(x: i32, y: i32, z: i32) -> i32;
/// The x and y of a step along a heading.
extern fn stride(heading: u16, length: i32) -> (i32, i32);
/// The pitch and the heading in which a vector points, as the original's weapons find them.
extern fn angles_toward(x: i32, y: i32, z: i32) -> (u16, u16);
/// The next result of the game's primary generator.
extern fn next_draw() -> u16;
/// Throws away results of that generator, at most 65535.
extern fn skip_draws(draws: i32);

/// The slot of a HERC's weapon by its place in mount order, from 0, or `NO_SLOT`.
extern fn mounted_slot(herc: ref, place: u8) -> i8;
/// The record of a slot's weapon.
extern fn weapon_record(herc: ref, slot: u8) -> WeaponRecord;
/// What it fires, with the ammunition that it was given.
extern fn weapon_load(herc: ref, slot: u8) -> Load;
/// Where its shot starts, aimed to meet the line of sight at `distance`. With 0 it is not aimed.
extern fn muzzle_placement(herc: ref, slot: u8, distance: i32, barrel: Barrel) -> Placement;
/// Casts its load as a beam, with `power` 1024ths of the damage. Gives the nearest HERC struck or none, and the beam's length.
extern fn cast_beam(herc: ref, slot: u8, distance: i32, power: i16) -> (ref, i32);
/// Moves an entity along its nose, as one of its owner's projectiles, until it meets the ground or another HERC.
/// Gives whether it did, and the nearest HERC struck or none.
extern fn fly_ray(projectile: ref, owner: ref, number: i16, power: i16, reach: i32, radius: i16) -> (bool, ref);
/// The target's present section that is nearest in pitch to a rocket's nose, or `NO_SECTION` if it is no HERC.
extern fn section_ahead(rocket: ref, target: ref) -> i8;
/// Where a blast finds a HERC's section, or with `NO_SECTION` where any actor is.
extern fn section_position(actor: ref, section: i8) -> (i32, i32, i32);
/// Sets whether a HERC is `detectable`. It stays off while an anti-radiation rocket's hit lasts.
extern fn switch_radar(herc: ref, on: bool);
/// The energy that its weapons may draw in this frame. It can be negative.
extern fn power_budget(herc: ref) -> i32;

/// The projectile that a slot's record names in the table, or `NO_PROJECTILE` if it has none or is disabled.
extern fn projectile_of(herc: ref, slot: u8) -> i16;
/// Where a slot's weapon is mounted, in the world.
extern fn muzzle(herc: ref, slot: u8) -> (i32, i32, i32);
/// Casts a projectile's ray at every other HERC in stored order. Gives the nearest that it struck, or none.
extern fn shoot(shooter: ref, projectile: i16, x: i32, y: i32, z: i32, pitch: u16, heading: u16, reach: i32) -> ref;
/// Damages one section, past the shields.
extern fn hit(herc: ref, section: u8, amount: i16);
/// Damages about half of a HERC's sections near a point, past the shields.
extern fn blast(herc: ref, x: i32, y: i32, z: i32, radius: i16, amount: i16);
/// Damages each section with a chance out of 256, by about `magnitude` 256ths of its capacity.
extern fn scatter(herc: ref, chance: i16, magnitude: i16);
/// Ends its fall, which damages a HERC that still lives. It falls only once.
extern fn collapse(herc: ref);
/// Unless it is dead, runs the reactor for this frame, pays for the weapons and charges the shields.
extern fn run_power(herc: ref, weapon_draw: i16);

/// Wears a HERC down to a mission's starting condition, a percentage.
extern fn wear_to(herc: ref, condition: i16);
/// Writes a HERC's percentages to `roster_entry`.
extern fn save_roster(herc: ref);
/// Gives a HERC the damage in `roster_entry`.
extern fn restore_roster(herc: ref);
/// What a wreck's hull is worth, and how many of its weapons can be recovered.
extern fn appraise(herc: ref) -> (i32, u8);
