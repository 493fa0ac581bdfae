// Bouncing projectiles that call the host about twice an update.

const STATE = 0;
const X = 1;
const Y = 2;
const VX = 3;
const VY = 4;
const TIMER = 5;
const HP = 6;

fn update(px, py) {
    let vx = (this[VX] * 250) >> 8;
    let vy = this[VY] + 24;
    let x = this[X] + vx;
    let y = this[Y] + vy;

    let floor = ground(x);
    if y > floor {
        y = floor;
        vy = -((vy * 3) >> 2);
        this[STATE] += 1;
    }

    let timer = this[TIMER] - 1;
    let target = probe(x, y);
    if target >= 0 {
        damage(target, this[HP]);
        timer = 0;
    }
    if timer <= 0 {
        x = rand();
        y = 8192;
        vx = (rand() & 1023) - 512;
        vy = -(rand() & 511);
        timer = 30 + (rand() & 63);
        this[STATE] = 0;
    }

    this[X] = x;
    this[Y] = y;
    this[VX] = vx;
    this[VY] = vy;
    this[TIMER] = timer;
}
