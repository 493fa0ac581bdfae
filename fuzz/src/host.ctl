// A program with each sort of thing that a host or a player can set.
flags Keys: u8 { LEFT, RIGHT, A }
input steer: i8;
input fire: bool;
input pads: [Keys; 2];
input chosen: ref;
option hard;
param STEP = 1;
entity { x: i32, y: i32, heading: u16 }
global shots: u8;

export fn nudge(by: i8, who: ref) {
    if alive(who) { who.x += by; }
}

start { let _ = spawn(Ship); }

controller Ship {
    state Flying {
        self.x += steer * STEP + random(2);
        assert(self.x < 500, "it stays in sight");
        if fire && shots < 9 {
            shots += 1;
            let _ = spawn(Ship);
        }
        if pads[1].has(Keys.A) { release(self); }
    }
}
