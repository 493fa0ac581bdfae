// A fight from the game's own files, which ends when a side has no HERC left in action.
use earthsiege_game;

pool 16;
pool Officials 1;

/// How many HERCs each side has in action.
global standing: [u8; 2];

start {
    spawn(Referee) else { return; };
}

controller Referee = 1 in Officials {
    state Watching {
        standing = [0, 0];
        for herc in Herc {
            if !herc.is_wrecked() { standing[herc.side] += 1; }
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
