//! The Game Boy Advance project: the Rust project with another game, and a front end on the `agb` crate.

use super::rust::Template;

/// The files that are its own.
pub const TEMPLATE: Template = Template {
    game: "Space",
    view: ".with_y_down(true)",
    files: &[
        (".gitignore", "target/\n*.gba\n*.sav\n"),
        ("Cargo.toml", include_str!("Cargo.toml.txt")),
        ("README.md", include_str!("README.md")),
        ("build.rs", include_str!("build.rs.txt")),
        ("controllers/game.ctl", include_str!("game.ctl")),
        ("controllers/interface.ctl", include_str!("interface.ctl")),
        ("gba/.cargo/config.toml", include_str!("console/config.toml.txt")),
        ("gba/Cargo.toml", include_str!("console/Cargo.toml.txt")),
        ("gba/fast_ram.ld", include_str!("console/fast_ram.ld")),
        ("gba/rust-toolchain.toml", include_str!("console/toolchain.toml.txt")),
        ("gba/src/main.rs", include_str!("console/main.rs.txt")),
        ("gba/src/sprites.rs", include_str!("console/sprites.rs.txt")),
        ("src/lib.rs", include_str!("lib.rs.txt")),
    ],
};
