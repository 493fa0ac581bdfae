// Bouncing projectiles that call the host about twice an update.

use "interface.ctl";

start {
    for index in 0..ENTITY_COUNT {
        let e = spawn(Projectile) else { return; };
        set_starting_values(e, index);
    }
}

const GRAVITY: i32 = 24;
const LAUNCH_Y: i32 = 8192;

fn relaunch() {
    self.x = rand();
    self.y = LAUNCH_Y;
    self.vx = (rand() & 1023) - 512;
    self.vy = -(rand() & 511);
    self.timer = 30 + (rand() & 63);
    self.state = 0;
}

// The state counts bounces, so every state has the same body.
controller Projectile = 0x01 {
    state _ {
        self.vx = (self.vx * 250) >> 8;
        self.vy += GRAVITY;
        self.x += self.vx;
        self.y += self.vy;

        let floor = ground(self.x);
        if self.y > floor {
            self.y = floor;
            self.vy = -((self.vy * 3) >> 2);
            self.state += 1;
        }

        self.timer -= 1;
        let target = probe(self.x, self.y);
        if target >= 0 {
            damage(target, self.hp);
            self.timer = 0;
        }
        if self.timer <= 0 {
            relaunch();
        }
    }
}
