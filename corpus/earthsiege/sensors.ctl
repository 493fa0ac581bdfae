// Jamming and missile locks. Recovered.
use earthsiege_armament;
use earthsiege_projectiles;

const DAMAGE_WINDOW = 4000;

/// Out of 4096.
const JAM_CHANCE = 820;
const JAM_TIME = 5000;
const JAM_RETRY_TIME = 1500;

/// A lock needs the target within this angle of where the torso points.
const LOCK_ARC = 12288;

/// The original's routine at 0x14EE0. The host counts down how long an anti-radiation rocket keeps a radar off.
fn update_sensors(self: ref Armed) {
    self.damage_window = counted_down(self.damage_window);
    if self.damage_window == 0 { (self.damage_window, self.received_earlier) = (DAMAGE_WINDOW, self.received); }
    wrapping self.recently_received = self.received - self.received_earlier;

    self.locks = 0;
    let is_new_target = self.target != self.tracked;
    self.tracked = self.target;
    if !alive(self.target) { return; }
    let target = self.target;

    let is_jamming = jams(target);
    if !is_jamming { self.jammed = false; }
    let is_new_jam = is_jamming && suffer_jamming();

    let (x, y, z) = (target.x - self.x, target.y - self.y, target.z - self.z);
    let (_, heading) = angles_toward(x, y, z);
    let offset = (heading - self.heading + self.torso_angle) as i16;
    let lock_time = min(32767, length(x, y, z) >> 2);
    if is_new_target || offset < -LOCK_ARC || offset >= LOCK_ARC {
        for seeker in Seeker.SEMI_ACTIVE..=Seeker.ANTI_RADIATION { self.lock_timers[seeker] = lock_time; }
        return;
    }

    let aboard = seekers_aboard();
    for seeker in 0..len(Seeker) {
        if seeker == Seeker.ELECTRO_OPTICAL || aboard >> seeker & 1 == 0 { continue; }
        let starts_over = match seeker {
            Seeker.ACTIVE => is_new_jam,
            Seeker.ANTI_RADIATION => !is_jamming && !target.detectable,
            _ => is_new_jam || !self.detectable,
        };
        self.lock_timers[seeker] = if starts_over { lock_time } else { counted_down(self.lock_timers[seeker]) };
        let is_deaf = self.jammed && seeker != Seeker.ANTI_RADIATION;
        if !starts_over && self.lock_timers[seeker] == 0 && !is_deaf { self.locks |= 1 << seeker; }
    }
}

/// Only a rocket needs a lock, and an electro-optical one does not.
fn has_lock(self: ref Armed, weapon: i32) -> bool {
    let seeker = self.seekers[weapon];
    seeker == NO_SEEKER || seeker == Seeker.ELECTRO_OPTICAL || self.locks >> seeker & 1 != 0
}

fn jams(actor: ref) -> bool {
    let herc = actor as ref Armed else { return false; };
    herc.present & herc.ecm_sections != 0 && if herc.is_player { ecm_switch } else { herc.detectable }
}

/// Gives the target's ECM its try when one is due. True if that has just succeeded.
private fn suffer_jamming(self: ref Armed) -> bool {
    self.jam_timer = counted_down(self.jam_timer);
    if self.jam_timer != 0 { return false; }
    self.jammed = next_draw() & 4095 < JAM_CHANCE;
    self.jam_timer = if self.jammed { JAM_TIME } else { JAM_RETRY_TIME };
    self.jammed
}

/// A bit for each seeker of which it has a rocket left to fire.
private fn seekers_aboard(self: ref Armed) -> i32 {
    let aboard = 0;
    for weapon in 0..self.weapon_count max SLOTS {
        let seeker = self.seekers[weapon];
        if seeker != NO_SEEKER && self.rounds[weapon] != 0 && is_working(weapon) { aboard |= 1 << seeker; }
    }
    aboard
}
