//! The reader of level exports. What it accepts can be played, and has every script where the file says.

#![no_main]

use camwheel_games::ssa::Export;
use camwheel_runtime::ssa::Ssa;
use camwheel_vm::level_script::{Opcode, SpawnEntry};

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

libfuzzer_sys::fuzz_target!(
    init: examine(
        &Export::parse(include_bytes!("../../seeds/export/two-rooms.json")).expect("the seed loads")
    ),
    |bytes: &[u8]| Export::parse(bytes).iter().for_each(examine)
);
