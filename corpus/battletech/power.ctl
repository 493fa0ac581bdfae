// Generators, and what they feed. State 4 and the rule for a missing source are recovered; the rest is modelled.
use battletech_heat;

enum Voltage: u8 { NO_SOURCE, DEAD, LOW, OVERHEATED, READY = 4 }

/// It is a heat sink too.
behaviour Powered {
    fields { source: ref, voltage_state: Voltage, energy_coefficient: fixed }
}

/// A watcher whose sink is a powered subsystem, and which follows its voltage too.
behaviour PowerWatcher {
    fields { watched_voltage: Voltage }

    before {
        let bus = self.watched as ref Powered;
        self.watched_voltage = if bus == none { Voltage.NO_SOURCE } else { bus.voltage_state };
    }
}

behaviour Lamp {
    fields { switched_on: bool }
}

/// The rated voltage at which the energy coefficient is 1.
const NOMINAL_VOLTAGE = 100;
/// The share of its rated voltage that a generator gains in a second.
const SPIN_UP_RATE: fixed = 2;

controller Generator = Class.GENERATOR: HeatSink {
    fields { voltage: fixed }

    state Generating {
        sink_heat();
        if self.alarm == Alarm.FAILURE || self.owner.destroyed {
            self.voltage = 0;
        } else {
            self.voltage = min(self.voltage + this_tick(rated_voltage * SPIN_UP_RATE), rated_voltage);
        }
    }
}

controller PoweredSubsystem = Class.POWERED_SUBSYSTEM: HeatSink, Powered {
    state Drawing { draw_power(); }
}

fn connect(generator: ref) {
    self.source = generator;
    self.energy_coefficient = if generator != none && rated_voltage > 0 { rated_voltage / NOMINAL_VOLTAGE } else { 1 };
}

/// The tick of every powered subsystem.
fn draw_power() {
    sink_heat();
    let generator = self.source as ref Generator;
    self.voltage_state =
        if self.source == none { Voltage.NO_SOURCE }
        else if generator == none || generator.voltage == 0 { Voltage.DEAD }
        else if generator.voltage < rated_voltage { Voltage.LOW }
        else if self.alarm == Alarm.FAILURE { Voltage.OVERHEATED }
        else { Voltage.READY };
}

fn has_power() -> bool {
    self.voltage_state == Voltage.READY
}

/// What an instrument needs. An unresolved link is safe, and shows no power.
fn sees_power() -> bool {
    self.watched_voltage == Voltage.READY
}

/// What stops a motor. A low voltage does not, nor does an unresolved link.
fn sees_power_cut() -> bool {
    self.watched != none && !sees_power() && self.watched_voltage != Voltage.LOW
}

/// A current, in kilojoules a second, warms what carries it, if that still works.
fn carry(part: ref, load: fixed) {
    if part as ref HeatSink != none { part.make_heat(this_tick(load)); }
}

fn powered_receives(message: Message) {
    if message == Message.TAKE_DAMAGE { self.charge = 0; }
    subsystem_receives(message);
}

fn lamp_receives(message: Message) {
    if message != Message.TOGGLE_LAMP {
        subsystem_receives(message);
        return;
    }
    let lamp = self as ref Lamp else { return; };
    lamp.switched_on = !lamp.switched_on;
}
