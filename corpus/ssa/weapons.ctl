// The single player's five weapons. Aiming, the hits, and the delay of the first shot are recovered. Choosing a weapon,
// its ammunition and the time between its shots are modelled.

use ssa_launch;

input fire: bool;
/// The number of a weapon to take up, if it is owned. 0 keeps the present one.
input weapon: u8;

/// Ticks from one shot to the next, by weapon number less one. Stand-ins.
param weapon_cadence: [u8; 10] = [0, 18, 0, 0, 0, 45, 40, 0, 0, 70];

/// 0 until the first frame, when it becomes the chainsaw.
global weapon_in_hand: Weapon;
/// How far the weapon is lowered, from 0 to `DROP_TICKS`.
global weapon_drop: u8;
global is_attacking: bool;
/// Ticks left of the present attack, or 0 before its shot.
global recoil: i16;
global fire_was_held: bool;
/// The weapon lowers by itself in front of a switch.
global is_at_switch: bool;

const DROP_TICKS = 18;
const EYE: fixed = 96.0;
const PISTOL_DAMAGE: u32 = 10;

event weapon_fired(number: u8);

export fn run_weapons() {
    let shooter = player() else { return; };
    if weapon_in_hand == 0 {
        weapon_in_hand = Weapon.CHAINSAW;
    }
    if is_attacking {
        shooter.attack();
    } else if is_at_switch || wants_another_weapon() {
        weapon_drop = min(weapon_drop + ticks, DROP_TICKS);
        if weapon_drop == DROP_TICKS && wants_another_weapon() {
            weapon_in_hand = weapon;
        }
    } else if weapon_drop > 0 {
        weapon_drop = max(weapon_drop - ticks, 0);
    } else {
        is_attacking = fire && shooter.health != 0 && is_loaded();
    }
    fire_was_held = fire;
}

fn is_lowering() -> bool {
    !is_attacking && weapon_drop < DROP_TICKS && (is_at_switch || wants_another_weapon())
}

fn wants_another_weapon() -> bool {
    let is_owned = match weapon {
        Weapon.CHAINSAW => true,
        Weapon.PISTOL | Weapon.ROCKET_LAUNCHER | Weapon.PRION_GUN | Weapon.CANNON => weapons_owned >> weapon & 1 != 0,
        _ => false,
    };
    is_owned && weapon != weapon_in_hand
}

fn is_loaded() -> bool {
    weapon_in_hand <= Weapon.PISTOL || ammunition[weapon_in_hand - 1] > 0
}

fn attack() {
    if weapon_in_hand == Weapon.CHAINSAW {
        discharge();
        is_attacking = fire && self.health != 0 && !is_at_switch && !wants_another_weapon();
        return;
    }
    if recoil == 0 {
        discharge();
        emit weapon_fired(weapon_in_hand);
        recoil = weapon_cadence[weapon_in_hand - 1];
    }
    recoil = max(recoil - ticks, 0);
    is_attacking = recoil > 0;
}

/// Looks ahead, then a little to each side at half the range, and shoots at the slope of the last look.
fn discharge() {
    let range = weapon_range[weapon_in_hand - 1] as fixed;
    let (probe, reach) = (Probe.AHEAD, range);
    let (seen, slope, is_stopped, stopped_at) = aim(self, self.heading, EYE, reach);
    if seen == none {
        (probe, reach) = (Probe.RIGHT, range >> 1);
        (seen, slope, is_stopped, stopped_at) = aim(self, self.heading + PROBE_SPREAD, EYE, reach);
    }
    if seen == none {
        probe = Probe.LEFT;
        (seen, slope, is_stopped, stopped_at) = aim(self, self.heading - PROBE_SPREAD, EYE, reach);
    }
    match weapon_in_hand {
        Weapon.CHAINSAW => hit(reach, slope, ticks as u32),
        Weapon.PISTOL => hit(reach, slope, PISTOL_DAMAGE),
        _ => {
            eye_height = EYE;
            launch(weapon_in_hand, probe, range, slope, is_stopped, stopped_at) else { return; };
            ammunition[weapon_in_hand - 1] -= 1;
        }
    }
}

/// The shot goes along `facing`, whichever look found the target.
fn hit(range: fixed, slope: fixed, amount: u32) {
    let victim = trace_shot(self, self.facing << 8, EYE, range, slope) else { return; };
    if victim.health != 0 {
        (credited_player, credited_weapon) = (self.player_index + 1, weapon_in_hand);
        damage(victim, amount, self, Credit.STANDING);
        (credited_player, credited_weapon) = (0, 0);
    }
}
