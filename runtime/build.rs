//! Works out the trigonometry tables of the `ssa` feature, so that the crate itself needs no floats, and
//! hands the linker the fragment of the `fast_ram` feature.
//!
//! The formulas are inferred from how the original indexes its tables. No entry but the first lies within 3e-6 of a
//! rounding boundary, so every host gives the same bytes.

use std::{env, error::Error, f64::consts::PI, fs, path::PathBuf};

const FAST_RAM: &str = "camwheel_fast_ram.ld";

const QUARTER_TURN: i32 = 0x4000;
const STEPS_PER_RADIAN: f64 = 32768.0 / PI;
const ONE: f64 = 65536.0;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed={FAST_RAM}");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    if env::var_os("CARGO_FEATURE_FAST_RAM").is_some() {
        fs::copy(FAST_RAM, folder.join(FAST_RAM))?;
        println!("cargo::rustc-link-search={}", folder.display());
    }
    if env::var_os("CARGO_FEATURE_SSA").is_some() {
        fs::write(folder.join("sines.bin"), table((0..QUARTER_TURN).map(sine)))?;
        let directions = (-QUARTER_TURN..=QUARTER_TURN).map(direction);
        fs::write(folder.join("directions.bin"), table(directions))?;
    }
    Ok(())
}

fn sine(angle: i32) -> f64 {
    (ONE * (f64::from(angle) / STEPS_PER_RADIAN).sin()).floor()
}

/// The angle from +x of the point with this x on the upper half of a diamond.
fn direction(x: i32) -> f64 {
    (f64::from(QUARTER_TURN - x.abs()).atan2(x.into()) * STEPS_PER_RADIAN).round()
}

fn table(entries: impl Iterator<Item = f64>) -> Vec<u8> {
    entries.flat_map(|entry| (entry as u16).to_le_bytes()).collect()
}
