// What all weapons share. Recovered, but for the need to see the target, and what a jam does.
use battletech_targeting;
use battletech_projectiles;

const UNJAM_TIME: fixed = 4;
/// What is left of that once the pilot has seen to it.
const CLEARING_TIME: fixed = 0.5;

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
        if self.has_just_jammed {
            (self.has_just_jammed, self.timer) = (false, UNJAM_TIME);
            emit jammed(self.owner, self.roster_slot);
        }
        if time_is_up() { goto Reloading; }
    }
}

fn should_fire() -> bool {
    self.trigger_edge && self.armed && !self.owner.destroyed && chassis().has_lock()
}

/// Whether this subsystem is a gun with a jam that nobody has seen to.
fn needs_clearing() -> bool {
    let gun = self as ref ProjectileWeapon;
    gun != none && gun.state == ProjectileWeapon.Jammed && gun.timer > CLEARING_TIME
}

fn gun_receives(message: Message) {
    let gun = self as ref ProjectileWeapon;
    match message {
        Message.JAMMED => { if gun != none { gun.has_just_jammed = true; } }
        Message.CLEAR_JAM => { if needs_clearing() { gun.timer = CLEARING_TIME; } }
        _ => powered_receives(message),
    }
}
