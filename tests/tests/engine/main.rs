//! The compiler, the machine and the runtime, tested together.

mod bindings;
mod checkpoints;
mod differential;
mod earthsiege;
mod earthsiege_effects;
mod earthsiege_shapes;
mod embedding;
mod explanations;
mod firmware;
mod formatter;
mod goals;
mod language;
mod logs;
mod maps;
mod multiplayer;
mod overflows;
mod player;
mod pools;
mod recorder;
mod red_planet;
mod reference;
mod regressions;
mod saves;
mod schedules;
mod space;
mod verifier;
