//! What the tools work out from an instruction's bytes is what a run works out.

use super::{Declared, source};
use crate::sandbox::Sandbox;

#[test]
fn a_condition_wraps_in_the_tools_as_it_does_in_a_run() {
    for (operand, word, condition, holds) in [
        ("i32", u32::MAX, "x == 0xFFFF_FFFF", true),
        ("u32", u32::MAX, "x == 0xFFFF_FFFF", true),
        ("i32", 8, "x << 28 < 0", true),
        ("u32", 0, "x - 1 > 5", true),
        ("u32", 0, "(x - 2) / 2 == 0x7FFF_FFFF", true),
        ("u32", 0x100, "x << 24 >> 24 != 0", false),
        ("u32 * 4", 0x4000_0000, "x != 0", false),
        ("u32", 0, "min(x - 1, 3) == 3", true),
        ("i32", 0x7FFF_FFFF, "max(x + 1, 0) > 0", false),
        ("i32", 0, "here - 1 > here", true),
        ("i32", 0x8000_0000, "x & 0x8000_0000 < 0", true),
    ] {
        let bytes = [&[0][..], &word.to_le_bytes(), &[1, 1]].concat();
        let ops = format!(
            "entries 0;
            op 0 test(x: {operand}, extra: u8 if {condition}) {{ seen = extra == 1; }}
            op 1 end {{ exit; }}"
        );
        let placement = format!("= {bytes:?}");
        let program =
            source((&placement, &ops)) + "global seen: bool; start { S.start(0); S.run(); }";
        let ran = Sandbox::new().write("a.ctl", program).run("run a.ctl --frames 1 --json");
        assert_eq!(ran.succeeds().json()["globals"]["seen"], holds, "{condition}");

        let dump = Declared::new(("", &ops.replace("seen = extra == 1;", ""))).dump(&bytes);
        let test = dump.lines().find(|line| line.contains("test")).unwrap();
        assert_eq!(test.contains("extra=1"), holds, "{condition}: {dump}");
    }
}
