use "towers_module.ctl";

pool 8;
pool Shots 4;

/// What a turret is doing.
enum Mode { Idle, TAKING_AIM, Firing = 5, Shooting = 5, None = -1 }
struct Point { x: i16, y: i16 }

const USUAL = Mode.Shooting;
const CYCLE = [Mode.Firing, Mode.Idle];
const HOME = Point { x: 3, y: -4 };

packed entity { is_lit: bool, heat: i8, seen: [bool; 300], marks: [[i8; 3]; 2], at: Point, at_x: u8, mode: Mode }
alias warmth = heat;

global aim: Point;

event moved(to: Point, mode: Mode);
extern fn next(mode: Mode, from: Point) -> (Mode, Point);

controller Turret {
    packed fields { gun: u8, is_jammed: bool, ammo: [i16; 3], target: Point }
    state Watching {
        let (mode, to) = next(self.mode, self.at);
        self.mode = mode;
        emit moved(to, mode);
        aim = Point { x: self.heat + self.marks[1][2], y: self.ammo[2] + self.target.y };
        self.is_jammed = self.seen[299] && self.is_lit;
        self.gun += 1;
    }
}

controller Shot = 7 | 9 in Shots {
    fields { speed: fixed, of: u8, trail: [u16; 2] }
    state Flying { self.speed += 1.0; self.trail[1] = self.of; }
}
