// Watches a battle of three HERCs a side, and ends it when a side has none left that can fight.
use earthsiege_actors;

// In the original's order: projectiles fly before the HERCs act.
pool Projectiles 16;
pool 6;
pool Officials 1;

controller Bullet in Projectiles;
controller Rocket in Projectiles;
controller BeamPicture in Projectiles;
controller Herc max 6;

/// A bit for each side that holds its fire: 1 for side 0, and 2 for side 1.
input cease_fire: u8;

/// How many HERCs each side has that can still fight. One that has lost its weapons only runs away.
global standing: [u8; 2];

start {
    spawn(Referee) else { return; };
}

controller Referee = 1 in Officials {
    state Watching {
        standing = [0, 0];
        for herc in Herc {
            herc.holds_fire = cease_fire >> herc.side & 1 != 0;
            if !herc.is_wrecked() && herc.is_armed() { standing[herc.side] += 1; }
        }
        if standing[0] == 0 && standing[1] == 0 {
            stop "draw";
        } else if standing[1] == 0 {
            stop "side 0 wins";
        } else if standing[0] == 0 {
            stop "side 1 wins";
        }
    }
}
