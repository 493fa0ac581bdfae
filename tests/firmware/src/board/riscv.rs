//! RV32IMC, on QEMU's virt board with `-icount shift=0`.

use core::arch::{asm, global_asm};

global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start: la sp, __stack_high",
    "   la t0, __bss_start",
    "   la t1, __stack_low",
    "1: sw zero, 0(t0)",
    "   addi t0, t0, 4",
    "   bltu t0, t1, 1b",
    "   tail main",
);

/// Writes to the serial port.
pub fn print(text: &[u8]) {
    const TRANSMIT: *mut u8 = 0x1000_0000 as _;
    // SAFETY: the emulated port is always ready.
    text.iter().for_each(|&byte| unsafe { TRANSMIT.write_volatile(byte) });
}

/// Ends the emulator.
pub fn exit(is_success: bool) -> ! {
    const FINISHER: *mut u32 = 0x10_0000 as _;
    const PASS: u32 = 0x5555;
    const FAIL: u32 = 0x1_3333;
    loop {
        // SAFETY: this is the board's test device.
        unsafe { FINISHER.write_volatile(if is_success { PASS } else { FAIL }) };
    }
}

/// Counts instructions.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, u32) {
    let retired = || {
        let count: u32;
        // SAFETY: it only reads a counter.
        unsafe { asm!("csrr {0}, minstret", out(reg) count) };
        count
    };
    let (before, result) = (retired(), work());
    (result, retired().wrapping_sub(before))
}
