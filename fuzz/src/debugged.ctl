// A program with each sort of value that a debugger shows. It faults in frame 5.
pool 4;
enum Mood: u8 { CALM, ANGRY }
struct Gun { shots: u8, speed: fixed }
const GUNS = [Gun { shots: 1, speed: 2.0 }, Gun { shots: 3, speed: 0.5 }];
entity { x: fixed, y: fixed }
global fired: u32;
global trail: [i8; 4];
event Fired(speed: fixed);

fn doubled(value: fixed) -> fixed {
    let sum = value + value;
    sum
}

controller Turret {
    fields { mood: Mood, gun: Gun, last: ref }
    state Firing {
        let speed = doubled(self.gun.speed); // é
        self.last = spawn(Shot { y: speed }) else { return; };
        emit Fired(speed);
        trail[fired] = -1;
        fired += 1;
    }
}

controller Shot {
    state Flying { wait 2; release(self); }
}

start { let _ = spawn(Turret { gun: GUNS[1], mood: Mood.ANGRY }); }
