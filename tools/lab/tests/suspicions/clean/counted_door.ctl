// Only the guards that were spawned are waited for, and the crate's blow never comes once they are gone.
entity { health: i8 }
global left: u8;
global crate: ref;
start { let _ = spawn(Gate); crate = spawn(Crate); }
controller Gate {
    state Shut {
        for i in 0..3 { if spawn(Guard) != none { left += 1; } }
        wait until left == 0;
        goto Open;
    }
    state Open { }
}
controller Guard { state Stand { wait 8; left -= 1; release(self); } }
controller Crate { state Whole { if self.health < 0 { goto Broken; } } state Broken { } }
