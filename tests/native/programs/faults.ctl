// An export for each fault that bytecode can raise.
entity { marks: [u8; 2] }
global total: i32;
global cells: [i32; 2];
global nobody: ref;
extern fn ask(question: i32) -> i32;

export fn divide(n: i32) { total = 100 / n; }
export fn index(n: i32) { total = cells[n + 1]; }
export fn reach(n: i32) { total = nobody.marks[n]; }
export fn draw(n: i32) { total = random(n); }
export fn insist(n: i32) { assert(n != 0, "it is not zero"); }
export fn spin(n: i32) { while n != 0 max 3 { total += 1; } }
export fn pester() { for i in 0..20 { total += ask(i); } }

export fn release_twice() {
    let entity = spawn(1) else { return; };
    for i in 0..2 { release(entity); }
}

invariant "the total is odd" { total % 2 != 0 }
