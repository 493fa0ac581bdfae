//! What a console asks of the others in a match. The program delivers it.

use crate::World;
use crate::ssa::bindings::Globals;

/// The length of a row of `link_queue`.
const QUEUE_LENGTH: usize = 8;

/// Queues damage or an item for a player. What finds the sender's queue full is lost.
pub fn send_request(world: &World<'_>, sender: u8, player: u8, what: u16) {
    let (requests, first) = (world.link_queue(), usize::from(sender) * QUEUE_LENGTH);
    if let Some(free) = (first..first + QUEUE_LENGTH).find(|&at| requests.get(at) == Some(0)) {
        requests.set(free, u32::from(what) << u16::BITS | u32::from(player));
    }
}
