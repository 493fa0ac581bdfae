// The controllers of shots and of the effects that they leave. Recovered, but for what an option guards.
//
// A shot is destroyed last of all, so that it is whole for every blast and event of its update. The release then moves
// the last entity of the live list behind the scheduler, which costs that one its turn.

use ssa_motion;

const CANNONBALL_PUNCH = 160;

fn explode(amount: u32, particle: Particle) {
    blast(self, BLAST_RADIUS_SQUARED, amount, true, Credit.OWN);
    show_particle(particle, self.x, self.y, self.z);
    destroy();
}

// ---- Plain shots. Expiry is no different from impact. ----

/// ROM 0x10E5C. One fired against a wall has no speed, and explodes without moving.
controller Rocket = Type.ROCKET {
    state New {
        play(self, ShotAnimation.ROCKET, 5);
        become Flying;
    }
    state Flying {
        if self.speed == 0 || fly() == STOPPED {
            explode(100, Particle.BLAST);
        }
    }
}

/// ROM 0x10EF0.
controller Bolt = Type.BOLT {
    state New {
        play(self, ShotAnimation.BOLT, 5);
        become Flying;
    }
    state Flying {
        if fly() == STOPPED {
            explode(5, Particle.BLAST);
        }
    }
}

/// ROM 0x111C0. It has no gravity and does not roll. Its `health` is the punch with which it goes through bodies.
controller Cannonball = Type.CANNONBALL {
    state New {
        play(self, ShotAnimation.CANNONBALL, 5);
        self.health = CANNONBALL_PUNCH;
        become Flying;
    }
    state Flying {
        if self.speed == 0 || fly() == STOPPED {
            explode(100, Particle.BLAST);
        }
    }
}

/// ROM 0x113C4. It converts what it strikes, and does no damage.
controller Prion = Type.PRION {
    state New {
        play(self, ShotAnimation.PRION, 5);
        become Flying;
    }
    state Flying {
        if fly() == STOPPED {
            destroy();
        }
    }
}

/// ROM 0x11120.
controller HeavyBolt = Type.HEAVY_BOLT {
    state New {
        play(self, ShotAnimation.HEAVY_BOLT, 5);
        become Flying;
    }
    state Flying {
        if fly() == STOPPED {
            explode(5, Particle.HEAVY_BLAST);
        }
    }
}

// ---- Shots that multiply ----

/// A shot like `self`, from the same place, turned by an angle. Its source is `self`, not the boss that fired.
fn offspring(turn: u16) -> ref {
    wrapping let child = shoot(self.kind, (self.facing << 8) + turn, 0, 0, 0) else { return none; };
    if is_shielded_from_its_boss() {
        child.source = self.source;
    }
    child
}

const SPLIT_ANGLE = 0x1800;
const SPLIT_PERIOD = 64;

/// ROM 0x11090. A boss's shot. The Sphinx launches it in state 0 and the Wolfiator in state 1, which picks its look.
controller Splitter = Type.SPLITTER {
    state Flying = 2 {
        // With `<=`, a timer that lands on a multiple of the period splits in this frame and in the next.
        if glide() == FLYING && self.timer > ticks && self.timer % SPLIT_PERIOD <= ticks {
            split(SPLIT_ANGLE);
            split(-SPLIT_ANGLE);
        }
    }
    state _ {
        play(self, ShotAnimation.SPHINX_SPLITTER + 2 * self.state, 5);
        self.timer = 0;
        self.flags.set(Body.GONE);
        become Flying;
    }
}

fn glide() -> bool {
    if fly() == FLYING {
        return FLYING;
    }
    explode(
        5,
        if self.animation == ShotAnimation.SPHINX_SPLITTER { Particle.SPHINX_BLAST } else { Particle.WOLFIATOR_BLAST },
    );
    STOPPED
}

/// The child flies once now, and the scheduler will usually reach it again in this frame.
fn split(turn: u16) {
    let child = offspring(turn) else { return; };
    child.vx -= self.vx;
    child.vy -= self.vy;
    play(child, self.animation, 5);
    child.state = Splitter.Flying;
    child.flags.set(Body.GONE);
    child.glide();
}

const BURST_CHILDREN = 15;
const SIXTEENTH_TURN = 0x1000;

/// ROM 0x11350. It damages what it touches and flies on, whatever it strikes. Nothing recovered launches it.
controller Burster = Type.BURSTER {
    state New {
        play(self, ShotAnimation.BURSTER, 5);
        self.flags.set(Body.HEIGHT_TEST);
        self.timer = 90;
        become Whole;
    }
    state Whole {
        if flies_out_its_time() {
            for n in 1..=BURST_CHILDREN {
                let child = offspring(n * SIXTEENTH_TURN) else { continue; };
                child.kick();
            }
            kick();
        }
    }
    state Kicked {
        if flies_out_its_time() {
            play(self, ShotAnimation.BURSTER_FADING, 10);
            goto Fading;
        }
    }
    state Fading {
        fly();
        if is_cued() {
            destroy();
        }
    }
}

/// A burster ages twice in each frame.
fn flies_out_its_time() -> bool {
    fly();
    self.timer += ticks;
    self.timer > LIFETIME
}

/// A child thus has its parent's velocity, and its own twice.
fn kick() {
    play(self, ShotAnimation.BURSTER_KICKED, 5);
    self.state = Burster.Kicked;
    self.timer = 0;
    self.flags.set(Body.HEIGHT_TEST);
    let (sin, cos) = sincos(self.facing << 8);
    self.vx += sin * self.speed;
    self.vy += cos * self.speed;
}

// ---- Things that never strike ----

/// ROM 0x10D7C. It never ages or ends. Nothing recovered launches it.
controller Drifter = Type.DRIFTER {
    state New {
        play(self, ShotAnimation.DRIFTER, 5);
        self.state = 1;
    }
    after {
        let steps = ticks + 1;
        drift_to(self, self.x + self.vx * steps, self.y + self.vy * steps, self.z + self.vz * steps);
    }
}

/// About 181 units.
const CRASH_RADIUS_SQUARED: u32 = 0x8000;

/// ROM 0x11424. What the Timestrike drops.
controller FallingObject = Type.FALLING_OBJECT {
    state Falling {
        // It gains this once a frame, however many ticks that is.
        self.vz -= 2.0;
        self.z += self.vz * ticks;
        if whole(self.z) <= self.floor {
            self.z = self.floor as fixed;
            self.vz = 0;
            goto Landed;
        }
    }
    state Landed {
        show_particle(Particle.CRASH, self.x, self.y, self.z);
        blast(self, CRASH_RADIUS_SQUARED, 100, true, Credit.OWN);
        destroy();
    }
}

/// ROM 0x113E4. It hangs over a converted enemy.
controller ConversionMarker = Type.CONVERSION_MARKER {
    state _ {
        let victim = self.source;
        if victim.flags.has(Body.GONE) {
            destroy();
            return;
        }
        assert(is_ordinary_enemy(victim.kind), "a conversion marker's slot no longer holds an enemy");
        remove(self);
        hover_over(victim, 48.0);
    }
}

/// ROM 0x14C58. Only with `pooled_particles` are there any.
controller PooledParticle = Type.PARTICLE {
    state _ {
        if is_cued() {
            destroy();
        }
    }
}

/// ROM 0x1B848. It only runs its spawn timer.
controller Pickup = Type.PICKUP {
    state _ {
        has_arrived();
    }
}
