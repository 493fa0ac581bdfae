use math;

enum Mode { IDLE, CHASE = 3, FLEE = 200 }
enum Sound: u8 { QUIET, BANG }
struct Gun { shots: u8, speed: fixed }
const GUNS = [Gun { shots: 1, speed: 2.0 }, Gun { shots: 3, speed: 0.5 }];

entity { position: Vec2 }
packed entity { is_seen: bool, mode: Mode, marks: [i8; 3] }

param guns: [Gun; 2] = GUNS;
param spare: Gun = Gun { shots: 4, speed: 1.0 };
input order: Mode;
global best: Gun;
event fired(gun: Gun, by: ref);

behaviour Mortal {
    packed fields { health: i8, sound: Sound }
    on self.health <= 0 => Dying;
    state Dying {
        release(self);
    }
}

task volley(gun: Gun) {
    best = gun;
    emit fired(gun, self);
    wait 2;
}

controller Turret: Mortal {
    fields { aim: Vec2 }
    state Firing {
        self.marks[1] = -3;
        self.mode = Mode.CHASE;
        self.aim.x += 1.5;
        volley(guns[1]);
        self.health -= 1;
        self.sound = Sound.BANG;
    }
}

controller Crate: Mortal {
    state Lying { if frame == 2 { self.health = 0; } }
}

controller Shot {
    fields { fuse: i32, owner: ref Turret }
    state Flying { self.fuse += 7; }
}

controller Factory {
    state Waiting { if frame == 8 { let _ = spawn(Shot { fuse: 70 }); } }
}

start {
    let turret = spawn(Turret { health: 2 }) else { return; };
    let _ = spawn(Shot { owner: turret });
    let _ = spawn(Crate { health: 1 });
    let _ = spawn(Factory);
}
