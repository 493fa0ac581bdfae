// Packed fields, narrow tables, tasks, and recursion with its stack in registers and in the globals.

pool 12;

packed entity { heat: i8, is_lit: bool, marks: [u8; 6], bits: [bool; 40], depth: i16 }

input spark: bool;
global total: i32;

const STEPS: [[i8; 5]; 5] = [[3, -1, 4, -1, 5]; 5];
const ACTIONS = [cool, warm, spread];

fn act(number: u8) max 8 {
    self.marks[random(6)] += number;
    ACTIONS[number]();
    self.bits[random(40)] = self.heat < 0;
}
fn cool() { self.heat -= STEPS[random(5)][random(5)]; }
fn warm() { self.heat += 100; if random(3) == 0 { act(random(3)); } }
fn spread() { for i in 0..2 { if self.bits[random(40)] { act(i); } } }

fn explode(depth: i16) -> i32 max 12 {
    self.is_lit = true;
    self.depth = depth;
    let reached = 1;
    for other in Barrel {
        if !other.is_lit && random(3) == 0 { reached += other.explode(depth + 1); }
    }
    release(self);
    reached
}

fn fibonacci(n: i32) -> i32 max 300 {
    if n < 2 { return n; }
    fibonacci(n - 1) + fibonacci(n - 2)
}

task smoulder(turns: i32) -> i32 {
    for i in 0..turns max 3 { act(random(3)); wait i; }
    self.heat
}

controller Barrel {
    state Standing {
        let heat = smoulder(random(4));
        total += heat + fibonacci(random(11));
        if spark { total ^= explode(0); }
    }
}

start { for i in 0..9 { let _ = spawn(Barrel); } }

export fn too_deep(is_meant: bool) -> i32 { fibonacci(if is_meant && frame > 25 { 20 } else { 5 }) }

invariant "recursion may be used here too" { fibonacci(7) == 13 }
