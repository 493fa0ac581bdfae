// The sensor, lamps, HUD and MechTech. That they watch power, and the lamp's message, are recovered. What each reports
// is modelled.
use battletech_game;

entity { working: bool, reading: fixed }

alias switched_on = armed;

const SENSOR_RANGE: fixed = 1000;

/// Reads the range to the target.
controller Sensor = Class.SENSOR {
    state Scanning {
        draw_power();
        let mech = self.owner;
        self.working = has_power() && mech.has_target() && mech.range_to(mech.target) <= SENSOR_RANGE;
        self.reading = if self.working { mech.range_to(mech.target) } else { 0 };
    }
}

controller Searchlight = Class.SEARCHLIGHT {
    state Shining { self.working = self.switched_on && sees_power(); }
}

/// Reads the target's temperature.
controller ThermalSight = Class.THERMAL_SIGHT {
    state Looking {
        self.working = self.switched_on && sees_power();
        self.reading = if self.working && self.owner.has_target() { self.owner.target.temperature } else { 0 };
    }
}

fn lamp_receives(message: Message) {
    if message == Message.TOGGLE_LAMP { self.switched_on = !self.switched_on; } else { subsystem_receives(message); }
}

/// Reads its own mech's temperature.
controller Hud = Class.HUD {
    state Showing {
        self.working = sees_power();
        self.reading = if self.working { self.owner.temperature } else { 0 };
    }
}

/// Reads the number of subsystems lost.
controller MechTech = Class.MECH_TECH {
    state Inspecting {
        self.working = sees_power();
        self.reading = 0;
        let part = self.owner.controls.next;
        while self.working && part != none max ROSTER_SLOTS {
            if part.destroyed { self.reading += 1; }
            part = part.next;
        }
    }
}
