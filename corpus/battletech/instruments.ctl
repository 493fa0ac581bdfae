// The sensor, lamps, HUD and MechTech. That they watch power, and the lamp's message, are recovered. What each reports
// is modelled.
use battletech_power;

behaviour Instrument {
    fields { working: bool, reading: fixed }
}

const SENSOR_RANGE: fixed = 1000;

/// Reads the range to the target.
controller Sensor = Class.SENSOR: HeatSink, Powered, Instrument {
    state Scanning {
        draw_power();
        let mech = self.owner;
        self.working = has_power() && mech.has_target() && mech.range_to(mech.target) <= SENSOR_RANGE;
        self.reading = if self.working { mech.range_to(mech.target) } else { 0 };
    }
}

controller Searchlight = Class.SEARCHLIGHT: Watcher, Lamp, Instrument {
    state Shining { self.working = self.switched_on && sees_power(); }
}

/// Reads the target's temperature.
controller ThermalSight = Class.THERMAL_SIGHT: Watcher, Lamp, Instrument {
    state Looking {
        self.working = self.switched_on && sees_power();
        self.reading = if self.working && self.owner.has_target() { self.owner.target.temperature } else { 0 };
    }
}

/// Reads its own mech's temperature.
controller Hud = Class.HUD: Watcher, Instrument {
    state Showing {
        self.working = sees_power();
        self.reading = if self.working { self.owner.temperature } else { 0 };
    }
}

/// Reads the number of subsystems lost.
controller MechTech = Class.MECH_TECH: Watcher, Instrument {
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
