// A branchy state machine that seldom calls the host.

use "interface.ctl";

start {
    for index in 0..ENTITY_COUNT {
        let e = spawn(Enemy) else { return; };
        set_starting_values(e, index);
    }
}

const PLAYER: i32 = 0;
const TOP_SPEED: i32 = 300;
const CHASE_FRAMES: i32 = 40;

// This update's random byte.
fn roll() -> i32 {
    return self.seed >> 8;
}

fn distance_to_player() -> i32 {
    return abs(px - self.x) + abs(py - self.y);
}

// Eases a speed a quarter of the way to the one that closes the gap in 16 frames.
fn steer(speed: i32, gap: i32) -> i32 {
    let eased = speed + (((gap >> 4) - speed) >> 2);
    return clamp(eased, -TOP_SPEED, TOP_SPEED);
}

fn advance() {
    self.x += self.vx;
    self.y += self.vy;
}

controller Enemy = 0x01 {
    before {
        self.seed = (self.seed * 25173 + 13849) & 0xFFFF;
        self.timer -= 1;
    }

    state Idle {
        if distance_to_player() < 20000 {
            self.timer = CHASE_FRAMES;
            goto Chase;
        }
        if self.timer <= 0 {
            self.vx = roll() - 128;
            self.vy = (self.seed & 255) - 128;
            self.timer = 8 + (roll() & 15);
            goto Patrol;
        }
    }

    state Patrol {
        let distance = distance_to_player();
        advance();
        if distance < 16000 {
            self.timer = CHASE_FRAMES;
            goto Chase;
        }
        if self.timer <= 0 {
            self.timer = 4 + (roll() & 7);
            goto Idle;
        }
    }

    state Chase {
        let distance = distance_to_player();
        self.vx = steer(self.vx, px - self.x);
        self.vy = steer(self.vy, py - self.y);
        advance();
        if distance < 6000 {
            self.timer = 6;
            goto Attack;
        }
        if self.timer <= 0 {
            self.timer = 5;
            goto Idle;
        }
    }

    state Attack {
        if self.timer > 0 {
            return;
        }
        if roll() < 128 {
            damage(PLAYER, 1 + (roll() & 7));
        } else {
            self.hp -= 3;
        }
        if self.hp <= 0 {
            self.timer = 20;
            goto Dead;
        }
        if self.hp < 4 {
            self.timer = 12;
            goto Flee;
        }
        self.timer = CHASE_FRAMES;
        goto Chase;
    }

    state Flee {
        self.x -= (px - self.x) >> 5;
        self.y -= (py - self.y) >> 5;
        if roll() < 16 {
            self.hp += 1;
        }
        if self.timer <= 0 {
            self.timer = 3;
            goto Idle;
        }
    }

    state Dead {
        if self.timer <= 0 {
            self.x = self.seed;
            self.y = (self.seed * 7) & 0xFFFF;
            self.hp = 9;
            self.timer = 10;
            goto Idle;
        }
    }
}
