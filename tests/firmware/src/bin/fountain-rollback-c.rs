//! Rollback with 100 slots through the static library for C, all in the slow RAM.

#![no_std]
#![no_main]

use core::ffi::c_void;
use core::ptr::null_mut;

use camwheel_firmware::rollback::{self, Player};
use camwheel_runtime::checkpoint_words;

camwheel_firmware::assets!("fountain-full");

// Naming the file makes cargo link again when it changes.
const _: &[u8] = include_bytes!("../../target/armv4t-none-eabi/release/libcamwheel.a");

#[link(name = "camwheel", kind = "static")]
unsafe extern "C" {
    fn camwheel_load(
        memory: *mut c_void,
        memory_bytes: usize,
        image: *const u8,
        image_bytes: usize,
        most_instructions: u32,
        error: *mut u8,
        error_bytes: usize,
    ) -> *mut c_void;
    fn camwheel_restore_exact(engine: *mut c_void, snapshot: *const u8, bytes: usize) -> bool;
    fn camwheel_set_seed(engine: *mut c_void, seed: u32);
    fn camwheel_step(engine: *mut c_void) -> bool;
    fn camwheel_frame(engine: *mut c_void) -> u32;
    fn camwheel_hash(engine: *mut c_void) -> u64;
    fn camwheel_checkpoint(engine: *mut c_void, buffer: *mut i32, words: usize) -> bool;
    fn camwheel_roll_back(engine: *mut c_void, buffer: *const i32, words: usize) -> bool;
}

const MEMORY_BYTES: usize = 16 * 1024;

static mut LARGE_STATE: [u8; MEMORY_BYTES] = [0; _];
static mut LARGE_STATE_COPY: [i32; checkpoint_words(assets::SHAPE)] = [0; _];

/// What `camwheel_load` gave. Every function takes that, even if it is NULL, and a slice as its pointer and length.
struct Loaded(*mut c_void);

// SAFETY, for each call: as above.
impl Player for Loaded {
    fn play(&mut self, _: u32) -> bool {
        unsafe { camwheel_step(self.0) }
    }

    fn set_seed(&mut self, seed: u32) {
        unsafe { camwheel_set_seed(self.0, seed) }
    }

    fn frame(&self) -> u32 {
        unsafe { camwheel_frame(self.0) }
    }

    fn hash(&self) -> u64 {
        unsafe { camwheel_hash(self.0) }
    }

    fn checkpoint(&mut self, buffer: &mut [i32]) -> bool {
        unsafe { camwheel_checkpoint(self.0, buffer.as_mut_ptr(), buffer.len()) }
    }

    fn roll_back(&mut self, buffer: &[i32]) -> bool {
        unsafe { camwheel_roll_back(self.0, buffer.as_ptr(), buffer.len()) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    camwheel_firmware::board::paint_stack();
    let (image, snapshot) = (assets::RECORDING.image, assets::HALF_WAY);
    // SAFETY: `main` runs once, nothing else names the statics, and each length is its buffer's.
    let (engine, copy) = unsafe {
        let (memory, bytes) = ((&raw mut LARGE_STATE).cast(), image.as_ptr());
        let engine =
            camwheel_load(memory, MEMORY_BYTES, bytes, image.len(), u32::MAX, null_mut(), 0);
        if !camwheel_restore_exact(engine, snapshot.as_ptr(), snapshot.len()) {
            camwheel_firmware::fail(b"the run could not begin\n");
        }
        (engine, (&raw mut LARGE_STATE_COPY).as_mut_unchecked())
    };
    rollback::play_on(Loaded(engine), assets::RECORDING.frames, copy)
}
