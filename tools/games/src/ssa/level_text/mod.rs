//! Level scripts as text. `docs/level-scripts.md` describes the format.
//!
//! [`lay_out`] turns text into bytes that need no cartridge, and [`parse`] reads the text of a cartridge's levels.
//!
//! ```
//! use camwheel_compiler::Source;
//! use camwheel_games::ssa::level_text;
//! use camwheel_vm::level_script::{Address, ScriptId, SpawnType};
//!
//! let text = "script 1 ambush {
//!     spawn group 3 { kamikaze at 10, -20 }
//!     wait group 3
//!     end
//! }";
//! let types = [SpawnType { kind: 205, ..SpawnType::default() }];
//! let layout = level_text::lay_out(Source::new("arena.txt", text), Address(0x1000), &types)?;
//! assert_eq!(layout.scripts().address(ScriptId(1)), Some(Address(0x1000)));
//! assert_eq!(layout.lines[&Address(0x1014)], 3);
//! # Ok::<(), camwheel_compiler::Diagnostics>(())
//! ```

mod layout;
mod lines;
mod links;
mod parser;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;
mod type_names;

use camwheel_vm::level_script::{Address, Record, ScriptId, SpawnEntry};

use camwheel_compiler::{Diagnostics, Source};

pub use layout::{Layout, lay_out};
pub use lines::{entry_line, record_line};
pub use type_names::{PICKUP_MARKER, TypeNames, type_name};

/// The most bytes in a text.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
/// The most records in a script. The longest released script has 55.
pub const MAX_RECORDS: usize = 10_000;
/// The most entries in a spawn list.
pub const MAX_ENTRIES: usize = 10_000;

/// A text without mistakes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// Each level that it names, in its own order.
    pub levels: Vec<LevelText>,
    /// What looked wrong without being an error.
    pub warnings: Diagnostics,
}

/// One level of a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LevelText {
    /// The level that it names, from 1.
    pub level: u8,
    /// Its scripts, by id.
    pub scripts: Vec<Script>,
    /// The entries of each spawn list, without the end marker.
    pub lists: Vec<Vec<SpawnEntry>>,
}

/// One script of a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Script {
    /// Its number.
    pub id: ScriptId,
    /// Its name in lower case, if it has one.
    pub name: Option<String>,
    /// Its records, up to and including its end or exit.
    pub steps: Vec<Step>,
}

/// One record of a text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Its words. If it has a list, the pointer is not yet filled in.
    pub record: Record,
    /// A spawn's position in [`LevelText::lists`], unless the text gives a bare pointer.
    pub list: Option<usize>,
    /// Its line, from 1.
    pub line: u32,
}

impl Script {
    /// The stored form, given where each list lies.
    pub fn to_bytes(&self, list_address: impl Fn(usize) -> Address) -> Vec<u8> {
        let stored = |&Step { record, list, .. }: &Step| {
            Record { pointer: list.map_or(record.pointer, &list_address), ..record }.to_bytes()
        };
        self.steps.iter().flat_map(stored).collect()
    }
}

/// The stored form of a spawn list, with its end marker.
pub fn list_bytes(entries: &[SpawnEntry]) -> Vec<u8> {
    entries.iter().copied().chain([SpawnEntry::default()]).flat_map(SpawnEntry::to_bytes).collect()
}

/// Reads text for a cartridge whose levels, from 1, have these numbers of scripts.
pub fn parse(
    source: Source,
    types: &TypeNames,
    script_counts: &[u16],
) -> Result<Text, Diagnostics> {
    parser::parse(source, types, parser::Destination::Cartridge(script_counts))
}
