//! Cases for cargo-fuzz, which is guided by the branches of a game's Rust code as well as by those of its bytecode.
//!
//! ```ignore
//! #![no_main]
//! use camwheel::fuzzing::{Case, Fuzzer};
//!
//! static FUZZER: Fuzzer = Fuzzer::new(tools::lab, "controllers/game.ctl");
//! libfuzzer_sys::fuzz_target!(|case: Case| FUZZER.play(&case));
//! ```

mod case;
mod fuzzer;
mod marks;
mod pool;

pub use case::Case;
pub use fuzzer::Fuzzer;
pub use pool::{Handle, PoolOperation};
