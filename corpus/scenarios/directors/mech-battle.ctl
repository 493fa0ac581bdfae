// Two sides of like mechs and like pilots. They differ only in their handicaps, and the side with a mech left wins.
use math;
use battletech_pilot;

const MECHS = 2 * len(PLACES);

pool 132;
controller Mech max MECHS;
controller Emitter max 4 * MECHS;
controller ProjectileWeapon max 4 * MECHS;
controller Projectile max 20;
controller MechTech max MECHS;

struct Handicap {
    /// Heat: the kilojoules a second that leak into each bank, from 0 to 400.
    stray_heat: fixed,
    /// Power: how often each generator trips and must spin up again, in trips a minute.
    trips: u8,
    /// Aim: how far the sights pull to the left, in degrees, from -180 to 180.
    sight_error: fixed,
    /// A class that is left out of each roster, or 0.
    lacks: Class,
}

param blue: Handicap = Handicap { trips: 12 };
param red: Handicap = Handicap { stray_heat: 240 };
/// Each side fields only its first mech.
param single_combat: bool = false;

enum Side { BLUE, RED }

entity { side: Side }

global mechs_left: [u8; len(Side)];

/// Where blue's mechs start, facing east. Red's are opposite.
const PLACES = [Vec2 { x: -260, y: 20 }, Vec2 { x: -330, y: -50 }];
/// Once the sensor reads this range, a pilot circles the target with it so many radians off the nose.
const CIRCLING_RANGE: fixed = 100;
const CIRCLING_ANGLE: fixed = 1.25;
const CIRCLING_THROTTLE: fixed = 0.5;

start {
    check_handicap(blue);
    check_handicap(red);
    for place in PLACES {
        deploy(Side.BLUE, place, heading: 0);
        deploy(Side.RED, place * -1, heading: 0x8000);
        if single_combat { break; }
    }
    let _ = spawn(Referee);
}

fn check_handicap(handicap: Handicap) {
    assert(handicap.stray_heat >= 0 && handicap.stray_heat <= 400, "a side's `stray_heat` must be from 0 to 400");
    assert(
        handicap.sight_error >= -180 && handicap.sight_error <= 180, "a side's `sight_error` must be from -180 to 180",
    );
}

fn handicap_of(side: Side) -> Handicap {
    if side == Side.BLUE { blue } else { red }
}

fn deploy(side: Side, place: Vec2, heading: u16) {
    let pilot = spawn(Pilot) else { return; };
    let mech = bare_mech(MASTER) as ref Mech;
    for slot in 1..=ROSTER_SLOTS {
        let class = roster[slot - 1];
        if class != Class.NONE && class != handicap_of(side).lacks { mech.fit(class).roster_slot = slot; }
    }
    mech.reset_to_initial_state(powered: true);
    (mech.side, mech.x, mech.y, mech.heading) = (side, place.x, place.y, heading);
    pilot.mech = mech;
    mechs_left[side] += 1;
}

controller Pilot = 1 max MECHS {
    fields {
        mech: ref Mech,
        /// It goes from 0 to 1 between trips.
        wear: fixed,
    }

    before {
        if !self.mech.destroyed {
            suffer(handicap_of(self.mech.side));
            self.mech.target = self.mech.nearest_contact();
            self.mech.mind_the_cockpit();
        }
    }
    on self.mech.destroyed => Down;

    /// Makes for the middle of the field, and there turns on the spot to sweep it with the lamps.
    state Searching {
        let mech = self.mech;
        if mech.target != none { become Fighting; }
        let has_arrived = hypot(mech.x, mech.y) < sight_range / 2;
        let to_the_middle = angle_between(mech.heading, atan2(-mech.y, -mech.x));
        mech.bring_to_bear(if has_arrived { FULL_STICK } else { to_the_middle }, wanted: 0);
        (mech.controls.trigger, mech.controls.throttle) = (false, if has_arrived { 0 } else { 1 });
    }

    state Fighting {
        let mech = self.mech;
        if mech.target == none { goto Searching; }
        let circles = mech.has_closed_to(CIRCLING_RANGE) && !mech.is_disarmed();
        let angle = mech.off_the_nose(mech.target) + radians(handicap_of(mech.side).sight_error);
        mech.bring_to_bear(angle, wanted: if circles { CIRCLING_ANGLE } else { 0 });
        mech.aim_for_the_legs();
        mech.controls.throttle = if circles { CIRCLING_THROTTLE } else { 1 };
        // A weapon fires on the trigger's edge, so the pilot keeps pumping it.
        mech.controls.trigger = !mech.controls.trigger && mech.likes_the_shot();
    }

    state Down {
        let controls = self.mech.controls;
        (controls.trigger, controls.throttle, controls.twist_axis, controls.elevation_axis) = (false, 0, 0, 0);
        mechs_left[self.mech.side] -= 1;
        wait until false;
    }
}

fn suffer(self: ref Pilot, handicap: Handicap) {
    carry(self.mech.links.bank, handicap.stray_heat);
    self.wear += this_tick(handicap.trips as fixed / 60);
    if self.wear < 1 { return; }
    self.wear -= 1;
    let generator = self.mech.links.generator as ref Generator else { return; };
    generator.voltage = 0;
}

/// The nearest enemy that this mech can target, or none.
fn nearest_contact(self: ref Mech) -> ref {
    let nearest: ref = none;
    for other in Mech {
        if other.side == self.side || other.destroyed || !can_target(other) { continue; }
        if nearest == none || range_to(other) < range_to(nearest) { nearest = other; }
    }
    nearest
}

controller Referee = 2 max 1 {
    state Watching {
        wait until mechs_left[Side.BLUE] == 0 || mechs_left[Side.RED] == 0;
        if mechs_left[Side.BLUE] > 0 {
            stop "blue_won";
        } else if mechs_left[Side.RED] > 0 {
            stop "red_won";
        } else {
            stop "draw";
        }
    }
}

invariant "nobody targets their own side" for mech in Mech {
    mech.target == none || mech.target.side != mech.side
}
