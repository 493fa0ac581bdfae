// The count is set before the spawns are known to succeed.
global left: u8;
start { let _ = spawn(Gate); }
controller Gate {
    state Shut {
        left = 2;
        for i in 0..2 { let _ = spawn(Guard); }
        wait until left == 0; // HERE
        stop "through";
    }
}
controller Guard { state Stand { wait 8; left -= 1; release(self); } }
