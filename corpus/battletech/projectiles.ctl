// The projectile weapon, the missile launcher and their ammo bin. That they count as weapons, the bin's alarm and the
// jammed message are recovered. Reloading, salvos and flight are modelled.
use math;
use battletech_game;

/// What a bin holds.
alias rounds = weapon_count;
/// The bin that feeds a mech's weapons.
alias ammo_bin = source;

const RELOAD_TIME: fixed = 2;
const UNJAM_TIME: fixed = 4;
const SALVO = 4;
const ROUND_HEAT: fixed = 4;
const SHELL_SPEED: fixed = 400;
const SHELL_DAMAGE: fixed = 12;
const MISSILE_SPEED: fixed = 128;
const MISSILE_DAMAGE: fixed = 4;

controller AmmoBin = Class.AMMO_BIN {
    state Feeding {
        set_alarm(
            if self.rounds == 0 { Alarm.FAILURE }
            else if self.rounds <= bin_rounds / 4 { Alarm.DEGRADATION }
            else { Alarm.NORMAL }
        );
    }
}

/// A missile launcher is a projectile weapon that fires a salvo.
controller ProjectileWeapon = Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER {
    before { tend_weapon(); }

    state Reloading {
        if has_power() && time_is_up() { goto Loaded; }
    }
    state Loaded {
        if should_fire() && fire_rounds(if self.class == Class.MISSILE_LAUNCHER { SALVO } else { 1 }) {
            self.timer = RELOAD_TIME;
            goto Reloading;
        }
    }
    state Jammed {
        if time_is_up() { goto Reloading; }
    }
}

fn projectile_weapon_receives(message: Message) {
    if message != Message.JAMMED {
        powered_receives(message);
    } else if self.kind == ProjectileWeapon {
        self.timer = UNJAM_TIME;
        self.state = ProjectileWeapon.Jammed;
    }
}

/// Says whether any left. A round for which the pool has no room stays in the bin.
fn fire_rounds(wanted: u8) -> bool {
    let mech = self.owner;
    let bin = mech.ammo_bin else { return false; };
    if bin.destroyed { return false; }
    let rounds_before = bin.rounds;
    for round in 0..min(wanted, bin.rounds) max SALVO {
        let projectile = spawn(Projectile) else { break; };
        (projectile.x, projectile.y) = (mech.x, mech.y);
        (projectile.owner, projectile.target) = (mech, mech.target);
        projectile.aimed_zone = mech.controls.aimed_zone;
        if self.class == Class.MISSILE_LAUNCHER { projectile.state = Projectile.Missile; }
        bin.rounds -= 1;
        make_heat(ROUND_HEAT);
        emit shot(mech, mech.target, self.class);
    }
    bin.rounds < rounds_before
}

controller Projectile = Type.PROJECTILE {
    state Shell { fly(SHELL_SPEED, Damage.BALLISTIC, SHELL_DAMAGE); }
    state Missile { fly(MISSILE_SPEED, Damage.EXPLOSIVE, MISSILE_DAMAGE); }
}

fn fly(speed: fixed, damage: Damage, amount: fixed) {
    let step = this_tick(speed);
    if range_to(self.target) <= step {
        self.target.take_hit(self.owner, self.aimed_zone, damage, amount);
        release(self);
        return;
    }
    self.heading = bearing_to(self.target);
    self.x += step * cos(self.heading);
    self.y += step * sin(self.heading);
}
