//! The kinds of file that are written, and how to know an earlier one.

use std::path::Path;

use super::peek;
use crate::diff::Frame;

/// Enough of a file's start to tell its kind.
const START_BYTES: u64 = 64 << 10;

/// What an output holds. It may replace only a file of the same kind.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A compiled program.
    Image,
    /// One state of a run.
    Snapshot,
    /// A recorded run.
    Replay,
    /// A run as JSON Lines.
    Trace,
    /// The viewer's web page.
    Page,
    /// One of a game's own files: what it is called, and how to know one.
    Other(&'static str, fn(&Path) -> bool),
}

impl Kind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Image => "an image",
            Self::Snapshot => "a snapshot",
            Self::Replay => "a replay",
            Self::Trace => "a trace",
            Self::Page => "a page from `camwheel view`",
            Self::Other(noun, _) => noun,
        }
    }

    /// Whether an ordinary file is of this kind, by its contents alone.
    pub fn is_kind_of(self, path: &Path) -> bool {
        let Some(start) = peek(path, START_BYTES) else { return false };
        let text = String::from_utf8_lossy(start.trim_ascii_start());
        // The version after the mark holds a zero byte, which no text does.
        let is_marked = |mark: &[u8]| start.starts_with(mark) && start.contains(&0);
        match self {
            Self::Image => is_marked(&camwheel_vm::image::MAGIC),
            Self::Snapshot => is_marked(b"CAMS"),
            Self::Replay => {
                let packed =
                    String::from_iter(text.split_whitespace().flat_map(str::chars).take(80));
                packed.starts_with('{') && packed.contains(r#""format":"camwheelreplay""#)
            }
            Self::Trace => match text.split_once('\n') {
                None if start.len() as u64 == START_BYTES => text.starts_with(r#"{"frame":"#),
                lines => Frame::parse(lines.map_or(&*text, |(first, _)| first).into())
                    .is_ok_and(|frame| frame.has_state()),
            },
            Self::Page => {
                text.starts_with("<!doctype html>")
                    && text.contains("<title>Camwheel</title>")
                    && text.contains("default-src 'none'")
            }
            Self::Other(_, is_one) => is_one(path),
        }
    }
}
