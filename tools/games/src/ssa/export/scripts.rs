//! Puts an export's records and spawn lists back at their addresses, and gathers its spawn types.

use std::collections::{BTreeMap, HashMap};

use camwheel_runtime::ssa::Cartridge;
use camwheel_vm::level_script::{Address, Opcode, Record, SpawnEntry, SpawnType};

use super::{
    Result,
    format::{File, Marker, Operation, Script},
    map::check_order,
};
use crate::ssa::{LevelScripts, scenario::stand_in_spawn_types};

/// Of a list's end, the game reads only x and y.
const LIST_END: [u8; 4] = [0; 4];

type Markers<'a> = HashMap<&'a str, &'a Marker>;

pub(super) fn rebuild(file: &File) -> Result<LevelScripts> {
    let (count, limit) = (file.scripts.len(), Cartridge::MAX_SCRIPTS);
    if count > limit {
        return Err(format!("it has {count} scripts, and the limit is {limit}"));
    }
    check_order("scripts", 1, file.scripts.iter().map(|script| script.id))?;
    let mut markers = Markers::new();
    for marker in &file.markers {
        if markers.insert(&marker.id, marker).is_some() {
            return Err(format!("two markers have the id {:?}", marker.id));
        }
    }
    let mut pieces = Vec::new();
    let starts = file.scripts.iter().map(|script| add_script(script, &markers, &mut pieces));
    let starts = starts.map(|start| Ok(start?.0.to_le_bytes())).collect::<Result<_>>()?;
    let (base, bytes) = join(pieces)?;
    Ok(LevelScripts { base, bytes, starts, spawn_types: spawn_types(&file.markers)? })
}

/// A record, or its spawn list.
struct Piece {
    start: Address,
    bytes: Vec<u8>,
    script: usize,
    record: usize,
}

/// Gives the script's address.
fn add_script(script: &Script, markers: &Markers<'_>, pieces: &mut Vec<Piece>) -> Result<Address> {
    let Script { id, ops } = script;
    if !ops.iter().any(|operation| Opcode::from_word(operation.op).ends_script()) {
        return Err(format!("script {id} has no end or exit"));
    }
    let start = Address(ops[0].rom_address);
    for (index, operation) in ops.iter().enumerate() {
        let number = index + 1;
        let blame = |cause: String| format!("script {id}, record {number}: {cause}");
        let (address, expected) =
            (Address(operation.rom_address), start.plus(index * Record::SIZE));
        if address != expected {
            return Err(blame(format!(
                "its `rom_address` is {}, and the record before it ends at {}",
                address.0, expected.0
            )));
        }
        let mut add = |start: Address, bytes: Vec<u8>| {
            let offset = start.0.checked_sub(Cartridge::BASE.0);
            if offset.is_none_or(|offset| offset as usize >= Cartridge::MAX_SIZE) {
                return Err(blame(format!("the address {} is outside any cartridge", start.0)));
            }
            pieces.push(Piece { start, bytes, script: *id, record: number });
            Ok(())
        };
        let (opcode, [pointer, argument, unused, interval]) =
            (Opcode::from_word(operation.op), operation.args);
        let record = Record { opcode, pointer: Address(pointer), argument, unused, interval };
        add(address, record.to_bytes().to_vec())?;
        if opcode == Opcode::Spawn {
            add(record.pointer, spawn_list(operation, markers).map_err(blame)?)?;
        }
    }
    Ok(start)
}

fn spawn_list(spawn: &Operation, markers: &Markers<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for id in spawn.markers.as_ref().ok_or("it spawns, and has no `markers`")? {
        let &&Marker { x, y, type_index, heading, .. } =
            markers.get(id.as_str()).ok_or_else(|| format!("there is no marker {id:?}"))?;
        let entry = SpawnEntry { x, y, type_index, heading };
        if entry.ends_list() {
            return Err(format!("marker {id:?} is at (0, 0), which would end the list"));
        }
        bytes.extend(entry.to_bytes());
    }
    bytes.extend(LIST_END);
    Ok(bytes)
}

/// Gives the first address and all the bytes from there. Pieces may overlap where they agree, as a shared list does.
fn join(mut pieces: Vec<Piece>) -> Result<(u32, Vec<u8>)> {
    pieces.sort_by_key(|piece| piece.start);
    let Some(base) = pieces.first().map(|piece| piece.start.0) else { return Ok((0, Vec::new())) };
    let mut bytes = Vec::new();
    for Piece { start, bytes: new, script, record } in pieces {
        let offset = (start.0 - base) as usize;
        bytes.resize(bytes.len().max(offset), 0);
        let shared = new.len().min(bytes.len() - offset);
        if bytes[offset..][..shared] != new[..shared] {
            return Err(format!(
                "script {script}, record {record}: another record or spawn list has other contents at the address {}",
                start.0
            ));
        }
        bytes.extend(&new[shared..]);
    }
    // The end of the last list is fetched as a whole entry.
    bytes.resize(bytes.len() + SpawnEntry::SIZE - LIST_END.len(), 0);
    Ok((base, bytes))
}

/// The stand-in table, with the type and animation of every entry that a marker uses.
fn spawn_types(markers: &[Marker]) -> Result<Vec<[u8; SpawnType::SIZE]>> {
    let (mut table, mut first_users) = (stand_in_spawn_types(), BTreeMap::new());
    let period = table.iter().map(|entry| entry.period).max().unwrap_or_default();
    for marker @ &Marker { ref id, type_index, entity_type: kind, animation, .. } in markers {
        let Some(entry) = table.get_mut(usize::from(type_index)) else {
            let last = SpawnType::COUNT - 1;
            return Err(format!("marker {id:?} has type {type_index}, and the last is {last}"));
        };
        let first: &Marker = first_users.entry(type_index).or_insert(marker);
        if (first.entity_type, first.animation) != (kind, animation) {
            return Err(format!(
                "markers {:?} and {id:?} both have type {type_index}, but not the same `entity_type` and `animation`",
                first.id
            ));
        }
        let period = if entry.kind == 0 { period } else { entry.period };
        *entry = SpawnType { kind, animation, period, ..*entry };
    }
    Ok(table.map(SpawnType::to_bytes).to_vec())
}
