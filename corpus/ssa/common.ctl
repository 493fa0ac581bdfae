// Small steps that every family of Serious Sam Advance's controllers uses. Recovered.

use ssa;

/// How hard each player has been thrown, and which way. The original keeps these in the player's record.
global knockback: [fixed; 4];
global knockback_heading: [u16; 4];

/// The body that enemies hunt.
fn player() -> ref {
    player_bodies[0]
}

/// The index of the player `self`, into everything that is kept for each player.
fn me() -> i32 {
    self.player_index
}

/// Whether this console shows the view of the player `self`, and makes its sounds.
fn is_local_player() -> bool {
    me() == local_player
}

fn is_ordinary_enemy(kind: u16) -> bool {
    kind >= Type.KAMIKAZE && kind <= Type.GUNRILLA
}

fn is_boss(kind: u16) -> bool {
    kind == Type.SIRIAN_SPHINX || kind == Type.WOLFIATOR
}

/// The whole units of a coordinate, rounded down.
fn whole(value: fixed) -> i32 {
    value as i32
}

/// In whole units. The order matters, because each difference is rounded down.
fn distance(from: ref, to: ref) -> i32 {
    length(whole(from.x - to.x), whole(from.y - to.y))
}

/// Whether the animation has passed a marker.
fn is_cued() -> bool {
    self.cue != 0
}

/// Takes `self` out of the world and the pool. No script group hears of it.
fn destroy() {
    remove(self);
    release(self);
}

/// The spawn timer. What a script has spawned appears for 60 ticks, and waits 30 more.
fn has_arrived() -> bool {
    self.timer -= ticks;
    if self.timer > 0 {
        return false;
    }
    if self.flags.has(Body.ARRIVING) {
        self.flags.clear(Body.ARRIVING);
        self.timer = 30;
        return false;
    }
    self.timer = 0;
    true
}
