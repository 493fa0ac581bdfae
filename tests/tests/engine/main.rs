//! The compiler, the machine and the runtime, tested together.

mod bindings;
mod differential;
mod earthsiege;
mod embedding;
mod firmware;
mod maps;
mod player;
mod red_planet;
mod reference;
mod regressions;
mod schedules;
mod space;
mod verifier;
