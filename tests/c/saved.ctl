// A game before its patch, `patched.ctl`.

pool 8;
entity { hp: i16, old: u8 }
global hero: ref;
global score: i32;

start {
    for i in 0..7 { let _ = spawn(Spark); }
    hero = spawn(Hero);
    hero.hp = 300;
}

controller Spark { state Fading { release(self); } }
controller Hero { state Walking { let bonus = self.hp; wait 3; score += bonus; } }
