// The projectile weapon, the missile launcher and their ammo bin. That they count as weapons, the bin's alarm and the
// jammed message are recovered. Reloading, salvos, flight and the chance of a jam are modelled.
use battletech_aim;

const RELOAD_TIME: fixed = 2;
const SALVO = 4;
const ROUND_HEAT: fixed = 4;

/// What `jam_chance` is multiplied by at each heat alarm of the bin.
private const JAM_FACTORS = [1, 4, 8];

struct Round {
    speed: fixed,
    /// How fast it turns toward its target, in radians a second.
    homing: fixed,
    damage: Damage,
    amount: fixed,
}
const SHELL = Round { speed: 400, damage: Damage.BALLISTIC, amount: 12 };
const MISSILE = Round { speed: 128, homing: 0.25, damage: Damage.EXPLOSIVE, amount: 4 };

controller AmmoBin = Class.AMMO_BIN: Watcher {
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
controller ProjectileWeapon =
    Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER: HeatSink, Powered, Timed, Weapon, Jamming
{
    state Reloading {
        if has_power() && time_is_up() { goto Loaded; }
    }
    state Loaded {
        if should_fire() && fire_rounds(if self.class == Class.MISSILE_LAUNCHER { SALVO } else { 1 }) {
            self.timer = RELOAD_TIME;
            if feed_fails() { gun_receives(Message.JAMMED); }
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
    let line = mech.boresight();
    for _ in 0..min(wanted, bin.rounds) max SALVO {
        spawn(Projectile {
            state: round,
            x: line.origin.x,
            y: line.origin.y,
            heading: line.heading,
            slope: line.slope,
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

private fn feed_fails() -> bool {
    let bin = chassis().ammo_bin as ref AmmoBin else { return false; };
    from_bits(random(0x10000)) < jam_chance * JAM_FACTORS[bin.heat_alarm]
}

controller Projectile = Type.PROJECTILE {
    fields { aimed_zone: Zone, rise: fixed, slope: fixed }

    state Shell { fly(SHELL); }
    state Missile { fly(MISSILE); }
}

/// It is spent once it has come level with its target, or has left the heights at which it could strike.
private fn fly(self: ref Projectile, round: Round) {
    let (step, turn) = (this_tick(round.speed), this_tick(round.homing));
    wrapping self.heading += as_heading(clamp(angle_between(self.heading, bearing_to(self.target)), -turn, turn));

    let line = Ray { origin: Vec2 { x: self.x, y: self.y }, heading: self.heading, rise: self.rise, slope: self.slope };
    let impact = self.target.trace(line, step);
    if impact.distance <= step || abs(self.rise) > MECH_HEIGHT {
        self.target.take_shot(self.owner, impact, self.aimed_zone, round.damage, round.amount);
        release(self);
        return;
    }
    self.x += step * cos(self.heading);
    self.y += step * sin(self.heading);
    self.rise += step * self.slope;
}
