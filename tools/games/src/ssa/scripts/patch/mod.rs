//! Assembling text into a copy of its cartridge.
//!
//! The text holds no addresses. A script is known by its id, and a list by its entries and its place in its script.

mod claims;
mod editor;
mod lists;

use std::fmt;

use camwheel_compiler::{Diagnostics, Source};
use camwheel_lab::error::{Error, Result};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_vm::level_script::{Address, ScriptId};

use super::{
    lint::{self, Finding},
    stored::{self, StoredScript},
};
use crate::ssa::level_text::{self, LevelText};
use editor::Editor;

/// An edited cartridge.
#[derive(Debug)]
pub struct Patched {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// What was written. With none, the file is identical.
    pub changes: Vec<Change>,
    /// What looked wrong in the text without being an error.
    pub warnings: Diagnostics,
    /// What lint finds in the levels that have changed.
    pub doubts: Vec<Doubt>,
}

/// One of lint's findings, in an edited level.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The level.
    pub level: Level,
    /// The record's line, if the text has its script.
    pub line: Option<u32>,
    /// What lint says.
    pub finding: Finding,
}

/// A script or list that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// Its level.
    pub level: Level,
    /// The script, or the first that spawns the list.
    pub script: ScriptId,
    /// For a list, the line of that spawn.
    pub list_line: Option<u32>,
    /// Where it now lies.
    pub address: Address,
    /// Whether that is past the end of the old image.
    pub is_appended: bool,
}

impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "level {} script {}", self.level, self.script)?;
        if let Some(line) = self.list_line {
            write!(formatter, ", the list spawned on line {line}")?;
        }
        let how = if self.is_appended { "appended" } else { "changed in place" };
        write!(formatter, ": {how} at {}", self.address)
    }
}

/// A copy of the cartridge in which the text's scripts are as written, and every other script is as it was.
pub fn patch(cartridge: &Cartridge<'_>, source: Source) -> Result<Patched> {
    let levels = Vec::from_iter(Level::all());
    let counts = Vec::from_iter(levels.iter().map(|&level| cartridge.scripts(level).count()));
    let text =
        level_text::parse(source, &stored::type_names(cartridge.scripts(levels[0])), &counts)?;
    let mut bytes = cartridge.memory().bytes_from(Cartridge::BASE).unwrap_or_default().to_vec();
    let (mut changes, mut doubts) = (Vec::new(), Vec::new());
    for part in &text.levels {
        let level = levels[usize::from(part.level) - 1];
        let (edited, changed) = patch_level(&reopened(&bytes)?, level, part)?;
        bytes = edited;
        if !changed.is_empty() {
            doubts.extend(doubts_of(&reopened(&bytes)?, level, part));
        }
        changes.extend(changed);
    }
    Ok(Patched { bytes, changes, warnings: text.warnings, doubts })
}

fn reopened(bytes: &[u8]) -> Result<Cartridge<'_>> {
    Cartridge::new(bytes).map_err(Error::unable)
}

fn patch_level(
    cartridge: &Cartridge<'_>,
    level: Level,
    text: &LevelText,
) -> Result<(Vec<u8>, Vec<Change>)> {
    let table = cartridge.scripts(level);
    let starts = text.scripts.iter().filter_map(|script| table.address(script.id));
    let old_scripts =
        Vec::from_iter(starts.map(|start| StoredScript::read(cartridge.memory(), start)));
    let mut editor = Editor::new(cartridge, level, text);
    let list_addresses = lists::place(&mut editor, text, &old_scripts)?;

    let mut moved = Vec::new();
    for (script, old) in text.scripts.iter().zip(&old_scripts) {
        let new = script.to_bytes(|list| list_addresses[&list]);
        let stored = editor.original(old.start, old.size());
        if stored == new {
            continue;
        }
        // The script itself is one reader of its bytes.
        let fits = editor.claims.allow(old.start, stored, &new, 1)
            && editor.is_unwritten(old.start, new.len());
        let address = editor.write(fits.then_some(old.start), &new, script.id, None)?;
        moved.extend((!fits).then_some((script.id, address)));
    }
    let gained = &text.scripts[old_scripts.len()..];
    if gained.is_empty() {
        moved.into_iter().try_for_each(|(id, address)| editor.repoint(id, address))?;
    } else {
        let mut starts = Vec::from_iter(table.iter().map(|(_, start)| start));
        moved.into_iter().for_each(|(id, address)| starts[usize::from(id.0) - 1] = address);
        for script in gained {
            let new = script.to_bytes(|list| list_addresses[&list]);
            starts.push(editor.write(None, &new, script.id, None)?);
        }
        editor.move_array(&starts)?;
    }
    let Editor { bytes, mut changes, .. } = editor;
    changes.sort_by_key(|change| (change.script, change.list_line));
    Ok((bytes, changes))
}

fn doubts_of(cartridge: &Cartridge<'_>, level: Level, text: &LevelText) -> Vec<Doubt> {
    let doubt = |finding: Finding| {
        let script = text.scripts.iter().find(|script| script.id == finding.site.id);
        let step = script.and_then(|script| script.steps.get(finding.site.number - 1));
        Doubt { level, line: step.map(|step| step.line), finding }
    };
    let findings = lint::lint(cartridge.scripts(level), lint::known_movers(cartridge, level));
    findings.into_iter().map(doubt).collect()
}
