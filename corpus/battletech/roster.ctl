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
    let mech = spawn(Mech { instance: instance, temperature: AMBIENT, speed_effect: 1 });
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
    assert(class != Class.UNRESOLVED, "class 0xBCE is unresolved: its constructor has not been identified");
    let last: ref = self.controls;
    while last.next != none max ROSTER_SLOTS { last = last.next; }
    assert(last.roster_slot < ROSTER_SLOTS, "the roster is full");

    let part = spawn(routine_for(class, self.instance));
    need_room_for(part);
    last.next = part;
    (part.owner, part.class, part.roster_slot) = (self, class, last.roster_slot + 1);
    if is_heat_sink(class) { (part.temperature, part.coolant) = (AMBIENT, 1); }
    if is_weapon(class) { part.chassis().weapon_count += 1; }
    let weapon = part as ref Weapon;
    if weapon != none { weapon.armed = true; }
    let bin = part as ref AmmoBin;
    if bin != none { bin.rounds = bin_rounds; }
    part
}

/// The gates: only a master runs a class's own routine, and for some classes only a dynamic master.
private fn routine_for(class: Class, instance: Instance) -> u16 {
    let is_master = !instance.any(INSTANCE_FIELD);
    let is_replicant = instance & INSTANCE_FIELD == Instance.REPLICANT;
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
        Class.EMITTER | Class.PPC | Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER => true,
        _ => false,
    }
}

private fn is_powered(class: Class) -> bool {
    match class {
        Class.POWERED_SUBSYSTEM | Class.SENSOR | Class.MYOMERS => true,
        _ => is_weapon(class),
    }
}

private fn is_heat_sink(class: Class) -> bool {
    match class {
        Class.HEAT_SINK_BANK | Class.CONDENSER | Class.RESERVOIR | Class.GENERATOR => true,
        _ => is_powered(class),
    }
}

/// Joins each subsystem to the first of the class that it needs, which is modelled. Any link may be missing.
fn link_subsystems() {
    let mech = self as ref Chassis;
    (mech.reservoir, mech.ammo_bin, mech.torso) = (find(Class.RESERVOIR), find(Class.AMMO_BIN), find(Class.TORSO));
    let (bank, generator, bus) = (find(Class.HEAT_SINK_BANK), find(Class.GENERATOR), find(Class.POWERED_SUBSYSTEM));

    let part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        let (sink, powered, watcher) = (part as ref HeatSink, part as ref Powered, part as ref Watcher);
        if sink != none && sink != bank { sink.bank = bank; }
        if powered != none { powered.connect(generator); }
        if watcher != none { watcher.watched = bus; }
        part = part.next;
    }
}
