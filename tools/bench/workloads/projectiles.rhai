// The corpus's plain shots: see src/shots.rs. A function here can see no variable of the script's,
// so Rhai is spared the tests of the options, and has the ticks as a constant.

const STATE = 0;
const X = 1;
const Y = 2;
const Z = 3;
const VX = 4;
const VY = 5;
const VZ = 6;
const TIMER = 7;
const KIND = 8;
const OWNER = 9;

const NEW = 0;
const FLYING = 1;
const BOLT = 0x66;
const HEAVY_BOLT = 0x6B;
const BOLT_ANIMATION = 0x44;
const HEAVY_ANIMATION = 0x87;
const BLAST = 4;
const HEAVY_BLAST = 15;
const LIFETIME = 480;
const BLAST_RADIUS_SQUARED = 0x20000;
const LAUNCH_Z = 0x400000;
const TICKS = 2;

fn update(px, py) {
    if this[STATE] == NEW {
        play(if this[KIND] == BOLT { BOLT_ANIMATION } else { HEAVY_ANIMATION }, 5);
        this[STATE] = FLYING;
    }

    if this[OWNER] != 0 { throw "no player fires"; }
    let timer = this[TIMER] + TICKS;
    this[TIMER] = timer;
    let x = this[X] + this[VX] * TICKS;
    let y = this[Y] + this[VY] * TICKS;
    if timer <= LIFETIME && try_move(x, y) {
        let z = vertical_step(this[Z], this[VZ]);
        this[X] = x;
        this[Y] = y;
        this[Z] = z;
        if z > 0 { return; }
    }

    blast(this[X], this[Y], BLAST_RADIUS_SQUARED, 5);
    show_particle(if this[KIND] == BOLT { BLAST } else { HEAVY_BLAST }, this[X], this[Y], this[Z]);
    let roll = remove();
    let vx = (roll % 251 - 125) * 8192;
    let vy = (roll % 241 - 120) * 8192;
    let vz = (roll % 7 - 5) * 4096;
    this = [NEW, 0, 0, LAUNCH_Z, vx, vy, vz, 0, if roll % 2 == 0 { BOLT } else { HEAVY_BOLT }, 0];
}
