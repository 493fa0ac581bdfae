//! Where each script is, and how long.

use camwheel_runtime::ssa::Level;
use camwheel_vm::level_script::{Address, Memory, ScriptId, Scripts};
use serde::{Serialize, Serializer};

use crate::ssa::level_text::MAX_RECORDS;

/// One script of a cartridge.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    /// The level that it belongs to.
    #[serde(serialize_with = "level_number")]
    pub level: Level,
    /// Its number in that level.
    #[serde(serialize_with = "id_number")]
    pub id: ScriptId,
    /// Its first record.
    #[serde(serialize_with = "address_number")]
    pub address: Address,
    /// Records up to and including its end or exit, or as many as were read before a problem.
    pub records: usize,
    /// Why its end was not found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// Every script, by level and id.
pub fn list<'a>(levels: &[(Level, Scripts<'a>)]) -> Vec<Entry> {
    let of_level = |&(level, scripts): &(Level, Scripts<'a>)| {
        scripts.iter().map(move |(id, address)| {
            let (records, problem) = measure(scripts.memory(), address);
            Entry { level, id, address, records, problem }
        })
    };
    levels.iter().flat_map(of_level).collect()
}

pub(super) fn measure(memory: Memory<'_>, start: Address) -> (usize, Option<String>) {
    let mut count = 0;
    for (address, record) in memory.records(start) {
        if count == MAX_RECORDS {
            return (count, Some(format!("no end or exit within {MAX_RECORDS} records")));
        }
        if let Err(fault) = record {
            return (count, Some(format!("at {address}, {fault}")));
        }
        count += 1;
    }
    (count, None)
}

fn level_number<S: Serializer>(level: &Level, serializer: S) -> Result<S::Ok, S::Error> {
    level.number().serialize(serializer)
}

fn id_number<S: Serializer>(id: &ScriptId, serializer: S) -> Result<S::Ok, S::Error> {
    id.0.serialize(serializer)
}

fn address_number<S: Serializer>(address: &Address, serializer: S) -> Result<S::Ok, S::Error> {
    address.0.serialize(serializer)
}
