// BattleTech 4.10: what its controllers and its native code share.
// The class ids and instance flags are recovered. The names are ours, and every param's default is modelled.
// Lengths are in metres, times in seconds, heat in kilojoules and temperatures in kelvin.

/// A subsystem's class. The original's factory mislabels most of these; the numbers are the truth.
enum Class: u16 {
    /// An unused place in the roster.
    NONE = 0,
    /// Always in slot 0, and never named by a roster. The number is ours.
    CONTROLS_MAPPER = 0xB00,
    CONDENSER = 0xBBD,
    HEAT_SINK_BANK = 0xBBE,
    RESERVOIR = 0xBC0,
    GENERATOR = 0xBC1,
    POWERED_SUBSYSTEM = 0xBC2,
    SENSOR = 0xBC3,
    GYROSCOPE = 0xBC4,
    TORSO = 0xBC5,
    MYOMERS = 0xBC6,
    EMITTER = 0xBC8,
    AMMO_BIN = 0xBCB,
    PROJECTILE_WEAPON = 0xBCD,
    /// A weapon whose constructor nobody has identified. It counts as a weapon, and does nothing.
    UNRESOLVED = 0xBCE,
    MISSILE_LAUNCHER = 0xBD0,
    MESSAGE_MANAGER = 0xBD3,
    PPC = 0xBD4,
    HUD = 0xBD6,
    SEARCHLIGHT = 0xBD8,
    MECH_TECH = 0xBDC,
    THERMAL_SIGHT = 0xBDE,
}

/// The kinds of entity that are not a class's own routine. The numbers are ours.
enum Type: u16 { MECH = 0x100, IDLE, TORSO_COPY, PROJECTILE }

/// What sort of instance a mech is. With neither of the first two, it is a master.
flags Instance: u16 {
    /// It mirrors a master that is simulated elsewhere.
    REPLICANT = 4,
    /// The other bit of the instance field.
    OTHER = 8,
    /// It takes part in the simulation.
    DYNAMIC = 0x100,
}

/// What dealt a hit.
enum Damage: u8 { COLLISION, BALLISTIC, EXPLOSIVE, LASER, ENERGY }

/// The parts of a mech that take damage. Modelled.
enum Zone: i8 { NONE = -1, HEAD, CENTRE_TORSO, LEFT_TORSO, RIGHT_TORSO, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG }

/// Either of these makes a zone's loss fatal.
flags ZoneFlags: u8 {
    /// The mech cannot live without it.
    VITAL = 1,
    /// It also takes half as much from collisions.
    LEG,
}

/// How bad a sink's temperature, or a bin's supply, is.
enum Alarm: u8 { NORMAL, DEGRADATION, FAILURE }

/// What a subsystem can be told. The numbers are ours.
enum Message: u8 { NONE, TAKE_DAMAGE, INJECT_COOLANT, TOGGLE_LAMP, JAMMED, CLEAR_JAM, MOVE_VALVE }

/// How a joint of the skeleton turns.
enum JointType: u8 {
    /// The skeleton has no such joint.
    NONE,
    /// By one angle.
    HINGE,
    /// By three.
    BALL,
}

/// The places in a roster, which are slots 1 and up.
const ROSTER_SLOTS = 24;
/// A mech's zones.
const ZONES = 8;
/// The cylinder table's rows.
const BANDS = 4;
/// Its columns.
const SECTORS = 8;
/// The entries in a zone's critical table.
const CRITICALS = 2;
/// The voltages from which a pilot chooses.
const SEEK_SETTINGS = 3;
/// The temperature toward which the bank relaxes.
const AMBIENT: fixed = 300;

// A mech.
entity {
    /// East. A projectile has a position too.
    x: fixed,
    /// North.
    y: fixed,
    /// Anticlockwise from +x, with 65536 to the turn.
    heading: u16,
    /// Which routines its subsystems are given.
    instance: Instance,
    /// Each zone's damage, from 0 to 1.
    zone_levels: [fixed; ZONES],
}

// A subsystem.
entity {
    /// Its mech, or the mech that fired a projectile.
    owner: ref,
    /// Its class. Its kind is the routine that it has been given.
    class: Class,
    /// Its place in the roster.
    roster_slot: u8,
}

// Both. A mech shows what its subsystems held after the frame before.
entity {
    /// A dead mech, or a subsystem lost to a critical hit.
    destroyed: bool,
    /// A torso's turn to the left, in radians.
    twist: fixed,
    /// How fast that grows, in radians a second.
    twist_rate: fixed,
    /// A heat sink's. A mech shows its hottest that is not destroyed.
    temperature: fixed,
    /// A heat sink's or an ammo bin's. A mech shows its worst sink's.
    alarm: Alarm,
    /// An emitter's, from 0 to 1 of its source's rated voltage. A mech shows its highest.
    charge: fixed,
    /// A heat sink's, from 0 to 1. A mech shows its reservoir's.
    coolant: fixed,
}

/// This frame's length. The game keeps it from 1/1024 to 1/8.
input dt: fixed;
/// The time of the last performance. The game adds `dt` after each frame.
global now: fixed;
/// Messages that no class in the addressee's chain handled.
global unhandled_messages: u32;

/// The myomers work, so heat and lost power slow a mech.
option advanced_damage;

/// The class in each slot from 1 on, or 0 for none.
param roster: [Class; ROSTER_SLOTS] = [
    Class.HEAT_SINK_BANK, Class.RESERVOIR, Class.CONDENSER, Class.GENERATOR, Class.POWERED_SUBSYSTEM,
    Class.TORSO, Class.GYROSCOPE, Class.MYOMERS,
    Class.EMITTER, Class.PPC, Class.AMMO_BIN, Class.PROJECTILE_WEAPON, Class.MISSILE_LAUNCHER,
    Class.SENSOR, Class.SEARCHLIGHT, Class.THERMAL_SIGHT, Class.HUD, Class.MECH_TECH, Class.MESSAGE_MANAGER,
    0, 0, 0, 0, 0,
];

/// A mech's mass, which decides how hard it rams.
param mass_tonnes: fixed = 50;
/// Its speed at full throttle.
param top_speed: fixed = 16;
/// The share of that speed which one set of myomers gives, where they work.
param myomer_output: fixed = 1;

/// Whether the torso twists at all.
param horizontal_enabled: bool = true;
/// Whether the skeleton has a joint for the twist.
param has_torso_joint: bool = true;
/// What sort of joint that is.
param torso_joint_type: JointType = JointType.HINGE;
/// The joint that twists the torso's shadow.
param shadow_joint_type: JointType = JointType.HINGE;
/// Degrees of twist a second.
param horizontal_rate: fixed = 60;
/// Degrees of elevation a second.
param vertical_rate: fixed = 30;
/// The upper limit of twist, in degrees.
param limit_left: fixed = 90;
/// The lower.
param limit_right: fixed = -90;
/// The upper limit of elevation, in degrees.
param limit_top: fixed = 20;
/// The lower.
param limit_bottom: fixed = -20;

/// Where a sink's first alarm begins.
param degradation_temperature: fixed = 400;
/// Where its second begins.
param failure_temperature: fixed = 500;
/// What a bank multiplies the capacity of its reservoir by.
param bank_scale: fixed = 1;
/// The kilojoules a second that a condenser takes from the bank, with its valve open.
param refrigeration: fixed = 48;
/// A generator's voltage once it is up to speed.
param rated_voltage: fixed = 125;
/// The share of that to which an emitter charges.
param seek_voltage: fixed = 0.75;
/// The share of that in turn which each of the pilot's settings seeks.
param seek_voltages: [fixed; SEEK_SETTINGS] = [1, 0.875, 0.75];
/// An emitter's shot at the whole of `seek_voltage`, before its energy coefficient.
param shot_energy: fixed = 96;
/// The share of a shot that is damage. The rest is heat.
param damage_share: fixed = 0.25;
/// The rounds in a full bin.
param bin_rounds: u8 = 40;
/// The chance that a gun jams as it fires, if its bin is cool.
param jam_chance: fixed = 0.03125;
/// The gyroscope's acceleration for each radian of sway.
param spring_constant: fixed = 32;
/// The same, for each radian a second.
param damping_constant: fixed = 4;
/// What its sway is multiplied by on the way to the joints.
param exaggeration: fixed = 1;

/// How far a pilot can target with no instrument.
param sight_range: fixed = 150;
/// How far the sensor can, all round.
param sensor_range: fixed = 1000;
/// How far the searchlight can, within its beam.
param searchlight_range: fixed = 250;
/// How far the thermal sight can, if the target is warm.
param thermal_range: fixed = 600;

/// Which zones are vital, and which are legs.
param zone_flags: [ZoneFlags; ZONES] = [ZoneFlags.VITAL, ZoneFlags.VITAL, 0, 0, 0, 0, ZoneFlags.LEG, ZoneFlags.LEG];
/// The amount that destroys each zone.
param zone_armour: [fixed; ZONES] = [120, 240, 160, 160, 120, 120, 200, 200];
/// What each type of damage is multiplied by.
param damage_scales: [fixed; 5] = [1, 1, 1, 1, 1];
/// The zone that an unaimed hit finds, by height from the feet up and by angle anticlockwise from dead ahead. -1 is a gap.
param cylinder_table: [[Zone; SECTORS]; BANDS] = [
    [6, 6, 6, 6, 7, 7, 7, 7],
    [1, 2, 4, 2, 1, 3, 5, 3],
    [1, 2, 4, 2, 1, 3, 5, 3],
    [0, 2, -1, 2, 0, 3, -1, 3],
];
/// The roster slots that each zone loses when it is half gone, and when it is gone. 0 is none.
param critical_table: [[u8; CRITICALS]; ZONES] =
    [[14, 17], [7, 4], [3, 11], [15, 13], [12, 9], [16, 10], [0, 8], [0, 8]];

/// A weapon has fired. A projectile weapon's damage comes later.
event shot(shooter: ref, target: ref, weapon: Class);
/// A beam or a projectile has gone past its target.
event missed(shooter: ref, target: ref);
/// A gun has jammed.
event jammed(mech: ref, roster_slot: u8);
/// Damage has reached a zone.
event zone_hit(victim: ref, attacker: ref, zone: Zone, damage: Damage, amount: fixed);
/// A subsystem has been destroyed.
event critical(mech: ref, roster_slot: u8, class: Class);
/// A mech has lost a vital zone or a leg.
event killed(victim: ref, attacker: ref, zone: Zone);
/// A heat sink's or an ammo bin's alarm has changed.
event alarm_changed(mech: ref, roster_slot: u8, alarm: Alarm);

/// Routes a damage record to one of a mech's zones. False if it is dropped, as it is for `Zone.NONE`.
extern fn damage_zone(mech: ref, zone: Zone, damage: Damage, amount: fixed) -> bool;

/// Tells a replicant how its master stood in the master's frame `sent`. False, and no change, if it is no replicant or
/// has heard of that frame or a later one.
export fn update_replicant(
    replicant: ref, sent: u32, x: fixed, y: fixed, heading: u16, twist: fixed, twist_rate: fixed, destroyed: bool,
) -> bool;
/// Tells a replicant the level of one of its master's zones.
export fn update_replicant_zone(replicant: ref, zone: Zone, level: fixed);
