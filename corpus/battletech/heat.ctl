// The heat family. Every generator, powered subsystem and weapon is a heat sink too.
// The course that heat takes is recovered. Capacities, conduction and rates are modelled.
use battletech_chassis;

const LOAD_SAMPLES = 15;

// A subsystem keeps its heat when it loses its routine.
entity {
    /// Made since its last tick.
    pending_heat: fixed,
    /// What it holds beyond what it would at the ambient temperature.
    heat_energy: fixed,
}

behaviour HeatSink {
    fields {
        /// The average of the samples.
        heat_load: fixed,
        /// Its rise above the ambient temperature in each of its last ticks.
        load_samples: [fixed; LOAD_SAMPLES],
        coolant_on: bool,
        bank: ref,
    }
}

/// The heat watcher. It is no sink itself, but follows the alarm of one.
behaviour Watcher {
    fields { watched: ref, heat_alarm: Alarm }

    // An unresolved link is safe, and shows no heat.
    before { self.heat_alarm = if self.watched == none { Alarm.NORMAL } else { self.watched.alarm }; }
}

/// All heat made, less all heat shed.
global heat_balance: fixed;

/// Kilojoules a kelvin. Any other sink holds one.
const BANK_CAPACITY = 4;
/// Kilojoules a second for each kelvin between a sink and the bank.
const CONDUCTANCE: fixed = 0.25;
/// The share of its heat that the bank sheds in a second.
const RELAXATION: fixed = 0.5;
const COOLANT_ON_ABOVE: fixed = 350;
const COOLANT_OFF_BELOW: fixed = 325;
/// The kilojoules that one filling of coolant carries off.
const COOLANT_HEAT = 64;
/// In fillings a second.
const DRAIN_RATE: fixed = 0.25;
const REDRAW_RATE: fixed = 0.125;
const CONDENSER_RATE: fixed = 0.03125;
/// In fillings, before the bank scales it.
const RESERVOIR_CAPACITY = 16;
const INJECTION: fixed = 1;

fn make_heat(amount: fixed) {
    self.pending_heat += amount;
    heat_balance += amount;
}

fn shed_heat(wanted: fixed) {
    let amount = min(wanted, self.heat_energy);
    add_energy(-amount);
    heat_balance -= amount;
}

fn add_energy(amount: fixed) {
    self.heat_energy += amount;
    let capacity = if self.class == Class.HEAT_SINK_BANK { BANK_CAPACITY } else { 1 };
    self.temperature = AMBIENT + self.heat_energy / capacity;
}

/// The tick of every heat sink.
fn sink_heat() {
    add_energy(self.pending_heat);
    self.pending_heat = 0;
    sample_load();
    conduct_to_bank();
    run_coolant();
    set_alarm(
        if self.temperature >= failure_temperature { Alarm.FAILURE }
        else if self.temperature >= degradation_temperature { Alarm.DEGRADATION }
        else { Alarm.NORMAL }
    );
}

private fn sample_load() {
    self.load_samples[frame % LOAD_SAMPLES] = self.temperature - AMBIENT;
    let total: fixed = 0;
    for sample in self.load_samples { total += sample; }
    self.heat_load = total / LOAD_SAMPLES;
}

private fn conduct_to_bank() {
    let bank = self.bank else { return; };
    let flow = this_tick((self.temperature - bank.temperature) * CONDUCTANCE);
    add_energy(-flow);
    bank.add_energy(flow);
}

private fn run_coolant() {
    if self.temperature > COOLANT_ON_ABOVE { self.coolant_on = true; }
    if self.temperature < COOLANT_OFF_BELOW { self.coolant_on = false; }
    if self.class == Class.RESERVOIR { return; }
    if self.coolant_on {
        let drained = min(this_tick(DRAIN_RATE), self.coolant);
        self.coolant -= drained;
        shed_heat(drained * COOLANT_HEAT);
    }
    if self.coolant == 1 { return; }
    let reservoir = chassis().reservoir else { return; };
    self.coolant += reservoir.draw_coolant(min(this_tick(REDRAW_RATE), 1 - self.coolant));
}

fn set_alarm(alarm: Alarm) {
    if alarm != self.alarm { emit alarm_changed(self.owner, self.roster_slot, alarm); }
    self.alarm = alarm;
}

/// The original's routine at 0x4AE73C.
controller HeatSinkBank = Class.HEAT_SINK_BANK: HeatSink {
    state Relaxing {
        sink_heat();
        shed_heat(this_tick(self.heat_energy * RELAXATION));
    }
}

enum Valve { SHUT, HALF_OPEN, OPEN }
private const OPENINGS: [fixed; len(Valve)] = [0, 0.5, 1];

/// Its valve shares its work between chilling the bank and winning coolant back.
controller Condenser = Class.CONDENSER: HeatSink {
    fields {
        valve: Valve,
        /// In kilojoules a second.
        refrigeration_output: fixed,
    }

    state Condensing {
        sink_heat();
        let (opening, effort) = (OPENINGS[self.valve], if self.alarm == Alarm.NORMAL { 1 } else { 0 });
        self.refrigeration_output = refrigeration * opening * effort;
        if self.bank != none { self.bank.shed_heat(this_tick(self.refrigeration_output)); }

        let reservoir = chassis().reservoir as ref Reservoir else { return; };
        let condensed = this_tick(CONDENSER_RATE * (1 - opening) * effort);
        reservoir.coolant = min(reservoir.coolant + condensed / reservoir.coolant_capacity(), 1);
    }
}

fn condenser_receives(message: Message) {
    if message != Message.MOVE_VALVE {
        subsystem_receives(message);
        return;
    }
    let condenser = self as ref Condenser else { return; };
    condenser.valve = ((condenser.valve as i32 + 1) % len(Valve)) as Valve;
}

controller Reservoir = Class.RESERVOIR: HeatSink {
    state Holding { sink_heat(); }
}

/// This reservoir's, in fillings. It is scaled by the bank to which it is linked.
fn coolant_capacity() -> fixed {
    let reservoir = self as ref Reservoir;
    RESERVOIR_CAPACITY * if reservoir != none && reservoir.bank != none { bank_scale } else { 1.0 }
}

/// Takes up to so many fillings from this reservoir.
fn draw_coolant(wanted: fixed) -> fixed {
    let capacity = coolant_capacity();
    let share = min(wanted / capacity, self.coolant);
    self.coolant -= share;
    share * capacity
}

fn reservoir_receives(message: Message) {
    if message == Message.INJECT_COOLANT {
        let reservoir = self as ref Reservoir else { return; };
        let bank = reservoir.bank else { return; };
        bank.shed_heat(draw_coolant(INJECTION) * COOLANT_HEAT);
    } else {
        if message == Message.TAKE_DAMAGE { self.coolant = 0; }
        subsystem_receives(message);
    }
}

invariant "no heat comes from nowhere" {
    let held: fixed = 0;
    for part in entities { held += part.heat_energy + part.pending_heat; }
    held == heat_balance
}

invariant "nothing is colder than the air" for part in entities { part.heat_energy >= 0 }
