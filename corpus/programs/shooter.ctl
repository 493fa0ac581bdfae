// A small shoot-em-up: four waves of raiders, then their mothership. Modelled.
// The field is 240 by 160, with the origin at the bottom left. The ship flies itself unless it is steered.

use math;

// As many as the controllers' `max`es come to.
pool 32;

flags Status: u8 {
    /// A raider: the ship's weapons hit it.
    HOSTILE = 0x01,
    /// A missile is after it, so the others look elsewhere.
    LOCKED = 0x02,
    /// Nothing hurts it.
    SHIELDED = 0x04,
}

entity {
    x: fixed,
    y: fixed,
    heading: u16,
    radius: fixed,
    health: i8,
    status: Status,
}

/// Below zero is left and above is right. At zero the autopilot flies.
input steer: i8;
input hold_fire: bool;

/// The ship is never released, so this ref cannot go stale.
global ship: ref;
global wave: u8;
global score: u32;
global arrived: u32;
global destroyed: u32;
global escaped: u32;

event wave_begins(number: u8);
event missile_away(x: fixed);
event explosion(x: fixed, y: fixed);
event ship_hit(lives: i8);

const WIDTH: fixed = 240.0;
const HEIGHT: fixed = 160.0;
const MARGIN: fixed = 8.0;

// A whole turn is 0x10000.
const UP: u16 = 0x4000;
const DOWN: u16 = 0xC000;
const EIGHTH_TURN = 0x2000;

const WAVES = 4;
const LIVES = 5;
const SHIP_SPEED: fixed = 2.0;
const MISSILE_FUEL = 120;
const MISSILE_TURN = 0x0600;
const POINTS: u32 = 100;

start {
    ship = place(Ship, WIDTH / 2, MARGIN, UP) else { return; };
    ship.radius = 4.0;
    ship.health = LIVES;
    spawn(Gun) else { return; };
    spawn(Launcher) else { return; };
    spawn(Director) else { return; };
}

// ---- The script of the game ----

controller Director = 0x01 max 1 {
    state Waves {
        for number in 1..=WAVES {
            wave = number;
            emit wave_begins(wave);
            for pair in 0..number + 2 max WAVES + 2 {
                send(Drone, health: 2, radius: 6);
                wait 20;
                send(Diver, health: 1, radius: 5);
                wait 20;
            }
            wait until raiders() == 0;
            wait 40;
        }
        become Finale;
    }
    state Finale {
        // With no slot free, this state begins again in the next frame.
        send(Mothership, health: 30, radius: 16) else { return; };
        wait until raiders() == 0;
        stop "won";
    }
}

/// Brings a raider in at the top of the field. None if the pool is full.
fn send(kind: u16, health: i8, radius: fixed) -> ref {
    let raider = place(kind, (50 + random(140)) as fixed, HEIGHT, DOWN) else { return none; };
    raider.health = health;
    raider.radius = radius;
    raider.status.set(Status.HOSTILE);
    arrived += 1;
    return raider;
}

fn raiders() -> u32 {
    return arrived - destroyed - escaped;
}

// ---- The ship and its weapons ----

controller Ship = 0x10 max 1 {
    before {
        let wish = if steer == 0 { autopilot() } else { steer as fixed * SHIP_SPEED };
        self.x = clamp(self.x + clamp(wish, -SHIP_SPEED, SHIP_SPEED), MARGIN, WIDTH - MARGIN);
    }
    state Fly {
        wait until self.status.has(Status.SHIELDED);
        wait 90;
        self.status.clear(Status.SHIELDED);
    }
}

/// How far the ship is from lying under the lowest raider, or else from the middle.
fn autopilot() -> fixed {
    let goal = WIDTH / 2;
    let lowest = HEIGHT;
    for e in Raider {
        if e.y < lowest {
            goal = e.x;
            lowest = e.y;
        }
    }
    return goal - self.x;
}

/// Takes a life, and raises the shield until the ship lowers it.
fn hit_ship() {
    if ship.status.has(Status.SHIELDED) {
        return;
    }
    ship.status.set(Status.SHIELDED);
    ship.health -= 1;
    emit ship_hit(ship.health);
    if ship.health == 0 {
        stop "lost";
    }
}

controller Gun = 0x11 max 1 {
    state Fire {
        wait until raiders() > 0 && !hold_fire;
        ship.fire(Bullet, UP);
        wait 10;
    }
}

controller Launcher = 0x12 max 1 {
    state Salvo {
        wait until raiders() > 0 && !hold_fire;
        for side in -1..=1 {
            ship.fire(Missile, UP + side * EIGHTH_TURN) else { break; };
            emit missile_away(ship.x);
            wait 4;
        }
        wait 120;
    }
}

controller Bullet = 0x13 max 4 {
    state Fly {
        advance(5.0);
        if strike(1) || has_left() {
            release(self);
        }
    }
}

controller Missile = 0x14 max 3 {
    fields { target: ref Raider }

    state Boost {
        for step in 0..10 {
            advance(1.5);
            wait 1;
        }
        become Seek;
    }
    state Seek {
        for fuel in 0..MISSILE_FUEL {
            // The target may have died, and its slot may be someone else's by now.
            if !alive(self.target) {
                self.target = lock_on();
            }
            if self.target != none {
                turn_toward(self.target, MISSILE_TURN);
            }
            advance(3.0);
            if strike(2) {
                break;
            }
            wait 1;
        }
        if alive(self.target) {
            self.target.status.clear(Status.LOCKED);
        }
        release(self);
    }
}

/// Claims the nearest raider that no other missile has. None if all are taken.
fn lock_on() -> ref Raider {
    let nearest: ref Raider = none;
    let least = 2 * WIDTH;
    for e in Raider {
        let distance = distance_to(e);
        if distance < least && !e.status.has(Status.LOCKED) {
            (nearest, least) = (e, distance);
        }
    }
    if nearest != none {
        nearest.status.set(Status.LOCKED);
    }
    return nearest;
}

/// Damages the first raider that this shot touches, and says whether there was one.
fn strike(damage: i8) -> bool {
    for e in Raider {
        if e.health > 0 && touches(e) {
            if !e.status.has(Status.SHIELDED) {
                e.health -= damage;
            }
            return true;
        }
    }
    return false;
}

// ---- The raiders ----

/// Only here is a raider released, so the tallies cannot drift.
behaviour Raider {
    after {
        if touches(ship) {
            hit_ship();
        }
        if self.health <= 0 {
            emit explosion(self.x, self.y);
            score += POINTS * wave as u32;
            destroyed += 1;
            release(self);
        } else if has_left() {
            escaped += 1;
            release(self);
        }
    }
}

controller Drone = 0x20: Raider max 6 {
    state Weave {
        for step in 0..64 {
            self.heading = DOWN + (sin(step * 0x400) * EIGHTH_TURN) as i32;
            advance(0.75);
            wait 1;
        }
        fire(Bomb, bearing_of(ship));
        advance(0.75);
    }
}

controller Diver = 0x21: Raider max 6 {
    state Lurk {
        self.heading = DOWN;
        for step in 0..30 {
            advance(0.5);
            wait 1;
        }
        self.heading = bearing_of(ship);
        goto Dive;
    }
    state Dive {
        advance(2.5);
    }
}

controller Mothership = 0x22: Raider max 1 {
    before {
        self.x += clamp(ship.x - self.x, -0.25, 0.25);
        self.y -= 0.125;
        if self.y < ship.y {
            stop "invaded";
        }
    }
    state Shielded {
        self.status.set(Status.SHIELDED);
        send(Diver, health: 1, radius: 5);
        wait 60;
        self.status.clear(Status.SHIELDED);
        goto Barrage;
    }
    state Barrage {
        for ray in -2..=2 {
            fire(Bomb, DOWN + ray * EIGHTH_TURN / 2);
            wait 24;
        }
        goto Shielded;
    }
}

controller Bomb = 0x23 max 8 {
    state Fall {
        advance(1.5);
        if touches(ship) {
            hit_ship();
            release(self);
        } else if has_left() {
            release(self);
        }
    }
}

// ---- Things that everyone does ----

fn place(kind: u16, x: fixed, y: fixed, heading: u16) -> ref {
    let e = spawn(kind) else { return none; };
    e.x = x;
    e.y = y;
    e.heading = heading;
    return e;
}

fn fire(kind: u16, heading: u16) -> ref {
    return place(kind, self.x, self.y, heading);
}

fn advance(speed: fixed) {
    self.x += cos(self.heading) * speed;
    self.y += sin(self.heading) * speed;
}

fn turn_toward(e: ref, most: i32) {
    // As an i16, the difference of two headings is the shorter way round.
    let error = (bearing_of(e) - self.heading) as i16;
    wrapping self.heading += clamp(error, -most, most);
}

fn bearing_of(e: ref) -> u16 {
    return atan2(e.y - self.y, e.x - self.x);
}

fn distance_to(e: ref) -> fixed {
    return hypot(e.x - self.x, e.y - self.y);
}

fn touches(e: ref) -> bool {
    return distance_to(e) < self.radius + e.radius;
}

fn has_left() -> bool {
    return self.x < 0.0 || self.x > WIDTH || self.y < 0.0 || self.y > HEIGHT;
}

// ---- What must hold after every frame ----

invariant "the ship stays on the field" for e in Ship { !e.has_left() }
invariant "lives never go below zero" for e in Ship { e.health >= 0 }

invariant "every raider is accounted for" {
    raiders() == count(Raider)
}

invariant "a missile's target is a locked raider" for e in Missile {
    !alive(e.target) || e.target.status.has(Status.HOSTILE) && e.target.status.has(Status.LOCKED)
}

test "the autopilot reaches the last wave" {
    wait until wave == WAVES && raiders() == 0;
    assert(ship.health > 0 && destroyed > escaped, "it lives, and shoots down most of the raiders");
}
