// `saved.ctl` with a smaller pool, its controllers in another order, and a field replaced.

pool 2;
entity { fresh: u8, hp: i32 }
global score: i32;
global hero: ref;

controller Hero { state Walking { let bonus = self.hp; wait 3; score += 2 * bonus; } }
controller Spark { state Fading { release(self); } }
