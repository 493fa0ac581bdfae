// What the first release kept across waits, which a later compiler must keep in the same words.

pool 3;
entity { mate: ref }
param LAPS: u8 = 3;
global sum: i32;

start { let first = spawn(Runner) else { return; }; first.mate = spawn(Runner); }

controller Runner {
    state Running {
        let bonus = 5;
        let begun = frame as i32;
        let mate = self.mate;
        let times = [1, 2];
        for lap in 0..LAPS max 4 {
            for leg in 0..2 {
                wait times[leg];
                sum = sum * 3 + bonus + begun + lap + leg + alive(mate) as i32;
            }
        }
        while sum % 4 != 0 max 9 { wait 1; sum += 1; }
    }
}
