//! Whole scripts and lists as a cartridge holds them, broken ones included.

use camwheel_vm::level_script::{Address, Memory, Opcode, Record, Scripts, SpawnEntry};

use super::listing;
use crate::ssa::level_text::{MAX_ENTRIES, MAX_RECORDS, TypeNames};

/// The records at a script's address.
pub struct StoredScript {
    pub start: Address,
    /// Up to its end or exit. If it has neither, as far as a thread can get.
    pub records: Vec<Record>,
    /// Why its end was not found.
    pub problem: Option<String>,
}

impl StoredScript {
    pub fn read(memory: Memory<'_>, start: Address) -> Self {
        let (count, problem) = listing::measure(memory, start);
        let mut records = Vec::new();
        for record in memory.records(start).take(count).filter_map(|(_, record)| record.ok()) {
            records.push(record);
            if problem.is_some() && matches!(record.opcode, Opcode::Unknown(_)) {
                break;
            }
        }
        Self { start, records, problem }
    }

    pub fn size(&self) -> usize {
        self.records.len() * Record::SIZE
    }

    /// The pointer of each spawn, in order.
    pub fn lists(&self) -> impl Iterator<Item = Address> {
        self.records
            .iter()
            .filter(|record| record.opcode == Opcode::Spawn)
            .map(|record| record.pointer)
    }
}

/// The records from `start` to its end or exit, or as far as they can be read.
pub fn records(scripts: Scripts<'_>, start: Address) -> impl Iterator<Item = Record> {
    scripts.memory().records(start).take(MAX_RECORDS).filter_map(|(_, record)| record.ok())
}

/// The entries of the list at `start`, or why its end was not found.
pub fn list(memory: Memory<'_>, start: Address) -> Result<Vec<SpawnEntry>, String> {
    let mut entries = Vec::new();
    while entries.len() <= MAX_ENTRIES {
        let address = start.plus(entries.len() * SpawnEntry::SIZE);
        let entry = memory.spawn_entry(address).map_err(|fault| fault.to_string())?;
        if entry.ends_list() {
            return Ok(entries);
        }
        entries.push(entry);
    }
    Err(format!("the list has no end within {MAX_ENTRIES} entries"))
}

pub fn type_names(scripts: Scripts<'_>) -> TypeNames {
    TypeNames::new((0..).map_while(|index| scripts.spawn_type(index).ok()))
}
