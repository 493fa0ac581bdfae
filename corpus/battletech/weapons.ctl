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

/// A weapon that fires rounds. Its controller is `Timed`, and has the state `Reloading`.
behaviour Jamming {
    fields { has_just_jammed: bool }

    on self.has_just_jammed => Jammed;
    state Jammed {
        if self.has_just_jammed { (self.has_just_jammed, self.timer) = (false, UNJAM_TIME); }
        if time_is_up() { goto Reloading; }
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
    gun.has_just_jammed = true;
}
