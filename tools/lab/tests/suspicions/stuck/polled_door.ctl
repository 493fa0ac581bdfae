// The same, with a state that tests in place of a wait.
global left: u8;
start { let _ = spawn(Gate); }
controller Gate {
    state Fill { left = 2; for i in 0..2 { let _ = spawn(Guard); } goto Shut; }
    state Shut {
        if left == 0 { goto Open; } // HERE
    }
    state Open { }
}
controller Guard { state Stand { wait 8; left -= 1; release(self); } }
