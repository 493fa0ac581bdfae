entity { x: fixed, y: fixed, speed: fixed }

/// Drops another ball.
input drop: bool;
global bounces: u32;

/// A ball has stopped bouncing.
event rested(after: u32);

/// The speed with which a ball leaves the ground. game.c defines it.
extern fn rebound(speed: fixed) -> fixed;

const WIDTH = 40;
const GRAVITY: fixed = 0.25;

start {
    spawn(Hand) else { return; };
}

controller Hand {
    state Holding {
        wait until drop;
        let ball = spawn(Ball) else { return; };
        ball.x = random(WIDTH) as fixed;
        ball.y = (20 + random(20)) as fixed;
    }
}

controller Ball {
    state Falling {
        self.speed -= GRAVITY;
        self.y += self.speed;
        if self.y < 0.0 { become Bouncing; }
    }
    state Bouncing {
        bounces += 1;
        self.y = 0.0;
        self.speed = rebound(self.speed);
        if self.speed > 1.0 { goto Falling; }
        emit rested(frame);
        release(self);
    }
}

invariant "balls stay above the ground" for ball in Ball { ball.y >= 0.0 }

test "a dropped ball bounces and comes to rest" {
    drop = true;
    wait 1;
    drop = false;
    wait until count(Ball) == 0;
    assert(bounces > 1, "it bounced more than once");
}
