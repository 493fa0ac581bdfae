// Watches a fight, and ends it when a HERC is disabled or dead.
use earthsiege_actors;

// In the original's order: projectiles fly before the HERCs act.
pool Projectiles 16;
pool 2;
pool Officials 1;

controller Bullet in Projectiles;
controller Rocket in Projectiles;
controller BeamPicture in Projectiles;
controller Herc max 2;

/// Side 1 holds its fire.
input cease_fire: bool;
/// Moves side 0's shields forward, or if negative to the rear.
input shield_bias: i8;

global losing_side: HercSide;

const EVEN_BALANCE = 512;

start {
    spawn(Referee) else { return; };
}

controller Referee = 1 in Officials {
    state Watching {
        for herc in Herc {
            if herc.side == 0 {
                herc.shield_balance = EVEN_BALANCE + 4 * shield_bias;
            } else {
                herc.holds_fire = cease_fire;
            }
            if herc.is_wrecked() {
                losing_side = herc.side;
                if herc.injuries.has(Injury.DEAD) { stop "dead"; } else { stop "disabled"; }
            }
        }
    }
}
