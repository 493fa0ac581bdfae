// Only the right edge removes a shot.
entity { x: fixed, speed: fixed }
input left: bool;
start { let _ = spawn(Gun); }
controller Gun {
    state Fire {
        let shot = spawn(Shot) else { return; }; // HERE
        shot.speed = if left { -1.5 } else { 1.5 };
        wait 5;
    }
}
controller Shot {
    state Fly {
        self.x += self.speed;
        if self.x > 60 { release(self); }
    }
}
