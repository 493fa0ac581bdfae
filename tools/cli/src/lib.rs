//! The library behind the `camwheel` command. It is public only for that command's tests and benchmarks, and any of it
//! may change in any release.

#![doc(hidden)]

mod battletech;
pub mod cartridge;
pub mod console;
pub mod debug;
pub mod diff;
pub mod earthsiege;
pub mod error;
pub mod files;
pub mod fuzz;
pub mod program;
mod red_planet;
pub mod replay;
pub mod run;
pub mod scenario;
pub mod scripts;
pub mod ssa;
pub mod starter;
pub mod suggestion;
pub mod target;
pub mod view;
