//! Chooses the linker script, and finds the static library for C.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-changed=link");
    let (folder, target) = (env::var("CARGO_MANIFEST_DIR")?, env::var("TARGET")?);
    println!("cargo::rustc-link-search={folder}/link");
    println!("cargo::rustc-link-search=native={folder}/target/{target}/release");
    println!("cargo::rustc-check-cfg=cfg(gba)");
    match target.as_str() {
        "wasm32-unknown-unknown" => {
            println!("cargo::rustc-link-arg=-zstack-size=16384\ncargo::rustc-link-arg=--strip-all")
        }
        "armv4t-none-eabi" => {
            // The demo's game checks a second copy of its state on the stack before it takes it up.
            println!("cargo::rustc-link-arg-bin=demo-rollback=-Tgba-rom.ld");
            println!("cargo::rustc-link-arg=-Tgba.ld\ncargo::rustc-cfg=gba");
        }
        target => println!("cargo::rustc-link-arg=-T{target}.ld"),
    }
    Ok(())
}
