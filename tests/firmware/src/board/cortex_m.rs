//! Cortex-M0 and M3, under QEMU with semihosting and `-icount shift=0`.

use core::arch::{asm, global_asm};

global_asm!(
    ".section .start, \"ax\"",
    ".word __stack_high, _start, {fault}, {fault}",
    ".global _start",
    ".thumb_func",
    "_start: ldr r0, =__bss_start",
    "   ldr r1, =__stack_low",
    "   movs r2, #0",
    "1: stmia r0!, {{r2}}",
    "   cmp r0, r1",
    "   blo 1b",
    "   bl main",
    fault = sym fault,
);

// The compiler's own aligned copy hands its last bytes to a general `memcpy`, which takes over 300 bytes of flash.
global_asm!(
    ".section .text.__aeabi_memcpy4, \"ax\"",
    ".global __aeabi_memcpy4",
    "1: ldmia r1!, {{r3}}",
    "   stmia r0!, {{r3}}",
    ".thumb_func",
    "__aeabi_memcpy4: subs r2, #4",
    "   bhs 1b",
    "   adds r2, #4",
    "   b 3f",
    "2: ldrb r3, [r1, r2]",
    "   strb r3, [r0, r2]",
    "3: subs r2, #1",
    "   bhs 2b",
    "   bx lr",
);

// The same goes for clearing, and `memset`.
global_asm!(
    ".section .text.__aeabi_memclr4, \"ax\"",
    ".global __aeabi_memclr4",
    ".thumb_func",
    "__aeabi_memclr4: movs r2, #0",
    "   b 2f",
    "1: stmia r0!, {{r2}}",
    "2: subs r1, #4",
    "   bhs 1b",
    "   adds r1, #4",
    "   b 4f",
    "3: strb r2, [r0, r1]",
    "4: subs r1, #1",
    "   bhs 3b",
    "   bx lr",
);

extern "C" fn fault() -> ! {
    exit(false)
}

fn semihost(operation: u32, argument: usize) {
    // SAFETY: the debugger reads what `argument` points to, and changes only r0.
    unsafe { asm!("bkpt 0xAB", inout("r0") operation => _, in("r1") argument) };
}

/// Writes to the debugger's console.
pub fn print(text: &[u8]) {
    const WRITE_CHARACTER: u32 = 3;
    text.iter()
        .for_each(|byte| semihost(WRITE_CHARACTER, core::ptr::from_ref(byte).expose_provenance()));
}

/// Ends the emulator.
pub fn exit(is_success: bool) -> ! {
    const EXIT: u32 = 0x18;
    const STOPPED_NORMALLY: usize = 0x2_0026;
    loop {
        semihost(EXIT, if is_success { STOPPED_NORMALLY } else { 0 });
    }
}

/// In ticks of SysTick, which counts down.
#[inline(always)]
fn ticks<T>(work: impl FnOnce() -> T) -> (T, u32) {
    const CONTROL: *mut u32 = 0xE000_E010_usize as _;
    const RELOAD: *mut u32 = 0xE000_E014_usize as _;
    const CURRENT: *mut u32 = 0xE000_E018_usize as _;
    const ENABLED_ON_CORE_CLOCK: u32 = 0b101;
    const MOST: u32 = 0xFF_FFFF;
    // SAFETY: these are SysTick's registers, which nothing else uses.
    unsafe {
        RELOAD.write_volatile(MOST);
        CONTROL.write_volatile(ENABLED_ON_CORE_CLOCK);
        let (before, result) = (CURRENT.read_volatile(), work());
        (result, before.wrapping_sub(CURRENT.read_volatile()) & MOST)
    }
}

/// An instruction takes a nanosecond there, so ticks count instructions, to the nearest 80 or so.
#[inline(always)]
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, u32) {
    const TURNS: u32 = 4_000;
    // SAFETY: two instructions a turn, on one register.
    let (_, known) = ticks(|| unsafe { asm!("1: subs {0}, #1", "bne 1b", inout(reg) TURNS => _) });
    let (result, taken) = ticks(work);
    (result, (taken * 2 * TURNS).checked_div(known).unwrap_or(0))
}
