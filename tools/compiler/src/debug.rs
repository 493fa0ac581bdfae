//! An image's debug data: what ties its instructions to their source. It is stored as JSON.

use camwheel_vm::CodeIndex;
use camwheel_vm::image::Image;
use serde::{Deserialize, Serialize};

use crate::overflow::OverflowPoint;
use crate::script_format::Format;
use crate::vocabulary::{GroupId, Vocabulary};

/// Everything that a tool needs to speak of a program in its source's terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DebugData {
    /// The `log` statements, if there are any. The runtime looks for them only in the first key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logs: Option<Logs>,
    /// The source files, whole, so that an image can be explained without them.
    pub files: Vec<DebugFile>,
    /// Where the line changes, in code order.
    pub lines: Vec<LineChange>,
    /// The routines' names, in code order.
    pub routines: Vec<String>,
    /// Every controller's states.
    pub states: Vec<DebugState>,
    /// The code of `quirk` blocks.
    pub quirks: Vec<QuirkBlock>,
    /// The names of values. A version 1 image has none.
    #[serde(default, skip_serializing_if = "Vocabulary::is_empty")]
    pub vocabulary: Vocabulary,
    /// The calculations that can wrap and are not meant to, in code order. A version 1 image has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overflows: Vec<OverflowPoint>,
    /// The declared script formats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub formats: Vec<Format>,
}

/// A source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DebugFile {
    /// Its name as the compiler was given it.
    pub name: String,
    /// Its text, with plain line ends.
    pub text: String,
}

/// An instruction, and the file and line that it and those after it come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineChange(pub u16, pub u32, pub u32);

/// A state of a controller.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DebugState {
    /// Its controller's name.
    pub controller: String,
    /// Its own name, or `_`.
    pub name: String,
    /// `None` for `_`.
    pub number: Option<u8>,
    /// Its first instruction.
    pub start: u16,
    /// Index into the files.
    pub file: u32,
    /// The line that declares it.
    pub line: u32,
}

/// The instructions of a `quirk` block. The functions that they call are inside it too.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuirkBlock {
    /// The block's text.
    pub reason: String,
    /// Its first instruction.
    pub start: u16,
    /// The instruction after its last.
    pub end: u16,
}

/// A program's `log` statements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Logs {
    /// Where they stand, in code order. One in an inlined function stands in several places.
    pub points: Vec<LogPoint>,
    /// What they say.
    pub statements: Vec<LogStatement>,
}

/// An instruction, the index of the statement that stands before it, and where that finds each of its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogPoint(pub u16, pub u32, pub Vec<LoggedWord>);

/// Where a `log` finds a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LoggedWord {
    /// It is always this.
    Constant(i32),
    /// In the register window, which has the first globals too.
    Register(u8),
    /// In `self`.
    Field(u8),
}

/// A `log` statement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogStatement {
    /// Its file's name.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    /// The name of each word's type, and its enum or flag set.
    pub types: Vec<(String, Option<GroupId>)>,
    /// What comes before the first word, and after each.
    pub texts: Vec<String>,
}

/// A line of source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceLine<'a> {
    /// Its file's name.
    pub file: &'a str,
    /// Counted from 1.
    pub number: u32,
    /// Its text.
    pub text: &'a str,
}

impl DebugData {
    /// The debug data of an image, which is empty if the image has been stripped.
    pub fn of(image: &Image<'_>) -> Result<Self, serde_json::Error> {
        if image.debug.is_empty() {
            Ok(Self::default())
        } else {
            serde_json::from_slice(image.debug)
        }
    }

    /// The line that an instruction comes from.
    pub fn line(&self, at: CodeIndex) -> Option<SourceLine<'_>> {
        let &LineChange(_, file, number) =
            self.lines[..self.lines.partition_point(|change| change.0 <= at.0)].last()?;
        self.line_of(file, number)
    }

    /// A line, by the index of its file and its number.
    pub fn line_of(&self, file: u32, number: u32) -> Option<SourceLine<'_>> {
        let file = self.files.get(file as usize)?;
        Some(SourceLine {
            file: &file.name,
            number,
            text: file.text.lines().nth(number.checked_sub(1)? as usize)?,
        })
    }

    /// The state whose body a controller runs for a state number.
    pub fn state(&self, controller: &str, number: u8) -> Option<&DebugState> {
        let numbered = |number| {
            self.states
                .iter()
                .find(|state| state.controller == controller && state.number == number)
        };
        numbered(Some(number)).or_else(|| numbered(None))
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        if *self == Self::default() {
            Vec::new()
        } else {
            serde_json::to_vec(self).expect("plain data serialises")
        }
    }
}
