//! What lint finds, and what it lets be.

use camwheel_lab::script::Analysis;

use super::*;

const MACHINE: (&str, &str) = (
    "",
    "stack [u8; 2]; stack calls: [u32; 2];
    op 0 end { exit; }
    op 1 rest { yield; }
    op 2 push { push(1); }
    op 3 drop { pop(); }
    op 4 goto(to: jump u8) { jump to; }
    op 5 maybe(to: jump u8) { if toss() { jump to; } }
    op 6 call(to: call u8) { call to; }
    op 7 return { return; }
    op 8 leave { if calls.depth() == 0 { exit; } return; }
    op 9 clear { while depth() > 0 max 2 { pop(); } }
    op 10 sleep(frames: u8) { if frames > 0 { yield for frames; } }
    op 11 start(script: entry u8) {}
    op 12 handle(handler: jump u8) {}
    op 13 unless_null(to: jump u8) { if to != 0xFF { jump to; } }
    op 14 wait { yield until toss(); }
    op 15 test(pops: u8) { if pops != 0 && pop() == 0 { exit; } }
    op 16 say(text: [u8; until 0 max 50000] at 1000) {}",
);

fn found(declared: &Declared, lines: &str) -> String {
    let bytes = declared.bytes(lines);
    let analysis = Analysis::new(declared.over(&bytes), &[]);
    let findings = analysis.findings().iter();
    Vec::from_iter(findings.map(|it| format!("{} {}", it.problem.name(), it.address))).join(", ")
}

#[test]
fn each_mistake_is_found_once_and_its_sound_twin_is_not() {
    let declared = Declared::new(MACHINE);
    for (lines, expected) in [
        ("goto 2; end", ""),
        ("goto 3; end", "bad-target 0"),
        ("maybe a+1; a: sleep 4; end", "bad-target 0"),
        ("start 9; end", "bad-target 0"),
        ("unless_null 0xFF; end", ""),
        ("unless_null 0xFE; end", "bad-target 0"),
        ("rest; .bytes 99", "unknown-opcode 1"),
        ("end; .bytes 99", ""),
        ("handle a; end; a: drop; .bytes 99", "unknown-opcode 4"),
        ("rest; .bytes 4", "truncated 1"),
        ("rest; rest", "runs-off-end 1"),
        ("call a; .bytes 99; a: end", ""),
        ("push; push; drop; drop; end", ""),
        ("push; push; push; push; end", "stack-overflow 2"),
        ("drop; drop; end", "stack-underflow 0"),
        ("push; start a; end; a: drop; end", "stack-underflow 4"),
        ("return", "stack-underflow 0"),
        ("leave", ""),
        ("clear; push; clear; end", ""),
        ("test 0; push; test 1; end", ""),
        ("test 1; end", "stack-underflow 0"),
        ("maybe a; push; a: end", "stack-imbalance 3"),
        ("a: push; rest; goto a", "stack-imbalance 0"),
        ("call a; push; call a; drop; end; a: push; drop; return", ""),
        ("call a; drop; end; a: push; return", ""),
        ("push; call a; call a; end; a: drop; return", "stack-underflow 6"),
        ("call a; end; a: maybe b; push; return; b: return", "stack-imbalance 2"),
        ("call a; end; a: call b; return; b: return", ""),
        ("call a; end; a: call b; return; b: call c; return; c: return", "stack-overflow 6"),
        ("call a; end; a: maybe b; call a; b: return", "stack-overflow 5"),
        ("rest; a: goto a", "never-yields 1"),
        ("a: sleep 0; goto a", "never-yields 0"),
        ("a: sleep 1; goto a", ""),
        ("a: wait; goto a", ""),
        ("a: maybe a; end", "may-not-yield 0"),
        ("a: maybe b; rest; b: goto a", "may-not-yield 0"),
        ("a: call b; goto a; b: return", "never-yields 0"),
        ("a: call b; goto a; b: call c; return; c: rest; return", ""),
        ("a: call b; goto a; b: maybe c; rest; c: return", "may-not-yield 0"),
        ("call a; call a; end; a: return", ""),
    ] {
        assert_eq!(found(&declared, lines), expected, "{lines}");
    }
}

#[test]
fn entries_headers_and_restarts_are_followed() {
    for (format, lines, expected) in [
        (ADVENTURE, ".entries starts=[a, b]; a: native 0; restart; b: restart", "never-yields 12"),
        (ADVENTURE, ".entries starts=[a, 0x100]; a: end", "bad-target 0"),
        (ADVENTURE, ".bytes 9, 0", "truncated 0"),
        (ADVENTURE, ".entries starts=[a]; a: number 1; native 2; end", "stack-underflow 8"),
        (TIMELINE, "move time=0 x=1; .bytes 0xFF, 0xFF, 0xFF", ""),
        (TIMELINE, "move time=0 x=1; .bytes 0xFE, 0xFF, 3", "unknown-opcode 4"),
        (CUT_SCENE, "pick 3 a; .fill 5, 6; end; a: .bytes 8", "truncated 0"),
    ] {
        assert_eq!(found(&Declared::new(format), lines), expected, "{lines}");
    }
}

#[test]
fn depths_are_known_after_each_instruction() {
    let declared = Declared::new(MACHINE);
    let bytes = declared.bytes("push; push; drop; end; drop");
    let analysis = Analysis::new(declared.over(&bytes), &[]);
    let after = [0, 1, 2, 3, 4].map(|address| analysis.depth_after(address, 0));
    assert_eq!((after, analysis.deepest(0)), ([Some(1), Some(2), Some(1), Some(1), None], 2));
}

#[test]
fn work_that_outgrows_the_data_is_given_up_aloud() {
    let declared = Declared::new(MACHINE);
    let readers =
        |count: usize| format!(".fill {count}, 16; .fill {}, 0; .fill 50000, 1; end", 1000 - count);
    assert_eq!(found(&declared, &readers(92)), "");
    assert_eq!(found(&declared, &readers(93)), "too-tangled 93");
}

#[test]
fn a_subroutine_that_is_called_by_its_number_may_return() {
    const BY_NUMBER: (&str, &str) = (
        "",
        "stack [u8; 2]; stack calls: [u32; 2]; stack saved: [u32; 2];
        op 0 call(number: u8) { call 2 * number; }
        op 1 return { return; }
        op 2 enter(number: u8) { saved.push(next); jump 2 * number; }
        op 3 leave { jump saved.pop(); }
        op 4 drop { pop(); exit; }",
    );
    let declared = Declared::new(BY_NUMBER);
    for (lines, expected) in [("return", ""), ("leave", ""), ("drop", "stack-underflow 0")] {
        assert_eq!(found(&declared, lines), expected, "{lines}");
    }
}
