// The six enemies that walk and shoot. Recovered.
//
// Only the active state looks at `HIT`, so a hit taken during an attack waits, and shields the enemy meanwhile.

use ssa_lifecycle;

enum GunrillaClip: u16 { WALK = 0x19, DEATH, HURT, ATTACK = 0x8D }
enum GunrillaSound: u8 { ATTACK = 0x1B }

/// 13780. Its cannonball starts inside its own radius: see the option `gunrilla_launch`.
controller Gunrilla = Type.GUNRILLA {
    state Dormant { wake(150, 90.0, 138.0); }
    state Active {
        hunt(40);
        if flinches() {
            if self.health > 0 {
                play(self, GunrillaClip.HURT, 10);
                goto Hurt;
            }
            die(GunrillaClip.DEATH, 10);
            goto Dead;
        }
        if may_attack() {
            play(self, GunrillaClip.ATTACK, 6);
            fire_ahead(Type.CANNONBALL, 80.0);
            emit sound(GunrillaSound.ATTACK);
            goto Attacking;
        }
    }
    state Hurt { recover(GunrillaClip.WALK, 6); }
    state Attacking { resume(GunrillaClip.WALK, 6); }
    state Dead { decay(); }
}

entity {
    /// 42. Which way a soldier is bobbing.
    bob_falling: bool,
}

enum SoldierClip: u16 { WALK = 0x07, DEATH = 0x13, ATTACK = 0x14, HURT = 0x14 }
enum SoldierSound: u8 { HURT = 0x42, ATTACK, DEATH }

/// 13040.
controller MethugSoldier = Type.METHUG_SOLDIER {
    state Dormant { wake(50, 48.0, 152.0); }
    state Active {
        bob();
        hunt(20);
        if flinches() {
            if self.health > 0 {
                play(self, SoldierClip.HURT, 6);
                emit sound(SoldierSound.HURT);
                goto Hurt;
            }
            die(SoldierClip.DEATH, 6);
            emit sound(SoldierSound.DEATH);
            goto Dead;
        }
        if may_attack() {
            play(self, SoldierClip.ATTACK, 10);
            fire_ahead(Type.BOLT, 80.0);
            emit sound(SoldierSound.ATTACK);
            goto Attacking;
        }
    }
    state Attacking { resume(SoldierClip.WALK, 6); }
    state Hurt { recover(SoldierClip.WALK, 6); }
    state Dead { decay(); }
}

/// Between 1 and 23 units above the floor, slowly at each end.
fn bob() {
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

enum CyclopsClip: u16 { WALK = 0x04, DEATH, HURT = 0x1E, ATTACK = 0x43 }
enum CyclopsSound: u8 { ROAR = 0x50, HURT = 0x53 }

/// 13B40.
controller Cyclops = Type.CYCLOPS {
    state Dormant { wake(100, 50.0, 140.0); }
    state Active {
        hunt(20);
        if flinches() {
            if self.health > 0 {
                play(self, CyclopsClip.HURT, 10);
                emit sound(CyclopsSound.ROAR);
                emit sound(CyclopsSound.HURT);
                goto Hurt;
            }
            die(CyclopsClip.DEATH, 10);
            emit sound(CyclopsSound.ROAR);
            goto Dead;
        }
        if may_attack() {
            play(self, CyclopsClip.ATTACK, 10);
            fire_ahead(Type.BOLT, 70.0);
            emit sound(CyclopsSound.ROAR);
            goto Attacking;
        }
    }
    state Attacking { resume(CyclopsClip.WALK, 6); }
    state Hurt { recover(CyclopsClip.WALK, 6); }
    state Dead { decay(); }
}

enum BladderBeastClip: u16 { WALK = 0x09, DEATH = 0x15, HURT, ATTACK = 0x89 }
enum BladderBeastSound: u8 { HURT = 0x58, ATTACK, DEATH }

/// 13350. After an attack its walk plays more slowly.
controller BladderBeast = Type.BLADDER_BEAST {
    state Dormant { wake(80, 70.0, 170.0); }
    state Active {
        hunt(20);
        if flinches() {
            if self.health > 0 {
                play(self, BladderBeastClip.HURT, 6);
                emit sound(BladderBeastSound.HURT);
                goto Hurt;
            }
            die(BladderBeastClip.DEATH, 10);
            emit sound(BladderBeastSound.DEATH);
            goto Dead;
        }
        if may_attack() {
            play(self, BladderBeastClip.ATTACK, 4);
            fire_ahead(Type.HEAVY_BOLT, 80.0);
            emit sound(BladderBeastSound.ATTACK);
            goto Attacking;
        }
    }
    state Attacking { resume(BladderBeastClip.WALK, 10); }
    state Hurt { recover(BladderBeastClip.WALK, 6); }
    state Dead { decay(); }
}

enum ArachnoidClip: u16 { WALK = 0x45, DEATH, HURT, ATTACK }
enum ArachnoidSound: u8 { HURT = 0x3B, ATTACK, DEATH = 0x3E }

/// 13FA4.
controller Arachnoid = Type.ARACHNOID {
    state Dormant { wake(100, 48.0, 210.0); }
    state Active {
        hunt(20);
        if flinches() {
            if self.health > 0 {
                play(self, ArachnoidClip.HURT, 6);
                emit sound(ArachnoidSound.HURT);
                goto Hurt;
            }
            die(ArachnoidClip.DEATH, 10);
            emit sound(ArachnoidSound.DEATH);
            goto Dead;
        }
        if may_attack() {
            play(self, ArachnoidClip.ATTACK, 10);
            fire_ahead(Type.BOLT, 100.0);
            emit sound(ArachnoidSound.ATTACK);
            goto Attacking;
        }
    }
    state Attacking { resume(ArachnoidClip.WALK, 6); }
    state Hurt { recover(ArachnoidClip.WALK, 6); }
    state Dead { decay(); }
}

enum ReptiloidClip: u16 { WALK = 0x49, DEATH, HURT, ATTACK }
enum ReptiloidSound: u8 { HURT = 0x3F, ATTACK, DEATH }
enum Cue: u8 { THROW = 0xFA, HOLD = 0xFE }

/// 141E8. It throws part-way through its attack. If one advance passes both markers, the shot is lost.
controller Reptiloid = Type.REPTILOID {
    state Dormant { wake(130, 56.0, 180.0); }
    state Active {
        if self.z - player().z >= 128.0 { snipe(); } else { navigate(); }
        touch_player(20);
        drain();
        if flinches() {
            if self.health > 0 {
                play(self, ReptiloidClip.HURT, 6);
                emit sound(ReptiloidSound.HURT);
                goto Hurt;
            }
            die(ReptiloidClip.DEATH, 6);
            emit sound(ReptiloidSound.DEATH);
            goto Dead;
        }
        if may_attack() {
            play(self, ReptiloidClip.ATTACK, 6);
            emit sound(ReptiloidSound.ATTACK);
            goto Attacking;
        }
    }
    state Attacking {
        match self.cue {
            Cue.THROW => {
                self.cue = 0;
                fire_ahead(Type.BOLT, 90.0);
            }
            Cue.HOLD => resume(ReptiloidClip.WALK, 6),
        }
    }
    state Hurt { recover(ReptiloidClip.WALK, 6); }
    state Dead { decay(); }
}

/// High up it stays put, seen or not. The target stays afterwards, so its later shots are tilted too.
fn snipe() {
    self.target = player();
    self.lined_up = track_player() < 2000;
    suffer_hazards();
}
