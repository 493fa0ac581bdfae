//! The layouts of the first release's programs, by which their version 1 snapshots are opened.
//!
//! They say where things lay then, so no number in them may change. When the corpus renames something, give it its new
//! name here too; `docs/saves.md` says how.

pub const LAYOUTS: &[&str] = &[
    include_str!("battletech.layout"),
    include_str!("boss-volley.layout"),
    include_str!("cannonball.layout"),
    include_str!("duel.layout"),
    include_str!("earthsiege.layout"),
    include_str!("football.layout"),
    include_str!("fountain-full.layout"),
    include_str!("fountain.layout"),
    include_str!("full-pool.layout"),
    include_str!("gunrilla.layout"),
    include_str!("mech-fight.layout"),
    include_str!("red-planet.layout"),
    include_str!("shooter.layout"),
    include_str!("ssa.layout"),
];
