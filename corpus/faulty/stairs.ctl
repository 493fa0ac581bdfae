// Faulty on purpose: a loop allows for eight steps in a frame, and a dash at the third level of haste takes nine.

enum Move: u8 { WALK, QUAFF = 71, DASH = 113 }

entity { haste: u8, step: u32 }

input action: Move;

start {
    spawn(Climber) else { return; };
}

controller Climber = 1 {
    state Climb {
        let stride = if action == Move.DASH { 3 * self.haste } else { 1 };
        for _step in 0..stride max 8 { self.step += 1; }
        self.haste = if action == Move.QUAFF { min(self.haste + 1, 3) } else { 0 };
    }
}
