// Faulty on purpose: a call that comes while the doors close lights its button, and is then forgotten.

input button: bool;

global is_lit: bool;
global is_called: bool;
global is_open: bool;

start {
    spawn(Lift) else { return; };
}

controller Lift = 1 {
    before {
        if button && !is_lit && !is_open { (is_lit, is_called) = (true, true); }
    }
    state Idle {
        wait until is_called;
        wait 20;
        (is_open, is_lit) = (true, false);
        wait 10;
        is_open = false;
        wait 2;
        is_called = false;
    }
}

goal "a lit button brings the lift" when is_lit within 60 { is_open }
