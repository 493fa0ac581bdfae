// One cockpit of two. It holds its own mech, and the replicant of the other's.
use battletech_game;

pool 12;

/// The mech twists to and fro, a swing in so many frames, until it is told to stop.
param swing: u8 = 64;
param stops_in_frame: u32 = 400;

global own: ref;

fn torso_alone(instance: Instance) -> ref {
    let mech = bare_mech(instance);
    let _ = mech.fit(Class.TORSO);
    mech
}

start {
    let _ = spawn(Pilot);
    own = torso_alone(MASTER);
    let _ = torso_alone(REPLICANT);
}

controller Pilot = 1 {
    state Weaving {
        if frame == stops_in_frame { become Hit; }
        (own.controls.throttle, own.controls.turn_axis) = (1, 0.25);
        own.controls.twist_axis = if frame / swing as u32 % 2 == 0 { 0.5 } else { -0.25 };
    }
    state Hit {
        own.controls.twist_axis = 0;
        own.take_hit(own, Zone.LEFT_ARM, Damage.LASER, swing as fixed);
        own.take_hit(own, Zone.HEAD, Damage.LASER, 120);
        wait until false;
    }
}
