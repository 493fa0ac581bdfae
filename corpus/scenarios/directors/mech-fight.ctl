// Pilots one mech against another, and ends the run when the attacker is dead, or has won and cooled.
use math;
use battletech_pilot;

pool 80;
// Two masters, each with up to four weapons of either sort and one MechTech, and a replicant.
controller Mech max 3;
controller Emitter max 8;
controller ProjectileWeapon max 8;
controller Projectile max 12;
controller MechTech max 2;

/// The attacker's trigger stays down, so it has only one edge.
input hold_trigger: bool;
/// The defender shoots back.
input return_fire: bool;
/// The attacker makes straight for the defender at full throttle.
input ram: bool;
/// The attacker's elevation axis, in place of the pilot's aim, unless it is 0.
input look_up: fixed;
/// Posted to the attacker's subsystem in `message_slot`, in every frame that it is not 0.
input message: Message;
input message_slot: u8;

global attacker: ref Mech;
global defender: ref Mech;
global peak_temperature: fixed;

const COOLED = AMBIENT + 1;
const CRUISE: fixed = 0.375;
/// The pilot pulls the trigger once in so many frames.
const TRIGGER_PERIOD = 48;
/// The attacker halts when its sensor reads this range.
const STAND_OFF: fixed = 85;

start {
    let _ = spawn(Pilot);
    attacker = build_mech(MASTER) as ref Mech;
    defender = build_mech(MASTER) as ref Mech;
    attacker.replicant = build_mech(REPLICANT);
    (attacker.x, attacker.y, attacker.target) = (-80, -50, defender);
    (defender.x, defender.y, defender.target) = (40, 30, attacker);
    defender.heading = 0x8000;
}

/// Unless `head_on`, the mech holds its course for as long as its torso can follow.
fn track_target(self: ref Mech, head_on: bool) {
    let angle = off_the_nose(self.target);
    bring_to_bear(angle, wanted: if head_on { 0 } else { angle });
    aim_for_the_legs();
}

controller Pilot = 1 max 1 {
    before {
        peak_temperature = max(peak_temperature, attacker.temperature);
        if message != Message.NONE { attacker.post(message_slot, message); } else { attacker.mind_the_cockpit(); }
        defender.mind_the_cockpit();
    }

    state Fighting {
        if attacker.destroyed || defender.destroyed { become Cooling; }
        let pulls = frame % TRIGGER_PERIOD == 0;
        let (charges, halts) = (ram || attacker.is_disarmed(), attacker.has_closed_to(STAND_OFF));
        attacker.track_target(head_on: charges);
        if look_up != 0 { attacker.controls.elevation_axis = look_up; }
        attacker.controls.trigger = hold_trigger || pulls && attacker.likes_the_shot();
        attacker.controls.throttle = if charges { 1 } else if halts { 0 } else { CRUISE };

        defender.track_target(head_on: false);
        defender.controls.trigger = return_fire && pulls && defender.likes_the_shot();
    }

    state Cooling {
        for mech in Mech {
            let controls = mech.controls;
            (controls.trigger, controls.throttle, controls.turn_axis, controls.elevation_axis) = (false, 0, 0, 0);
            controls.twist_axis = -mech.twist / FULL_STICK;
        }
        if attacker.destroyed { stop "lost"; } else if attacker.temperature < COOLED { stop "won"; }
    }
}
