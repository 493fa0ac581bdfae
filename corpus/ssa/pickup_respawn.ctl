// How a match's pickups come back: the schedule's items, one after another, at the map's markers in turn. Recovered.

use ssa_common;

const SCHEDULE_LENGTH = 17;
const ARRIVAL_PARTICLE = 5;

/// Ticks since the last pickup was due.
global pickup_clock: u16;
global next_scheduled_pickup: u8;
global next_pickup_marker: u8;

/// ROM 0x1B854. Modelled: any map that has markers is an arena, and an empty schedule brings nothing.
export fn respawn_pickups() {
    let scheduled = pickup_schedule[next_scheduled_pickup];
    let (delay, item) = (scheduled[0], scheduled[1]);
    // With an empty schedule nothing resets it, and nothing reads it.
    wrapping pickup_clock += ticks;
    if delay == 0 || pickup_clock <= delay {
        return;
    }
    pickup_clock = 0;
    let markers = marker_count(MapMarker.PICKUP);
    if markers == 0 {
        return;
    }
    let (x, y, heading) = marker_place(MapMarker.PICKUP, next_pickup_marker);
    next_pickup_marker = (next_pickup_marker + 1) % markers;
    next_scheduled_pickup += 1;
    if next_scheduled_pickup == SCHEDULE_LENGTH || pickup_schedule[next_scheduled_pickup][0] == 0 {
        next_scheduled_pickup = 0;
    }
    if !is_place_taken(x, y) {
        place_pickup(item, x, y, heading);
    }
}

/// ROM 0x5330. Any entity counts, but only on the very spot.
fn is_place_taken(x: fixed, y: fixed) -> bool {
    for body in entities {
        if whole(body.x) == whole(x) && whole(body.y) == whole(y) {
            return true;
        }
    }
    false
}

fn place_pickup(item: u16, x: fixed, y: fixed, heading: u16) {
    let pickup = spawn(Type.PICKUP) else {
        // Modelled: the height is 0, as for a script's spawn that finds no slot.
        show_particle(ARRIVAL_PARTICLE, x, y, 0);
        return;
    };
    (pickup.x, pickup.y, pickup.facing) = (x, y, heading >> 8);
    (pickup.timer, pickup.flags) = (60, Body.ARRIVING);
    play(pickup, item, 6);
    insert(pickup);
    pickup.z = pickup.floor as fixed;
    show_particle(ARRIVAL_PARTICLE, x, y, pickup.z);
}
