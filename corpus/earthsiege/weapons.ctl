// When a weapon is ready, what its shot is, and how the capacitors charge. Recovered.
use earthsiege_armament;
use earthsiege_projectiles;

const ELF_POWER = 1200;
const ELF_WARMTH = 2;

// What a capacitor can gain or lose in an update, however long the frame is.
const CHARGING_RATE = 20;
const FAST_CHARGING_RATE = 60;
const DRAINING_RATE = 5;

// The order in which capacitors are served, highest first. Any other has the priority of its setting.
const NOT_WAITING = -0x10000;
const FAST_PRIORITY = 10000;
const SELECTED_PRIORITY = 0x8000;

fn is_ready(self: ref Armed, weapon: i32) -> bool {
    if !is_working(weapon) { return false; }
    let (low, full) = (self.records[weapon].low, self.records[weapon].full);
    let (charge, whole_charge) = (self.charges[weapon], max(low, self.settings[weapon]));
    let has_cooled = self.timers[weapon] == 0;
    match self.records[weapon].class {
        WeaponClass.ROUNDS | WeaponClass.GRENADE => has_cooled && self.rounds[weapon] != 0,
        WeaponClass.ENERGY => has_cooled && charge >= if low < full { whole_charge } else { full },
        WeaponClass.ELF => charge >= whole_charge || self.warmth[weapon] > 0 && charge >= full,
        _ => false,
    }
}

fn is_in_range(self: ref Armed, weapon: i32, distance: i32) -> bool {
    self.records[weapon].minimum_range < distance && distance < self.records[weapon].range
}

/// Fires a weapon that is ready. Its line of fire meets the pilot's line of sight at `distance`, unless that is 0.
fn fire_weapon(self: ref Armed, weapon: i32, distance: i32) {
    let full = self.records[weapon].full;
    let power = UNSCALED;
    self.timers[weapon] = self.records[weapon].refire;
    match self.records[weapon].class {
        WeaponClass.ROUNDS => { self.rounds[weapon] = max(0, self.rounds[weapon] - full); }
        WeaponClass.ENERGY => {
            power = min(self.charges[weapon], full);
            self.charges[weapon] -= power;
        }
        WeaponClass.ELF => {
            power = ELF_POWER;
            self.charges[weapon] -= full;
            self.warmth[weapon] = ELF_WARMTH;
        }
        // The original's routine for launching one, at 0x7B44, is empty.
        WeaponClass.GRENADE => { self.rounds[weapon] -= 1; }
    }
    if !self.is_harmful[weapon] { return; }

    let load = weapon_load(self, self.slots[weapon]);
    if load.kind != LoadKind.BULLET && load.kind != LoadKind.ROCKET {
        fire_beam(weapon, distance, power);
    } else if self.records[weapon].class != WeaponClass.ENERGY || power >= full {
        launch(weapon, distance, load, UNSCALED, Barrel.OWN);
    } else {
        // A bullet of no power does all of its damage.
        if power == 0 { power = UNSCALED; }
        launch(weapon, distance, load, power, Barrel.OWN);
        if load.barrels == 3 {
            launch(weapon, distance, load, power, Barrel.MIDDLE);
            launch(weapon, distance, load, power, Barrel.OPPOSITE);
        }
    }
}

private fn launch(self: ref Armed, weapon: i32, distance: i32, load: Load, power: i16, barrel: Barrel) {
    let kind = if load.kind == LoadKind.ROCKET { Type.ROCKET } else { Type.BULLET };
    let projectile = spawn(kind) as ref Projectile else {
        emit launch_dropped(self);
        return;
    };
    projectile.set_off(self, load, power, muzzle_placement(self, self.slots[weapon], distance, barrel));
    let rocket = projectile as ref Rocket else { return; };
    rocket.ignite();
}

private fn fire_beam(self: ref Armed, weapon: i32, distance: i32, power: i16) {
    let (victim, length) = cast_beam(self, self.slots[weapon], distance, power);
    note_attacker(victim, self);
    spawn(BeamPicture) else { return; };
    // The ELF's picture is a random zigzag, with a corner in every 1024 units.
    if self.records[weapon].class == WeaponClass.ELF { skip_draws(3 * ((length >> 10) + 1)); }
}

/// The original's routine at 0xCC2A. Runs the weapons' timers and capacitors for a frame. Gives the energy drawn.
fn update_weapons(self: ref Armed) -> i32 {
    let priorities = [NOT_WAITING; SLOTS];
    let waiting = 0;
    for weapon in 0..self.weapon_count max SLOTS {
        if !is_working(weapon) { continue; }
        self.timers[weapon] = counted_down(self.timers[weapon]);
        if !has_capacitor(weapon) { continue; }
        self.warmth[weapon] = max(0, self.warmth[weapon] - 1);
        priorities[weapon] = priority_of(weapon);
        waiting += 1;
    }

    let (budget, drawn) = (power_budget(self), 0);
    let is_starved = false;
    for turn in 0..waiting max SLOTS {
        let next = 0;
        for weapon in 1..SLOTS {
            if priorities[weapon] > priorities[next] { next = weapon; }
        }
        priorities[next] = NOT_WAITING;
        drawn += charge_capacitor(next, budget - drawn, is_starved);
        is_starved |= self.is_fast[next];
    }
    drawn
}

private fn priority_of(self: ref Armed, weapon: i32) -> i32 {
    if self.is_player && weapon == self.selected { return SELECTED_PRIORITY; }
    if self.is_fast[weapon] { FAST_PRIORITY } else { self.settings[weapon] }
}

/// Gives what it took, which is negative if it gave some back.
private fn charge_capacitor(self: ref Armed, weapon: i32, budget: i32, is_starved: bool) -> i32 {
    let wanted = if is_starved { 0 } else { self.settings[weapon] } - self.charges[weapon];
    if wanted <= 0 { self.is_fast[weapon] = false; }
    let rate = if self.is_fast[weapon] { FAST_CHARGING_RATE } else { CHARGING_RATE };
    let taken = if wanted <= 0 { max(-DRAINING_RATE, wanted) } else { min(min(rate, budget), wanted) };
    self.charges[weapon] += taken;
    taken
}
