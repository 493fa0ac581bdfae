use math;

enum Mode { IDLE, CHASE, FLEE }
struct Gun { shots: u8, muzzle: Vec2, marks: [bool; 3] }
const GUNS = [Gun { shots: 1 }, Gun { muzzle: Vec2 { x: 4, y: 1 }, shots: 3 }];
const SPEEDS: [fixed; len(Mode)] = [0, 1.5, 2];

packed entity { at: Vec2, gun: Gun, mode: Mode, heat: [i8; 5] }

private fn towards(goal: Vec2, share: fixed) -> Vec2 { lerp(self.at, goal, share) }

controller Scout {
    state Roam {
        for gun in GUNS { self.at += gun.muzzle * SPEEDS[self.mode]; }
        self.gun = GUNS[random(len(GUNS))];
        self.at = towards(share: 0.5, goal: -self.at / 2);
        self.heat[frame % 5] += (self.gun.shots * length(self.at)) as i8;
        self.mode = match self.mode { Mode.IDLE => Mode.CHASE, Mode.CHASE | Mode.FLEE => random(3) as Mode };
    }
}

start { let _ = spawn(Scout); }
