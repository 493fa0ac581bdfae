// The emitter and the PPC. The sequence is recovered; the split and the timings are modelled.
use battletech_damage;

/// The share of its source's rated voltage that an emitter gains in a second.
const CHARGE_RATE: fixed = 0.75;
const DISCHARGE_TIME: fixed = 0.25;

/// The PPC's own routine for firing (0x4BB878) only calls the emitter's.
controller Emitter = Class.EMITTER | Class.PPC: HeatSink, Powered, Timed, Weapon {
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
private fn fire_beam() {
    let mech = self.owner;
    let energy = shot_energy * self.energy_coefficient;
    let damage_portion = energy * damage_share;
    make_heat(energy - damage_portion);
    self.charge = 0;
    self.timer = DISCHARGE_TIME;
    emit shot(mech, mech.target, self.class);
    mech.target.take_hit(mech, mech.controls.aimed_zone, Damage.LASER, damage_portion);
}
