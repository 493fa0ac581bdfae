// What the consoles of a match ask of one another: damage, and pickups. Recovered unless marked.
//
// Modelled: the four consoles are one world. Every player acts as the local one, nobody's place is rounded or late, and
// a request arrives in the frame in which it is sent.

use ssa_pickups;

const LINK_QUEUE_LENGTH = 8;
/// A request for more damage than this is one for an item.
const MOST_LINK_DAMAGE: u32 = 0xFF;

/// The player `self` asks for what its move has touched, and nothing else changes yet.
fn request_pickups() {
    for touched in 0..128 {
        let pickup = next_touched() else { break; };
        pickup.spring_trigger();
        // Modelled, so that standing among pickups leaves room in the queue.
        if !is_awaiting(pickup.animation) {
            send_request(me(), me(), pickup.animation << 8);
        }
    }
}

fn is_awaiting(item: Item) -> bool {
    for place in 0..LINK_QUEUE_LENGTH {
        if link_queue[me()][place] >> 24 == item as u32 {
            return true;
        }
    }
    false
}

/// ROM 0x5898. Each console sends one request a frame.
fn deliver_requests() {
    for sender in 0..players max 4 {
        let request = take_request(sender);
        if request == 0 {
            continue;
        }
        let target = player_bodies[request as u16] else { continue; };
        let what = request >> 16;
        if what > MOST_LINK_DAMAGE {
            target.receive_item(what >> 8);
        } else {
            // The sender is credited even with its own death.
            credited_player = sender + 1;
            damage(target, what, none, Credit.STANDING);
            credited_player = 0;
        }
    }
}

/// The oldest, or 0.
fn take_request(sender: i32) -> u32 {
    let oldest = link_queue[sender][0];
    for place in 1..LINK_QUEUE_LENGTH {
        link_queue[sender][place - 1] = link_queue[sender][place];
    }
    link_queue[sender][LINK_QUEUE_LENGTH - 1] = 0;
    oldest
}

/// A request names only an item, so the player `self` gets its nearest pickup if that is one. A refused item is lost.
fn receive_item(item: Item) {
    let pickup = nearest_pickup() else { return; };
    // Modelled: the dead take nothing, or health could undo a kill that has been counted.
    if pickup.animation == item && self.health != 0 {
        pickup.destroy();
        take_item(item);
    }
}

/// Modelled: the original's measure is not known.
fn nearest_pickup() -> ref {
    let nearest: ref = none;
    for body in entities {
        if body.kind == Type.PICKUP && (nearest == none || distance(self, body) < distance(self, nearest)) {
            nearest = body;
        }
    }
    nearest
}

// By the end of a frame, a queue that was full has sent one.
quirk invariant "a console's queue has filled, and any further request was lost" {
    let has_room = true;
    for sender in 0..4 {
        has_room &= link_queue[sender][LINK_QUEUE_LENGTH - 2] == 0;
    }
    has_room
}
