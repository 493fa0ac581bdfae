//! A replay as JSON. The checksum is of its meaning, so it survives being reformatted.

use std::path::Path;

use camwheel_vm::image::Checksum;
use serde::Deserialize;
use serde_json::{Value, error::Category, json};

use super::Replay;
use crate::{
    error::{Error, Result},
    files,
};

const FORMAT: &str = "camwheel replay";
/// Version 1 is the same but for keys and classes that it lacks.
const VERSION: u32 = 2;
const MAX_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
struct Envelope {
    format: String,
    version: u32,
    #[serde(default)]
    checksum: String,
    #[serde(default)]
    replay: Value,
}

fn checksum(replay: &Value) -> String {
    let mut sorted = replay.clone();
    sorted.sort_all_objects();
    format!("{:08x}", Checksum::of(sorted.to_string().as_bytes()).0)
}

/// Whether a file is a replay, by its extension or else its first bytes.
pub fn is_replay(path: &Path) -> bool {
    files::has_extension(path, "replay") || files::Kind::Replay.is_kind_of(path)
}

impl Replay {
    /// The file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let replay = serde_json::to_value(self).map_err(Error::unable)?;
        let file = json!({ "format": FORMAT, "version": VERSION, "checksum": checksum(&replay), "replay": replay });
        let bytes = format!("{file}\n").into_bytes();
        if bytes.len() > MAX_BYTES {
            return Err(Error::unable(format_args!(
                "the replay would pass the limit of {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Ok(bytes)
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&files::read_decoded(path, MAX_BYTES)?)
            .map_err(|problem| Error::file(path, problem))
    }

    fn parse(bytes: &[u8]) -> std::result::Result<Self, String> {
        const FOREIGN: &str = "not a Camwheel replay";
        let bytes = bytes.trim_ascii();
        let is_marked = String::from_utf8_lossy(&bytes[..bytes.len().min(64)]).contains(FORMAT);
        let envelope: Envelope =
            serde_json::from_slice(bytes).map_err(|error| match error.classify() {
                _ if bytes.is_empty() => format!("{FOREIGN}: it is empty"),
                Category::Eof => "the replay is truncated".to_owned(),
                _ if is_marked => format!("the replay is corrupt: {error}"),
                _ => FOREIGN.to_owned(),
            })?;
        match envelope {
            Envelope { format, .. } if format != FORMAT => Err(FOREIGN.to_owned()),
            Envelope { version, .. } if !(1..=VERSION).contains(&version) => Err(format!(
                "the replay has format version {version}; this Camwheel reads versions 1 to {VERSION}"
            )),
            Envelope { checksum: stated, replay, .. } if stated != checksum(&replay) => {
                Err("the replay is corrupt: its checksum does not match".to_owned())
            }
            Envelope { replay, .. } => {
                let replay: Self = serde_json::from_value(replay)
                    .map_err(|error| format!("the replay is corrupt: {error}"))?;
                let played = replay.plan.frames.checked_sub(replay.plan.first_frame());
                let is_whole = played
                    .is_some_and(|played| replay.hashes.len() as u64 == u64::from(played) + 1)
                    && !replay.plan.autopilot;
                is_whole
                    .then_some(replay)
                    .ok_or_else(|| "the replay is corrupt: it needs one hash a frame".to_owned())
            }
        }
    }
}
