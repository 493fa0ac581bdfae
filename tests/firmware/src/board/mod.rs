//! What differs between boards. Each has its start-up, which calls `main`, and these:
//!
//! - `print(text)` and `exit(is_success)`;
//! - `measure(work)`, which gives the work's result and its cost: instructions, or on the GBA cycles.

#[cfg_attr(gba, path = "gba.rs")]
#[cfg_attr(all(target_arch = "arm", not(gba)), path = "cortex_m.rs")]
#[cfg_attr(target_arch = "riscv32", path = "riscv.rs")]
#[cfg_attr(target_arch = "wasm32", path = "wasm.rs")]
mod particular;

pub use particular::*;

const PAINT: u32 = 0xCCCC_CCCC;

unsafe extern "C" {
    static mut __stack_low: u32;
    static __stack_high: u32;
}

/// Fills the free stack with a pattern, for [`stack_bytes`].
#[inline(never)]
pub fn paint_stack() {
    /// Room for this function's own frame.
    const MARGIN: usize = 64;
    let here = 0_u32;
    let mut word = &raw mut __stack_low;
    while word.addr() < core::hint::black_box(&raw const here).addr() - MARGIN {
        // SAFETY: the linker leaves the words from `__stack_low` up to the stack pointer unused.
        unsafe { word.write_volatile(PAINT) };
        word = word.wrapping_add(1);
    }
}

/// The deepest that the stack has been since it was painted.
pub fn stack_bytes() -> u32 {
    let mut word = &raw const __stack_low;
    // SAFETY: this function's own frame is not painted, so the reading stops within the stack.
    while unsafe { word.read_volatile() } == PAINT {
        word = word.wrapping_add(1);
    }
    ((&raw const __stack_high).addr() - word.addr()) as u32
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(false)
}
