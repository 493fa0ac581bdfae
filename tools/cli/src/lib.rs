//! The library behind the `camwheel` command.

mod battletech;
pub mod cartridge;
pub mod console;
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
pub mod suggestion;
pub mod target;
