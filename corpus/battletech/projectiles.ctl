// The projectile weapon, the missile launcher and their ammo bin. That they count as weapons, the bin's alarm and the
// jammed message are recovered. Reloading, salvos and flight are modelled.
use battletech_damage;

const RELOAD_TIME: fixed = 2;
const SALVO = 4;
const ROUND_HEAT: fixed = 4;

struct Round { speed: fixed, damage: Damage, amount: fixed }
const SHELL = Round { speed: 400, damage: Damage.BALLISTIC, amount: 12 };
const MISSILE = Round { speed: 128, damage: Damage.EXPLOSIVE, amount: 4 };

controller AmmoBin = Class.AMMO_BIN {
    fields { rounds: u8 }

    state Feeding {
        set_alarm(
            if self.rounds == 0 { Alarm.FAILURE }
            else if self.rounds <= bin_rounds / 4 { Alarm.DEGRADATION }
            else { Alarm.NORMAL }
        );
    }
}

/// A missile launcher is a projectile weapon that fires a salvo.
controller ProjectileWeapon = Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER: HeatSink, Powered, Timed, Weapon, Jamming {
    state Reloading {
        if has_power() && time_is_up() { goto Loaded; }
    }
    state Loaded {
        if should_fire() && fire_rounds(if self.class == Class.MISSILE_LAUNCHER { SALVO } else { 1 }) {
            self.timer = RELOAD_TIME;
            goto Reloading;
        }
    }
}

/// Says whether any left. A round for which the pool has no room stays in the bin.
private fn fire_rounds(wanted: u8) -> bool {
    let mech = chassis();
    let bin = mech.ammo_bin as ref AmmoBin else { return false; };
    let rounds_before = bin.rounds;
    let round = if self.class == Class.MISSILE_LAUNCHER { Projectile.Missile } else { Projectile.Shell };
    for _ in 0..min(wanted, bin.rounds) max SALVO {
        spawn(Projectile {
            state: round,
            x: mech.x,
            y: mech.y,
            owner: mech,
            target: mech.target,
            aimed_zone: mech.controls.aimed_zone,
        }) else { break; };
        bin.rounds -= 1;
        make_heat(ROUND_HEAT);
        emit shot(mech, mech.target, self.class);
    }
    bin.rounds < rounds_before
}

controller Projectile = Type.PROJECTILE {
    fields { aimed_zone: Zone }

    state Shell { fly(SHELL); }
    state Missile { fly(MISSILE); }
}

private fn fly(self: ref Projectile, round: Round) {
    let step = this_tick(round.speed);
    if range_to(self.target) <= step {
        self.target.take_hit(self.owner, self.aimed_zone, round.damage, round.amount);
        release(self);
        return;
    }
    self.heading = bearing_to(self.target);
    self.x += step * cos(self.heading);
    self.y += step * sin(self.heading);
}
