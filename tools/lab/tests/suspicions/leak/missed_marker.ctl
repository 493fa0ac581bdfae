// Only a hit removes the marker.
input strike: bool;
input in_range: bool;
start { let _ = spawn(Fencer); }
controller Fencer {
    state Ready {
        wait until strike;
        let mark = spawn(Mark) else { return; }; // HERE
        if in_range { release(mark); }
        wait 3;
    }
}
controller Mark { state Idle { } }
