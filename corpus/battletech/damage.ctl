// Hits on a mech. The rules are recovered, and the tables are modelled.
use battletech_messages;

const TURN = 0x10000;
const SECTOR = TURN / SECTORS;

/// A hit on this mech. With `Zone.NONE` it is unaimed, and comes at any height from where the attacker stands.
fn take_hit(attacker: ref, aimed_zone: Zone, damage: Damage, amount: fixed) {
    let zone = aimed_zone;
    wrapping if zone == Zone.NONE { zone = zone_at(random(BANDS), bearing_to(attacker) - self.heading); }
    take_damage(attacker, zone, damage, amount);
}

/// Damage to one of this mech's zones. That to `Zone.NONE` is dropped.
fn take_damage(attacker: ref, zone: Zone, damage: Damage, amount: fixed) {
    if self.destroyed || !damage_zone(self, zone, damage, amount) { return; }
    emit zone_hit(self, attacker, zone, damage, amount);

    shake(amount);
    take_criticals(zone);
    if is_fatal(zone) {
        self.destroyed = true;
        emit killed(self, attacker, zone);
    }
}

/// The cylinder table. Its first sector is centred on dead ahead.
fn zone_at(band: u8, angle: u16) -> Zone {
    cylinder_table[band][(angle + SECTOR / 2) % TURN / SECTOR]
}

/// A zone gives up its subsystems at even steps of its level.
fn take_criticals(zone: Zone) {
    for step in 0..(self.zone_levels[zone] * CRITICALS) as i32 max CRITICALS {
        let slot = critical_table[zone][step];
        if slot == 0 { continue; }
        let part = in_slot(slot) else { continue; };
        part.receive(Message.TAKE_DAMAGE);
    }
}

fn is_fatal(zone: Zone) -> bool {
    self.zone_levels[zone] == 1 && zone_flags[zone].any(ZoneFlags.VITAL | ZoneFlags.LEG)
}

invariant "zone levels are within 0..1" for mech in Type.MECH {
    let within = true;
    for level in mech.zone_levels { within &= is_level(level); }
    within
}

invariant "a master is dead just when it has lost a vital zone or a leg" for mech in Type.MECH {
    let has_lost_one = false;
    for zone in 0..ZONES { has_lost_one |= mech.is_fatal(zone); }
    mech.destroyed == has_lost_one || mech.instance.any(INSTANCE_FIELD)
}

invariant "coolant and charge are within 0..1" for part in entities {
    is_level(part.coolant) && is_level(part.charge)
}

fn is_level(value: fixed) -> bool {
    value >= 0 && value <= 1
}
