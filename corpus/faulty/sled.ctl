// Faulty on purpose: drag goes by the square of the speed, which no `fixed` can hold after a long, steep slope.

entity { speed: fixed }

input slope: i8;

start {
    spawn(Sled) else { return; };
}

controller Sled = 1 {
    state Slide {
        let drag = self.speed * self.speed / 16384;
        self.speed = max(self.speed + slope as fixed / 32 - drag, 0);
    }
}
