//! Animation (recovered). It is game logic: attacks, flinches and deaths last as long as their animations.

use crate::ssa::bindings::{Body, Fields, Globals};
use crate::{Entity, World};

const NO_ANIMATION: u16 = 0xFFFF;
/// Markers among an animation's frame numbers. Each raises its low byte as the cue.
const LOOP: u16 = 0xFFFF;
const HOLD: u16 = 0xFFFE;
pub const FIRST_EVENT: u16 = 0xFFFA;

/// The game's animations: each is a run of frame numbers and markers within one array of words.
#[derive(Clone, Copy, Debug)]
pub struct Animations<'a> {
    /// Little-endian.
    pub words: &'a [[u8; 2]],
    /// Where each animation begins. One that begins past the words never advances.
    pub starts: [u16; Animations::COUNT],
}

impl Animations<'_> {
    /// How many the game has.
    pub const COUNT: usize = 0x8E;

    /// No animation ever advances.
    pub const NONE: Animations<'static> = Animations { words: &[], starts: [0; Self::COUNT] };

    /// Stand-ins for the cartridge's. Most are four frames and a hold; four have what can be inferred of their shape.
    #[allow(clippy::indexing_slicing, reason = "evaluated at compile time")]
    pub const STAND_IN: Animations<'static> = {
        const SEQUENCES: [u16; 24] = [
            0,
            1,
            2,
            3,
            4,
            5,
            6,
            7,
            8,
            9,
            10,
            HOLD,
            0,
            1,
            2,
            FIRST_EVENT,
            3,
            4,
            HOLD,
            0,
            1,
            2,
            3,
            LOOP,
        ];
        const WORDS: [[u8; 2]; SEQUENCES.len()] = {
            let (mut words, mut at) = ([[0; 2]; SEQUENCES.len()], 0);
            while at < words.len() {
                (words[at], at) = (SEQUENCES[at].to_le_bytes(), at + 1);
            }
            words
        };
        let (eleven_frames, four_frames, throw, walk) = (0, 7, 12, 19);
        let mut starts = [four_frames; Self::COUNT];
        // The kamikaze's blast, the bosses' attacks, and the reptiloid's.
        (starts[0x1C], starts[0x56], starts[0x50], starts[0x4C]) =
            (eleven_frames, eleven_frames, eleven_frames, throw);
        let mut walks: &[usize] = &[0x04, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x19, 0x40, 0x45, 0x49];
        while let [first, rest @ ..] = walks {
            (starts[*first], walks) = (walk, rest);
        }
        Animations { words: &WORDS, starts }
    };

    /// One frame of every body's animation.
    #[inline(never)]
    pub(super) fn advance_all(&self, world: &World<'_>) {
        let (pool, ticks) = (world.pool(), world.ticks());
        // No body's animation bears on another's, so the list need not be in order.
        for position in 0..pool.live_count() {
            if let Some(body) = pool.entry(position) {
                self.advance(body, ticks);
            }
        }
    }

    /// One frame of a body's animation. Its controller sees a cue in the next.
    fn advance(&self, body: Entity<'_>, ticks: u8) {
        let start = self.starts.get(usize::from(body.animation()));
        let Some(words @ [_, ..]) = start.and_then(|&start| self.words.get(usize::from(start)..))
        else {
            return;
        };
        if body.flags().contains(Body::HELD) {
            return;
        }
        // Guard: where the words run out, it holds.
        let word = |index: usize| words.get(index).map_or(HOLD, |&word| u16::from_le_bytes(word));
        let (period, mut index) = (body.animation_period(), body.animation_index());
        if period != 0 {
            let mut elapsed = body.animation_elapsed().wrapping_add(ticks);
            while let Some(rest) = elapsed.checked_sub(period) {
                elapsed = rest;
                let next = word(usize::from(index) + 1);
                if next >= FIRST_EVENT {
                    body.set_cue(next as u8);
                }
                index = match next {
                    LOOP => 0,
                    HOLD => {
                        body.set_animation_period(u8::MAX);
                        break;
                    }
                    FIRST_EVENT.. => index.wrapping_add(2),
                    _ => index.wrapping_add(1),
                };
            }
            body.set_animation_elapsed(elapsed);
            body.set_animation_index(index);
        }
        body.set_shown_frame(word(index.into()));
    }
}

/// Starts an animation. A number that the game lacks changes nothing.
pub(super) fn play(body: Entity<'_>, animation: u16, period: u8) {
    if usize::from(animation) < Animations::COUNT || animation == NO_ANIMATION {
        body.set_animation(animation);
        body.set_animation_period(period);
        body.set_animation_index(0);
        body.set_animation_elapsed(0);
        body.set_cue(0);
    }
}
