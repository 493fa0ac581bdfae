// A branchy state machine that seldom calls the host.

const STATE = 0;
const X = 1;
const Y = 2;
const VX = 3;
const VY = 4;
const TIMER = 5;
const HP = 6;
const SEED = 7;

const IDLE = 0;
const PATROL = 1;
const CHASE = 2;
const ATTACK = 3;
const FLEE = 4;
const DEAD = 5;

fn update(px, py) {
    let seed = (this[SEED] * 25173 + 13849) & 0xFFFF;
    this[SEED] = seed;
    let dx = px - this[X];
    let dy = py - this[Y];
    let distance = (if dx < 0 { -dx } else { dx }) + (if dy < 0 { -dy } else { dy });
    let timer = this[TIMER] - 1;

    switch this[STATE] {
        IDLE => {
            if distance < 20000 {
                this[STATE] = CHASE; timer = 40;
            } else if timer <= 0 {
                this[VX] = (seed >> 8) - 128;
                this[VY] = (seed & 255) - 128;
                this[STATE] = PATROL; timer = 8 + ((seed >> 8) & 15);
            }
        }
        PATROL => {
            this[X] += this[VX];
            this[Y] += this[VY];
            if distance < 16000 {
                this[STATE] = CHASE; timer = 40;
            } else if timer <= 0 {
                this[STATE] = IDLE; timer = 4 + ((seed >> 8) & 7);
            }
        }
        CHASE => {
            let vx = this[VX];
            let vy = this[VY];
            vx += ((dx >> 4) - vx) >> 2;
            vy += ((dy >> 4) - vy) >> 2;
            if vx > 300 { vx = 300; } else if vx < -300 { vx = -300; }
            if vy > 300 { vy = 300; } else if vy < -300 { vy = -300; }
            this[VX] = vx;
            this[VY] = vy;
            this[X] += vx;
            this[Y] += vy;
            if distance < 6000 {
                this[STATE] = ATTACK; timer = 6;
            } else if timer <= 0 {
                this[STATE] = IDLE; timer = 5;
            }
        }
        ATTACK => {
            if timer <= 0 {
                let roll = seed >> 8;
                if roll < 128 { damage(0, 1 + (roll & 7)); } else { this[HP] -= 3; }
                let hp = this[HP];
                if hp <= 0 {
                    this[STATE] = DEAD; timer = 20;
                } else if hp < 4 {
                    this[STATE] = FLEE; timer = 12;
                } else {
                    this[STATE] = CHASE; timer = 40;
                }
            }
        }
        FLEE => {
            this[X] -= dx >> 5;
            this[Y] -= dy >> 5;
            if (seed >> 8) < 16 { this[HP] += 1; }
            if timer <= 0 { this[STATE] = IDLE; timer = 3; }
        }
        DEAD => {
            if timer <= 0 {
                this[X] = seed;
                this[Y] = (seed * 7) & 0xFFFF;
                this[HP] = 9;
                this[STATE] = IDLE; timer = 10;
            }
        }
    }
    this[TIMER] = timer;
}
