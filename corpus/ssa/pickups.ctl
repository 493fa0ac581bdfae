// What the player `self` gets from the pickups that it touches. Recovered.

use ssa_inventory;

enum PickupSound: u8 { UNKNOWN = 0x06, UMT = 0x1D, SMALL_BOX = 0x2A, HEALTH_25 = 0x32, HEALTH_50, HEALTH_100, ITEM }

/// Those of the weapons, the armours and the boxes are the first of a run.
enum PickupNotice: u8 {
    NONE = 0,
    WEAPONS = 0x8C,
    BACKPACK = 0x96,
    ARMORS,
    HEALTH_25 = 0x9D,
    HEALTH_50,
    HEALTH_100 = 0xA0,
    BOXES,
    UNKNOWN = 0xAB,
}

/// In a pickup's tag: the low byte is a script to start.
const TRIGGER_TAG = 0x100;
const FULL_HEALTH = 100;
const FULL_ARMOR = 100;
const BACKPACK_ROUNDS = 2000;

/// ROM 0x1B99C, for each pickup that the latest move has touched. What is refused stays.
fn collect_pickups() {
    for touched in 0..128 {
        let pickup = next_touched() else { break; };
        pickup.spring_trigger();
        if take_item(pickup.animation) {
            pickups_taken += 1;
            pickup.destroy();
        }
    }
}

/// The trigger of the pickup `self` is spent even if the script cannot start, or the item is then refused.
fn spring_trigger() {
    if self.tag & TRIGGER_TAG != 0 {
        start_script(self.tag & 0xFF);
        self.tag &= !TRIGGER_TAG;
    }
}

/// False if the item is refused.
fn take_item(item: Item) -> bool {
    if !apply_item(item) {
        return false;
    }
    emit picked_up(item);
    if is_local_player() {
        emit sound(item_sound(item));
        if item_notice(item) != PickupNotice.NONE {
            emit notice(item_notice(item));
        }
    }
    true
}

fn apply_item(item: Item) -> bool {
    if weapon_of_item(item) != 0 {
        return add_weapon(weapon_of_item(item));
    }
    match item {
        Item.PISTOL_ROUNDS => add_rounds(Weapon.PISTOL, 10),
        Item.SHELLS => add_rounds(Weapon.SHOTGUN, 10),
        Item.TOMMYGUN_ROUNDS => add_rounds(Weapon.TOMMYGUN, 50),
        Item.MINIGUN_ROUNDS => add_rounds(Weapon.MINIGUN, 50),
        Item.ROCKETS => add_rounds(Weapon.ROCKET_LAUNCHER, 5),
        Item.PRION_CELL => add_rounds(Weapon.PRION_GUN, 5),
        Item.UMT_CHARGE => add_rounds(Weapon.UMT, 1),
        Item.TIMESTRIKE_CHARGES => add_rounds(Weapon.TIMESTRIKE, 5),
        Item.CANNON_BALLS => add_rounds(Weapon.CANNON, 5),
        Item.OUTER_ARMOR_25 => add_outer_armor(25),
        Item.OUTER_ARMOR_50 => add_outer_armor(50),
        Item.OUTER_ARMOR_100 => add_outer_armor(100),
        Item.INNER_ARMOR_25 => add_inner_armor(25),
        Item.INNER_ARMOR_50 => add_inner_armor(50),
        Item.INNER_ARMOR_100 => add_inner_armor(100),
        Item.HEALTH_25 => add_health(25, FULL_HEALTH),
        Item.HEALTH_50 => add_health(50, FULL_HEALTH),
        Item.HEALTH_100 => add_health(100, 2 * FULL_HEALTH),
        Item.BACKPACK => open_backpack(0),
        Item.SERIOUS_PACK => open_backpack(100),
        // The ankh among them: it is there for its trigger.
        _ => true,
    }
}

/// 0 if the item is no weapon.
fn weapon_of_item(item: Item) -> Weapon {
    match item {
        Item.PISTOL => Weapon.PISTOL,
        Item.SHOTGUN => Weapon.SHOTGUN,
        Item.TOMMYGUN => Weapon.TOMMYGUN,
        Item.MINIGUN => Weapon.MINIGUN,
        Item.ROCKET_LAUNCHER => Weapon.ROCKET_LAUNCHER,
        Item.PRION_GUN => Weapon.PRION_GUN,
        Item.UMT => Weapon.UMT,
        Item.TIMESTRIKE => Weapon.TIMESTRIKE,
        Item.CANNON => Weapon.CANNON,
        _ => 0,
    }
}

/// Only a gain of 100 goes past 100.
fn topped_up(amount: i32, gain: i32) -> i32 {
    if gain < 100 { min(amount + gain, 100) } else { amount + gain }
}

fn add_health(gain: i32, refused_from: i32) -> bool {
    if self.health >= refused_from {
        return false;
    }
    self.health = topped_up(self.health, gain);
    true
}

fn add_outer_armor(gain: i32) -> bool {
    if self.armor_outer >= FULL_ARMOR {
        return false;
    }
    self.armor_outer = topped_up(self.armor_outer, gain);
    true
}

fn add_inner_armor(gain: i32) -> bool {
    if self.armor_inner >= FULL_ARMOR {
        return false;
    }
    self.armor_inner = topped_up(self.armor_inner, gain);
    true
}

/// ROM 0x11534. It is never refused, and its health has no cap.
fn open_backpack(health: i32) -> bool {
    for number in 1..=WEAPON_COUNT {
        add_rounds(number, BACKPACK_ROUNDS);
    }
    self.health += health;
    true
}

fn item_sound(item: Item) -> PickupSound {
    match item {
        Item.UMT => PickupSound.UMT,
        Item.PISTOL_ROUNDS | Item.SHELLS => PickupSound.SMALL_BOX,
        Item.HEALTH_25 => PickupSound.HEALTH_25,
        Item.HEALTH_50 => PickupSound.HEALTH_50,
        Item.HEALTH_100 => PickupSound.HEALTH_100,
        _ => if item_notice(item) == PickupNotice.UNKNOWN { PickupSound.UNKNOWN } else { PickupSound.ITEM },
    }
}

fn item_notice(item: Item) -> PickupNotice {
    if weapon_of_item(item) != 0 {
        return PickupNotice.WEAPONS + weapon_of_item(item) - 1;
    }
    match item {
        Item.OUTER_ARMOR_25..=Item.INNER_ARMOR_100 => PickupNotice.ARMORS + item - Item.OUTER_ARMOR_25,
        Item.HEALTH_25 => PickupNotice.HEALTH_25,
        Item.HEALTH_50 => PickupNotice.HEALTH_50,
        Item.HEALTH_100 => PickupNotice.HEALTH_100,
        Item.BACKPACK => PickupNotice.BACKPACK,
        Item.PISTOL_ROUNDS..=Item.PRION_CELL => PickupNotice.BOXES + item - Item.PISTOL_ROUNDS,
        Item.ANKH => PickupNotice.NONE,
        _ => PickupNotice.UNKNOWN,
    }
}
