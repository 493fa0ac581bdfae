//! Text as bytes that need no cartridge.

use std::collections::BTreeMap;

use camwheel_compiler::{Diagnostics, Report, Source, Span};
use camwheel_vm::level_script::{Address, Memory, Record, ScriptId, Scripts, SpawnType};

use super::{
    LevelText, Text, TypeNames, list_bytes,
    parser::{self, Destination},
};

/// A level's scripts, ready to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The address of the first byte.
    pub base: Address,
    /// The records in the order of their scripts, then the spawn lists, then the array of starts.
    pub bytes: Vec<u8>,
    /// Where that array begins in `bytes`.
    pub starts_offset: usize,
    /// The spawn type table, in its stored form.
    pub spawn_types: Vec<[u8; SpawnType::SIZE]>,
    /// The line of each record, from 1.
    pub lines: BTreeMap<Address, u32>,
    /// The scripts that have names, which are in lower case.
    pub names: BTreeMap<String, ScriptId>,
    /// What looked wrong without being an error.
    pub warnings: Diagnostics,
}

impl Layout {
    /// The view that the level-script machine runs.
    pub fn scripts(&self) -> Scripts<'_> {
        let starts = self.bytes.get(self.starts_offset..).unwrap_or_default().as_chunks().0;
        Scripts::new(Memory::new(self.base, &self.bytes), starts, &self.spawn_types)
    }
}

/// Lays out a text at `base`, a multiple of 4. It needs no `level` line, and numbers its scripts from 1 without gaps.
pub fn lay_out(
    source: Source,
    base: Address,
    spawn_types: &[SpawnType],
) -> Result<Layout, Diagnostics> {
    let file = Source::new(&source.name, "");
    let types = TypeNames::new(spawn_types.iter().copied());
    let Text { mut levels, warnings } = parser::parse(source, &types, Destination::Alone)?;
    let LevelText { scripts, lists, .. } = levels.swap_remove(0);

    let steps = || scripts.iter().flat_map(|script| &script.steps);
    let lists_start = base.plus(steps().count() * Record::SIZE);
    let (mut stored_lists, mut list_addresses) = (Vec::new(), BTreeMap::new());
    for list in steps().filter_map(|step| step.list) {
        list_addresses.entry(list).or_insert_with(|| {
            let address = lists_start.plus(stored_lists.len());
            stored_lists.extend(list_bytes(&lists[list]));
            address
        });
    }
    let (mut bytes, mut starts) = (Vec::new(), Vec::new());
    for script in &scripts {
        starts.extend(base.plus(bytes.len()).0.to_le_bytes());
        bytes.extend(script.to_bytes(|list| list_addresses[&list]));
    }
    bytes.extend(stored_lists);
    let starts_offset = bytes.len();
    bytes.extend(starts);

    if !base.0.is_multiple_of(Record::ALIGNMENT) || base.plus(bytes.len()) < base {
        let mut report = Report::default();
        let help = format!("choose a multiple of 4 with room for {} bytes above it", bytes.len());
        report.error(Span::default(), format!("the scripts cannot begin at {base}"), help);
        return Err(report.finish(&[file]));
    }
    Ok(Layout {
        base,
        bytes,
        starts_offset,
        spawn_types: spawn_types.iter().map(|spawn_type| spawn_type.to_bytes()).collect(),
        lines: steps()
            .enumerate()
            .map(|(index, step)| (base.plus(index * Record::SIZE), step.line))
            .collect(),
        names: scripts
            .iter()
            .filter_map(|script| Some((script.name.clone()?, script.id)))
            .collect(),
        warnings,
    })
}
