// The four enemies that do not shoot. Recovered.

use ssa_breeds;

private const SCREAM = 0x3A;
private const KAMIKAZE = BREEDS[0];

global kamikaze_voice: ref;

/// ROM 0x13978. Its blast hurts enemies too, which is how kamikazes set each other off.
controller Kamikaze = Type.KAMIKAZE: Mortal {
    state Dormant { wake(health: 30, radius: 32, height: 120); }
    state Active {
        hunt(BREEDS[breed()].contact_damage);
        if flinches() {
            if self.health <= 0 {
                detonate();
                goto Dead;
            }
            self.flags.clear(Body.HIT);
            show(KAMIKAZE.gait);
        }
        // Walls, height and sight play no part.
        let (x, y) = goal();
        if is_within(length(whole(self.x - x), whole(self.y - y)), 128) {
            detonate();
            goto Dead;
        }
    }
    after { kamikaze_voice = tend_voice(kamikaze_voice, SCREAM, earshot: 1024, dead_state: Dead); }
}

fn detonate() {
    self.flags.set(Body.GONE);
    die(KAMIKAZE.death);
    emit sound(KAMIKAZE.death.sound);
    blast(self, BLAST_RADIUS_SQUARED, 30, true, Credit.STANDING);
}

/// A distance is negative if it has wrapped.
fn is_within(units: i32, limit: i32) -> bool {
    units >= 0 && units < limit
}

enum WerebullSound: u8 { WAKE = 0x4D, HOOVES = 0x4E }

global werebull_voice: ref;

/// ROM 0x135C4.
controller Werebull = Type.WEREBULL: Flinching, Mortal {
    state Dormant {
        if wake(health: 100, radius: 64, height: 140) {
            emit sound(WerebullSound.WAKE);
        }
    }
    state Active {
        navigate();
        if touch_player(BREEDS[breed()].contact_damage) != none {
            toss_player();
        }
        drain();
        if flinches() {
            if survives() { goto Hurt; }
            goto Dead;
        }
    }
    after { werebull_voice = tend_voice(werebull_voice, WerebullSound.HOOVES, earshot: 400, dead_state: Dead); }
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

/// ROM 0x1319C.
controller MethugCommander = Type.METHUG_COMMANDER: Flinching, Mortal {
    state Dormant {
        if wake(health: 40, radius: 25, height: 90) {
            self.hover_offset = 48;
        }
    }
    state Active {
        hunt(BREEDS[breed()].contact_damage);
        if flinches() {
            if survives() { goto Hurt; }
            goto Dead;
        }
    }
}

enum CrabuloidClip: u16 { BURROW = 0x8A, HIDE, EMERGE }

/// ROM 0x13DB0. It leaps at a player nearby, and hides from one far off. Hidden, it still blocks and takes blasts.
controller HermitCrabuloid = Type.HERMIT_CRABULOID: Mortal {
    state Dormant { wake(health: 60, radius: 32, height: 66); }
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
        touch_player(BREEDS[breed()].contact_damage);
        drain();
        if flinches() {
            if survives() { goto Hurt; }
            goto Dead;
        }
    }
    state Hurt {
        stand();
        recover(BREEDS[breed()].gait);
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
        resume(BREEDS[breed()].gait);
    }
}

/// A walk of no distance, so that it falls.
fn stand() {
    self.speed = 0;
    walk();
}
