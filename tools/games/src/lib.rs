//! The games that come with Camwheel. Each folder is one game's [`Kit`](camwheel_lab::Kit), with its file formats,
//! reports and viewer panel, and uses only what a game of your own can.

#[doc(hidden)]
pub mod battletech;
#[doc(hidden)]
pub mod earthsiege;
#[doc(hidden)]
pub mod red_planet;
mod released;
mod search;
mod sides;
#[doc(hidden)]
pub mod sky;
#[doc(hidden)]
pub mod ssa;

use std::sync::LazyLock;

use camwheel_corpus::{FILES, MODULES, SCENARIOS};
use camwheel_lab::{Bundle, Lab, kit::AnyKit};

/// Every bundled game.
pub const KITS: &[&dyn AnyKit] = &[
    &ssa::SsaKit,
    &earthsiege::EarthsiegeKit,
    &battletech::BattleTechKit,
    &red_planet::RedPlanetKit,
    &sky::SkyKit,
];

/// Those games, with their controllers and scenarios.
pub fn lab() -> &'static Lab {
    static LAB: LazyLock<Lab> = LazyLock::new(|| {
        let bundle = Bundle { modules: MODULES, scenarios: SCENARIOS, files: FILES };
        Lab::default().with_kits(KITS).with_bundle(bundle).with_released_layouts(released::LAYOUTS)
    });
    &LAB
}
