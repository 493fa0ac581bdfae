// Serious Sam Advance: what its controllers and its native code share.
// Recovered unless marked. The names are ours; the offsets are those of the original's 116-byte record.
// Positions, sizes and speeds are in map units, and a heading has 65536 to the turn, clockwise from +y.

// The original's pass can skip an entity that a release has moved.
schedule swap_last;

/// The entity types that have a handler.
enum Type: u16 {
    DRIFTER = 0x64,
    ROCKET,
    BOLT,
    CANNONBALL,
    BURSTER,
    PRION,
    SPLITTER,
    HEAVY_BOLT,
    PARTICLE = 0x96,
    PLAYER_1 = 0xC9,
    PLAYER_2,
    PLAYER_3,
    PLAYER_4,
    KAMIKAZE = 0xCD,
    WEREBULL,
    METHUG_SOLDIER,
    METHUG_COMMANDER,
    CYCLOPS,
    BLADDER_BEAST,
    ARACHNOID,
    REPTILOID,
    HERMIT_CRABULOID,
    GUNRILLA,
    SIRIAN_SPHINX,
    WOLFIATOR,
    PICKUP = 0xE1,
    CONVERSION_MARKER,
    FALLING_OBJECT,
}

/// An entity's flags.
flags Body: u16 {
    /// Takes no damage, and cannonballs pass through it. Only its own controller clears this.
    HIT = 0x0001,
    /// `aim` can select it.
    TARGETABLE = 0x0002,
    /// A move that is short of headroom pushes it down. Every shot has this.
    FLOATS = 0x0004,
    /// It slides along what blocks it.
    SLIDES = 0x0008,
    /// It is a player.
    PLAYER = 0x0010,
    /// It blocks nothing, and blasts pass it over.
    GONE = 0x0020,
    /// It is a corpse in its last two seconds.
    FADING = 0x0040,
    /// A script has just spawned it.
    ARRIVING = 0x0080,
    /// It does not fall, and it passes through its owner.
    NO_GRAVITY = 0x0100,
    /// Contact with it has a height test, which reads x where z was meant.
    HEIGHT_TEST = 0x0200,
    /// A prion has turned it on its own side.
    CONVERTED = 0x0400,
    /// Its navigation and animation are halted, until it is damaged.
    HELD = 0x0800,
    /// A boss has fired in this attack.
    FIRED = 0x1000,
    /// It is a muzzle flash.
    MUZZLE = 0x2000,
    /// It is a shot that still follows its owner's aim.
    ATTACHED = 0x4000,
}

/// The weapons, by the game's numbers. A table has each at its number less one.
enum Weapon: u8 {
    CHAINSAW = 1,
    PISTOL,
    SHOTGUN,
    TOMMYGUN,
    MINIGUN,
    ROCKET_LAUNCHER,
    PRION_GUN,
    UMT,
    TIMESTRIKE,
    CANNON,
}

/// What a player's weapon is doing.
flags Hand: u8 {
    /// It is on its way down.
    LOWERING,
    /// An attack has begun.
    FIRING,
    /// The attack has fired its one shot, and waits for its animation.
    SPENT,
    /// Another weapon has been asked for, and is not yet fully raised.
    CHANGING,
    /// One of its three looks has found a target.
    SIGHTED,
    /// A switch is within reach.
    AT_SWITCH,
    /// The B key has asked for the next weapon.
    WANTS_NEXT,
    /// The B key has asked for the previous weapon.
    WANTS_PREVIOUS,
}

/// A player's keys.
flags Key: u16 {
    /// Up.
    FORWARD,
    /// Down.
    BACK,
    /// Left.
    TURN_LEFT,
    /// Right.
    TURN_RIGHT,
    /// L.
    STRAFE_LEFT,
    /// R.
    STRAFE_RIGHT,
    /// A.
    FIRE,
    /// B.
    SELECT,
    /// Only with `jumping`.
    JUMP,
    /// Only with `vertical_aim`.
    LOOK_UP,
    /// Only with `vertical_aim`.
    LOOK_DOWN,
}

/// What a pickup is, which is also its animation.
enum Item: u16 {
    PISTOL = 0x20,
    SHOTGUN,
    TOMMYGUN,
    ROCKET_LAUNCHER,
    MINIGUN = 0x25,
    CANNON,
    UMT,
    TIMESTRIKE,
    PRION_GUN,
    OUTER_ARMOR_25,
    OUTER_ARMOR_50,
    OUTER_ARMOR_100,
    INNER_ARMOR_25,
    INNER_ARMOR_50,
    INNER_ARMOR_100,
    HEALTH_25,
    HEALTH_50,
    HEALTH_100,
    BACKPACK,
    PISTOL_ROUNDS,
    SHELLS,
    UMT_CHARGE,
    SERIOUS_PACK,
    ROCKETS,
    CANNON_BALLS,
    TOMMYGUN_ROUNDS,
    MINIGUN_ROUNDS,
    TIMESTRIKE_CHARGES,
    PRION_CELL,
    ANKH = 0x3F,
}

/// Who is credited with some damage.
enum Credit: u8 {
    /// The attacker's `owner` and `weapon`.
    OWN,
    /// `credited_player` and `credited_weapon`.
    STANDING,
}

entity {
    /// Offset 0x00.
    x: fixed,
    /// Offset 0x04.
    y: fixed,
    /// Offset 0x08. Its underside.
    z: fixed,
    /// Offset 0x0C. For each tick.
    vx: fixed,
    /// Offset 0x10.
    vy: fixed,
    /// Offset 0x14.
    vz: fixed,
    /// Offset 0x20. Who made a shot, or whom a marker follows. A bare slot in the original, so it may be stale.
    source: ref,
    /// Offset 0x24. For each tick.
    speed: fixed,
    /// Offset 0x28. Half the side of its square.
    radius: fixed,
    /// Offset 0x2C.
    height: fixed,
    /// Offset 0x30.
    flags: Body,
    /// Offset 0x32. For a cannonball, the punch that it has left.
    health: i16,
    /// Offset 0x34. Ticks between the points of health that conversion drains, or 0.
    drain_period: u16,
    /// Offset 0x36.
    drain_countdown: i16,
    /// Offset 0x3F. 256 to the turn.
    facing: u8,
    /// Offset 0x43. How far above the floor it hovers, or 0.
    hover_offset: i8,
    /// Offset 0x4E. In ticks: a shot's age, or a countdown.
    timer: i16,
    /// Offset 0x53. Read only by the camera.
    step_adjust: i8,
    /// Offset 0x54. A shot's player, from 1, or 0.
    owner: u8,
    /// Offset 0x55. The weapon that fired a shot, or 0.
    weapon: u8,
    /// Offset 0x58. For a pickup, also its item.
    animation: u16,
    /// The frame of its animation that is drawn.
    shown_frame: u16,
    /// Offset 0x5C. Its place in the animation.
    animation_index: u8,
    /// Offset 0x5D.
    animation_elapsed: u8,
    /// Offset 0x5E. Ticks for each step of the animation.
    animation_period: u8,
    /// Offset 0x5F. The low byte of the last marker that the animation has passed, or 0.
    cue: u8,
    /// Offset 0x68. Its script group, or the script that it starts.
    tag: u16,
    /// Where it was last inserted or moved to.
    sector: u16,
    /// Offset 0x70. In whole units, as of its last move.
    ceiling: i16,
    /// Offset 0x72.
    floor: i16,
    /// A player's heading. The original keeps it, and the armour, in a record apart.
    heading: u16,
    /// A player's second armour.
    armor_inner: i16,
    /// A player's first armour.
    armor_outer: i16,
}

/// A player keeps its own index, from 0, in the same byte.
alias player_index = owner;

/// How many sixtieths of a second this frame stands for.
input ticks: u8;

/// More than one is multiplayer.
param players: u8 = 1;
/// The index of this console's player.
param local_player: u8 = 0;
/// 0 to 2.
param difficulty: u8 = 1;
/// The kills that win a multiplayer game.
param kill_limit: u8 = 0;
/// What a pooled particle plays, and so how long it holds its slot, if `particle_types` lacks it. A stand-in.
param particle_animation: u16 = 0x1C;
/// Also a stand-in.
param particle_period: u8 = 2;

/// The level, from 1, which gives the loadout and the par. Level 1 is a new game.
param level_number: u8 = 1;
/// The `weapon_in_hand` that the last level left. 0 means that no weapons are carried over, and the loadout is given.
param carried_weapon: u8 = 0;
/// Its `weapons_owned`.
param carried_weapons_owned: u16 = 0;
/// Its `ammunition`.
param carried_ammunition: [u16; 10] = [0; 10];
/// Its `score`.
param carried_score: u32 = 0;
/// Its `lives`. 0 gives those of a new game.
param carried_lives: u8 = 0;

/// The player takes no damage, and enters a level with every weapon.
option god_mode;
/// Particles take slots, as in the original, and are not only events.
option pooled_particles;
/// Correction: a boss's shots and their offspring neither strike nor damage it.
option boss_projectile_immunity;
/// Correction: a Gunrilla's cannonball passes through its shooter while they overlap.
option gunrilla_launch;
/// Correction: rockets and prions strike a ceiling instead of sliding along it.
option ceiling_impacts;
/// Correction: a player's rocket stops following the player's aim at launch.
option ballistic_player_rockets;
/// Correction: a player's cannonball stops following the player's aim at launch.
option ballistic_player_cannon;
/// Correction: a player's prion starts on the line of sight and flies straight.
option ballistic_player_prion;
/// Correction: a player's shots never expire.
option unlimited_player_range;
/// Modelled: the input `jump` jumps.
option jumping;
/// Modelled: the input `look` tilts the view, and a weapon that finds no target shoots along it.
option vertical_aim;

/// The players' bodies, by index.
global player_bodies: [ref; 4];
/// The body that stopped the latest move by anyone, or none if no body did.
global blocker: ref;
/// Whether the latest `aim` by anyone ended with no slope left to see along.
global sight_closed: bool;
/// How far the latest `trace_shot` went before a body or the map stopped it, or 0 if nothing did.
global shot_distance: fixed;
/// The standing credit's player, from 1, or 0 for nobody.
global credited_player: u8;
/// The standing credit's weapon, from 1, or 0 for none.
global credited_weapon: u8;
/// Whether the local player's controls are suppressed.
global suppressed: bool;
/// The low byte is the frames left of a flash on the local player's screen. The top bits tell a weapon's from a hurt.
global hurt_flash: u32;
/// The single player's score.
global score: u32;
/// The player who has won a multiplayer game, from 1, or 0.
global winner: u8;
/// Multiplayer kills, by player.
global kills: [u8; 4];
/// Whether each player stood on the floor before the latest vertical step.
global on_floor: [bool; 4];
/// How far each player's eye is above the feet.
global eye_offset: [fixed; 4];
/// How fast each player's eye is recovering from a step.
global eye_velocity: [fixed; 4];
/// Hits that the single player has taken, by enemy type.
global hits_taken: [u32; 12];
/// Deaths, by enemy type.
global deaths: [u32; 12];
/// Hits dealt, by player and weapon.
global weapon_hits: [[u32; 10]; 4];

// What each player holds, by index.

/// Bit `n` for weapon `n`.
global weapons_owned: [u16; 4];
/// Rounds held, by weapon number less one.
global ammunition: [[u16; 10]; 4];
/// The weapon that fires.
global weapon_in_hand: [Weapon; 4];
/// The weapon that comes up once the one in hand is down.
global weapon_requested: [Weapon; 4];
/// What the weapon is doing.
global weapon_state: [Hand; 4];
/// How far the weapon is lowered, in ticks: 0 is ready, and 18 is down.
global weapon_drop: [u8; 4];
/// The keys that were held in the last frame.
global previous_keys: [Key; 4];
/// How far the view is tilted up, with 65536 to the turn.
global look_pitch: [i16; 4];

// The level's results, with `score` and what the first player holds.

/// Lives left, with the present one. A run that has ended as `dead` has already lost it.
global lives: u8;
/// Ticks since the level began.
global elapsed_ticks: u32;
/// Pickups that the single player has taken.
global pickups_taken: u16;
/// Set at the exit, and negative past the par. It is not added to `score`.
global time_bonus: i32;
/// Set at the exit. It is not added to `score`.
global ammunition_bonus: i32;
/// Players' shots that found no slot.
global shots_dropped: u32;

// A cartridge has the real values of these. The defaults are stand-ins, unless they are said to be recovered.

/// By enemy type. Top speed is four times this, in units for each tick.
param speed_factor: [fixed; 12] = [1.25, 1.5, 0.5, 0.75, 0.5, 0.4, 0.5, 0.5, 1.0, 0.5, 0, 0];
/// Ticks between attacks, by enemy type.
param attack_period: [u16; 12] = [0, 0, 120, 0, 150, 180, 120, 150, 0, 200, 0, 0];
/// The script that each boss starts in each of its phases, the Sphinx first.
param wave_scripts: [[u8; 2]; 2] = [[11, 12], [9, 10]];
/// The group that the boss then waits on, less one.
param wave_counters: [[u8; 2]; 2] = [[18, 19], [18, 19]];
/// In whole units, by weapon number less one. The chainsaw's is recovered.
param weapon_range: [u16; 10] = [96, 1536, 1024, 1536, 1536, 2048, 2048, 2048, 2048, 2048];
/// The most rounds that can be held, by weapon number less one. Recovered.
param weapon_capacity: [u16; 10] = [999, 999, 100, 300, 300, 25, 10, 3, 10, 10];
/// Whether it fires in every frame that the key is held, by weapon number less one. Recovered.
param weapon_is_continuous: [bool; 10] = [true, false, false, true, true, false, false, false, false, false];
/// The rounds for weapons 2 to 10 on entering this level, by difficulty. 0 withholds the weapon, and -1 takes the
/// stand-in: half its capacity if it lies in an earlier level.
param loadout: [[i16; 9]; 3] = [[-1; 9]; 3];
/// In seconds, by level. Recovered.
param par_seconds: [u16; 12] = [120, 300, 300, 420, 360, 360, 300, 360, 360, 360, 360, 360];
/// The type of each pooled particle. 0 takes the stand-ins `particle_animation` and `particle_period`.
param particle_types: [u16; 16] = [0; 16];
/// What each plays.
param particle_animations: [u16; 16] = [0; 16];
/// And at how many ticks a step.
param particle_periods: [u8; 16] = [0; 16];

/// A sound begins.
event sound(id: u16);
/// A looping sound ends.
event stop_sound(id: u16);
/// The music changes.
event music(id: u8);
/// A message is shown.
event notice(id: u8);
/// A controller has asked for a level script.
event script_requested(id: u8);
/// The player is thrown.
event knock_back(strength: fixed, heading: u16);
/// The player has taken a pickup.
event picked_up(item: Item);
/// A player's shot has found the pool full, and is lost.
event shot_dropped(player: u8, weapon: Weapon);
/// A particle appears.
event particle(number: u8, x: fixed, y: fixed, z: fixed);
/// The damage routine has been entered, before any scaling or refusal.
event damaged(target: ref, amount: u32);
/// In multiplayer, the local player asks another console to hurt its player.
event network_damage(player: u8, amount: u16);

/// A heading's x and y, from the game's table.
extern fn sincos(heading: u16) -> (fixed, fixed);
/// The heading of a vector in whole units.
extern fn direction(x: i16, y: i16) -> u16;
/// The length of a vector in whole units.
extern fn length(x: i16, y: i16) -> i32;
/// The game's own division, which has a result even for a zero divisor.
extern fn fdiv(dividend: fixed, divisor: fixed) -> fixed;

/// Links a body into the map where it is, and sets its `sector`, `floor` and `ceiling`.
extern fn insert(body: ref);
/// Unlinks a body from the map.
extern fn remove(body: ref);
/// Moves a body unless a wall, a step or another body is in the way. Sets `blocker`. A player touches the pickups nearby.
extern fn try_move(body: ref, x: fixed, y: fixed) -> bool;
/// As `try_move`, but passing through one other body.
extern fn try_move_ignoring(body: ref, x: fixed, y: fixed, other: ref) -> bool;
/// Whether another body would block this one where it is now.
extern fn is_blocked_by(body: ref, other: ref) -> bool;
/// Moves a body by its velocity for this frame's ticks, sliding if it `SLIDES`.
extern fn horizontal_step(body: ref);
/// The next pickup that a player's latest move in this frame has touched, or none. The original's search of a grid cell
/// ends at a pickup that is taken, so destroying one can put those behind it out of this move's reach.
extern fn next_touched() -> ref;
/// Applies vertical velocity and gravity for this frame's ticks. True if it has landed.
extern fn vertical_step(body: ref) -> bool;
/// Reflects a body's velocity off the wall ahead. False if there is none.
extern fn bounce(body: ref) -> bool;
/// Puts a body at a point that has been pushed clear of the walls, without relinking it.
extern fn drift_to(body: ref, x: fixed, y: fixed, z: fixed);
/// Whether a line between two points meets no wall and no step of more than 16.
extern fn walk_ray(from_x: fixed, from_y: fixed, to_x: fixed, to_y: fixed) -> bool;
/// Looks along a heading. Gives the first body in sight or none, the slope to shoot at, whether the map stopped the
/// look, and at what fraction of the range.
extern fn aim(source: ref, heading: u16, eye: fixed, range: fixed) -> (ref, fixed, bool, fixed);
/// The first targetable body on a line of this slope, or none if the map is in the way. It reads `sight_closed`,
/// and sets `shot_distance`.
extern fn trace_shot(source: ref, heading: u16, eye: fixed, range: fixed, slope: fixed) -> ref;
/// Whether the map's table says that a body's sector cannot be seen from a viewer's.
extern fn is_hidden_from(viewer: ref, body: ref) -> bool;
/// Whether a body stands on a deadly floor, or is under a closing door.
extern fn is_on_hazard(body: ref) -> bool;
/// The nearest other enemy that is no boss and is not `GONE`, or none.
extern fn nearest_enemy(seeker: ref) -> ref;
/// Opens the doors just ahead of a player, and if asked throws the switches. True if a switch is there.
extern fn use_lines(player: ref, throws_switches: bool) -> bool;

/// A kind of place that a map marks, with a thing that takes no slot.
enum MapMarker: u8 {
    /// Where a player starts, and may come back.
    START,
    /// Where a pickup comes back in a match.
    PICKUP,
}
/// How many of these the map has, up to 255.
extern fn marker_count(kind: MapMarker) -> u8;
/// The x, y and heading of one, by its order of placement from 0.
extern fn marker_place(kind: MapMarker, index: u8) -> (fixed, fixed, u16);

/// Pairs of a delay in ticks and an item, for a match's pickups. A delay of 0 ends them. A cartridge has each arena's
/// own; these are the published ones, which all four share.
param pickup_schedule: [[u16; 2]; 17] = [
    [300, 0x20], [300, 0x20], [300, 0x21], [300, 0x35], [300, 0x35], [300, 0x31], [300, 0x30], [300, 0x22],
    [300, 0x3A], [300, 0x3A], [300, 0x25], [300, 0x3B], [300, 0x3B], [300, 0x35], [300, 0x35], [300, 0x3A],
    [0, 0],
];
/// The requests that each player's console has yet to send, oldest first, and then zeros. The low half of one is a
/// player's index. The high half is damage, or above 0xFF an item times 256. The queue's length is modelled.
global link_queue: [[u32; 8]; 4];
/// Adds to a player's `link_queue`, unless it is full.
extern fn send_request(sender: u8, player: u8, what: u16);

/// With several players, the pickups' turn to come back, after the scripts.
export fn respawn_pickups();
/// With several players, the end of a frame: the consoles hear from one another.
export fn run_link();

/// Hurts a body (ROM 0x37F4). The attacker may be none only in multiplayer.
extern fn damage(target: ref, amount: u32, attacker: ref, credit: Credit);
/// Hurts the enemies around a body, and the players if asked, less with distance (ROM 0x35A8).
extern fn blast(origin: ref, radius_squared: u32, amount: u32, hurts_players: bool, credit: Credit);

/// Starts an animation, with this many ticks for each step.
extern fn play(body: ref, animation: u16, period: u8);
/// Emits a particle, which with `pooled_particles` also takes a slot.
extern fn show_particle(number: u8, x: fixed, y: fixed, z: fixed);
/// Starts one of the level's scripts. False if the level lacks it, or five are running.
extern fn start_script(id: u8) -> bool;
/// Starts the script of a player's sector, if it has one and this is the first visit.
extern fn enter_sector(player: ref);
/// Takes one from the script group that a tag names.
extern fn defeat(tag: u16);
/// How many are left in a script group, numbered from 1.
extern fn group_count(group: u16) -> u8;

/// Gives the players what they begin with. It runs before `start`.
export fn enter_level();
/// Works out the bonuses, at the end of the frame in which a script asks for the exit.
export fn finish_level();
/// The weapons' turn, after entities, movers and scripts. What it fires first moves in the next frame.
export fn run_weapons();
