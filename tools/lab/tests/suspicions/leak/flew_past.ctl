// A bolt ends only by a hit, and one that has flown past the target never comes back.
pool 16;
entity { x: i32, y: i32 }
input high: bool;
start { let _ = spawn(Bow); let _ = spawn(Target); }
controller Bow {
    state Shoot {
        let bolt = spawn(Bolt) else { return; }; // HERE
        bolt.y = if high { 20 } else { 0 };
        wait 4;
    }
}
controller Bolt { state Fly { self.x += 3; } }
controller Target {
    state Sway {
        self.x = 30 + random(4);
        for bolt in Bolt { if abs(bolt.x - self.x) < 5 && bolt.y == self.y { release(bolt); } }
    }
}
