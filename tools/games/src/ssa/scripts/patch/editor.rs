//! Writing scripts, lists and pointers into a copy of a cartridge.

use std::collections::BTreeSet;

use camwheel_lab::error::{Error, Result};
use camwheel_runtime::ssa::{Cartridge, Level, MovedArray};
use camwheel_vm::level_script::{Address, Memory, Opcode, Record, ScriptId, SpawnType};

use super::{
    Change,
    claims::{Claims, extent},
};
use crate::ssa::{level_text::LevelText, scripts::stored::StoredScript};

const POINTER_SIZE: usize = 4;

/// The copy in the making.
pub struct Editor<'a> {
    level: Level,
    pub memory: Memory<'a>,
    pub bytes: Vec<u8>,
    pub claims: Claims,
    pub changes: Vec<Change>,
}

impl<'a> Editor<'a> {
    /// Claims the tables, every script, and the lists that the text does not spell out.
    pub fn new(cartridge: &Cartridge<'a>, edited: Level, text: &LevelText) -> Self {
        const HEADER_SIZE: usize = 0xC0;
        let memory = cartridge.memory();
        let bytes = memory.bytes_from(Cartridge::BASE).unwrap_or_default().to_vec();
        let mut claims = Claims::new(bytes.len());
        let steps = text.scripts.iter().flat_map(|script| &script.steps);
        let bare = steps.filter(|step| step.record.opcode == Opcode::Spawn && step.list.is_none());
        let mut lists = BTreeSet::from_iter(bare.map(|step| step.record.pointer));
        for level in Level::all() {
            for (id, start) in cartridge.scripts(level).iter() {
                let script = StoredScript::read(memory, start);
                claims.add(extent(start, script.size()));
                if level != edited || text.scripts.iter().all(|script| script.id != id) {
                    lists.extend(script.lists());
                }
            }
            let (array, count) = (array_of(memory, level), cartridge.scripts(level).count());
            let array_bytes = extent(array, usize::from(count) * POINTER_SIZE);
            let note = MovedArray::before(memory, array).map_or(0, |_| MovedArray::SIZE);
            claims.add(array_bytes.start - note..array_bytes.end);
        }
        claims.add_lists(memory, &lists);
        claims.add(0..HEADER_SIZE);
        claims.add(extent(Cartridge::SPAWN_TYPES, SpawnType::COUNT * SpawnType::SIZE));
        claims.add(extent(Cartridge::LEVEL_TABLE, usize::from(Level::COUNT) * POINTER_SIZE));
        Self { level: edited, memory, bytes, claims, changes: Vec::new() }
    }

    /// Bytes of the cartridge as it was.
    pub fn original(&self, address: Address, size: usize) -> &'a [u8] {
        self.memory.bytes_from(address).and_then(|bytes| bytes.get(..size)).unwrap_or_default()
    }

    /// Whether no earlier edit has changed these bytes.
    pub fn is_unwritten(&self, address: Address, size: usize) -> bool {
        self.bytes.get(extent(address, size)) == Some(self.original(address, size))
    }

    /// Writes a script or list at `place`, or appends it if there is none.
    pub fn write(
        &mut self,
        place: Option<Address>,
        new: &[u8],
        script: ScriptId,
        list_line: Option<u32>,
    ) -> Result<Address> {
        let address = self.put(place, new, script)?;
        self.changes.push(Change {
            level: self.level,
            script,
            list_line,
            address,
            is_appended: place.is_none(),
        });
        Ok(address)
    }

    fn put(&mut self, place: Option<Address>, new: &[u8], script: ScriptId) -> Result<Address> {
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
        Ok(address)
    }

    /// Sets a script's entry in its level's array of starts.
    pub fn repoint(&mut self, id: ScriptId, start: Address) -> Result {
        let entry = array_of(self.memory, self.level).plus(usize::from(id.0 - 1) * POINTER_SIZE);
        self.set_pointer(entry, start, id)
    }

    /// Gives the level a new array of starts. The old one has no room to grow, since the next level's follows it.
    pub fn move_array(&mut self, starts: &[Address]) -> Result {
        let (old, newest) = (array_of(self.memory, self.level), ScriptId(starts.len() as u16));
        let home = MovedArray::before(self.memory, old).map_or(old, |moved| moved.home);
        let note = MovedArray { count: starts.len() as u8, home }.bytes();
        let stored =
            Vec::from_iter(note.chain(starts.iter().flat_map(|start| start.0.to_le_bytes())));
        let array = self.put(None, &stored, newest)?.plus(MovedArray::SIZE);
        self.set_pointer(table_entry(self.level), array, newest)
    }

    fn set_pointer(&mut self, entry: Address, target: Address, script: ScriptId) -> Result {
        let new = target.0.to_le_bytes();
        // Its own table is one reader.
        if !self.claims.allow(entry, self.original(entry, POINTER_SIZE), &new, 1) {
            return Err(Error::wrong(format_args!(
                "script {script} must move, but a script or list of this cartridge overlaps its pointer at {entry}"
            )));
        }
        self.bytes[extent(entry, POINTER_SIZE)].copy_from_slice(&new);
        Ok(())
    }
}

fn table_entry(level: Level) -> Address {
    Cartridge::LEVEL_TABLE.plus(level.index() * POINTER_SIZE)
}

/// Where a level's array of starts is.
fn array_of(memory: Memory<'_>, level: Level) -> Address {
    let stored = memory.bytes_from(table_entry(level)).and_then(<[u8]>::first_chunk);
    Address(stored.copied().map_or(0, u32::from_le_bytes))
}
