//! The image loader and the verifier. What they accept is run, and must keep the verifier's promises.

#![no_main]

use std::sync::LazyLock;

use camwheel_fuzz::{Dispatch, reseal};
use camwheel_lab::program::Legend;
use camwheel_runtime::{
    Budget, CodeIndex, Context, Engine, Failure, Fault, Game, Interface, IntrinsicId, Observer,
    Program, StateHash, Symbol, SymbolClass, World, state_words,
};
use camwheel_vm::image::Image;

const FRAMES: usize = 4;
/// A script for the seed `scripted.cwi`.
const SUPPLIED: &[u8] = include_bytes!("../../../tests/embedding/walk.bin");
/// These keep a run short.
const MOST_WORDS: usize = 1 << 16;
const BUDGET: Budget =
    Budget { call_instructions: 20_000, frame_instructions: 50_000, ..Budget::UNLIMITED };

static SEED_INTRINSICS: LazyLock<Vec<Symbol<'_>>> = LazyLock::new(|| {
    let seed = Program::load(include_bytes!("../../seeds/image/walkers.cwi"), &BUDGET);
    intrinsics(&seed.expect("the seeds are in today's format")).collect()
});

fn intrinsics<'a>(program: &Program<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
    program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Intrinsic)
}

/// A host whose every intrinsic doubles its argument.
struct Doubler(Interface<'static>);

impl Game for Doubler {
    fn interface(&self) -> Interface<'static> {
        self.0
    }

    fn call(&mut self, _: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        context.set_result(0, context.argument::<i32>(0).wrapping_mul(2));
        Ok(())
    }
}

/// Holds each run of an entry to the instructions that were proved.
struct Meter<'a> {
    image: Image<'a>,
    allowed: u32,
}

impl Observer for Meter<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        if let Some(routine) = self.image.routine(at).filter(|routine| !routine.is_function) {
            self.allowed = routine.cost.instructions;
        }
        self.allowed = self.allowed.checked_sub(1).expect("a run keeps to its bound");
    }
}

/// The result and hash of `start` and of each frame, going on past faults. `None` if it needs another host.
fn play(
    program: Program<'_>,
    mut observer: impl Observer,
) -> Option<Vec<(Result<(), Failure>, StateHash)>> {
    let provided = SEED_INTRINSICS.get(..intrinsics(&program).count())?;
    let data = Vec::from_iter(program.data().filter(|data| data.is_supplied).map(|_| SUPPLIED));
    let program = program.with_data(&data);
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = Engine::new(program, &mut words, Doubler(Interface(provided))).ok()?;
    let advance = |frame| {
        let result =
            if frame == 0 { engine.start(&mut observer) } else { engine.step(&mut observer) };
        assert_ne!(result.map_err(|failure| failure.fault), Err(Fault::Internal));
        assert_eq!(engine.check(), Ok(()));
        (result, engine.hash())
    };
    Some((0..=FRAMES).map(advance).collect())
}

fn check(mut bytes: Vec<u8>) {
    _ = Image::parse(&bytes).map_err(|error| error.to_string());
    reseal(&mut bytes);
    let loaded = Program::load(&bytes, &BUDGET).map_err(|error| error.to_string());
    let Ok(program) = loaded else { return };
    // The tools read more of an image than the verifier checks.
    _ = (Legend::of(&program), camwheel_compiler::disassemble(&program));
    if state_words(program.image().shape) <= MOST_WORDS {
        let watched = play(program, Meter { image: *program.image(), allowed: 0 });
        assert_eq!(play(program, Dispatch::<false>), watched);
        assert_eq!(play(program, Dispatch::<true>), watched);
    }
}

libfuzzer_sys::fuzz_target!(init: assert!(!SEED_INTRINSICS.is_empty()), |bytes: &[u8]| {
    check(bytes.to_vec());
});
