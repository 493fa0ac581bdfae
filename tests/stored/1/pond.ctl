// Waits, refs, an array, an input, a param and an option: what a stored run has to carry.

entity { x: fixed, trail: [i16; 2], mother: ref }

input crumbs: u8;
param BROOD: u8 = 3;
option hurry;
global fed: u32;
event quack(x: fixed);

start { spawn(Duck) else { return; }; }

controller Duck = 1 {
    state Lay {
        for egg in 0..BROOD max 9 {
            let duckling = spawn(Duckling) else { break; };
            duckling.mother = self;
            duckling.x = (egg + random(8)) as fixed;
            wait if hurry { 1 } else { 3 };
        }
        wait until count(Duckling) == 0;
    }
}

controller Duckling = 2 {
    state Swim {
        self.trail[frame % 2] = self.x as i16;
        self.x += 1.5 + crumbs as fixed / 4;
        if self.x > 12 {
            fed += 1;
            emit quack(self.x);
            release(self);
        }
    }
}
