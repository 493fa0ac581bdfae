// The four enemies that do not shoot. Recovered.

use ssa_lifecycle;

enum KamikazeClip: u16 { RUN = 0x08, BLAST = 0x1C }
enum KamikazeSound: u8 { BLAST = 0x27, SCREAM = 0x3A }

global kamikaze_voice: ref;

/// 13978. Its blast hurts enemies too, which is how kamikazes set each other off.
controller Kamikaze = Type.KAMIKAZE {
    state Dormant { wake(30, 32.0, 120.0); }
    state Active {
        hunt(20);
        if flinches() {
            if self.health <= 0 {
                detonate();
                goto Dead;
            }
            self.flags.clear(Body.HIT);
            play(self, KamikazeClip.RUN, 6);
        }
        // Walls, height and sight play no part.
        let (x, y) = goal();
        if is_within(length(whole(self.x - x), whole(self.y - y)), 128) {
            detonate();
            goto Dead;
        }
    }
    state Dead { decay(); }
    after { kamikaze_voice = tend_voice(kamikaze_voice, KamikazeSound.SCREAM, 1024, Dead); }
}

fn detonate() {
    self.flags.set(Body.GONE);
    die(KamikazeClip.BLAST, 6);
    emit sound(KamikazeSound.BLAST);
    blast(self, BLAST_RADIUS_SQUARED, 30, true, Credit.STANDING);
}

/// A distance is negative if it has wrapped.
fn is_within(units: i32, limit: i32) -> bool {
    units >= 0 && units < limit
}

enum WerebullClip: u16 { RUN = 0x0A, DEATH = 0x17, HURT = 0x18 }
enum WerebullSound: u8 { WAKE = 0x4D, HOOVES = 0x4E, DEATH = 0x4F }

global werebull_voice: ref;

/// 135C4.
controller Werebull = Type.WEREBULL {
    state Dormant {
        if wake(100, 64.0, 140.0) {
            emit sound(WerebullSound.WAKE);
        }
    }
    state Active {
        navigate();
        if touch_player(20) != none {
            toss_player();
        }
        drain();
        if flinches() {
            if self.health > 0 {
                play(self, WerebullClip.HURT, 6);
                goto Hurt;
            }
            die(WerebullClip.DEATH, 10);
            emit sound(WerebullSound.DEATH);
            goto Dead;
        }
    }
    state Hurt { recover(WerebullClip.RUN, 5); }
    state Dead { decay(); }
    after { werebull_voice = tend_voice(werebull_voice, WerebullSound.HOOVES, 400, Dead); }
}

/// Harder the more squarely it has hit, and even if the player took no damage.
fn toss_player() {
    let heading = heading_to(player());
    let off_centre = abs((heading - forward()) as i16);
    if off_centre < QUARTER_TURN {
        let (_, cos) = sincos(off_centre);
        (knockback[0], knockback_heading[0]) = (self.speed * cos, heading);
        emit knock_back(knockback[0], heading);
    }
}

enum CommanderClip: u16 { FLY = 0x06, DEATH = 0x11, HURT = 0x12 }

/// 1319C.
controller MethugCommander = Type.METHUG_COMMANDER {
    state Dormant {
        if wake(40, 25.0, 90.0) {
            self.hover_offset = 48;
        }
    }
    state Active {
        hunt(40);
        if flinches() {
            if self.health > 0 {
                play(self, CommanderClip.HURT, 6);
                goto Hurt;
            }
            die(CommanderClip.DEATH, 10);
            goto Dead;
        }
    }
    state Hurt { recover(CommanderClip.FLY, 6); }
    state Dead { decay(); }
}

enum CrabuloidClip: u16 { WALK = 0x40, DEATH, HURT, BURROW = 0x8A, HIDE, EMERGE }

/// 13DB0. It leaps at a player nearby, and hides from one far off. Hidden, it still blocks and still takes blasts.
controller HermitCrabuloid = Type.HERMIT_CRABULOID {
    state Dormant { wake(60, 32.0, 66.0); }
    state Active {
        self.speed = 1.0;
        navigate();
        if self.nav_phase == Phase.CHASE && self.nav_distance < 256 && whole(self.z) == self.floor {
            self.vz = 5.0;
        }
        // A flinch in this same update wins, and leaves it untargetable until it next emerges.
        if !is_within(distance(player(), self), 768) {
            self.state = Burrowing;
            self.flags.clear(Body.TARGETABLE);
            play(self, CrabuloidClip.BURROW, 6);
        }
        touch_player(20);
        drain();
        if flinches() {
            if self.health > 0 {
                play(self, CrabuloidClip.HURT, 6);
                goto Hurt;
            }
            die(CrabuloidClip.DEATH, 10);
            goto Dead;
        }
    }
    state Hurt {
        stand();
        recover(CrabuloidClip.WALK, 6);
    }
    state Burrowing {
        stand();
        if is_cued() {
            self.flags.clear(Body.TARGETABLE);
            play(self, CrabuloidClip.HIDE, 6);
            goto Hidden;
        }
    }
    state Hidden {
        stand();
        if is_within(distance(player(), self), 512) {
            play(self, CrabuloidClip.EMERGE, 6);
            goto Emerging;
        }
    }
    state Emerging {
        stand();
        if is_cued() {
            self.flags.set(Body.TARGETABLE);
        }
        resume(CrabuloidClip.WALK, 6);
    }
    state Dead { decay(); }
}

/// A walk of no distance, so that it falls.
fn stand() {
    self.speed = 0;
    walk();
}
