use "wide.ctl";

pool 4;
entity { own: i32 }
event private(n: i32);

export fn call_each() {
    results = [
        zero(), one(1), two(1, 2), three(1, 2, 3), four(1, 2, 3, 4), five(1, 2, 3, 4, 5),
        six(1, 2, 3, 4, 5, 6), seven(1, 2, 3, 4, 5, 6, 7),
    ];
}

export fn echo(a: bool, b: i8, c: u8, d: i16, e: u16, f: u32, g: fixed, h: Body) -> (Body, fixed, i8) {
    let (h2, g2, f2, e2, d2, c2, b2, a2) = reverse(a, b, c, d, e, f, g, h);
    emit report(a2, b2, c2, d2, e2, f2, g2, h2);
    emit private(1);
    return (h2, g2, b2);
}

export fn score() -> i32 {
    return stick + BONUS + if hard_mode { DAMAGE[1] } else { DAMAGE[0] };
}

export fn fail() {
    refuse(42);
}

controller Torch = 1 | DECORATION {
    state Lit {
        self.heading += 0x4000;
        self.trail[1][0] = -3;
        ignite();
    }
}
