// What a HERC carries, and what it knows of its target. Recovered; the names are ours.
// A `weapon` is a place in mount order, from 0.
use earthsiege;

const NO_WEAPON = -1;
/// The seeker of what is not a rocket.
const NO_SEEKER = -1;

const FIRST_WEAPON_SECTION = 19;
const FIRST_SETTING = 961;

behaviour Armed {
    packed fields {
        weapon_count: u8,
        slots: [u8; SLOTS],
        records: [WeaponRecord; SLOTS],
        seekers: [i8; SLOTS],
        /// False for one that launches nothing.
        is_harmful: [bool; SLOTS],
        /// A bit for the section of each ECM pod.
        ecm_sections: u32,

        /// The time until it can fire again.
        timers: [i16; SLOTS],
        rounds: [i16; SLOTS],
        /// What is in its capacitor, and what it is filled to.
        charges: [i16; SLOTS],
        settings: [i16; SLOTS],
        /// It charges at three times the rate, and drains the weapons after it.
        is_fast: [bool; SLOTS],
        /// The updates for which an ELF can go on firing without a whole charge.
        warmth: [u8; SLOTS],

        selected: u8,
        /// How long the player's ELF has spun.
        spin: u8,
        /// Whether the player's trigger was held in the last frame.
        was_firing: bool,

        /// The target that the locks are for.
        tracked: ref,
        /// For each seeker, the time until it locks, and a bit once it has.
        lock_timers: [i16; len(Seeker)],
        locks: u32,
        /// The time until the target's ECM has another try.
        jam_timer: i16,
        /// What `received` has gained since the window last began.
        recently_received: i32,
        received_earlier: i32,
        damage_window: i16,
    }
}

/// Reads each weapon's record, and fills its magazine or its capacitor.
fn load_weapons(self: ref Armed) {
    for weapon in 0..SLOTS {
        let slot = mounted_slot(self, weapon);
        if slot == NO_SLOT { break; }
        let record = weapon_record(self, slot);
        let load = weapon_load(self, slot);
        let class = record.class;

        self.weapon_count = weapon + 1;
        (self.slots[weapon], self.records[weapon]) = (slot, record);
        self.is_harmful[weapon] =
            load.number != NO_PROJECTILE && class != WeaponClass.GRENADE && class != WeaponClass.ECM;
        self.seekers[weapon] = if load.kind == LoadKind.ROCKET { load.subtype as i8 } else { NO_SEEKER };
        if has_capacitor(weapon) {
            (self.charges[weapon], self.settings[weapon]) = (FIRST_SETTING, FIRST_SETTING);
        } else {
            self.rounds[weapon] = record.magazine;
        }
        if class == WeaponClass.ECM { self.ecm_sections |= 1 << (FIRST_WEAPON_SECTION + slot); }
    }
}

fn has_capacitor(self: ref Armed, weapon: i32) -> bool {
    let class = self.records[weapon].class;
    class == WeaponClass.ENERGY || class == WeaponClass.ELF
}

/// A weapon is disabled when its section is gone.
fn is_working(self: ref Armed, weapon: i32) -> bool {
    self.present >> (FIRST_WEAPON_SECTION + self.slots[weapon]) & 1 != 0
}

/// A timer, a frame later.
fn counted_down(timer: i16) -> i16 {
    max(0, (timer - ratio) as i16)
}
