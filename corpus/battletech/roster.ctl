// Building a mech from class ids. Recovered unless marked.
//
// Subsystems tick in the order in which they were spawned, so build every mech before anything that will be released: a
// release moves the last entity forward.
use battletech_projectiles;
use battletech_mech;

/// A mech with the subsystems of the param `roster`.
fn build_mech(instance: Instance) -> ref {
    let mech = bare_mech(instance);
    for place in 0..ROSTER_SLOTS {
        if roster[place] != Class.NONE { mech.fit(roster[place]).roster_slot = place + 1; }
    }
    mech.link_subsystems();
    mech
}

/// A mech with only its controls mapper. `fit` the rest, then `link_subsystems`.
fn bare_mech(instance: Instance) -> ref {
    let mech = spawn(Mech { instance: instance, temperature: AMBIENT, max_speed: top_speed, speed_effect: 1 });
    let controls = spawn(Controls { class: Class.CONTROLS_MAPPER, owner: mech, aimed_zone: Zone.NONE });
    need_room_for(mech);
    need_room_for(controls);
    mech.controls = controls;
    mech
}

private fn need_room_for(made: ref) {
    assert(made != none, "the pool, or a controller's `max`, is too small for the mechs and their rosters");
}

/// Adds a subsystem to the end of this mech's roster.
fn fit(class: Class) -> ref {
    let last: ref = self.controls;
    while last.next != none max ROSTER_SLOTS { last = last.next; }
    assert(last.roster_slot < ROSTER_SLOTS, "the roster is full");

    let part = spawn(routine_for(class, self.instance));
    need_room_for(part);
    last.next = part;
    (part.owner, part.class, part.roster_slot) = (self, class, last.roster_slot + 1);
    if is_weapon(class) { part.chassis().weapon_count += 1; }
    part.stock();
    part
}

/// Gives this subsystem what it starts with.
private fn stock() {
    if is_heat_sink(self.class) { (self.temperature, self.coolant) = (AMBIENT, 1); }
    let (weapon, bin) = (self as ref Weapon, self as ref AmmoBin);
    if weapon != none { weapon.armed = true; }
    if bin != none { bin.rounds = bin_rounds; }
}

/// Makes this mech as it was built, where it stands. If `powered`, its generators are already up to speed.
fn reset_to_initial_state(powered: bool) {
    let mech = self as ref Mech else { return; };
    let part = mech.controls.next;
    while part != none max ROSTER_SLOTS {
        part.reset_subsystem(powered);
        part = part.next;
    }
    (mech.destroyed, mech.zone_levels, mech.speed_effect, mech.heard_until) = (false, [0; ZONES], 1, 0);
    (mech.torso_joint, mech.shadow_joint) = (AT_REST, AT_REST);
    (mech.body_joint, mech.eye_joint, mech.eye_pitch) = (0, 0, 0);
    link_subsystems();
}

private fn reset_subsystem(powered: bool) {
    heat_balance -= self.heat_energy + self.pending_heat;
    (self.heat_energy, self.pending_heat, self.charge, self.twist, self.twist_rate) = (0, 0, 0, 0, 0);
    (self.destroyed, self.alarm) = (false, Alarm.NORMAL);
    // A change of routine clears the class's own fields.
    self.kind = Idle;
    self.kind = routine_for(self.class, self.owner.instance);
    self.state = 0;
    stock();
    let generator = self as ref Generator;
    if powered && generator != none { generator.voltage = rated_voltage; }
}

/// The gates: only a master runs a class's own routine, and for some classes only a dynamic master.
private fn routine_for(class: Class, instance: Instance) -> u16 {
    let is_master = !instance.any(INSTANCE_FIELD);
    let is_replicant = instance & INSTANCE_FIELD == Instance.REPLICANT;
    // Its constructor has not been identified, so it is left as the reconstruction leaves it.
    if class == Class.UNRESOLVED { return Idle; }
    if is_master && (instance.has(Instance.DYNAMIC) || !must_be_dynamic(class)) { return class; }
    if is_replicant && class == Class.TORSO { return TorsoCopy; }
    Idle
}

/// That the other classes need only a master is inferred.
private fn must_be_dynamic(class: Class) -> bool {
    match class {
        Class.CONDENSER | Class.HEAT_SINK_BANK | Class.RESERVOIR | Class.GENERATOR | Class.POWERED_SUBSYSTEM => true,
        Class.GYROSCOPE | Class.TORSO | Class.HUD | Class.MYOMERS | Class.EMITTER | Class.PPC => true,
        _ => false,
    }
}

private fn is_weapon(class: Class) -> bool {
    match class {
        Class.EMITTER | Class.PPC | Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER | Class.UNRESOLVED => true,
        _ => false,
    }
}

private fn is_powered(class: Class) -> bool {
    match class {
        Class.POWERED_SUBSYSTEM | Class.SENSOR | Class.MYOMERS => true,
        _ => is_weapon(class) && class != Class.UNRESOLVED,
    }
}

private fn is_heat_sink(class: Class) -> bool {
    match class {
        Class.HEAT_SINK_BANK | Class.CONDENSER | Class.RESERVOIR | Class.GENERATOR => true,
        _ => is_powered(class),
    }
}

/// Joins each subsystem to the first of the class that it needs, which is modelled. Any link may be missing.
/// A mech that has not been linked by its first tick does so then.
fn link_subsystems() {
    let mech = self as ref Chassis;
    let part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        mech.enlist(part);
        part = part.next;
    }
    part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        let (sink, powered, watcher) = (part as ref HeatSink, part as ref Powered, part as ref Watcher);
        if sink != none && sink != mech.links.bank { sink.bank = mech.links.bank; }
        if powered != none { powered.connect(mech.links.generator); }
        if watcher != none { watcher.watched = mech.links.bus; }
        part = part.next;
    }
    mech.register_max_output();
    mech.is_linked = true;
}

private fn enlist(self: ref Chassis, part: ref) {
    match part.class {
        Class.TORSO => self.torso = first_of(self.torso, part),
        Class.RESERVOIR => self.reservoir = first_of(self.reservoir, part),
        Class.AMMO_BIN => self.ammo_bin = first_of(self.ammo_bin, part),
        Class.HEAT_SINK_BANK => self.links.bank = first_of(self.links.bank, part),
        Class.GENERATOR => self.links.generator = first_of(self.links.generator, part),
        Class.POWERED_SUBSYSTEM => self.links.bus = first_of(self.links.bus, part),
        Class.CONDENSER => self.links.condenser = first_of(self.links.condenser, part),
        Class.GYROSCOPE => self.links.gyroscope = first_of(self.links.gyroscope, part),
        Class.SENSOR => self.links.sensor = first_of(self.links.sensor, part),
        Class.SEARCHLIGHT => self.links.searchlight = first_of(self.links.searchlight, part),
        Class.THERMAL_SIGHT => self.links.thermal_sight = first_of(self.links.thermal_sight, part),
        Class.HUD => self.links.hud = first_of(self.links.hud, part),
        Class.MECH_TECH => self.links.mech_tech = first_of(self.links.mech_tech, part),
        Class.MESSAGE_MANAGER => self.links.message_manager = first_of(self.links.message_manager, part),
    }
}

private fn first_of(earlier: ref, later: ref) -> ref {
    if earlier == none { later } else { earlier }
}
