// Faulty on purpose: the ferry waits for four passengers, even if the pool had no room for one of them.

const SEATS = 4;

global aboard: u8;

start {
    spawn(Ferry) else { return; };
}

controller Ferry = 1 {
    state Board {
        aboard = 0;
        for _seat in 0..SEATS {
            let _ = spawn(Passenger);
            wait 2;
        }
        wait until aboard == SEATS;
        goto Cross;
    }
    state Cross {
        wait 30;
        goto Board;
    }
}

controller Passenger = 2 {
    state Walk {
        wait 12;
        aboard += 1;
        release(self);
    }
}
