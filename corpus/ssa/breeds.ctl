// What each of the ten ordinary enemies plays, and the flinch, death and attack that they share. Recovered.

use ssa_lifecycle;

struct Breed {
    contact_damage: u32,
    /// What it goes back to after a flinch.
    gait: Clip,
    hurt: Clip,
    death: Clip,
    attack: Clip,
    gait_after_attack: Clip,
    shot: u16,
    muzzle_height: fixed,
}

private const KAMIKAZE = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x08, period: 6 },
    death: Clip { animation: 0x1C, period: 6, sound: 0x27 },
};

private const WEREBULL = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x0A, period: 5 },
    hurt: Clip { animation: 0x18, period: 6 },
    death: Clip { animation: 0x17, period: 10, sound: 0x4F },
};

private const METHUG_SOLDIER = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x07, period: 6 },
    hurt: Clip { animation: 0x14, period: 6, sound: 0x42 },
    death: Clip { animation: 0x13, period: 6, sound: 0x44 },
    attack: Clip { animation: 0x14, period: 10, sound: 0x43 },
    gait_after_attack: Clip { animation: 0x07, period: 6 },
    shot: Type.BOLT,
    muzzle_height: 80,
};

private const METHUG_COMMANDER = Breed {
    contact_damage: 40,
    gait: Clip { animation: 0x06, period: 6 },
    hurt: Clip { animation: 0x12, period: 6 },
    death: Clip { animation: 0x11, period: 10 },
};

private const CYCLOPS = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x04, period: 6 },
    hurt: Clip { animation: 0x1E, period: 10, sound: 0x50, second_sound: 0x53 },
    death: Clip { animation: 0x05, period: 10, sound: 0x50 },
    attack: Clip { animation: 0x43, period: 10, sound: 0x50 },
    gait_after_attack: Clip { animation: 0x04, period: 6 },
    shot: Type.BOLT,
    muzzle_height: 70,
};

private const BLADDER_BEAST = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x09, period: 6 },
    hurt: Clip { animation: 0x16, period: 6, sound: 0x58 },
    death: Clip { animation: 0x15, period: 10, sound: 0x5A },
    attack: Clip { animation: 0x89, period: 4, sound: 0x59 },
    gait_after_attack: Clip { animation: 0x09, period: 10 },
    shot: Type.HEAVY_BOLT,
    muzzle_height: 80,
};

private const ARACHNOID = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x45, period: 6 },
    hurt: Clip { animation: 0x47, period: 6, sound: 0x3B },
    death: Clip { animation: 0x46, period: 10, sound: 0x3E },
    attack: Clip { animation: 0x48, period: 10, sound: 0x3C },
    gait_after_attack: Clip { animation: 0x45, period: 6 },
    shot: Type.BOLT,
    muzzle_height: 100,
};

private const REPTILOID = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x49, period: 6 },
    hurt: Clip { animation: 0x4B, period: 6, sound: 0x3F },
    death: Clip { animation: 0x4A, period: 6, sound: 0x41 },
    attack: Clip { animation: 0x4C, period: 6, sound: 0x40 },
    gait_after_attack: Clip { animation: 0x49, period: 6 },
};

private const HERMIT_CRABULOID = Breed {
    contact_damage: 20,
    gait: Clip { animation: 0x40, period: 6 },
    hurt: Clip { animation: 0x42, period: 6 },
    death: Clip { animation: 0x41, period: 10 },
};

private const GUNRILLA = Breed {
    contact_damage: 40,
    gait: Clip { animation: 0x19, period: 6 },
    hurt: Clip { animation: 0x1B, period: 10 },
    death: Clip { animation: 0x1A, period: 10 },
    attack: Clip { animation: 0x8D, period: 6, sound: 0x1B },
    gait_after_attack: Clip { animation: 0x19, period: 6 },
    shot: Type.CANNONBALL,
    muzzle_height: 80,
};

/// In the order of their types.
const BREEDS = [
    KAMIKAZE, WEREBULL, METHUG_SOLDIER, METHUG_COMMANDER, CYCLOPS,
    BLADDER_BEAST, ARACHNOID, REPTILOID, HERMIT_CRABULOID, GUNRILLA,
];

/// The row of `self`.
fn breed() -> i32 {
    self.kind - Type.KAMIKAZE
}

behaviour Mortal {
    state Dead { decay(); }
}

behaviour Flinching {
    state Hurt { recover(BREEDS[breed()].gait); }
}

/// Only the active state looks at `HIT`, so a hit taken during an attack waits, and shields the enemy meanwhile.
behaviour Shooter {
    state Active = Life.ACTIVE {
        hunt(BREEDS[breed()].contact_damage);
        if flinches() {
            if survives() { goto Hurt; }
            goto Dead;
        }
        if may_attack() {
            attack();
            goto Attacking;
        }
    }
    state Attacking { resume(BREEDS[breed()].gait_after_attack); }
}

/// Begins its flinch, or else its death.
fn survives() -> bool {
    let lives = self.health > 0;
    let clip = if lives { BREEDS[breed()].hurt } else { BREEDS[breed()].death };
    if lives { show(clip); } else { die(clip); }
    emit_sounds(clip);
    lives
}

fn attack() {
    let clip = BREEDS[breed()].attack;
    show(clip);
    if BREEDS[breed()].shot != 0 {
        fire_ahead(BREEDS[breed()].shot, BREEDS[breed()].muzzle_height);
    }
    emit_sounds(clip);
}

private fn emit_sounds(clip: Clip) {
    if clip.sound != 0 { emit sound(clip.sound); }
    if clip.second_sound != 0 { emit sound(clip.second_sound); }
}
