// The pool is always full, of things that end: slowly, by wrapping, or when the player says so.
entity { angle: i16 }
input sweep: bool;
start { let _ = spawn(Source); }
controller Source {
    state Pour {
        let _ = spawn(Snow);
        let _ = spawn(Spinner);
        let _ = spawn(Litter);
        if sweep { for litter in Litter { release(litter); } }
    }
}
controller Snow { state Lie { wait 50000; release(self); } }
controller Spinner { state Spin { self.angle = (self.angle + 80) as i16; if self.angle < 0 { release(self); } } }
controller Litter { state Lie { } }
