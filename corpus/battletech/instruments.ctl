// The sensor, lamps, HUD and MechTech. That they watch power, and the lamp's message, are recovered. What each reports
// is modelled.
use battletech_power;
use battletech_aim;

behaviour Instrument {
    fields { working: bool, reading: fixed }
}

/// The kilojoules a second by which the searchlight warms the bus.
private const SEARCHLIGHT_LOAD: fixed = 4;

/// Whether there is such an instrument, and it is neither lost nor dark.
fn is_working(part: ref) -> bool {
    let instrument = part as ref Instrument;
    instrument != none && instrument.working
}

/// Reads the range to the target.
controller Sensor = Class.SENSOR: HeatSink, Powered, Instrument {
    state Scanning {
        draw_power();
        let mech = self.owner;
        self.working = has_power() && mech.has_target() && mech.range_to(mech.target) <= sensor_range;
        self.reading = if self.working { mech.range_to(mech.target) } else { 0 };
    }
}

controller Searchlight = Class.SEARCHLIGHT: Watcher, PowerWatcher, Lamp, Instrument {
    state Shining {
        self.working = self.switched_on && sees_power();
        if self.working { carry(self.watched, SEARCHLIGHT_LOAD); }
    }
}

/// Reads the target's temperature.
controller ThermalSight = Class.THERMAL_SIGHT: Watcher, PowerWatcher, Lamp, Instrument {
    state Looking {
        self.working = self.switched_on && sees_power();
        self.reading = if self.working && self.owner.has_target() { self.owner.target.temperature } else { 0 };
    }
}

/// Reads its own mech's temperature.
controller Hud = Class.HUD: Watcher, PowerWatcher, Instrument {
    fields {
        /// Whether a beam that was fired now would strike the target.
        is_on_target: bool,
    }

    state Showing {
        let mech = chassis();
        self.working = sees_power();
        self.reading = if self.working { mech.temperature } else { 0 };
        self.is_on_target = self.working && mech.has_target() && mech.target.trace(mech.boresight(), BEAM_REACH).is_hit;
    }
}

/// Reads the number of subsystems lost.
controller MechTech = Class.MECH_TECH: Watcher, PowerWatcher, Instrument {
    fields {
        weapons_left: u8,
        /// The slot of a gun whose jam nobody has seen to, or 0.
        jammed_slot: u8,
    }

    state Inspecting {
        self.working = sees_power();
        (self.reading, self.weapons_left, self.jammed_slot) = (0, 0, 0);
        let part = self.owner.controls.next;
        while self.working && part != none max ROSTER_SLOTS {
            if part.destroyed { self.reading += 1; }
            if part.kind == Weapon { self.weapons_left += 1; }
            if part.needs_clearing() { self.jammed_slot = part.roster_slot; }
            part = part.next;
        }
    }
}
