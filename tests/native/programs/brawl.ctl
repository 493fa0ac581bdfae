// Entities of three pools that spawn, release and change one another at random.
pool Early 5;
pool 9;
pool Late 37;

entity { id: i32 }
global made: i32;
global seen: i32;
event ran(id: i32);

fn add(kind: u16) {
    let e = spawn(kind) else { return; };
    made += 1;
    e.id = made;
}

fn brawl() {
    emit ran(self.id);
    if random(6) == 0 { for e in entities { if random(30) == 0 { release(e); } } }
    if random(9) == 0 { for e in Chief | Spark { if random(3) == 0 { release(e); } } }
    for e in Guard { seen = (seen * 3 + e.id + count(Spark)) & 0xFFFF; }
    if random(2) == 0 { add((1 + random(7)) as u16); }
}

controller Scout in Early { state S { brawl(); } }
controller Guard = 2 | 3 max 3 {
    fields { age: i32 }
    state S { self.age += 1; wait random(2); brawl(); }
}
controller Chief {
    fields { a: i32, b: i32, c: i32 }
    state S {
        self.a += 1;
        if self.a > 3 && count(Guard) < 3 { self.kind = 3; return; }
        brawl();
    }
}
controller Spark in Late max 4 { state S { brawl(); } }
controller Dust in Late { fields { drift: i32 } state S { self.drift += self.id; brawl(); } }

start { for i in 0..21 { add((1 + i % 7) as u16); } }
