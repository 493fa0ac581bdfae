//! Tests of the `camwheel` binary, a module a topic. They are one test binary, since each costs a link.

mod autopilot;
mod battletech;
mod bundled;
mod cartridge;
mod cartridge_levels;
mod check;
mod console;
mod demo;
mod diff;
mod earthsiege;
mod faults;
mod fuzz;
mod images;
mod lint;
mod replay;
mod run;
mod sandbox;
mod scenario_files;
mod scenario_mistakes;
mod scenario_shots;
mod script;
mod script_properties;
mod script_text;
mod snapshots;
mod targets;
mod trace;
