//! Controllers, level scripts and scenarios bundled with Camwheel.

/// Something that can be run by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scenario {
    /// What the command line calls it.
    pub name: &'static str,
    /// The game that hosts it, or `none`.
    pub game: &'static str,
    /// What it shows, in a line.
    pub description: &'static str,
    /// Its program, in the controller language.
    pub source: &'static str,
    /// The most frames that it runs unless told otherwise.
    pub frames: u32,
}

/// A few sparks at a time: the language in fifty lines.
pub const FOUNTAIN: Scenario = Scenario {
    name: "fountain",
    game: "none",
    description: "A few sparks at a time: the language in fifty lines",
    source: include_str!("../programs/fountain.ctl"),
    frames: 600,
};

/// A fountain that keeps all 100 slots busy.
pub const FOUNTAIN_FULL: Scenario = Scenario {
    name: "fountain-full",
    game: "none",
    description: "A fountain that keeps all 100 slots busy",
    source: include_str!("../programs/fountain-full.ctl"),
    frames: 600,
};

/// A shoot-em-up that flies itself.
pub const SHOOTER: Scenario = Scenario {
    name: "shooter",
    game: "none",
    description: "A shoot-em-up with waves and homing missiles, which flies itself",
    source: include_str!("../programs/shooter.ctl"),
    frames: 6000,
};

/// Every scenario, in the order in which they are listed.
pub const SCENARIOS: &[Scenario] = &[FOUNTAIN, FOUNTAIN_FULL, SHOOTER];

/// What is played when no scenario is named.
pub const DEMO: Scenario = SHOOTER;

/// The name and text of each module that `use name;` can import from here.
pub const MODULES: &[(&str, &str)] = &[
    ("ssa_common", include_str!("../ssa/common.ctl")),
    ("ssa_launch", include_str!("../ssa/launch.ctl")),
    ("ssa_motion", include_str!("../ssa/motion.ctl")),
    ("ssa_projectiles", include_str!("../ssa/projectiles.ctl")),
];
