use "arena.ctl";

export fn place_target(x: fixed) -> ref {
    let target = spawn(Target) else { return none; };
    target.x = x;
    target.hit_points = 25;
    return target;
}

controller Target = 1 {
    state Standing {
        wait until trigger;
        shots += 1;
        if !damage(self, 10) {
            emit destroyed(self.x);
            release(self);
        }
    }
}
