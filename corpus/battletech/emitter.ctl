// The emitter and the PPC. The sequence is recovered; the split and the timings are modelled.
use battletech_aim;

/// The share of its source's rated voltage that an emitter gains in a second.
const CHARGE_RATE: fixed = 0.75;
const DISCHARGE_TIME: fixed = 0.25;
/// The kilojoules a second by which charging warms the generator, and the bus.
private const CHARGING_LOAD: fixed = 20;

/// The PPC's own routine for firing (0x4BB878) only calls the emitter's.
controller Emitter = Class.EMITTER | Class.PPC: HeatSink, Powered, Timed, Weapon {
    state Charging {
        let sought = sought_voltage();
        if has_power() && self.charge < sought {
            self.charge = min(self.charge + this_tick(CHARGE_RATE), sought);
            carry(self.source, CHARGING_LOAD);
            carry(chassis().links.bus, CHARGING_LOAD);
        }
        if self.charge >= sought { goto Loaded; }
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

private fn sought_voltage() -> fixed {
    let setting = min(self.owner.controls.seek_setting, SEEK_SETTINGS - 1);
    max(seek_voltage * seek_voltages[setting], from_bits(1))
}

/// The original's routine at 0x4BACE8. The energy goes with the square of the voltage, as a capacitor's does.
private fn fire_beam() {
    let mech = chassis();
    let fullness = self.charge / seek_voltage;
    let energy = shot_energy * self.energy_coefficient * fullness * fullness;
    let damage_portion = energy * damage_share;
    make_heat(energy - damage_portion);
    self.charge = 0;
    self.timer = DISCHARGE_TIME;
    emit shot(mech, mech.target, self.class);

    let impact = mech.target.trace(mech.boresight(), BEAM_REACH);
    mech.target.take_shot(mech, impact, mech.controls.aimed_zone, Damage.LASER, damage_portion);
}
