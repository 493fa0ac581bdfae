//! Earthsiege on the command line.

mod battle;
mod designs;
pub mod formats;
mod lineup;
mod report;

pub use battle::{Armoury, Battle, Game, Herc};
pub use designs::Designs;
pub(crate) use lineup::AuthoredHerc;
pub use report::report;

use camwheel_runtime::earthsiege::{INTERFACE_TEXT, RATIO_RANGE};

use crate::run::{Clock, GameData, Profile};

pub(crate) const PROFILE: Profile = Profile {
    name: "earthsiege",
    interface: Some(INTERFACE_TEXT),
    program: Some("earthsiege_game"),
    clock: Some(Clock {
        input: "ratio",
        usual: 256,
        range: *RATIO_RANGE.start() as i32..=*RATIO_RANGE.end() as i32,
    }),
    keys: &["archive", "designs", "roster", "hercs"],
    stand_in: || Battle::stand_in().map(GameData::Earthsiege),
};
