//! The Game Boy Advance, under mGBA. A real one also wants a logo and a checksum in the header.

use core::arch::global_asm;

global_asm!(
    ".section .start, \"ax\"",
    ".global _start",
    "_start: b 1f",
    ".org 0xB2",
    ".byte 0x96",
    ".org 0x100",
    // System mode.
    "1: mov r0, #0x1F",
    "   msr cpsr_c, r0",
    "   ldr sp, =__stack_high",
    // WAITCNT: the faster access to the cartridge, with prefetch.
    "   ldr r0, =0x04000204",
    "   ldr r1, =0x4317",
    "   strh r1, [r0]",
    "   ldr r0, =__data_source",
    "   ldr r1, =__data_start",
    "   ldr r2, =__data_end",
    "2: cmp r1, r2",
    "   ldrlo r3, [r0], #4",
    "   strlo r3, [r1], #4",
    "   blo 2b",
    "   ldr r1, =__bss_start",
    "   ldr r2, =__stack_low",
    "   mov r3, #0",
    "3: cmp r1, r2",
    "   strlo r3, [r1], #4",
    "   blo 3b",
    "   b main",
    ".ltorg",
);

/// Writes a hardware register, or video memory.
///
/// # Safety
///
/// The address must be one of those.
pub unsafe fn poke(address: usize, value: u16) {
    // SAFETY: the caller's promise.
    unsafe { (address as *mut u16).write_volatile(value) };
}

/// Reads a hardware register.
///
/// # Safety
///
/// The address must be one.
pub unsafe fn peek(address: usize) -> u16 {
    // SAFETY: the caller's promise.
    unsafe { (address as *const u16).read_volatile() }
}

/// Writes to mGBA's log, which takes a message at a time: here each is one byte.
pub fn print(text: &[u8]) {
    const ENABLE: usize = 0x04FF_F780;
    const MESSAGE: usize = 0x04FF_F600;
    const SEND: usize = 0x04FF_F700;
    for &byte in text {
        // SAFETY: these are mGBA's registers, and nothing on a real machine.
        unsafe {
            poke(ENABLE, 0xC0DE);
            poke(MESSAGE, byte.into());
            poke(SEND, 0x0103);
        }
    }
}

/// Tells `runners/gba.c` to stop, with ASCII's "acknowledge" or its opposite.
pub fn exit(is_success: bool) -> ! {
    print(if is_success { b"\x06" } else { b"\x15" });
    loop {
        core::hint::spin_loop();
    }
}

/// Counts cycles, with timer 3 counting the overflows of timer 2.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, u32) {
    const LOW: usize = 0x0400_0108;
    const HIGH: usize = 0x0400_010C;
    const CONTROL: usize = 2;
    const ON: u16 = 0x80;
    const CASCADE: u16 = 4;
    // SAFETY: these are the timers' registers, which nothing else uses.
    unsafe {
        poke(HIGH + CONTROL, 0);
        poke(HIGH + CONTROL, ON | CASCADE);
        poke(LOW + CONTROL, ON);
        let result = work();
        poke(LOW + CONTROL, 0);
        (result, u32::from(peek(HIGH)) << 16 | u32::from(peek(LOW)))
    }
}
