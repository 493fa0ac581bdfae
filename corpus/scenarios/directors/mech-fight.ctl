// Pilots one mech against another, and ends the run when the attacker is dead, or has won and cooled.
use math;
use battletech_game;

pool 80;
// Two masters, each with up to four weapons of either sort, and a replicant.
controller Mech max 3;
controller Emitter max 8;
controller ProjectileWeapon max 8;
controller Projectile max 12;

/// The attacker's trigger stays down, so it has only one edge.
input hold_trigger: bool;
/// The defender shoots back.
input return_fire: bool;
/// The attacker makes straight for the defender at full throttle.
input ram: bool;
/// The attacker's elevation axis.
input look_up: fixed;
/// Posted to the attacker's subsystem in `message_slot`, in every frame that it is not 0.
input message: Message;
input message_slot: u8;

global attacker: ref;
global defender: ref;
global peak_temperature: fixed;

const COOLED = AMBIENT + 1;
const CRUISE: fixed = 0.375;
/// The pilot pulls the trigger once in so many frames.
const TRIGGER_PERIOD = 48;
/// A stick is hard over for an error of this many radians.
const FULL_STICK: fixed = 0.25;

start {
    let _ = spawn(Pilot);
    attacker = build_mech(MASTER);
    defender = build_mech(MASTER);
    attacker.replicant = build_mech(REPLICANT);
    (attacker.x, attacker.y, attacker.target) = (-80, -50, defender);
    (defender.x, defender.y, defender.target) = (40, 30, attacker);
    defender.heading = 0x8000;
}

/// How far to the left of this mech's nose its target is, in radians.
fn off_the_nose() -> fixed {
    from_bits((bearing_to(self.target) - self.heading) as i16) * 2 * PI
}

fn track_target() {
    self.controls.twist_axis = (off_the_nose() - self.twist) / FULL_STICK;
}

controller Pilot = 1 max 1 {
    before {
        peak_temperature = max(peak_temperature, attacker.temperature);
        attacker.controls.elevation_axis = look_up;
        if message != Message.NONE { attacker.post(message_slot, message); }
    }

    state Fighting {
        if attacker.destroyed || defender.destroyed { become Cooling; }
        let pulls = frame % TRIGGER_PERIOD == 0;
        attacker.track_target();
        attacker.controls.trigger = pulls || hold_trigger;
        attacker.controls.throttle = if ram { 1 } else { CRUISE };
        attacker.controls.turn_axis = if ram { attacker.off_the_nose() / FULL_STICK } else { 0 };
        defender.track_target();
        defender.controls.trigger = pulls && return_fire;
    }

    state Cooling {
        for mech in Mech {
            let controls = mech.controls;
            (controls.trigger, controls.throttle, controls.turn_axis) = (false, 0, 0);
            controls.twist_axis = -mech.twist / FULL_STICK;
        }
        if attacker.destroyed { stop "lost"; } else if attacker.temperature < COOLED { stop "won"; }
    }
}
