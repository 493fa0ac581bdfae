//! Plays a recorded run on bare metal, from an image in flash and a state in a `static`, and reports on it.

#![no_std]

pub mod board;
#[cfg(feature = "games")]
pub mod games;
pub mod rollback;

use camwheel_runtime::native::{BackEnd, Translation};
use camwheel_runtime::{Budget, Engine, Game, Global, Program, Scheduler, World};

/// What `firmware_assets` has written for a scenario, as the module `assets`.
#[macro_export]
macro_rules! assets {
    ($scenario:literal) => {
        #[allow(dead_code, reason = "each program takes what it needs")]
        mod assets {
            include!(concat!(env!("CAMWHEEL_ASSETS"), "/", $scenario, "/assets.rs"));
        }
    };
}

/// A scenario's [`assets!`], a `static` for its state, and a `main` that hands that state to the closure. On the GBA, a
/// state named `LARGE_STATE` goes in the slow RAM.
///
/// The programs that the manual shows are written out in full instead, so that they can be copied.
#[macro_export]
macro_rules! program {
    ($scenario:literal, $storage:ident, |$state:ident| $play:expr) => {
        $crate::assets!($scenario);

        static mut $storage: [i32; assets::STATE_WORDS] = [0; _];

        #[unsafe(no_mangle)]
        extern "C" fn main() -> ! {
            // SAFETY: `main` runs once, and nothing else names the state.
            let $state = unsafe { (&raw mut $storage).as_mut_unchecked() };
            $play
        }
    };
}

/// A run that the host has played.
pub struct Recording {
    /// The program, stripped.
    pub image: &'static [u8],
    /// The code for its schedule.
    pub scheduler: &'static Scheduler,
    /// The first state of the generator.
    pub seed: u32,
    /// The last frame.
    pub frames: u32,
    /// Each option, param and change of input, in order: its frame, its word of the globals and its value.
    pub settings: &'static [(u32, u16, i32)],
}

/// Plays it, from a snapshot if there is one, calling `show` after each frame. Then it reports and exits.
#[inline(always)]
pub fn play(
    recording: &Recording,
    snapshot: Option<&[u8]>,
    state: &mut [i32],
    game: impl Game,
    show: impl FnMut(&World<'_>),
) -> ! {
    board::paint_stack();
    let mut engine = set_up(|| load(recording.image), recording, state, game);
    run(&mut engine, recording, snapshot, show)
}

/// As [`play`], from the start, with the image's translation in place of the interpreter.
#[inline(always)]
pub fn play_natively(
    recording: &Recording,
    state: &mut [i32],
    game: impl Game,
    native: impl Translation,
) -> ! {
    board::paint_stack();
    // All in one function, so that the stack holds no further copy of the engine.
    let Ok(engine) =
        Engine::with_scheduler(verify(recording.image), state, game, recording.scheduler)
    else {
        fail(b"the program does not fit its host\n")
    };
    let Ok(mut engine) = engine.with_native(native) else {
        fail(b"the translation is another image's\n")
    };
    play_frames(&mut engine, recording, None, |_| {})
}

/// As [`play`], from the start, for a program that was verified while building.
#[inline(always)]
pub fn play_trusted(program: Program<'_>, recording: &Recording, state: &mut [i32]) -> ! {
    board::paint_stack();
    run(&mut set_up(|| program, recording, state, ()), recording, None, |_| {})
}

#[inline(always)]
fn load(image: &[u8]) -> Program<'_> {
    Program::load(image, &Budget::UNLIMITED).unwrap_or_else(|_| fail(b"the image was refused\n"))
}

/// Its locals leave the stack before the engine comes to it.
#[inline(never)]
fn verify(image: &[u8]) -> Program<'_> {
    load(image)
}

// These two are kept apart, so that the stack holds the verifier's locals or a frame's, and never both.
#[inline(never)]
fn set_up<'a, G: Game>(
    program: impl FnOnce() -> Program<'a>,
    recording: &Recording,
    state: &'a mut [i32],
    game: G,
) -> Engine<'a, G> {
    Engine::with_scheduler(program(), state, game, recording.scheduler)
        .unwrap_or_else(|_| fail(b"the program does not fit its host\n"))
}

#[inline(never)]
fn run(
    engine: &mut Engine<'_, impl Game>,
    recording: &Recording,
    snapshot: Option<&[u8]>,
    show: impl FnMut(&World<'_>),
) -> ! {
    play_frames(engine, recording, snapshot, show)
}

#[inline(always)]
fn play_frames(
    engine: &mut Engine<'_, impl Game, impl BackEnd>,
    recording: &Recording,
    snapshot: Option<&[u8]>,
    mut show: impl FnMut(&World<'_>),
) -> ! {
    let mut settings = recording.settings;
    let mut set_until = |world: &World<'_>, last: u32| {
        while let [(frame, word, value), later @ ..] = settings
            && *frame <= last
        {
            world.set(Global::at(*word), *value);
            settings = later;
        }
    };
    engine.world().set_seed(recording.seed);
    set_until(engine.world(), 0);
    let has_begun = match snapshot {
        Some(snapshot) => engine.restore_exact(snapshot).is_ok(),
        None => engine.start(&mut ()).is_ok(),
    };
    let (mut worst, mut total, first) = (0, 0, engine.world().frame());
    if !has_begun {
        fail(b"the run could not begin\n");
    }
    while engine.world().frame() < recording.frames {
        set_until(engine.world(), engine.world().frame() + 1);
        let (Ok(()), cost) = board::measure(|| engine.step(&mut ())) else {
            fail(b"a frame failed\n")
        };
        (worst, total) = (cost.max(worst), total + u64::from(cost));
        show(engine.world());
    }
    report(b"hash ", engine.hash().0);
    report(b"stack ", board::stack_bytes().into());
    report(b"worst ", worst.into());
    report(b"total ", total);
    report(b"frames ", (recording.frames - first).into());
    board::exit(true)
}

/// Says why, and exits.
pub fn fail(reason: &[u8]) -> ! {
    board::print(reason);
    board::exit(false)
}

/// In hexadecimal, with no formatting code.
#[inline(never)]
fn report(name: &[u8], mut value: u64) {
    board::print(name);
    for _ in 0..u64::BITS / 4 {
        value = value.rotate_left(4);
        board::print(&[b"0123456789abcdef"[value as usize % 16]]);
    }
    board::print(b"\n");
}
