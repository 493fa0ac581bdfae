//! The names of values in an image's debug data.

use camwheel_compiler::{FileResolver, Source, compile, debug::DebugData, stepping::recompile};
use camwheel_vm::image::Image;
use serde_json::json;

fn debug_data(source: &str) -> DebugData {
    let image = compile(Source::new("a.ctl", source), &FileResolver::new()).unwrap().image;
    DebugData::of(&Image::parse(&image).unwrap()).unwrap()
}

const NAMED: &str = "flags Body: u16 { SOLID = 2, HIT }
enum Cause: u8 { FALL, RAM = 7 }
const LIMIT = 1.5;
const CAUSES = [Cause.RAM, Cause.FALL];
entity { plain: u8, body: Body, past: [Cause; 2] }
global count: u8;
global last: Cause;
input pressed: Body;
param usual = Cause.RAM;
event hurt(amount: u8, cause: Cause);
fn hurts(cause: Cause) { let copy = cause; let next = cause + 1; let body = Body.HIT; emit hurt(next, copy); }
start { hurts(usual); }";

#[test]
fn it_has_the_groups_the_constants_and_what_is_of_each_group() {
    let expected = json!({
        "groups": [
            { "name": "Body", "is_flags": true, "type": "u16", "members": [["SOLID", 2], ["HIT", 4]] },
            { "name": "Cause", "is_flags": false, "type": "u8", "members": [["FALL", 0], ["RAM", 7]] },
        ],
        "constants": [
            { "name": "LIMIT", "type": "fixed", "words": [0x1_8000] },
            { "name": "CAUSES", "type": "i32", "group": 1, "dimensions": [2], "words": [7, 0] },
        ],
        "fields": [[4, 0], [5, 1]],
        "globals": [[1, 1], [2, 0], [3, 1]],
        "parameters": [[[0, 1], 1]],
    });
    assert_eq!(json!(debug_data(NAMED).vocabulary), expected);
}

#[test]
fn a_local_has_the_group_that_it_is_declared_with_or_takes_from_its_value() {
    let locals = recompile(&debug_data(NAMED).files[0], &[], &[]).unwrap().locals;
    let group = |name| locals.iter().find(|local| local.name == name).unwrap().group.map(|id| id.0);
    assert_eq!(["cause", "copy", "next", "body"].map(group), [Some(1), Some(1), None, Some(0)]);
}

#[test]
fn debug_data_without_it_reads_and_is_written_as_it_was() {
    let old = r#"{"files":[],"lines":[],"routines":["start"],"states":[],"quirks":[]}"#;
    let read: DebugData = serde_json::from_str(old).unwrap();
    assert_eq!(serde_json::to_string(&read).unwrap(), old);
}
