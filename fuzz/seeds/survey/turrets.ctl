pool 4;
pool Shots 8;

entity { x: fixed }

behaviour Mortal {
    packed fields { health: i8 }
    on self.@health <= 0 => Dying;
    state Dying { wait 2; release(self); }
}

task volley(shots: u8) -> bool {
    for i in 0..shots {
        spawn(Shot { x: self.x, owner: self }) else { return false; };
        wait 1;
    }
    true
}

controller Turret: Mortal max 2 {
    fields { ammo: u8 }
    state Firing { loop { let is_whole = volley(self.ammo); wait is_whole as i32; } }
}

controller Shot in Shots {
    fields { owner: ref Turret }
    state Flying {
        for other in entities {
            let victim = other as ref Mortal else { continue; };
            if victim != self.owner { victim.health -= 1; }
        }
        release(self);
    }
}

start { for i in 0..3 { let _ = spawn(Turret { ammo: i, health: 3 }); } }

test "turrets fall" { wait 20; assert(count(Turret) < 2, "one is hit"); }
