// How an enemy wakes, hurts, shoots, flinches and dies. Recovered.

use ssa_launch;
use ssa_navigation;

/// The states that every enemy numbers alike.
enum Life: u8 { DORMANT, ACTIVE }

/// An animation, its ticks a frame, and up to two sounds that go with it.
struct Clip { animation: u16, period: u8, sound: u8, second_sound: u8 }

/// How many of each type have woken.
global activations: [u32; 12];

const CORPSE_TICKS = 360;
const FADE_TICKS = 120;
const SIGHT: fixed = 3072.0;

/// A dormant enemy has no size and no health, yet a blast can mark it `HIT`. True once it is active.
fn wake(health: i16, radius: fixed, height: fixed) -> bool {
    if !has_arrived() {
        return false;
    }
    activations[self.kind - Type.KAMIKAZE] += 1;
    self.state = Life.ACTIVE;
    self.flags.set(Body.TARGETABLE);
    (self.health, self.radius, self.height) = (health, radius, height);
    true
}

/// What most active enemies do first.
fn hunt(contact_damage: u32) {
    navigate();
    touch_player(contact_damage);
    drain();
}

/// The player's own `HIT` is the only cooldown. Gives whom it touched, or none.
fn touch_player(amount: u32) -> ref {
    let victim = blocker else { return none; };
    quirk "the blocker may be left from somebody else's move" {
        if self.nav_phase != Phase.CHASE || self.moved || !victim.flags.has(Body.PLAYER) {
            return none;
        }
    }
    damage(victim, amount, self, Credit.STANDING);
    victim
}

/// Conversion costs a point of health each period. Nobody is credited.
fn drain() {
    if self.drain_period == 0 {
        return;
    }
    self.drain_countdown -= ticks;
    if self.drain_countdown >= 0 {
        return;
    }
    self.health -= 1;
    if self.health > 0 {
        self.drain_countdown = self.drain_period;
    } else {
        self.drain_countdown = 0;
        self.flags.set(Body.HIT);
    }
}

/// The attack gate. An ally in the way holds its fire, unless it is converted.
fn may_attack() -> bool {
    self.timer -= ticks;
    if self.timer >= 0 {
        return false;
    }
    self.timer = 0;
    if !self.lined_up {
        return false;
    }
    if !self.flags.has(Body.CONVERTED) {
        let (seen, _, _, _) = aim(self, forward(), self.height - (self.height >> 2), SIGHT);
        if seen == none || !seen.flags.has(Body.PLAYER) {
            return false;
        }
    }
    self.timer = attack_period[self.kind - Type.KAMIKAZE];
    true
}

/// With the pool full the shot is dropped (modelled: the original writes through a null pointer).
fn fire_ahead(kind: u16, up: fixed) {
    let shot = shoot(kind, forward(), 80.0, 0, up) else { return; };
    pitch(shot, self.target);
}

/// If it has been hit, it spins round to the player, whoever hit it. `HIT` stays set, and shields it.
fn flinches() -> bool {
    if !self.flags.has(Body.HIT) {
        return false;
    }
    look_at(player().x, player().y);
    self.facing = self.wanted_facing;
    true
}

/// Plays a clip's animation.
fn show(clip: Clip) {
    play(self, clip.animation, clip.period);
}

/// Its script group hears of it now, although the corpse keeps the slot for six seconds.
fn die(death: Clip) {
    show(death);
    self.health = 0;
    self.flags.clear(Body.TARGETABLE);
    defeat(self.tag);
    self.timer = CORPSE_TICKS;
}

/// Goes back to the hunt when the animation ends.
fn resume(gait: Clip) {
    if is_cued() {
        self.state = Life.ACTIVE;
        show(gait);
    }
}

/// The same, after a flinch.
fn recover(gait: Clip) {
    if is_cued() {
        self.flags.clear(Body.HIT);
    }
    resume(gait);
}

/// A corpse blocks movement until its animation ends.
fn decay() {
    self.z = max(self.z - ticks as fixed, self.floor as fixed);
    if is_cued() {
        self.flags.clear(Body.HIT);
        self.flags.set(Body.GONE);
    }
    self.timer -= ticks;
    if self.timer < FADE_TICKS {
        self.flags.set(Body.FADING);
    }
    if self.timer < 0 {
        destroy();
    }
}

/// One enemy of a type at a time owns its looping sound, while it chases from nearby. Gives the owner from now on.
fn tend_voice(owner: ref, voice: u8, earshot: i32, dead_state: u8) -> ref {
    quirk "this still runs after the corpse has released its slot" {
        let is_chasing = self.state != dead_state && self.nav_phase == Phase.CHASE;
        if owner == none && is_chasing && self.nav_distance != 0 && self.nav_distance < earshot {
            emit sound(voice);
            return self;
        }
        if owner == self && (!is_chasing || self.nav_distance > earshot) {
            emit stop_sound(voice);
            return none;
        }
    }
    owner
}
