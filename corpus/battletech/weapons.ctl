// What all weapons share. Recovered, but for how long a jam lasts.
use battletech_power;

const UNJAM_TIME: fixed = 4;

/// It is powered too.
behaviour Weapon {
    fields {
        armed: bool,
        /// Whether the trigger was down at its last tick.
        trigger_was_down: bool,
        /// Whether it has gone down since the tick before. An edge that finds the weapon unready is lost.
        trigger_edge: bool,
    }

    before {
        draw_power();
        let is_down = self.owner.controls.trigger;
        self.trigger_edge = is_down && !self.trigger_was_down;
        self.trigger_was_down = is_down;
    }
}

/// A weapon that fires rounds. Its controller has the state `Reloading`.
behaviour Jamming {
    fields { jam_time: fixed }

    on self.jam_time > 0 => Jammed;
    state Jammed {
        self.jam_time = max(self.jam_time - dt, 0);
        if self.jam_time == 0 {
            self.timer = 0;
            goto Reloading;
        }
    }
}

fn should_fire() -> bool {
    self.trigger_edge && self.armed && self.owner.has_target() && !self.owner.destroyed
}

fn gun_receives(message: Message) {
    if message != Message.JAMMED {
        powered_receives(message);
        return;
    }
    let gun = self as ref Jamming else { return; };
    gun.jam_time = UNJAM_TIME;
}
