use "interface.ctl";

pool 32;

entity { drift: fixed, speed: fixed }

const WIDTH: fixed = 240;
const HEIGHT: fixed = 160;
/// Half of a sprite's side.
const MARGIN: fixed = 4;
const SHIP_SPEED: fixed = 1.5;
const SHOT_SPEED: fixed = 4;
const LIVES: u8 = 3;

start {
    spawn(Ship) else { return; };
    spawn(Sky) else { return; };
}

controller Ship {
    state Launching {
        (score, lives) = (0, LIVES);
        (self.x, self.y) = (WIDTH / 2, HEIGHT - 24);
        goto Flying;
    }
    state Flying {
        wait until fire;
        let shot = spawn(Shot) else { return; };
        (shot.x, shot.y) = (self.x, self.y);
        wait 12;
    }
    state Wrecked {
        wait 90;
        goto Launching;
    }
    after {
        if self.state == Flying {
            steer();
            meet_rocks();
            if lives == 0 { goto Wrecked; }
        }
    }
}

fn steer() {
    self.x = clamp(self.x + SHIP_SPEED * steer_x, MARGIN, WIDTH - MARGIN);
    self.y = clamp(self.y + SHIP_SPEED * steer_y, MARGIN, HEIGHT - MARGIN);
}

fn meet_rocks() {
    for rock in Rock {
        if touches(self, rock) {
            release(rock);
            lives -= 1;
            return;
        }
    }
}

controller Shot {
    state Rising {
        self.y -= SHOT_SPEED;
        for rock in Rock {
            if touches(self, rock) {
                score += 1;
                release(rock);
                release(self);
                return;
            }
        }
        if self.y < -MARGIN { release(self); }
    }
}

/// Drops rocks, more often as the score rises.
controller Sky {
    state Raining {
        wait max(40 - score, 12);
        let rock = spawn(Rock) else { return; };
        (rock.x, rock.y) = (random(WIDTH as i32) as fixed, -MARGIN);
        rock.drift = (random(5) - 2) as fixed / 8;
        rock.speed = 0.75 + random(8) as fixed / 8;
    }
}

controller Rock {
    state Falling {
        self.x += self.drift;
        self.y += self.speed;
        if self.y > HEIGHT + MARGIN { release(self); }
    }
}

invariant "the ship never loses a life that it lacks" { lives <= LIVES }

test "holding fire shoots every 13 frames" {
    fire = true;
    wait 20;
    assert(count(Shot) == 2, "two shots in 20 frames");
}
