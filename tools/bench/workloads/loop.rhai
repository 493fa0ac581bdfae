// A pure integer loop.

const X = 1;
const SEED = 7;

fn update(px, py) {
    let a = this[SEED];
    let b = this[X];
    for k in 0..1000 {
        a = (a * 75 + k) & 0xFFFF;
        if (k & 3) == 0 { b = (b + (a >> 4)) & 0xFFFFF; } else { b = (b ^ a) & 0xFFFFF; }
    }
    this[SEED] = a;
    this[X] = b;
}
