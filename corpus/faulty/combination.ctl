// Faulty on purpose: three particular values in a row lead to a division by zero.

input dial: u16;
global tries: i32;
global score: i32;

start {
    spawn(Lock) else { return; };
}

controller Lock = 1 {
    state Shut {
        if dial == 4711 { goto OneTumbler; }
    }
    state OneTumbler {
        if dial == 815 { goto TwoTumblers; }
        goto Shut;
    }
    state TwoTumblers {
        if dial == 31337 { become Open; }
        goto Shut;
    }
    state Open {
        score = 1000 / tries;
    }
}
