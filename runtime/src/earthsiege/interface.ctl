// Earthsiege: what its controllers and its native code share.
// Recovered unless marked. The names are ours.
// Positions are in whole world units, with z up. An angle has 65536 to the turn; a heading runs anticlockwise from +y.

/// The entity types that the game knows. The numbers are ours.
enum Type: u16 { HERC = 0x100, FLYER }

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
/// Its equipment slots.
const SLOTS = 9;
/// What a slot with no working weapon fires.
const NO_PROJECTILE = -1;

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
    side: u8,
    /// Whether the player controls it.
    is_player: bool,
    /// Its group's order.
    order: Order,
    /// What the player last told it, or 0.
    command: u8,
    /// The front's share of the shields, out of 1024.
    shield_balance: i16,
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
    /// Whether a missile has given it away.
    detectable: bool,
    /// Whether it has fallen.
    collapsed: bool,
    /// How many legs it was built with.
    legs: i16,
    /// How far its torso turns.
    torso_yaw_limit: i16,
}

/// This frame's length: 256 is about a tenth of a second. The game keeps it from 64 to 450.
input ratio: i16;

/// 0 to 3. The lower it is, the harder side 0's shots strike.
param difficulty: u8 = 3;
/// How much wider than a line a shot is. Modelled.
param shot_radius: i16 = 20;

/// Shots and blasts do the player's body no harm.
option invulnerable;
/// Plays as at difficulty 3, and cancels `invulnerable`.
option difficulty_override;

/// Spreads the moments at which actors reconsider.
global stagger: u16;
/// A HERC's saved percentages: 13 of armour, 10 of internals and 10 of equipment.
global roster_entry: [i16; 33];

/// A shot has flown between these points. The victim is the nearest HERC that it struck, or none.
event shot(shooter: ref, victim: ref, from_x: i32, from_y: i32, from_z: i32, to_x: i32, to_y: i32, to_z: i32);
/// Damage has reached a section.
event section_hit(herc: ref, section: u8, amount: i16);
/// A section has come off.
event detached(herc: ref, section: u8);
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
event cockpit_hit(section: u8);
/// An actor has entered a behaviour.
event entered(actor: ref, behaviour: Behaviour);

/// Begins a behaviour afresh, even the current one. It is native because a hit does it too.
extern fn enter(actor: ref, behaviour: Behaviour);

/// The heading in which a vector points.
extern fn heading_of(x: i32, y: i32) -> u16;
/// The game's estimate of a vector's length.
extern fn length(x: i32, y: i32, z: i32) -> i32;
/// The x and y of a step along a heading.
extern fn stride(heading: u16, length: i32) -> (i32, i32);

/// The projectile that a slot's weapon fires, or `NO_PROJECTILE` if it has none or is disabled.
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
