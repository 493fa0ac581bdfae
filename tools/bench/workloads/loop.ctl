// A pure integer loop.

use "interface.ctl";

start {
    for index in 0..ENTITY_COUNT {
        let e = spawn(Mixer) else { return; };
        set_starting_values(e, index);
    }
}

controller Mixer = 0x01 {
    state Run {
        let a = self.seed;
        let b = self.x;
        for k in 0..1000 {
            a = (a * 75 + k) & 0xFFFF;
            if (k & 3) == 0 {
                b += a >> 4;
            } else {
                b ^= a;
            }
            b &= 0xFFFFF;
        }
        self.seed = a;
        self.x = b;
    }
}
