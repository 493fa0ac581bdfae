entity { step: u8, tics: i8 }

struct Step { tics: i8, action: fn(), next: u8 }
const STEPS = [Step { tics: 2, action: look }, Step { next: 2 }, Step { tics: 4 }];

fn look() { if random(2) == 0 { set_step(1); } }

fn set_step(step: u8) max 8 {
    (self.step, self.tics) = (step, STEPS[step].tics);
    if STEPS[step].action != none { STEPS[step].action(); }
    if self.tics == 0 { set_step(STEPS[self.step].next); }
}

controller Imp { state Think { set_step(STEPS[self.step].next); wait self.tics; } }

start { let _ = spawn(Imp); }
