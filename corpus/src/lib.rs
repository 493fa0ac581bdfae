//! Controllers, level scripts and scenarios bundled with Camwheel.

/// The scenarios, in the order in which they are listed. Each is the [`file()`] `scenarios/NAME.toml`.
pub const SCENARIOS: &[&str] = &[
    "demo",
    "fountain",
    "fountain-full",
    "shooter",
    "gunrilla",
    "gunrilla-corrected",
    "boss-volley",
    "boss-volley-immune",
    "cannonball",
    "full-pool",
    "crossroads",
    "duel",
    "mech-fight",
    "football",
];

/// What is played when no scenario is named.
pub const DEMO: &str = "demo";

/// The map of one empty room, as TOML.
#[doc(hidden)]
pub const ROOM: &str = include_str!("../scenarios/maps/room.toml");

/// Our own Earthsiege chassis, weapons and debris, as TOML.
#[doc(hidden)]
pub const DESIGNS: &str = include_str!("../earthsiege/designs.toml");

macro_rules! embed {
    ($($path:literal,)*) => { &[$(($path, include_str!(concat!("../", $path)))),*] };
}

/// The path and text of each scenario, and of every file that one names.
#[doc(hidden)]
pub const FILES: &[(&str, &str)] = embed![
    "programs/fountain-full.ctl",
    "programs/fountain.ctl",
    "programs/shooter.ctl",
    "scenarios/boss-volley-immune.toml",
    "scenarios/boss-volley.toml",
    "scenarios/cannonball.toml",
    "scenarios/crossroads.toml",
    "scenarios/demo.toml",
    "scenarios/directors/boss-volley.ctl",
    "scenarios/directors/cannonball.ctl",
    "scenarios/directors/duel.ctl",
    "scenarios/directors/football.ctl",
    "scenarios/directors/full-pool.ctl",
    "scenarios/directors/gunrilla.ctl",
    "scenarios/directors/mech-fight.ctl",
    "scenarios/duel.toml",
    "scenarios/football.toml",
    "scenarios/fountain-full.toml",
    "scenarios/fountain.toml",
    "scenarios/full-pool.toml",
    "scenarios/gunrilla-corrected.toml",
    "scenarios/gunrilla.toml",
    "scenarios/maps/room.toml",
    "scenarios/maps/temple.toml",
    "scenarios/mech-fight.toml",
    "scenarios/scripts/temple.txt",
    "scenarios/shooter.toml",
];

/// The text of a scenario, or of a file that one names.
pub fn file(path: &str) -> Option<&'static str> {
    FILES.iter().find(|&&(known, _)| known == path).map(|&(_, text)| text)
}

/// The name and text of each module that `use name;` can import from here.
pub const MODULES: &[(&str, &str)] = &[
    ("ssa_common", include_str!("../ssa/common.ctl")),
    ("ssa_launch", include_str!("../ssa/launch.ctl")),
    ("ssa_motion", include_str!("../ssa/motion.ctl")),
    ("ssa_projectiles", include_str!("../ssa/projectiles.ctl")),
    ("ssa_navigation", include_str!("../ssa/navigation.ctl")),
    ("ssa_lifecycle", include_str!("../ssa/lifecycle.ctl")),
    ("ssa_chargers", include_str!("../ssa/chargers.ctl")),
    ("ssa_shooters", include_str!("../ssa/shooters.ctl")),
    ("ssa_bosses", include_str!("../ssa/bosses.ctl")),
    ("ssa_enemies", include_str!("../ssa/enemies.ctl")),
    ("ssa_weapons", include_str!("../ssa/weapons.ctl")),
    ("ssa_player", include_str!("../ssa/player.ctl")),
    ("ssa_game", include_str!("../ssa/game.ctl")),
    ("battletech_roster", include_str!("../battletech/roster.ctl")),
    ("battletech_messages", include_str!("../battletech/messages.ctl")),
    ("battletech_mech", include_str!("../battletech/mech.ctl")),
    ("battletech_damage", include_str!("../battletech/damage.ctl")),
    ("battletech_heat", include_str!("../battletech/heat.ctl")),
    ("battletech_power", include_str!("../battletech/power.ctl")),
    ("battletech_weapons", include_str!("../battletech/weapons.ctl")),
    ("battletech_projectiles", include_str!("../battletech/projectiles.ctl")),
    ("battletech_torso", include_str!("../battletech/torso.ctl")),
    ("battletech_body", include_str!("../battletech/body.ctl")),
    ("battletech_instruments", include_str!("../battletech/instruments.ctl")),
    ("battletech_game", include_str!("../battletech/game.ctl")),
    ("red_planet_score", include_str!("../red_planet/score.ctl")),
    ("red_planet_vehicle", include_str!("../red_planet/vehicle.ctl")),
    ("red_planet_weapons", include_str!("../red_planet/weapons.ctl")),
    ("red_planet_game", include_str!("../red_planet/game.ctl")),
    ("red_planet_pilots", include_str!("../red_planet/pilots.ctl")),
    ("earthsiege_behaviours", include_str!("../earthsiege/behaviours.ctl")),
    ("earthsiege_dispatcher", include_str!("../earthsiege/dispatcher.ctl")),
    ("earthsiege_motion", include_str!("../earthsiege/motion.ctl")),
    ("earthsiege_gunnery", include_str!("../earthsiege/gunnery.ctl")),
    ("earthsiege_tactics", include_str!("../earthsiege/tactics.ctl")),
    ("earthsiege_phases", include_str!("../earthsiege/phases.ctl")),
    ("earthsiege_game", include_str!("../earthsiege/game.ctl")),
];
