// Writes kinds that are allowed, that are of another pool, and that are at their `max`.
pool 20;
pool Far 3;
global total: i32;

controller Shifter {
    fields { age: i32 }
    state S {
        self.age += 1;
        for e in Shifter | Rare | Distant { total += e.kind; }
        if self.age > 1 { self.kind = (1 + random(3)) as u16; }
    }
}
controller Rare max 1 { fields { other: i32 } state S { total += self.other; } }
controller Distant in Far {}

start { for i in 0..6 { let _ = spawn(Shifter); } }
