// The six enemies that walk and shoot. Recovered.

use ssa_breeds;

/// ROM 0x13780. Its cannonball starts inside its own radius: see the option `gunrilla_launch`.
controller Gunrilla = Type.GUNRILLA: Shooter, Mortal {
    state Dormant { wake(health: 150, radius: 90, height: 138); }
    // It numbers these two the other way round.
    state Hurt = 2 { recover(BREEDS[breed()].gait); }
    state Attacking { resume(BREEDS[breed()].gait_after_attack); }
}

entity {
    /// Offset 0x42. Which way a soldier is bobbing.
    bob_falling: bool,
}

/// ROM 0x13040.
controller MethugSoldier = Type.METHUG_SOLDIER: Shooter, Flinching, Mortal {
    before {
        if self.state == Active { bob(); }
    }
    state Dormant { wake(health: 50, radius: 48, height: 152); }
}

/// Between 1 and 23 units above the floor, slowly at each end.
private fn bob() {
    let lift = self.z - self.floor as fixed;
    if lift <= 0 {
        lift = 1.0;
    }
    let step = if lift > 12.0 { (24.0 - lift) >> 5 } else { lift >> 5 };
    if self.bob_falling {
        lift = max(lift - step, 1.0);
        self.bob_falling = lift > 1.0;
    } else {
        lift = min(lift + step, 23.0);
        self.bob_falling = lift == 23.0;
    }
    self.z = self.floor as fixed + lift;
}

/// ROM 0x13B40.
controller Cyclops = Type.CYCLOPS: Shooter, Flinching, Mortal {
    state Dormant { wake(health: 100, radius: 50, height: 140); }
}

/// ROM 0x13350. After an attack its walk plays more slowly.
controller BladderBeast = Type.BLADDER_BEAST: Shooter, Flinching, Mortal {
    state Dormant { wake(health: 80, radius: 70, height: 170); }
}

/// ROM 0x13FA4.
controller Arachnoid = Type.ARACHNOID: Shooter, Flinching, Mortal {
    state Dormant { wake(health: 100, radius: 48, height: 210); }
}

enum Cue: u8 { THROW = 0xFA, HOLD = 0xFE }

/// ROM 0x141E8. It throws part-way through its attack. If one advance passes both markers, the shot is lost.
controller Reptiloid = Type.REPTILOID: Flinching, Mortal {
    state Dormant { wake(health: 130, radius: 56, height: 180); }
    state Active {
        if self.z - player().z >= 128.0 { snipe(); } else { navigate(); }
        touch_player(BREEDS[breed()].contact_damage);
        drain();
        if flinches() {
            if survives() { goto Hurt; }
            goto Dead;
        }
        if may_attack() {
            attack();
            goto Attacking;
        }
    }
    state Attacking {
        match self.cue {
            Cue.THROW => {
                self.cue = 0;
                fire_ahead(Type.BOLT, 90.0);
            }
            Cue.HOLD => resume(BREEDS[breed()].gait_after_attack),
        }
    }
}

/// High up it stays put, seen or not. The target stays afterwards, so its later shots are tilted too.
private fn snipe() {
    self.target = player();
    self.lined_up = track_player() < 2000;
    suffer_hazards();
}
