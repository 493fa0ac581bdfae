//! Chooses the linker script.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-changed=link");
    println!("cargo::rustc-link-search={}/link", env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rustc-check-cfg=cfg(gba)");
    match env::var("TARGET")?.as_str() {
        "wasm32-unknown-unknown" => {
            println!("cargo::rustc-link-arg=-zstack-size=16384\ncargo::rustc-link-arg=--strip-all")
        }
        "armv4t-none-eabi" => println!("cargo::rustc-link-arg=-Tgba.ld\ncargo::rustc-cfg=gba"),
        target => println!("cargo::rustc-link-arg=-T{target}.ld"),
    }
    Ok(())
}
