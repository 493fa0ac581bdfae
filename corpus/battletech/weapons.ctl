// What all weapons share, and the emitter. The sequence is recovered; the split and the timings are modelled.
use battletech_game;

entity { armed: bool }

/// Whether the trigger was down at a weapon's last tick.
alias trigger_was_down = trigger;
/// Whether it has gone down since the tick before.
alias trigger_edge = in_contact;

/// The share of its source's rated voltage that an emitter gains in a second.
const CHARGE_RATE: fixed = 0.75;
const DISCHARGE_TIME: fixed = 0.25;

/// The start of every weapon's tick. An edge that finds the weapon unready is lost.
fn tend_weapon() {
    draw_power();
    let is_down = self.owner.controls.trigger;
    self.trigger_edge = is_down && !self.trigger_was_down;
    self.trigger_was_down = is_down;
}

fn should_fire() -> bool {
    self.trigger_edge && self.armed && self.owner.has_target() && !self.owner.destroyed
}

/// The PPC's own routine for firing (0x4BB878) only calls the emitter's.
controller Emitter = Class.EMITTER | Class.PPC {
    before { tend_weapon(); }

    state Charging {
        if has_power() { self.charge = min(self.charge + this_tick(CHARGE_RATE), seek_voltage); }
        if self.charge == seek_voltage { goto Loaded; }
    }
    state Loaded {
        if should_fire() {
            fire_beam();
            goto Discharging;
        }
    }
    state Discharging {
        if time_is_up() { goto Charging; }
    }
}

/// 0x4BACE8.
fn fire_beam() {
    let mech = self.owner;
    let energy = shot_energy * self.energy_coefficient;
    let damage_portion = energy * damage_share;
    make_heat(energy - damage_portion);
    self.charge = 0;
    self.timer = DISCHARGE_TIME;
    emit shot(mech, mech.target, self.class);
    mech.target.take_hit(mech, mech.controls.aimed_zone, Damage.LASER, damage_portion);
}
