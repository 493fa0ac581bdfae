// The player `self` in a match: contact with the others, coming back to life, and the end. Recovered unless marked.

use ssa_link;
use ssa_pickup_respawn;
use ssa_walking;

/// Players pass through one another, and push one another away from nearer than this.
const CONTACT_DISTANCE = 80;
/// In choosing a start, nobody is further away than this.
const FURTHEST_RIVAL = 10000;
const RESPAWN_ANIMATION = 0x65;
/// The original's death timer has ended a won match by now, if anybody died.
const LONGEST_VICTORY = 400;

global ticks_since_victory: u16;

export fn run_link() {
    deliver_requests();
    // Modelled: killing an enemy counts too, and leaves no dead player to end the match.
    if winner != 0 {
        ticks_since_victory += ticks;
        if ticks_since_victory > LONGEST_VICTORY {
            stop "match_over";
        }
    }
}

/// A player who has come back cannot be aimed at until its timer runs out. The end of an update counts it down too.
fn count_down_arrival() {
    if !self.flags.has(Body.ARRIVING) {
        return;
    }
    self.timer = max(self.timer - ticks, 0);
    if self.timer == 0 {
        self.flags.set(Body.TARGETABLE);
        if !is_local_player() {
            self.flags.clear(Body.ARRIVING);
        }
    }
}

/// Of several who are near, the last decides.
fn keep_apart() {
    knockback[me()] = 0;
    for index in 0..players max 4 {
        let other = player_bodies[index] else { continue; };
        let gap = distance(self, other);
        if other != self && gap < CONTACT_DISTANCE {
            knockback[me()] = ((CONTACT_DISTANCE - gap) / 4) as fixed;
            knockback_heading[me()] = direction(whole(self.x - other.x), whole(self.y - other.y));
        }
    }
}

/// ROM 0x5FEC. The player has only the chainsaw again, but keeps its rounds for the rest.
fn respawn_player() {
    (turn_speed[me()], forward_speed[me()], strafe_speed[me()]) = (0, 0, 0);
    (knockback[me()], select_ticks[me()]) = (0, 0);
    remove(self);
    // Modelled: on a map with no start, a player comes back where it fell.
    if marker_count(MapMarker.START) > 0 {
        (self.x, self.y, self.heading) = marker_place(MapMarker.START, loneliest_start());
    }
    // The floor is still that of the place where it died.
    (self.z, self.facing) = (self.floor as fixed, self.heading >> 8);
    (self.radius, self.height) = (32.0, 100.0);
    (self.health, self.armor_outer, self.armor_inner) = (FULL_HEALTH, 0, 0);
    (self.flags, self.timer) = (Body.PLAYER | Body.SLIDES | Body.ARRIVING, 60);
    show_particle(ARRIVAL_PARTICLE, self.x, self.y, self.z);
    play(self, RESPAWN_ANIMATION, 4);
    insert(self);
    hand_out_chainsaw(me());
}

/// ROM 0x1B18. The start whose nearest player is furthest. The first wins a tie.
fn loneliest_start() -> i32 {
    let (loneliest, most_room) = (0, -1);
    for start in 0..marker_count(MapMarker.START) max 255 {
        let (x, y, _) = marker_place(MapMarker.START, start);
        let room = room_around(x, y);
        if room > most_room {
            (loneliest, most_room) = (start, room);
        }
    }
    loneliest
}

/// A player at the origin is overlooked. Inferred: so is `self`, whose place has just been cleared.
fn room_around(x: fixed, y: fixed) -> i32 {
    let room = FURTHEST_RIVAL;
    for index in 0..players max 4 {
        let other = player_bodies[index] else { continue; };
        if other != self && (other.x != 0 || other.y != 0) {
            room = min(room, length(whole(x - other.x), whole(y - other.y)));
        }
    }
    room
}
