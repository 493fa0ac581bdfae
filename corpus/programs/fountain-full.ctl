// A fountain that keeps all 100 slots busy: each spark that lands gives its slot to the next.
// Modelled. It fits a 240 by 160 screen, with the nozzle at the origin and y upward, and a
// spark's flight is all additions, which suits a small processor.

entity { x: fixed, y: fixed, vx: fixed, vy: fixed }

/// Throws the sparks higher: 255 adds nearly a pixel a frame to their speed.
input pressure: u8;

global launched: u32;
global landed: u32;

event splash(x: fixed);

const SPARKS: u32 = 99;
const GRAVITY: fixed = 0.125;
const HALF_WIDTH: fixed = 120.0;
const HEIGHT: fixed = 160.0;

fn random_between(low: fixed, high: fixed) -> fixed {
    return low + from_bits(random(bits(high - low)));
}

fn launch() {
    let spark = spawn(Spark) else { return; };
    spark.vx = random_between(-1.0, 1.0);
    spark.vy = random_between(3.0, 5.0) + from_bits(pressure << 8);
    launched += 1;
}

start {
    spawn(Fountain) else { return; };
    for spark in 0..SPARKS {
        launch();
    }
}

controller Fountain = 0x01 {
    // Makes up for any launch that found no slot.
    state TopUp {
        if launched - landed < SPARKS {
            launch();
        }
    }
}

controller Spark = 0x02 {
    state Fly {
        self.vy -= GRAVITY;
        self.x += self.vx;
        self.y += self.vy;
        if self.y < 0.0 {
            emit splash(self.x);
            landed += 1;
            release(self);
            launch();
        }
    }
}

invariant "one fountain" { count(Fountain) == 1 }
invariant "every spark is in the air or has landed" { launched - landed == count(Spark) }

invariant "sparks stay on the screen" for e in Spark {
    abs(e.x) < HALF_WIDTH && e.y >= 0.0 && e.y < HEIGHT
}
