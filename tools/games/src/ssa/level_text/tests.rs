use camwheel_vm::level_script::{Address, ScriptId, SpawnType, Tag};

use super::*;

const BASE: Address = Address(0x1000);

fn lay_out_at(base: Address, text: &str) -> Result<Layout, Diagnostics> {
    let kinds = [(205, 0), (206, 0), (207, 0), (225, 48)];
    let types =
        kinds.map(|(kind, animation)| SpawnType { kind, animation, ..SpawnType::default() });
    lay_out(Source::new("text", text), base, &types)
}

#[test]
fn the_manuals_example_is_laid_out_with_its_names_and_lines() {
    let manual = std::fs::read_to_string("../../docs/level-scripts.md").unwrap();
    let text = manual.split("```").find(|block| block.contains("script 1 ambush")).unwrap();
    let layout = lay_out_at(BASE, text.trim_start()).unwrap();
    let (scripts, memory) = (layout.scripts(), layout.scripts().memory());
    assert_eq!(layout.names["way_out"], ScriptId(2));
    assert_eq!(
        Vec::from_iter(scripts.iter()),
        [(ScriptId(1), BASE), (ScriptId(2), BASE.plus(160))]
    );
    assert_eq!(
        Vec::from_iter(layout.lines.values().copied()),
        [4, 5, 12, 13, 14, 15, 16, 17, 21, 22]
    );
    let records = Vec::from_iter(memory.records(BASE).map(|(_, record)| record.unwrap()));
    assert_eq!(records[2].pointer, records[4].pointer);
    assert_eq!(records[6].tag(), Tag(0x102));
    let health = SpawnEntry { x: 0, y: 32, type_index: 3, heading: 0 };
    assert_eq!(memory.spawn_entry(records[6].pointer), Ok(health));
    assert!(memory.spawn_entry(records[6].pointer.plus(8)).unwrap().ends_list());
}

#[test]
fn each_mistake_gives_one_error_on_its_line() {
    for (line, phrase) in [
        ("wiat group 1", "did you mean `wait`?"),
        ("wait group 0", "from 1 to 256"),
        ("delay 1.5", "whole number"),
        ("delay 1 delay 2", "one record a line"),
        ("delay é", "found `é`"),
        ("open dor 1", "did you mean `door`?"),
        ("opcode 2", "write `wait`"),
        ("spawn group 256 {\nkamikaze at 1, 1\n}", "from 0 to 255"),
        ("spawn group 1", "exactly one list"),
        ("spawn group 1 pointer 4", "without a cartridge"),
        ("spawn group 1 list gone", "no list is named `gone`"),
        ("spawn trigger 2 {}", "there is no script 2"),
        ("spawn trigger frist {}", "did you mean `first`?"),
        ("spawn group 1 { kamikase at 1, 1 }", "did you mean `kamikaze`?"),
        ("spawn group 1 { type 4 at 1, 1 }", "from 0 to 3"),
        ("spawn group 1 { soldier at 0, 0 }", "end marker"),
        ("spawn group 1 { soldier at 1, 32768 }", "to 32767"),
        ("spawn group 1 {\nsoldier at 1, 1", "never closed"),
        ("}\nscript 2 {", "script 1 has no end or exit"),
        ("end } script 2 { end }\nscript 2 {", "end of the line"),
    ] {
        let errors = lay_out_at(BASE, &format!("script 1 first {{\n{line}\nend\n}}")).unwrap_err();
        assert_eq!(
            Vec::from_iter(errors.items().iter().map(|error| error.line())),
            [2],
            "{errors}"
        );
        assert!(errors.to_string().contains(phrase), "{errors}");
    }
}

#[test]
fn scripts_and_labels_are_unique_and_scripts_have_no_gaps() {
    for (text, phrase) in [
        ("script 2 { end }", "script 1 is missing"),
        ("script 1 { end }\nscript 1 { end }", "written twice"),
        ("list a {}\nlist A {}", "two lists are named `a`"),
    ] {
        assert!(lay_out_at(BASE, text).unwrap_err().to_string().contains(phrase), "{text}");
    }
}

#[test]
fn what_never_runs_is_left_out_with_a_warning() {
    let layout = lay_out_at(BASE, "list idle {}\nscript 1 {\nexit\ndelay 1\nend\n}").unwrap();
    assert_eq!((layout.warnings.items().len(), layout.bytes.len()), (2, 24));
}

#[test]
fn limits_and_bases_are_checked() {
    let records = |count| format!("script 1 {{\n{}end }}", "nothing\n".repeat(count - 1));
    let entries = |count| format!("list a {{\n{}}}", "soldier at 1, 1\n".repeat(count));
    assert!(lay_out_at(BASE, &records(MAX_RECORDS)).is_ok());
    assert!(lay_out_at(BASE, &records(MAX_RECORDS + 1)).unwrap_err().is_limit());
    assert!(lay_out_at(BASE, &entries(MAX_ENTRIES)).is_ok());
    assert!(lay_out_at(BASE, &entries(MAX_ENTRIES + 1)).unwrap_err().is_limit());
    assert!(lay_out_at(BASE, &" ".repeat(MAX_TEXT_BYTES + 1)).unwrap_err().is_limit());
    for base in [2, u32::MAX - 3] {
        assert!(lay_out_at(Address(base), &records(1)).is_err());
    }
}
