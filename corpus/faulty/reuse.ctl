// Faulty on purpose: a missile keeps its target after the target's slot has gone to another entity.

entity { x: i32, target: ref }

input recall: bool;

const RANGE = 40;

start {
    spawn(Launcher) else { return; };
}

controller Launcher = 1 {
    state Launch {
        let drone = spawn(Drone) else { return; };
        drone.x = RANGE;
        let missile = spawn(Missile) else { release(drone); return; };
        missile.target = drone;
        wait until !alive(missile);
    }
}

controller Drone = 2 {
    state Hover {
        if recall {
            release(self);
            spawn(Beacon) else { return; };
        }
    }
}

controller Beacon = 3 {
    state Blink {
        wait RANGE;
        release(self);
    }
}

controller Missile = 4 {
    state Chase {
        self.x += 1;
        if self.x >= self.target.x {
            release(self.target);
            release(self);
        }
    }
}
