//! The reader of level exports. What it accepts can be played, and has every script where the file says.

#![no_main]

use camwheel_games::ssa::Export;
use camwheel_runtime::ssa::Ssa;
use camwheel_vm::level_script::{Opcode, SpawnEntry};

const SEED: &[u8] = include_bytes!("../../seeds/export/two-rooms.json");

fn examine(export: &Export) {
    let stage = export.stage().expect("the map loads");
    let (scripts, memory) = (stage.scripts, stage.scripts.memory());
    for (_, start) in scripts.iter().filter(|(_, start)| start.0.is_multiple_of(4)) {
        for (_, record) in memory.records(start) {
            let record = record.expect("every record up to the end is there");
            if record.opcode == Opcode::Spawn && record.pointer.0.is_multiple_of(2) {
                let entries = (0..).map(|index| record.pointer.plus(index * SpawnEntry::SIZE));
                let entries = entries.map(|at| memory.spawn_entry(at).expect("the list ends"));
                for entry in entries.take_while(|entry| !entry.ends_list()) {
                    assert!(scripts.spawn_type(entry.type_index).is_ok());
                }
            }
        }
    }
    Ssa::new(stage).expect("the level starts");
}

/// Few changes of bytes leave JSON sound, so each four also say which of the seed's numbers to move, and how far.
fn edited(edits: &[u8]) -> Vec<u8> {
    let is_digit = u8::is_ascii_digit;
    let mut runs: Vec<Vec<u8>> =
        SEED.chunk_by(|one, other| is_digit(one) == is_digit(other)).map(Vec::from).collect();
    // The text starts with a brace, so every second run is digits.
    let count = runs.len() / 2;
    for &[low, high, step, shift] in edits.as_chunks().0 {
        let run = &mut runs[usize::from(u16::from_le_bytes([low, high])) % count * 2 + 1];
        let old: i64 = String::from_utf8_lossy(run).parse().unwrap_or(0);
        *run = (old + (i64::from(step.cast_signed()) << (shift % 24))).to_string().into_bytes();
    }
    runs.concat()
}

libfuzzer_sys::fuzz_target!(
    init: examine(&Export::parse(SEED).expect("the seed loads")),
    |bytes: &[u8]| {
        let text = if bytes.starts_with(b"{") { bytes.to_vec() } else { edited(bytes) };
        Export::parse(&text).iter().for_each(examine);
    }
);
