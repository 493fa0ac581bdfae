// What each weapon of the player `self` does to the world. Recovered unless marked.
//
// The original traces bullets only for the local player, and leaves the others' to their own consoles. Here one console
// plays everybody, so every player's are traced, and only sounds, particles and flashes are the local player's alone.

use ssa_launch;
use ssa_loadout;

enum AttackSound: u8 { UMT = 0x1C, TIMESTRIKE = 0x1E }

const UMT_FLASH: u32 = 0x8000_0009;
const TIMESTRIKE_FLASH: u32 = 0x4000_0009;
const UMT_COOLDOWN = 120;

/// Ticks until each player's UMT can fire again. No other weapon uses its cooldown.
global umt_cooldown: [u16; 4];
/// The game's generator, which scatters the chainsaw's sparks.
global spark_seed: u32;

// What the weapon in hand has found, for the player whose turn it is.
global aim_target: ref;
global aim_probe: Probe;
global aim_reach: fixed;
global aim_slope: fixed;
global aim_is_stopped: bool;
global aim_stopped_at: fixed;

/// Looks ahead, then a little to each side at half the range. The last look counts.
fn take_aim(number: Weapon) {
    let range = weapon_range[number - 1] as fixed;
    let is_sighted = probe_finds(Probe.AHEAD, 0, range)
        || probe_finds(Probe.RIGHT, PROBE_SPREAD, range >> 1)
        || probe_finds(Probe.LEFT, -PROBE_SPREAD, range >> 1);
    if is_sighted {
        weapon_state[me()].set(Hand.SIGHTED);
        return;
    }
    weapon_state[me()].clear(Hand.SIGHTED);
    if vertical_aim {
        wrapping let (sin, cos) = sincos(look_pitch[me()]);
        aim_slope = fdiv(sin, cos);
    }
}

fn probe_finds(probe: Probe, angle: i32, reach: fixed) -> bool {
    (aim_probe, aim_reach) = (probe, reach);
    (aim_target, aim_slope, aim_is_stopped, aim_stopped_at) = aim(self, (self.heading + angle) as u16, EYE, reach);
    aim_target != none
}

/// The one shot of an attack. False if it found no slot, and so costs no round.
fn discharge(number: Weapon) -> bool {
    match number {
        Weapon.PISTOL => hit(aim_reach, 10),
        Weapon.SHOTGUN => {
            // Inferred: the two pellets ask for a spread, which the trace ignores.
            hit(aim_reach, 40);
            hit(aim_reach / 4, 10);
            hit(aim_reach / 4, 10);
        }
        Weapon.ROCKET_LAUNCHER | Weapon.PRION_GUN | Weapon.CANNON => {
            let range = weapon_range[number - 1] as fixed;
            return launch(number, aim_probe, range, aim_slope, aim_is_stopped, aim_stopped_at) != none;
        }
        Weapon.UMT => {
            play_locally(AttackSound.UMT);
            umt_cooldown[me()] = UMT_COOLDOWN;
            flash_locally(UMT_FLASH);
            // With no radius it reaches every enemy but the bosses and those in hidden sectors.
            blast(self, 0, 1000, false, Credit.STANDING);
        }
        Weapon.TIMESTRIKE => {
            call_down_on(aim_target);
            play_locally(AttackSound.TIMESTRIKE);
        }
    }
    true
}

/// One frame of a continuous weapon. Alone its damage goes by ticks, and in multiplayer by frames.
fn spray(number: Weapon) {
    match number {
        Weapon.CHAINSAW => hit(aim_reach, if players == 1 { ticks } else { 2 }),
        Weapon.TOMMYGUN => hit(aim_reach, if players == 1 { 3 * ticks } else { 3 }),
        Weapon.MINIGUN => hit(aim_reach, if players == 1 { 4 * ticks } else { 4 }),
    }
}

/// The trace goes along `facing`, whichever look found the target.
fn hit(reach: fixed, amount: i32) {
    let victim = trace_shot(self, self.facing << 8, EYE, reach, aim_slope);
    if is_local_player() && shot_distance != 0 {
        show_impact(victim);
    }
    if victim != none && victim.health != 0 {
        damage(victim, amount as u32, self, Credit.STANDING);
    }
}

/// ROM 0x9D4C.
fn show_impact(victim: ref) {
    let (x, y) = muzzle(self.facing << 8, shot_distance, 0);
    let z = self.z + EYE + aim_slope * shot_distance;
    if victim == none {
        show_particle(Particle.WALL_HIT, x, y, z);
    } else if weapon_in_hand[me()] == Weapon.CHAINSAW {
        wrapping spark_seed = spark_seed * 0x41C6_4E6D + 0x3039;
        show_particle(Particle.CHAINSAW_HIT, x, y, z + (spark_seed >> 16 & 31) as fixed - 16.0);
    } else {
        show_particle(Particle.BODY_HIT, x, y, z);
    }
}

/// The Timestrike holds its target still and drops something on it. The object has no owner, so nobody is credited.
fn call_down_on(target: ref) {
    if target == none {
        return;
    }
    if is_ordinary_enemy(target.kind) && !target.flags.has(Body.HIT) {
        target.flags.set(Body.HELD);
    }
    flash_locally(TIMESTRIKE_FLASH);
    let object = spawn(Type.FALLING_OBJECT) else {
        report_dropped_shot(Weapon.TIMESTRIKE);
        return;
    };
    (object.x, object.y, object.z) = (target.x, target.y, target.z + target.height + 400.0);
    (object.source, object.flags, object.weapon) = (target, Body.GONE, Weapon.TIMESTRIKE);
    // Where the target stands picks what falls.
    match whole(target.x) >> 2 & 3 {
        1 => object.appear_as(0x62, 64.0),
        3 => object.appear_as(0x61, 48.0),
        _ => object.appear_as(0x60, 128.0),
    }
}

fn appear_as(animation: u16, radius: fixed) {
    self.radius = radius;
    play(self, animation, 5);
    insert(self);
}

fn play_locally(id: u16) {
    if is_local_player() {
        emit sound(id);
    }
}

fn flash_locally(flash: u32) {
    if is_local_player() {
        hurt_flash = flash;
    }
}
