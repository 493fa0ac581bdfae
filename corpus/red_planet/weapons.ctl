// The weapons. Their rules are recovered from WEAPSYS.cpp, RIVET.cpp and DEMOPACK.cpp.
use red_planet_vehicle;

/// The closing speed at which a rivet does its authored damage.
const RIVET_SPEED: fixed = 350;

// Modelled.
const LASER_RANGE: fixed = 150;
const LASER_FORCE: fixed = 500;
const LASER_DRAIN: fixed = 0.25;
const RECHARGE_FRAMES = 8 * FRAME_RATE;
const RIVET_FORCE: fixed = 2000;
const RIVET_RADIUS: fixed = 0.25;
const RIVET_FRAMES = FRAME_RATE;
const RELOAD_FRAMES = FRAME_RATE / 2;
const DEMO_PACK_RADIUS: fixed = 1;
const FUSE_FRAMES = FRAME_RATE;

fn is_pressing(button: Button) -> bool {
    self.buttons.has(button) && !is_burning()
}

/// A new body of this vehicle's, where the vehicle is. None if the pool is full.
fn launch(kind: u16, radius: fixed) -> ref {
    let body = spawn(kind) else { return none; };
    (body.x, body.y, body.z) = (self.x, self.y, self.z);
    (body.owner, body.team, body.heading, body.radius) = (self, self.team, self.heading, radius);
    body
}

/// Each completed cycle drains the charge, and delivers a cycle's worth of the damage a second.
controller Laser = Type.LASER {
    fields {
        /// The button that fires it.
        trigger: Button,
        /// The share of its charge that it has used.
        drained: fixed,
    }

    state Cycling {
        let cycle = laser_duration + pulse_duration;
        wait until self.owner.is_pressing(self.trigger) && self.drained + LASER_DRAIN <= 1;
        wait (cycle * FRAME_RATE) as i32 - 1;
        if self.owner.is_burning() { return; }
        self.drained += LASER_DRAIN;
        let reach = if self.trigger == Button.FRONT_LASER { LASER_RANGE } else { -LASER_RANGE };
        self.owner.shine(reach, laser_damage * cycle);
    }
    after { self.drained = max(self.drained - 1.0 / RECHARGE_FRAMES, 0); }
}

fn shine(reach: fixed, amount: fixed) {
    let (dx, dz) = (reach * sin(self.heading), reach * cos(self.heading));
    let (victim, x, y, z) = cast_ray(self, dx, 0, dz);
    emit beam(self, victim, self.x, self.y, self.z, x, y, z);
    explode_at(x, y, z, victim, laser_burst_count);
    if victim == none { return; }
    strike(victim, Damage.LASER, amount, LASER_FORCE, dx, 0, dz);
    victim.suffer(self, Damage.LASER, Cause.LASER, amount);
}

/// Fires rivets, and drops demo packs. A shot that finds no slot costs no ammunition.
controller Launcher = Type.LAUNCHER {
    state Loaded {
        let vehicle = self.owner;
        if vehicle.is_pressing(Button.DEMO_PACK) && vehicle.demo_packs > 0 {
            if vehicle.launch(DemoPack, DEMO_PACK_RADIUS) == none { return; }
            vehicle.demo_packs -= 1;
            wait FUSE_FRAMES;
        } else if vehicle.is_pressing(Button.RIVET_GUN) && vehicle.rivets > 0 {
            let rivet = vehicle.launch(Rivet, RIVET_RADIUS) else { return; };
            rivet.vx = vehicle.vx + RIVET_SPEED * sin(vehicle.heading);
            rivet.vz = vehicle.vz + RIVET_SPEED * cos(vehicle.heading);
            vehicle.rivets -= 1;
            wait RELOAD_FRAMES;
        }
    }
}

controller Rivet = Type.RIVET {
    state Flying {
        let (contact, victim) = (Contact.NOTHING, none);
        for _turn in 0..RIVET_FRAMES {
            (contact, victim) = advance(self);
            if contact != Contact.NOTHING { break; }
            wait 1;
        }
        if contact != Contact.NOTHING && contact != Contact.EDGE { land(victim); }
        release(self);
    }
}

/// The victim is none for the world, which takes the authored amount and no harm.
fn land(victim: ref) {
    if victim == none { emit rivet_struck(none, rivet_damage, self.x, self.y, self.z); } else { pierce(victim); }
    self.owner.explode_at(self.x, self.y, self.z, victim, rivet_burst_count);
}

/// A rivet's damage is kinetic: it hurts head on, and tickles a vehicle that flees.
fn pierce(victim: ref) {
    let ratio = relative_speed(self, victim) / RIVET_SPEED;
    let amount = rivet_damage * ratio * ratio;
    emit rivet_struck(victim, amount, self.x, self.y, self.z);
    strike(victim, Damage.BALLISTIC, amount, RIVET_FORCE, self.vx, self.vy, self.vz);
    victim.suffer(self.owner, Damage.BALLISTIC, Cause.RIVET, amount);
}

/// Everything inside the radius takes the full amount, with no falloff, and is thrown outward.
controller DemoPack = Type.DEMO_PACK {
    state Ticking {
        wait FUSE_FRAMES;
        emit blast(self.x, self.y, self.z, blast_radius);
        for victim in Vehicle {
            if distance(self, victim) > blast_radius { continue; }
            let (dx, dy, dz) = (victim.x - self.x, victim.y - self.y, victim.z - self.z);
            strike(victim, Damage.EXPLOSIVE, blast_damage, concussive_force, dx, dy, dz);
            victim.suffer(self.owner, Damage.EXPLOSIVE, Cause.BLAST, blast_damage);
        }
        release(self);
    }
}

/// Ends one of this vehicle's shots. A full pool has no explosion.
fn explode_at(x: fixed, y: fixed, z: fixed, struck: ref, burst_count: u8) {
    if splash_damage == 0 { return; }
    let explosion = spawn(Explosion { owner: self, struck: struck, burst_count: burst_count }) else { return; };
    (explosion.x, explosion.y, explosion.z) = (x, y, z);
}

/// The engine's generic explosion, at a hit's impact point. Its decay is recovered from EXPLODE.CPP. Its reach is modelled,
/// and so is that it spares the shooter and the vehicle that took the hit itself.
controller Explosion = Type.EXPLOSION {
    fields { struck: ref, burst_count: u8 }

    state Bursting {
        for victim in Vehicle {
            if victim == self.struck || victim == self.owner || distance(self, victim) > splash_radius { continue; }
            victim.suffer(
                self.owner, Damage.EXPLOSIVE, Cause.SPLASH, splash(victim, self, splash_damage, self.burst_count),
            );
        }
        release(self);
    }
}
