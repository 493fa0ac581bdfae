// Ninety seconds of Martian football, three a side, with a few blunders so that every kind of damage occurs.
use red_planet_pilots;

pool 33;
controller Vehicle max 6;
controller Laser max 12;
controller Launcher max 6;
// Each of the two Blockers has up to two rivets in the air, and each Runner one demo pack.
controller Rivet max 4;
controller DemoPack max 2;
// An explosion lasts a frame. One that comes in the same frame as another is left out.
controller Explosion max 1;

/// Unless it is 0, this steers team 0's Runner in place of its pilot.
input steer: i8;
/// Team 0's Runner presses the suicide button.
input suicide: bool;

const MATCH_SECONDS = 90;
/// What a score zone does in a second to a vehicle that is not a Runner. The original has no such hazard.
const ZONE_SHOCK: fixed = 20;

start {
    spawn(Referee) else { return; };
    for team in 0..2 {
        for role in Role.RUNNER..=Role.BLOCKER { enter(team, role); }
    }
}

controller Referee = 1 max 1 {
    state Watching {
        for player in Vehicle {
            player.pilot();
            player.blunder(frame / FRAME_RATE);
            if player.role != Role.RUNNER {
                player.keep_out_of_zones();
            } else if player.team == 0 {
                player.obey_inputs();
            }
        }
        if frame == MATCH_SECONDS * FRAME_RATE { stop "full_time"; }
    }
}

fn obey_inputs() {
    if steer != 0 { self.rudder = steer as fixed / 127; }
    if suicide { self.buttons.set(Button.SUICIDE); }
}

fn keep_out_of_zones() {
    if frame % (FRAME_RATE / 4) != 0 || is_burning() { return; }
    if is_in_score_zone(self, 0) || is_in_score_zone(self, 1) {
        strike(self, Damage.ENERGY, ZONE_SHOCK / 4, 0, 0, 0, 0);
        suffer(none, Damage.ENERGY, Cause.OTHER, ZONE_SHOCK / 4);
    }
}

/// The Blockers are new to the game.
fn blunder(second: i32) {
    if self.role != Role.BLOCKER { return; }
    if self.team == 0 {
        match second {
            20 => { self.lift = -1; }
            50..=56 => { self.lift = 1; }
            70..=74 => head_for(arena_width, self.z),
        }
    } else {
        match second {
            32..=44 => park_in_gate(),
            80 => self.buttons.set(Button.SUICIDE),
        }
    }
}

fn park_in_gate() {
    head_for(-self.vx, -self.vz);
    self.throttle *= min(hypot(self.x + self.vx, self.z + self.vz) / 40, 1);
}
