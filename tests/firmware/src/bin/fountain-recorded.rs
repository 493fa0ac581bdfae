//! Plays the fountain with a seed and inputs that only the board knows, and prints its recording in hexadecimal.

#![no_std]
#![no_main]

use camwheel_firmware::{board, fail};
use camwheel_runtime::recording::{Recorder, Status, memory_words};
use camwheel_runtime::{Budget, Engine, Global, Program};

camwheel_firmware::assets!("fountain-full");

const FRAMES: u32 = 600;
const FRAMES_A_HASH: u32 = 10;
const FRAMES_A_CHANGE: u32 = 7;

static mut STATE: [i32; assets::STATE_WORDS] = [0; _];

fn print_hexadecimal(bytes: &[u8]) {
    for digit in bytes.iter().flat_map(|byte| [byte / 16, byte % 16]) {
        board::print(&[b"0123456789abcdef"[usize::from(digit)]]);
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut STATE).as_mut_unchecked() };
    let load = || Program::load(assets::RECORDING.image, &Budget::UNLIMITED);
    let (Ok(program), mut noise) = board::measure(load) else { fail(b"the image was refused\n") };
    let Some(pressure) = program.symbols().find(|symbol| symbol.name == b"pressure") else {
        fail(b"the program has no input `pressure`\n")
    };
    let Ok(mut engine) = Engine::with_scheduler(program, state, (), assets::SCHEDULER) else {
        fail(b"the program does not fit its host\n")
    };

    let mut memory = [0; memory_words(assets::SHAPE)];
    let serial_port = |bytes: &[u8]| {
        print_hexadecimal(bytes);
        true
    };
    let Ok(recorder) = Recorder::new(&engine, &mut memory, serial_port) else {
        fail(b"the recorder has too little memory\n")
    };
    let mut recorder = recorder.hashing_every(FRAMES_A_HASH);
    engine.world().set_seed(noise);
    let mut played = engine.start(&mut recorder);
    while played.is_ok() && engine.world().frame() < FRAMES {
        if engine.world().frame().is_multiple_of(FRAMES_A_CHANGE) {
            engine.world().set(Global::at(pressure.index), (noise >> 4) as u8);
        }
        (played, noise) = board::measure(|| engine.step(&mut recorder));
    }
    board::print(b"\n");
    print_hexadecimal(&engine.hash().0.to_be_bytes());
    board::print(b"\n");
    board::exit(played.is_ok() && recorder.status() == Status::Recording)
}
