// Waits, walks of the pool, a function and an invariant.
pool 6;
entity { x: i32, marks: [u8; 3], other: ref }
global total: i32;
extern fn twice(x: i32) -> i32;
fn digits(n: i32) -> i32 {
    let count = 0;
    while n > 0 max 10 { n /= 10; count += twice(1); }
    return count;
}
start { for i in 0..4 { let e = spawn(Walker) else { break; }; e.x = i * 37; } }
controller Walker = 1 {
    state Look {
        for e in Walker { if e.x > self.x { self.other = e; total += digits(e.x); } }
        become Walk;
    }
    state Walk {
        for i in 0..3 { self.marks[i] = random(9); wait 1; }
        match self.x & 3 { 0 => { release(self); } 1 | 2 => { goto Look; } _ => { } }
    }
}
invariant "walkers stay right" for e in Walker { e.x >= 0 }
