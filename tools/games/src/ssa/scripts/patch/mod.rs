//! Assembling a level's text into a copy of its cartridge.
//!
//! The text holds no addresses. A script is known by its id, and a list by its entries and its place in its script.

mod claims;
mod lists;

use std::{collections::BTreeSet, fmt};

use crate::ssa::level_text::{self, LevelText};
use camwheel_compiler::{Diagnostics, Source};
use camwheel_runtime::ssa::{Cartridge, Level};
use camwheel_vm::level_script::{Address, Memory, Opcode, Record, ScriptId, SpawnType};

use super::stored::{self, StoredScript};
use camwheel_lab::error::{Error, Result};
use claims::{Claims, extent};

const POINTER_SIZE: usize = 4;

/// An edited cartridge.
#[derive(Debug)]
pub struct Patched {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The level that the text names.
    pub level: Level,
    /// What was written. With none, the file is identical.
    pub changes: Vec<Change>,
    /// What looked wrong in the text without being an error.
    pub warnings: Diagnostics,
}

/// A script or list that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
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
        write!(formatter, "script {}", self.script)?;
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
    let level = levels[usize::from(text.level) - 1];

    let memory = cartridge.memory();
    let table = cartridge.scripts(level);
    let starts = text.scripts.iter().filter_map(|script| table.address(script.id));
    let old_scripts = Vec::from_iter(starts.map(|start| StoredScript::read(memory, start)));
    let mut editor = Editor::new(cartridge, level, &text);
    let list_addresses = lists::place(&mut editor, &text, &old_scripts)?;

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
    for (id, address) in moved {
        editor.repoint(level, id, address)?;
    }
    let Editor { bytes, mut changes, .. } = editor;
    changes.sort_by_key(|change| (change.script, change.list_line));
    Ok(Patched { bytes, level, changes, warnings: text.warnings })
}

/// The copy in the making.
struct Editor<'a> {
    memory: Memory<'a>,
    bytes: Vec<u8>,
    claims: Claims,
    changes: Vec<Change>,
}

impl<'a> Editor<'a> {
    /// Claims the tables, every script, and the lists that the text does not spell out.
    fn new(cartridge: &Cartridge<'a>, edited: Level, text: &LevelText) -> Self {
        const HEADER_SIZE: usize = 0xC0;
        let memory = cartridge.memory();
        let bytes = memory.bytes_from(Cartridge::BASE).unwrap_or_default().to_vec();
        let mut claims = Claims::new(bytes.len());
        let steps = text.scripts.iter().flat_map(|script| &script.steps);
        let bare = steps.filter(|step| step.record.opcode == Opcode::Spawn && step.list.is_none());
        let mut lists = BTreeSet::from_iter(bare.map(|step| step.record.pointer));
        let mut pointers = 0;
        for level in Level::all() {
            for (id, start) in cartridge.scripts(level).iter() {
                let script = StoredScript::read(memory, start);
                claims.add(extent(start, script.size()));
                if level != edited || text.scripts.iter().all(|script| script.id != id) {
                    lists.extend(script.lists());
                }
                pointers += POINTER_SIZE;
            }
        }
        claims.add_lists(memory, &lists);
        claims.add(0..HEADER_SIZE);
        claims.add(extent(Cartridge::SPAWN_TYPES, SpawnType::COUNT * SpawnType::SIZE));
        let level_table = extent(Cartridge::LEVEL_TABLE, usize::from(Level::COUNT) * POINTER_SIZE);
        claims.add(level_table.start - pointers..level_table.end);
        Self { memory, bytes, claims, changes: Vec::new() }
    }

    /// Bytes of the cartridge as it was.
    fn original(&self, address: Address, size: usize) -> &'a [u8] {
        self.memory.bytes_from(address).and_then(|bytes| bytes.get(..size)).unwrap_or_default()
    }

    /// Whether no earlier edit has changed these bytes.
    fn is_unwritten(&self, address: Address, size: usize) -> bool {
        self.bytes.get(extent(address, size)) == Some(self.original(address, size))
    }

    /// Writes a script or list at `place`, or appends it if there is none.
    fn write(
        &mut self,
        place: Option<Address>,
        new: &[u8],
        script: ScriptId,
        list_line: Option<u32>,
    ) -> Result<Address> {
        let end = self.bytes.len().next_multiple_of(Record::ALIGNMENT as usize);
        let address = place.unwrap_or(Cartridge::BASE.plus(end));
        let extent = extent(address, new.len());
        if extent.end > Cartridge::MAX_SIZE {
            return Err(Error::unable(format_args!(
                "script {script} needs {} bytes appended, which would take the image past a cartridge's 32 MiB",
                new.len()
            )));
        }
        self.bytes.resize(self.bytes.len().max(extent.end), 0);
        self.bytes[extent].copy_from_slice(new);
        self.changes.push(Change { script, list_line, address, is_appended: place.is_none() });
        Ok(address)
    }

    /// Sets a script's entry in its level's array of starts.
    fn repoint(&mut self, level: Level, id: ScriptId, start: Address) -> Result {
        let array =
            self.original(Cartridge::LEVEL_TABLE.plus(level.index() * POINTER_SIZE), POINTER_SIZE);
        let array = Address(array.try_into().map_or(0, u32::from_le_bytes));
        let entry = array.plus(usize::from(id.0 - 1) * POINTER_SIZE);
        let new = start.0.to_le_bytes();
        // The array itself is one reader.
        if !self.claims.allow(entry, self.original(entry, POINTER_SIZE), &new, 1) {
            return Err(Error::wrong(format_args!(
                "script {id} must move, but a script or list of this cartridge overlaps its pointer at {entry}"
            )));
        }
        self.bytes[extent(entry, POINTER_SIZE)].copy_from_slice(&new);
        Ok(())
    }
}
