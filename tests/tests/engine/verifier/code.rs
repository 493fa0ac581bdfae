//! The rules for instructions, each from both sides.

use camwheel_compiler::{Source, assemble};
use camwheel_vm::instruction::Operand;
use camwheel_vm::verifier::{Flaw, MAX_LOOP_DEPTH};

use super::assembled;

const PRELUDE: &str = "
.registers 12
.lists 2
.slot_words 6
.global_words 70
.event e()
.extern i()
.message m
.table 1, 2, 3
.function leaf
    return_to_caller c0
.routine other
    end
";

/// Asserts that only `good` verifies as a routine with link `c20`. A `;` parts their lines.
#[track_caller]
fn rule(flaw: Flaw, good: &str, bad: &str) {
    let text = |body: &str| format!("{PRELUDE}.routine main c20\n{}", body.replace(';', "\n"));
    assembled(&text(good));
    let refusal = assemble(Source::new("test.asm", text(bad))).expect_err(bad);
    let messages: Vec<_> = refusal.items().iter().map(|item| item.message()).collect();
    assert_eq!(messages, [flaw.to_string()], "{bad}");
}

#[test]
fn operands_stay_inside_what_they_name() {
    for (operand, line, good, bad) in [
        (Operand::Out, "frame r#", 11, 12),
        (Operand::Out, "frame r#", 0, 191),
        (Operand::Out, "frame self[#]", 1, 0),
        (Operand::A, "release self[#]", 5, 6),
        (Operand::B, "copy r1, r#", 11, 12),
        (Operand::C, "add r1, r1, self[#]", 1, 0),
        (Operand::Address, "store r1, r#", 11, 12),
        (Operand::Address, "store r1, globals[#]", 69, 70),
        (Operand::Address, "store_element r1, r1, #, r9", 3, 4),
        (Operand::Address, "store_element r1, r1, #, r11", 1, 182),
        (Operand::Address, "store_element r1, r1, #, globals[60]", 10, 11),
        (Operand::Field, "set r1, r1, #", 1, 0),
        (Operand::Field, "set r1, r1, #", 5, 256 + 5),
        (Operand::Field, "set_element r1, r1, r1, #, 3", 3, 4),
        (Operand::Table, "load_table r1, r1, #, 1", 2, 3),
        (Operand::Arguments, "emit #, e", 8, 9),
        (Operand::Event, "emit 0, #", 0, 1),
        (Operand::Intrinsic, "intrinsic r1, r1, r1, #", 0, 1),
        (Operand::Message, "stop #", 0, 1),
        (Operand::List, "each c19, #; head: repeat c19, head", 1, 2),
        (Operand::Turns, "open_loop c19, #; head: repeat c19, head", 1, 0),
        (Operand::Turns, "open_loop c19, #; head: repeat c19, head", 0x7FFF_FFFF, 0x8000_0000_u32),
    ] {
        let body = |number: u32| line.replace('#', &number.to_string()) + "; end";
        rule(Flaw::BadOperand(operand), &body(good), &body(bad));
    }
}

#[test]
fn every_call_and_loop_has_a_control_register_of_its_own() {
    let flaw = Flaw::BadOperand(Operand::Control);
    let looped = |open, close| format!("open_loop c{open}, 2; head: repeat c{close}, head; end");
    for (open, close) in [(20, 20), (18, 18), (19, 20), (20, 19)] {
        rule(flaw, &looped(19, 19), &looped(open, close));
    }
    rule(flaw, "call c0, leaf; end", "call c1, leaf; end");
    let in_loop = |link: u8| {
        let counter = link - 1;
        format!(
            "end;.routine b c{link}; open_loop c{counter}, 2; head: call c0, leaf; repeat c{counter}, head; end"
        )
    };
    rule(flaw, &in_loop(2), &in_loop(1));
    rule(flaw, "end;.routine b c1; call c0, leaf; end", "end;.routine b c0; call c0, leaf; end");
}

#[test]
fn only_earlier_functions_are_called_and_only_functions_return() {
    for bad in [
        "call c0, other; end",
        "call c0, later; end;.function later; end",
        "end;.function own; call c0, own; end",
        "call c0, 9999; end",
        "return_to_caller c20",
        "end;.function f c1; return_to_caller c0",
    ] {
        rule(Flaw::BadCall, "call c0, leaf; end;.function f c1; return_to_caller c1", bad);
    }
}

#[test]
fn control_stays_inside_its_routine() {
    rule(Flaw::RunsOn, "frame r1; end", "frame r1");
    rule(Flaw::RunsOn, "fail_loop", "call c0, leaf;.routine next; end");
    rule(Flaw::BadJump, "jump out; out: end", "jump out; end; out:;.routine next; end");
    let switch = |cases| format!("switch r1, {cases}; jump out; jump out; out: end");
    rule(Flaw::BadSwitch, &switch(1), &switch(2));
    rule(Flaw::BadSwitch, &switch(0), &switch(0xFFFF));
}

#[test]
fn a_loop_is_entered_only_by_its_opening() {
    let jump_to = |label| {
        format!(
            "jump {label}; open: open_loop c19, 2; head: jump out; close: repeat c19, head; out: end"
        )
    };
    rule(Flaw::BadJump, &jump_to("open"), &jump_to("head"));
    rule(Flaw::BadJump, &jump_to("out"), &jump_to("close"));
    let good = "open_loop c19, 2; head: repeat c19, head; end";
    for bad in [
        "open_loop c19, 2; end",
        "head: repeat c19, head; end",
        "frame r1; head: repeat c19, head; end",
        "open_loop c19, 2; frame r1; head: repeat c19, head; end",
        "open_loop c19, 2; a: open_loop c18, 2; b: repeat c18, a; repeat c19, b; end",
    ] {
        rule(Flaw::BadLoop, good, bad);
    }
}

#[test]
fn a_visit_reads_only_what_its_own_loop_has_filled() {
    let visit = |opening, operands| {
        format!("{opening}; head: visit r9, {operands}, skip; skip: repeat c19, head; end")
    };
    for bad in [
        visit("each c19, 1", "c19, 0"),
        visit("each c19, 1", "c18, 1"),
        visit("open_loop c19, 2", "c19, 0"),
        "visit r9, c19, 1, out; out: end".to_owned(),
    ] {
        rule(Flaw::BadVisit, &visit("each_of_kind c19, 1, 7", "c19, 1"), &bad);
    }
}

#[test]
fn nesting_is_limited_on_both_sides() {
    let nested = |depth| {
        (0..depth).rev().fold(String::new(), |inside, level| {
            let counter = 19 - level;
            format!(
                "open_loop c{counter}, 1; head{level}: {inside} repeat c{counter}, head{level};"
            )
        }) + "end"
    };
    rule(Flaw::LoopsTooDeep, &nested(MAX_LOOP_DEPTH), &nested(MAX_LOOP_DEPTH + 1));
}

#[test]
fn a_cost_is_limited_to_32_bits() {
    // 1 + 4 × 1,073,741,823 + 2 is 4,294,967,295.
    let body =
        "open_loop c19, 1073741823; head: frame r1; frame r1; frame r1; repeat c19, head; frame r1";
    rule(Flaw::TooCostly, &format!("{body}; end"), &format!("{body}; frame r1; end"));
}
