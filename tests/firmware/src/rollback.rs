//! Times going back in a recorded run, and the checksummed paths beside it.

use camwheel_runtime::{Budget, Engine, Game, Global, Program};

use crate::{Recording, board, fail, report, set_up};

/// A [`program!`](crate::program) that calls [`play`] with a scenario and its game.
#[macro_export]
macro_rules! rollback_program {
    ($scenario:literal, $game:expr) => {
        /// It takes a checkpoint with the game's words, or a snapshot, which is larger by its layout.
        static mut LARGE_STATE_COPY: [i32; camwheel_runtime::checkpoint_words(assets::SHAPE)
            + assets::HALF_WAY.len() / 4] = [0; _];

        $crate::program!($scenario, LARGE_STATE, |state| {
            // SAFETY: `main` runs once, and nothing else names the copy.
            let copy = unsafe { (&raw mut LARGE_STATE_COPY).as_mut_unchecked() };
            $crate::rollback::play(&assets::RECORDING, assets::HALF_WAY, state, copy, $game)
        });
    };
}

/// A run under way, through the interface for Rust or for C. False is a refusal or a failure.
pub trait Player {
    /// Plays the next frame, which has this number.
    fn play(&mut self, frame: u32) -> bool;
    /// Changes what `random` gives.
    fn set_seed(&mut self, seed: u32);
    /// The last frame that was played.
    fn frame(&self) -> u32;
    /// The state's hash.
    fn hash(&self) -> u64;
    /// Saves the state.
    fn checkpoint(&mut self, buffer: &mut [i32]) -> bool;
    /// Goes back to it.
    fn roll_back(&mut self, buffer: &[i32]) -> bool;
}

/// Times loading, restoring `snapshot` and taking it again, and then [plays on](play_on).
pub fn play(
    recording: &Recording,
    snapshot: &[u8],
    state: &mut [i32],
    buffer: &mut [i32],
    game: impl Game,
) -> ! {
    board::paint_stack();
    let load = || timed(b"load ", || Program::load(recording.image, &Budget::UNLIMITED).ok());
    // It is borrowed where it lies, since the stack has no room for another copy of a whole game.
    let engine = &mut set_up(load, recording, state, game);
    let run = Recorded { engine, recording };
    run.set_for(0);
    timed(b"restore ", || run.engine.restore_exact(snapshot).ok());
    // SAFETY: any bytes are words, and any words are bytes.
    let (_, bytes, _) = unsafe { buffer.align_to_mut() };
    if timed(b"snapshot ", || run.engine.snapshot(bytes).ok()) != snapshot {
        fail(b"the snapshot is not the host's\n");
    }
    play_on(run, recording.frames, buffer)
}

/// Now and then it plays a frame with another seed, and takes that back. What it reports as a frame is a checkpoint and
/// the return to it.
pub fn play_on(mut player: impl Player, last_frame: u32, buffer: &mut [i32]) -> ! {
    const FRAMES_A_ROLLBACK: u32 = 8;
    let (mut worst, mut total, mut rollbacks) = (0, 0, 0);
    for frame in player.frame() + 1..=last_frame {
        if frame % FRAMES_A_ROLLBACK == 0 {
            let (_, saving) = cost_of(|| player.checkpoint(buffer).then_some(()));
            player.set_seed(frame);
            cost_of(|| player.play(frame).then_some(()));
            let cost = saving + cost_of(|| player.roll_back(buffer).then_some(())).1;
            (worst, total, rollbacks) = (cost.max(worst), total + u64::from(cost), rollbacks + 1);
        }
        cost_of(|| player.play(frame).then_some(()));
    }
    report(b"hash ", player.hash());
    report(b"stack ", board::stack_bytes().into());
    report(b"worst ", worst.into());
    report(b"total ", total);
    report(b"frames ", rollbacks);
    board::exit(true)
}

struct Recorded<'a, 'b, G> {
    engine: &'a mut Engine<'b, G>,
    recording: &'a Recording,
}

impl<G: Game> Recorded<'_, '_, G> {
    fn set_for(&self, frame: u32) {
        let settings = self.recording.settings;
        let later = &settings[settings.partition_point(|&(at, ..)| at < frame)..];
        for &(_, word, value) in later.iter().take_while(|&&(at, ..)| at == frame) {
            self.engine.world().set(Global::at(word), value);
        }
    }
}

impl<G: Game> Player for Recorded<'_, '_, G> {
    fn play(&mut self, frame: u32) -> bool {
        self.set_for(frame);
        self.engine.step(&mut ()).is_ok()
    }

    fn set_seed(&mut self, seed: u32) {
        self.engine.world().set_seed(seed);
    }

    fn frame(&self) -> u32 {
        self.engine.world().frame()
    }

    fn hash(&self) -> u64 {
        self.engine.hash().0
    }

    fn checkpoint(&mut self, buffer: &mut [i32]) -> bool {
        self.engine.checkpoint(buffer).is_ok()
    }

    fn roll_back(&mut self, buffer: &[i32]) -> bool {
        self.engine.roll_back(buffer).is_ok()
    }
}

/// Out of line, so that none of the work can be moved outside the timer.
#[inline(never)]
fn cost_of<T>(work: impl FnOnce() -> Option<T>) -> (T, u32) {
    let (Some(result), cost) = board::measure(|| core::hint::black_box(work())) else {
        fail(b"something was refused, or a frame failed\n")
    };
    (result, cost)
}

fn timed<T>(name: &[u8], work: impl FnOnce() -> Option<T>) -> T {
    let (result, cost) = cost_of(work);
    report(name, cost.into());
    result
}
