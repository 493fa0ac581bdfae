//! A run as one self-contained web page, and the [`Server`] that plays a game live in that page.
//!
//! All that comes from the user's files is in one compressed block, which the page shows only as text.

mod play;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Map, json};

use camwheel_lab::{
    error::{Error, Result},
    replay::Divergence,
    run::{Plan, Signature},
    view,
};

pub use play::Server;

const COMPRESSION_LEVEL: u8 = 6;
const STYLE: &str = concat!(
    include_str!("../page/style.css"),
    include_str!("../page/parts.css"),
    include_str!("../page/results.css"),
    include_str!("../page/screens.css"),
);

macro_rules! modules {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../page/", $name, ".js")))),*] };
}

/// Plays a plan and gives its page, which opens at `divergence`, or else at `finding` if that shows.
pub fn page(
    title: &str,
    plan: &Plan,
    finding: Option<&Signature>,
    divergence: Option<&Divergence>,
    progress: impl Fn(u32),
) -> Result<String> {
    let recording = view::record(title, plan, finding, divergence, progress)?;
    assemble(&recording, panel_of(plan))
}

fn panel_of(plan: &Plan) -> &'static str {
    plan.kit.profile().panel.unwrap_or(include_str!("../page/panel.js"))
}

/// The page of `camwheel play`, which gets its frames from the socket.
fn live_page(plan: &Plan) -> String {
    let live_modules = modules!("controls" "controls-devices" "controls-panel" "live" "live-follow" "live-link" "live-reels" "live-status" "live-transport");
    shell(live_modules.into_iter().chain([("panel", panel_of(plan))]))
        .replacen("default-src 'none';", "default-src 'none'; connect-src 'self';", 1)
        .replacen("</style>", concat!(include_str!("../page/live.css"), "</style>"), 1)
        .replacen(r#"import "main";"#, r#"import "live";"#, 1)
}

/// The page of a bare trace, from [`view::record_trace`].
pub fn trace_page(recording: &view::Recording) -> Result<String> {
    assemble(recording, include_str!("../page/trace-panel.js"))
}

fn assemble(recording: &view::Recording, panel: &str) -> Result<String> {
    let recording = serde_json::to_vec(recording).map_err(Error::unable)?;
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&recording, COMPRESSION_LEVEL);
    Ok(shell([("panel", panel)]).replacen(
        ">RECORDING<",
        &format!(">{}<", BASE64_STANDARD.encode(packed)),
        1,
    ))
}

/// The page with its style and modules, and no recording.
fn shell<'a>(more_modules: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    // An import map lets the modules stay modules inside one file.
    let modules = modules!("address" "camera" "details" "dom" "extent" "filter" "findings" "focus" "games" "gestures" "lives" "log" "long-list" "main" "map" "names" "panels" "playback" "plot" "pool" "recording" "results" "scenery" "series" "sorted" "source" "threads" "timeline" "traced" "transport" "viewer" "wording");
    let imports = modules.into_iter().chain(more_modules).map(|(name, text)| {
        (
            name.to_owned(),
            json!(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text))),
        )
    });
    include_str!("../page/index.html").replacen("/* style */", STYLE, 1).replacen(
        "{}",
        &json!({ "imports": Map::from_iter(imports) }).to_string(),
        1,
    )
}
