// How a replicant hears of its master, in this engine or from another. All modelled.
use battletech_mech;
use battletech_torso;

/// The furthest and the fastest that any params let a torso twist, in radians.
private const MOST_TWIST = 2 * PI;
private const MOST_TWIST_RATE = 4 * PI;

/// A replicant in this engine stands where its master does, but hears of the rest only now and then.
fn inform_replicant(self: ref Mech) {
    let copy = self.replicant as ref Mech else { return; };
    (copy.x, copy.y, copy.heading, copy.destroyed) = (self.x, self.y, self.heading, self.destroyed);
    if !time_is_up() { return; }
    self.timer = UPDATE_PERIOD;
    copy.zone_levels = self.zone_levels;
    if self.torso != none { copy.follow(self.torso.write_update_record()); }
}

private fn follow(self: ref Mech, record: UpdateRecord) {
    let torso = self.torso as ref TorsoCopy else { return; };
    torso.read_update_record(record);
}

private fn as_replicant(entity: ref) -> ref Mech {
    let mech = entity as ref Mech else { return none; };
    if mech.instance & INSTANCE_FIELD == Instance.REPLICANT { mech } else { none }
}

/// The engines' clocks need not agree, so the stamp counts from the record's arrival.
export fn update_replicant(
    replicant: ref, sent: u32, x: fixed, y: fixed, heading: u16, twist: fixed, twist_rate: fixed, destroyed: bool,
) -> bool {
    let copy = as_replicant(replicant) else { return false; };
    if sent < copy.heard_until { return false; }
    wrapping copy.heard_until = sent + 1;
    (copy.x, copy.y) = (clamp(x, -ARENA_EDGE, ARENA_EDGE), clamp(y, -ARENA_EDGE, ARENA_EDGE));
    (copy.heading, copy.destroyed) = (heading, destroyed);
    copy.follow(UpdateRecord {
        twist: clamp(twist, -MOST_TWIST, MOST_TWIST),
        rate: clamp(twist_rate, -MOST_TWIST_RATE, MOST_TWIST_RATE),
        stamp: now + UPDATE_PERIOD,
    });
    true
}

export fn update_replicant_zone(replicant: ref, zone: Zone, level: fixed) {
    let copy = as_replicant(replicant) else { return; };
    if zone >= 0 && zone < ZONES { copy.zone_levels[zone] = clamp(level, 0, 1); }
}
