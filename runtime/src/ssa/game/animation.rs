//! Animation (recovered).

use crate::Entity;
use crate::ssa::bindings::Fields;

const LAST_ANIMATION: u16 = 0x8D;
const NO_ANIMATION: u16 = 0xFFFF;

/// Starts an animation. A number that the game lacks changes nothing.
pub(super) fn play(body: Entity<'_>, animation: u16, period: u8) {
    if animation <= LAST_ANIMATION || animation == NO_ANIMATION {
        body.set_animation(animation);
        body.set_animation_period(period);
        body.set_animation_index(0);
        body.set_animation_elapsed(0);
        body.set_cue(0);
    }
}
