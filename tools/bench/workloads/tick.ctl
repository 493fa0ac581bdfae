// Next to nothing, so the time is that of entering and leaving a controller.

use "interface.ctl";

start {
    for index in 0..ENTITY_COUNT {
        let e = spawn(Clock) else { return; };
        set_starting_values(e, index);
    }
}

controller Clock = 0x01 {
    state Run {
        self.timer += 1;
    }
}
