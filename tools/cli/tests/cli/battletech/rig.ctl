// Runs one state of the controller `Test`, which comes before every mech in a frame of 1/32 s. So after `wait n`, what
// it has built has had n more ticks.
use battletech_game;

param case: u8 = 0;

start {
    let test = spawn(Test) else { return; };
    test.state = case;
}

fn pass() { stop "passed"; }

fn near(value: fixed, expected: fixed) -> bool { abs(value - expected) < 0.001 }

/// A master with these classes in slots 1 to 3, and an enemy with no subsystems 100 m ahead.
fn mech_of(first: Class, second: Class, third: Class) -> ref Mech {
    mech_with([first, second, third, 0, 0, 0])
}

fn mech_with(classes: [Class; 6]) -> ref Mech {
    let mech = bare_mech(MASTER) as ref Mech;
    for class in classes {
        if class != Class.NONE { let _ = mech.fit(class); }
    }
    mech.link_subsystems();
    mech.target = bare_mech(MASTER);
    mech.target.x = 100;
    mech.controls.aimed_zone = Zone.CENTRE_TORSO;
    mech
}

/// The centre torso damage of this mech's target, whose armour is 240.
fn damage_dealt() -> fixed { self.target.zone_levels[Zone.CENTRE_TORSO] * 240 }

fn dealt(amount: fixed) -> bool { abs(damage_dealt() - amount) < 0.02 }

/// Pulls a mech's trigger for one frame.
task pull(mech: ref) {
    mech.controls.trigger = true;
    wait 1;
    mech.controls.trigger = false;
}
