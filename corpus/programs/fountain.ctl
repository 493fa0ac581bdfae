entity { x: fixed, y: fixed, vy: fixed, life: i16, parent: ref }

input pressure: u8; // the host sets inputs before each frame; zero if it doesn't; the fuzzer varies them
global landed: u32;
const GRAVITY: fixed = 0.25;
event splash(x: fixed);

fn launch_speed(boost: u8) -> fixed {
    return 4.0 + (boost >> 6) as fixed;
}

start {
    spawn(Fountain) else { return; };
}

controller Fountain = 0x01 max 1 {
    state Burst {
        for i in 0..5 {
            let spark = spawn(Spark) else { break; }; // a full pool has to be handled
            spark.parent = self;
            spark.x = (random(64) - 32) as fixed;
            spark.vy = launch_speed(pressure);
            wait 2;
        }
        wait 30;
    }
}

controller Spark = 0x02 max 10 {
    state Launch = 0 {
        self.life = 90;
        become Fly;
    }
    state Fly = 1 {
        self.vy -= GRAVITY;
        self.y += self.vy;
        self.life -= 1;
        if self.y < 0.0 || self.life <= 0 {
            emit splash(self.x);
            landed += 1;
            release(self);
        }
    }
}

invariant "sparks burn out" for e in Spark { e.life >= 0 }
invariant "one fountain" { count(Fountain) == 1 }
