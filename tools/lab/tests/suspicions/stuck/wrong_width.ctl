// The threshold is for a `u16`, but a byte is read.
data Levels = [1, 2, 3, 4];
global level: i32;
start { let _ = spawn(Gauge); let _ = spawn(Alarm); }
controller Gauge { state Read { level = Levels.u8(random(3)); } }
controller Alarm {
    state Armed {
        wait until level > 0x300; // HERE
        stop "rung";
    }
}
