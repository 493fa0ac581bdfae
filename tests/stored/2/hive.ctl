// What a snapshot's layout has to describe: pools, own and packed fields, an enum, a goal, and a wait in a task.

pool 2;
pool Swarm 6;

enum Errand { Nectar, Water }
packed entity { is_tired: bool, trips: u8 }
global honey: u32;
global scout: ref;

task fly(legs: i32) {
    for leg in 0..legs max 4 { wait 2 + leg; }
}

start { let _ = spawn(Queen); }

controller Queen max 1 {
    state Laying {
        scout = spawn(Bee { errand: if random(2) == 0 { Errand.Nectar } else { Errand.Water } });
        wait 5;
    }
}

controller Bee in Swarm {
    fields { errand: Errand }
    state Working {
        let rival = scout;
        fly(1 + random(3));
        let load: u32 = if self.errand == Errand.Nectar { 10 } else { 1 };
        honey += load + alive(rival) as u32;
        self.trips += 1;
        if self.is_tired { release(self); } else { self.is_tired = self.trips == 2; }
    }
}

goal "bees retire" for bee in Bee within 40 { false }
