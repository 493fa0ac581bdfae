// Faulty on purpose: the tally drifts, but only when the pool is full.

global ducklings: i32;

start {
    spawn(Nest) else { return; };
}

controller Nest = 1 {
    state Hatch {
        ducklings += 1;
        spawn(Duckling) else { return; };
        wait 10;
    }
}

controller Duckling = 2 {
    state Grow {
        wait 45;
        ducklings -= 1;
        release(self);
    }
}

invariant "the tally matches the pond" { ducklings == count(Duckling) }
