//! What a page and its session say to each other. The page keeps the clock: each request gets one update.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Controls,
    reel::{News, ReelId},
};

/// The most frames that one request plays.
pub const MAX_FRAMES_A_REQUEST: u32 = 64;

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Request {
    /// Only asks for the news.
    Look,
    Advance(Advance),
    /// Begins again, with the latest program that compiles.
    Restart,
    /// Hands the inputs back to the autopilot.
    Autopilot,
    /// Writes a replay.
    Save,
}

#[derive(Debug, Deserialize)]
pub struct Advance {
    /// The frame to play on from. Any later ones are dropped.
    pub from: u32,
    pub frames: u32,
    /// A word for each input, or element such as `keys[2]`, that the person has taken over.
    #[serde(default)]
    pub inputs: BTreeMap<String, i32>,
    /// Whether the person has just asked to play, which makes this tab the one that drives.
    #[serde(default)]
    pub claims: bool,
}

#[derive(Serialize)]
pub struct Update<'a> {
    pub reels: Vec<News<'a>>,
    /// Every reel that the session still has, in order.
    pub kept: Vec<ReelId>,
    pub status: Status<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    pub is_driver: bool,
    /// Whether any tab drives.
    pub has_driver: bool,
    /// The inputs that a person has taken over, in any tab.
    pub taken: Vec<String>,
    /// Whether nobody has played yet.
    pub is_fresh: bool,
    /// The outcome, if nothing more plays from the last frame.
    pub ending: Option<String>,
    pub autopilot: AutopilotStatus,
    pub watched: &'a [String],
    pub controls: &'a Controls,
    /// Why the program that plays is not the one in the files.
    pub error: Option<&'a str>,
    pub notice: Option<&'a Notice>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AutopilotStatus {
    None,
    On,
    Off,
}

/// Something that has just happened.
#[derive(Clone, Debug, Serialize)]
pub struct Notice {
    /// Each has a higher one than the last.
    pub serial: u64,
    /// Its sort.
    pub kind: NoticeKind,
    /// One sentence.
    pub text: String,
    /// The details, such as what an edit has dropped.
    pub lines: Vec<String>,
}

/// What a [`Notice`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// An edited program has been taken up.
    Reloaded,
    /// A replay has been written.
    Saved,
    /// A request could not be met.
    Refused,
}
