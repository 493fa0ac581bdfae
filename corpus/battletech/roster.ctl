// Building a mech from class ids. Recovered unless marked.
//
// A subsystem is an entity whose kind is its installed routine. Subsystems tick in the order in which they were
// spawned, so build every mech before anything that will be released: a release moves the last entity forward.
use battletech_game;

entity {
    /// The next subsystem in the roster. A mech's is its controls mapper.
    next: ref,
    weapon_count: u8,
}

/// The controls mapper is in slot 0. It has no routine, because its fields come from the host.
alias controls = next;

const MASTER = Instance.DYNAMIC;
const REPLICANT = Instance.DYNAMIC | Instance.REPLICANT;
const INSTANCE_FIELD = Instance.REPLICANT | Instance.OTHER;
const MOST_SUBSYSTEMS = ROSTER_SLOTS + 1;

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
    let mech = allocate(Mech);
    mech.instance = instance;
    mech.temperature = AMBIENT;
    mech.speed_effect = 1;
    mech.controls = allocate(Class.CONTROLS_MAPPER);
    mech.controls.class = Class.CONTROLS_MAPPER;
    mech.controls.owner = mech;
    mech.controls.aimed_zone = Zone.NONE;
    mech
}

fn allocate(kind: u16) -> ref {
    let made = spawn(kind);
    assert(made != none, "the pool is too small for the mechs and their rosters");
    made
}

/// Adds a subsystem to the end of this mech's roster.
fn fit(class: Class) -> ref {
    assert(class != Class.UNRESOLVED, "class 0xBCE is unresolved: its constructor has not been identified");
    let last = self.controls;
    while last.next != none max ROSTER_SLOTS { last = last.next; }
    assert(last.roster_slot < ROSTER_SLOTS, "the roster is full");

    let part = allocate(routine_for(class, self.instance));
    last.next = part;
    part.owner = self;
    part.class = class;
    part.roster_slot = last.roster_slot + 1;
    if is_heat_sink(class) {
        part.temperature = AMBIENT;
        part.coolant = 1;
    }
    if is_weapon(class) {
        part.armed = true;
        self.weapon_count += 1;
    }
    if class == Class.AMMO_BIN { part.rounds = bin_rounds; }
    part
}

/// The gates: only a master runs a class's own routine, and for some classes only a dynamic master.
fn routine_for(class: Class, instance: Instance) -> u16 {
    let is_master = !instance.any(INSTANCE_FIELD);
    let is_replicant = instance & INSTANCE_FIELD == Instance.REPLICANT;
    if is_master && (instance.has(Instance.DYNAMIC) || !must_be_dynamic(class)) { return class; }
    if is_replicant && class == Class.TORSO { return TorsoCopy; }
    Idle
}

/// That the other classes need only a master is inferred.
fn must_be_dynamic(class: Class) -> bool {
    match class {
        Class.CONDENSER | Class.HEAT_SINK_BANK | Class.RESERVOIR | Class.GENERATOR | Class.POWERED_SUBSYSTEM => true,
        Class.GYROSCOPE | Class.TORSO | Class.HUD | Class.MYOMERS | Class.EMITTER | Class.PPC => true,
        _ => false,
    }
}

/// A subsystem with no routine installed.
controller Idle = Type.IDLE {
    state DoNothingOnce { goto NeverExecute; }
    state NeverExecute {}
}

fn is_weapon(class: Class) -> bool {
    match class {
        Class.EMITTER | Class.PPC | Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER => true,
        _ => false,
    }
}

fn is_powered(class: Class) -> bool {
    match class {
        Class.POWERED_SUBSYSTEM | Class.SENSOR | Class.MYOMERS => true,
        _ => is_weapon(class),
    }
}

fn is_heat_sink(class: Class) -> bool {
    match class {
        Class.HEAT_SINK_BANK | Class.CONDENSER | Class.RESERVOIR | Class.GENERATOR => true,
        _ => is_powered(class),
    }
}

/// Joins each subsystem to the first of the class that it needs, which is modelled. Any link may be missing.
fn link_subsystems() {
    let bank = find(Class.HEAT_SINK_BANK);
    let generator = find(Class.GENERATOR);
    let bus = find(Class.POWERED_SUBSYSTEM);
    self.reservoir = find(Class.RESERVOIR);
    self.ammo_bin = find(Class.AMMO_BIN);
    self.torso = find(Class.TORSO);

    let part = self.controls.next;
    while part != none max ROSTER_SLOTS {
        if is_heat_sink(part.class) && part != bank { part.bank = bank; }
        if is_powered(part.class) { part.connect(generator); }
        if !is_heat_sink(part.class) { part.watched = bus; }
        part = part.next;
    }
}

/// This mech's first subsystem of a class, or none.
fn find(class: Class) -> ref {
    let part = self.controls;
    while part != none && part.class != class max MOST_SUBSYSTEMS { part = part.next; }
    part
}

/// This mech's subsystem in a slot, or none.
fn in_slot(slot: u8) -> ref {
    let part = self.controls;
    while part != none && part.roster_slot != slot max MOST_SUBSYSTEMS { part = part.next; }
    part
}
