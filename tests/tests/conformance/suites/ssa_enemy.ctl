// The bundled enemies against the vectors' player, who only stands.

use ssa_enemies;

controller StandingPlayer = Type.PLAYER_1 {
    state _ {
        if self.timer > 0 {
            self.timer = max(self.timer - ticks, 0);
            if self.timer == 0 {
                self.flags.clear(Body.HIT);
            }
        }
    }
}

export fn add(kind: u16, x: i16, y: i16, lift: i16, animation: u16, period: u8) -> ref {
    let body = spawn(kind) else { return none; };
    put(body, x, y, lift);
    play(body, animation, period);
    body
}

export fn put(body: ref, x: i16, y: i16, lift: i16) {
    (body.x, body.y) = (x as fixed, y as fixed);
    remove(body);
    insert(body);
    body.z = (body.floor + lift) as fixed;
}

export fn hurt(body: ref, amount: u32) {
    damage(body, amount, player(), Credit.STANDING);
}

export fn discard(body: ref) {
    body.destroy();
}
