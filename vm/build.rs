//! Chooses the dispatcher, and whether loading is fast or small.

use std::env;

fn main() {
    let setting = |name: &str| env::var(name).unwrap_or_default();
    // Sibling calls are a loop only where the optimiser turns them into jumps.
    let optimised = setting("OPT_LEVEL") != "0";
    // Windows passes only four arguments in registers, and a handler takes five.
    let enough_registers = matches!(&*setting("CARGO_CFG_TARGET_ARCH"), "x86_64" | "aarch64")
        && setting("CARGO_CFG_TARGET_OS") != "windows";
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(sibling_calls)");
    if optimised && enough_registers {
        println!("cargo::rustc-cfg=sibling_calls");
    }

    // Bare metal is short of flash, unless it is the Game Boy Advance.
    let has_room = setting("CARGO_CFG_TARGET_OS") != "none" || setting("TARGET").contains("v4t-");
    println!("cargo::rustc-check-cfg=cfg(ample_flash)");
    if has_room || env::var_os("CARGO_FEATURE_AMPLE_FLASH").is_some() {
        println!("cargo::rustc-cfg=ample_flash");
    }
}
