// Two pools, a `max`, own fields and a task, with nothing amiss.
pool 16;
pool Shots 200;

entity { x: fixed, y: fixed }

global fired: u32;
global fallen: u32;

struct Gun { shots: u8, rest: u8, speed: fixed }
const GUNS = [Gun { shots: 1, rest: 10, speed: 2.0 }, Gun { shots: 3, rest: 20, speed: 1.0 }];

behaviour Mortal {
    fields { health: i8 }
    on self.health <= 0 => Dying;
    state Dying { wait 5; fallen += 1; release(self); }
}

task volley(gun: Gun) {
    for i in 0..gun.shots max 8 {
        spawn(Shot { x: self.x, speed: gun.speed, owner: self }) else { return; };
        fired += 1;
        wait 2;
    }
}

controller Turret: Mortal max 8 {
    fields { gun: u8 }
    state Firing {
        volley(GUNS[self.gun]);
        self.health -= 1;
        wait GUNS[self.gun].rest;
    }
}

controller Shot in Shots {
    fields { speed: fixed, owner: ref Turret }
    state Flying {
        self.y += self.speed;
        if self.y > 100 { release(self); }
    }
}

start {
    for i in 0..2 { let _ = spawn(Turret { x: i as fixed, gun: i, health: 3 }); }
}
