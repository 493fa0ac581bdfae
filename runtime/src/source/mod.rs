//! A run in its source's terms, read from the image's debug section with no heap.
//!
//! The section is the compiler's `DebugData` as JSON. The verifier does not look at it, so nothing in it is trusted.

mod explanation;
mod json;
mod logs;
mod values;

pub use explanation::{Explanation, Place};
pub use json::Text;
#[cfg(feature = "log")]
pub(crate) use logs::logs_of;
pub use logs::{LogMessage, LogPoints, Logs};

use camwheel_vm::{CodeIndex, Program};
use core::fmt;
use json::{Json, Printable};

/// The most of a source line that is shown.
const EXCERPT_CHARACTERS: usize = 200;

/// A line of source. It shows as `file:number: text`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SourceLine<'a> {
    /// Its file's name.
    pub file: Text<'a>,
    /// Counted from 1.
    pub number: u32,
    /// Without its indentation, and cut if it is very long.
    pub text: Text<'a>,
}

impl<'a> SourceLine<'a> {
    /// The line that an instruction comes from, unless the image is stripped. It searches all the debug data.
    pub fn of(program: &Program<'a>, at: CodeIndex) -> Option<Self> {
        let debug = Json::new(program.image().debug);
        let changes = debug.member("lines")?.elements().map_while(|change| {
            let mut numbers = change.elements().map_while(Json::number::<u32>);
            Some((numbers.next()?, numbers.next()?, numbers.next()?))
        });
        let (_, file, number) = changes.take_while(|change| change.0 <= u32::from(at.0)).last()?;
        let file = debug.member("files")?.elements().nth(file as usize)?;
        let text = file.member("text")?.text()?.line(number, EXCERPT_CHARACTERS)?;
        Some(Self { file: file.member("name")?.text()?, number, text })
    }
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}: {}", Printable(self.file), self.number, Printable(self.text))
    }
}

/// The name of the state whose body a controller runs for a state number.
#[doc(hidden)]
pub fn state_name<'a>(program: &Program<'a>, controller: &str, number: u8) -> Option<Text<'a>> {
    let states = Json::new(program.image().debug).member("states")?;
    let numbered = |number: Option<u8>| {
        states.elements().find(|state| {
            state.member("controller").and_then(Json::text).is_some_and(|name| name.is(controller))
                && state.member("number").and_then(Json::number) == number
        })
    };
    numbered(Some(number)).or_else(|| numbered(None))?.member("name")?.text()
}
