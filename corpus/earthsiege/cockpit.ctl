// The player's weapons. Recovered, but that they are raised to the target unasked.
use earthsiege_gunnery;

/// The updates for which the ELF spins before it fires. The original counts the frames of a shape; 4 is ours.
param elf_spin_up: u8 = 4;

const SETTING_STEP = 80;
const USUAL_SETTING = 820;
const HIGHEST_SETTING = 1200;

fn work_weapons(self: ref Armed) {
    switch_radar(self, radar_switch);
    if self.weapon_count == 0 { return; }

    let (target, distance) = (self.target, 0);
    if alive(target) { distance = length(target.x - self.x, target.y - self.y, target.z - self.z); }
    select_weapon(distance);
    tune(self.selected);

    let up = -self.elevation;
    if alive(target) { (up, _) = aim_errors(target, distance, 0); }
    let _ = elevate(up);

    if is_triggered(self.selected) && is_ready(self.selected) && !self.holds_fire {
        fire_weapon(self.selected, distance);
    }
    self.was_firing = trigger;
}

private fn select_weapon(self: ref Armed, distance: i32) {
    let weapon = if weapon_choice == 0 { choose_weapon(distance) } else { weapon_choice - 1 };
    if weapon != NO_WEAPON && weapon < self.weapon_count && weapon != self.selected {
        (self.selected, self.spin) = (weapon, 0);
    }
}

private fn tune(self: ref Armed, weapon: i32) {
    if !has_capacitor(weapon) { return; }
    match tuning {
        Tuning.MORE => { self.settings[weapon] = min(self.settings[weapon] + SETTING_STEP, HIGHEST_SETTING); }
        Tuning.LESS => { self.settings[weapon] = max(self.settings[weapon] - SETTING_STEP, 0); }
        Tuning.RESET => { self.settings[weapon] = USUAL_SETTING; }
        Tuning.FAST => { (self.settings[weapon], self.is_fast[weapon]) = (HIGHEST_SETTING, true); }
    }
}

/// The trigger asks nothing of range or locks.
private fn is_triggered(self: ref Armed, weapon: i32) -> bool {
    match self.records[weapon].class {
        WeaponClass.GRENADE => self.was_firing && !trigger,
        WeaponClass.ELF => {
            let has_spun_up = self.spin >= elf_spin_up;
            self.spin = if trigger { min(self.spin + 1, elf_spin_up) } else { 0 };
            trigger && has_spun_up
        }
        _ => trigger,
    }
}
