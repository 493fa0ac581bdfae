// Each waits for a field that another sets, or that a change of kind clears.
pool Runners 4;
packed entity { is_lit: bool, marks: [bool; 60] }
start { let _ = spawn(Runner { judge: spawn(Judge) }); }
controller Judge {
    fields { laps: u8, is_over: bool }
    state Watch { wait until self.laps > 0 && self.is_lit; stop "over"; }
}
controller Runner in Runners {
    fields { judge: ref Judge }
    state Run { wait 900; self.judge.laps += 1; self.judge.is_lit = true; self.kind = Rester; }
}
controller Rester in Runners { fields { breath: i32 } state Rest { wait until self.breath == 0; release(self); } }
