//! Declared script formats, each shaped like one of a real game's.

use camwheel_runtime::ScriptProblem;

use super::*;

/// A program in which one entity runs a script of the format `S` in each frame, until it exits.
fn actor(data: &str, parts: &str) -> String {
    format!(
        "data D = {data};
        script S in D max 20 {{ thread self.script; {parts} }}
        controller Actor {{
            fields {{ script: S, clock: i32 }}
            state On {{ if !S.run() {{ log(\"over in {{}}\", frame); release(self); return; }} self.clock += 1; }}
        }}
        start {{ let actor = spawn(Actor) else {{ return; }}; actor.S.start(D.start); }}"
    )
}

#[test]
fn an_animation_table_shows_every_byte_that_is_no_command() {
    let parts = "op 0xFF goto(to: jump u16) { jump to; }
        op 0xF0..=0xF7 hold(frames: opcode[0..3]) { yield for frames; }
        op _ picture { log(\"{} in {}\", opcode, frame); yield; }";
    let source = actor("[1, 0xF3, 2, 0xF0, 0xFF, 0x02, 0xC0] at 0xC000", parts);
    assert_eq!(said(&source, 9), "1 in 1; 2 in 5; 2 in 7; 2 in 9");
}

#[test]
fn words_with_the_opcode_on_top_call_loop_and_reach_natives() {
    let parts = "header (word: u32, opcode: word[24..32]);
        stack calls: [u32; 4];
        op 2 call(to: call u32) { call to; }
        op 3 return { return; }
        op 8 begin_loop { calls.push(next); }
        op 9 end_loop { yield at calls.peek(); }
        op 0x0C native(which: word[0..8]) { if !NATIVES[which]() { yield; } }
        op 0x10 add(field: word[16..24], value: signed word[0..16]) { fields[field] += value; log(\"{} at {}\", fields, calls.depth()); }";
    let data = "[20, 0, 0, 0x10,  0, 0, 0, 8,  0, 0, 0, 2,  0x14, 0, 0, 0x13,  0, 0, 0, 9,
        0xFE, 0xFF, 1, 0x10,  0, 0, 0, 0x0C,  1, 0, 0, 0x0C,  0, 0, 0, 3] at 0x1300_0000";
    let natives = "global fields: [i32; 2]; const NATIVES = [goes_on, suspends];
        fn goes_on() -> bool { true } fn suspends() -> bool { log(\"suspended in {}\", frame); false }";
    assert_eq!(
        said(&(actor(data, parts) + natives), 3),
        "[20, 0] at 0; [20, -2] at 2; suspended in 1; [20, -4] at 2; suspended in 3"
    );
}

#[test]
fn flag_bits_choose_operands_and_threads_start_and_stop_one_another() {
    let source = "data D = [8, 1, 0, 11,  0x85, 7,  0xC5, 1, 2,  6, 0x11,  0x80, 9, 6, 0x0C, 1, 0x80, 3, 6, 0x80, 4] big_endian;
        global threads: [S; 3];
        script S in D max 9 {
            thread(index: u8) threads[index];
            op 6 pause { yield; }
            op 8 start(other: u8, script: entry u16) { S.start(other, script); }
            op 0x80 mask 0x80 draw(shape: opcode[0..6], high: u8 if opcode & 0x40 != 0, low: u8) {
                log(\"{}: {} at {}\", index, shape, high << 8 | low);
            }
            op 0x0C kill(other: u8) { threads[other].is_running = false; }
            op 0x11 end { exit; }
        }
        controller Scheduler { state On { for index in 0..3 { S.run(index); } } }
        start { S.start(0, 0); let _ = spawn(Scheduler); }";
    assert_eq!(said(source, 4), "0: 5 at 7; 0: 5 at 258; 1: 0 at 9; 1: 0 at 3");
}

#[test]
fn records_with_a_time_and_a_size_wait_and_skip() {
    let parts = "header (time: u8, opcode: u8, size: u8, levels: u8) size size;
        before { yield until self.clock >= time; if levels & 1 == 0 { continue; } }
        op 1 say(x: i8, rest: [u8; size - 5]) { log(\"{} +{} in {}\", x, len(rest), frame); }
        op 2 end { exit; }
        op _ unused {}";
    let data =
        "[0, 1, 7, 1, 0xFF, 0, 0,  2, 1, 5, 2, 8,  2, 9, 6, 1, 0, 0,  3, 1, 5, 1, 9,  3, 2, 4, 1]";
    assert_eq!(said(&actor(data, parts), 5), "-1 +2 in 1; 9 +0 in 4; over in 4");
}

#[test]
fn a_stack_machine_switches_through_a_list_of_records() {
    let parts = "header (opcode: u16);
        stack [u32; 2];
        op 1 number(value: u16) { push(value as u32); }
        op 2 minus { let (right, left) = (pop(), pop()); push(left - right); }
        op 3 switch(count: u16, cases: [(value: u16, to: jump u16 * 2 from own); count], otherwise: jump i16 from next) {
            let value = pop();
            for case in cases max 4 {
                for _ in 0..2 { if case.value as u32 == value { jump case.to; } }
            }
            log(\"not {} or {}\", cases[0].value, cases[count - 1].value);
            jump otherwise;
        }
        op 4 | 5 say(what: u16 / 4) { log(\"{} {}\", what, depth()); exit; }";
    let data = |left: u8| {
        format!(
            "[1,0, {left},0, 1,0, 3,0, 2,0, 3,0, 2,0, 5,0, 4,0, 6,0, 4,0, 8,0, 4,0, 4,0, 5,0, 8,0, 4,0, 12,0]"
        )
    };
    assert_eq!(said(&actor(&data(8), parts), 1), "1 0; over in 1");
    assert_eq!(said(&actor(&data(9), parts), 1), "2 0; over in 1");
    assert_eq!(said(&actor(&data(4), parts), 1), "not 5 or 6; 3 0; over in 1");
}

#[test]
fn lists_end_at_a_mark_or_lie_elsewhere() {
    let parts = "op 1 say(text: [u8; until 0 max 3], _: u8, _: u8, speed: fixed, mood: u8 as Mood) {
            for letter in text { log(\"{}\", letter); }
            log(\"{} {}\", speed, mood);
        }
        op 2 choose(which: u8, ways: table u8, targets: [jump u8 from D.start; 2] at ways) { jump targets[which]; }
        op 3 again { if frame == 1 { yield at entry; } exit; }";
    let data = "[1, 65, 66, 0, 9, 9, 0, 0x80, 1, 0, 1,  2, 1, 0x1F,  3,  0, 14] at 0x10";
    let source = actor(data, parts) + "enum Mood { CALM, CROSS }";
    assert_eq!(said(&source, 3), "65; 66; 1.5 CROSS; 65; 66; 1.5 CROSS; over in 2");
}

const FAULTY: &str = "stack [u8; 2]; stack calls: [u32; 1];
    op 0 rest { yield; }
    op 1 push(value: u8) { push(value); }
    op 2 drop { pop(); }
    op 3 goto(to: jump i8 from here) { jump to; }
    op 4 call(to: call u8) { call to; }
    op 5 return { return; }
    op 6 pick(index: i8, values: [u8; 1]) { self.clock = values[index]; }
    op 7 nothing {}";

#[test]
fn each_problem_is_a_typed_fault_at_its_instruction() {
    use ScriptProblem::*;
    for (bytes, problem, address) in [
        ("0, 9", UnknownOpcode, 0x11),
        ("7, 3, 2", JumpOutsideData, 0x11),
        ("7, 3, 0xFE", JumpOutsideData, 0x11),
        ("4, 0x12", JumpOutsideData, 0x10),
        ("1, 1, 1, 1, 1, 1", StackFull, 0x14),
        ("4, 0x10", StackFull, 0x10),
        ("1, 1, 2, 2", StackEmpty, 0x13),
        ("5", StackEmpty, 0x10),
        ("6, 0, 0, 6, 1, 0", NoSuchElement, 0x13),
        ("6, 0xFF, 0", NoSuchElement, 0x10),
        ("7, 3, 0", Overrun, 0x11),
    ] {
        let found = typed_fault(&actor(&format!("[{bytes}] at 0x10"), FAULTY));
        assert_eq!(found, Fault::Script { problem, address }, "{bytes}");
    }
    for (bytes, address) in [("7, 1", 0x12), ("0", 0x11)] {
        assert_eq!(
            typed_fault(&actor(&format!("[{bytes}] at 0x10"), FAULTY)),
            Fault::OutsideData { address }
        );
    }
}

#[test]
fn a_run_executes_its_max_and_no_more() {
    let parts =
        "op 0 end { exit; } op 1 nothing {} overrun { log(\"at {}\", self.script.position); }";
    let data = |count: usize| format!("[{}0]", "1, ".repeat(count));
    assert_eq!(said(&actor(&data(19), parts), 2), "over in 1");
    assert_eq!(said(&actor(&data(20), parts), 2), "at 20; over in 2");
}

#[test]
fn an_instruction_may_release_its_entity_and_a_native_may_run_another_thread() {
    let source = "data D = [1, 2, 3, 2, 0];
        script S in D max 9 {
            thread(level: u8) self.levels[level];
            op 0 end { exit; }
            op 1 nested { run_inner(); }
            op 2 say { log(\"{} {} {}\", level, here, frame); }
            op 3 die { release(self); exit; }
        }
        fn run_inner() max 2 { S.start(1, 3); S.run(1); }
        controller Actor { fields { levels: [S; 2] } state On { S.run(0); } }
        start { let actor = spawn(Actor) else { return; }; actor.S.start(0, 0); }
        invariant \"a released slot stays blank\" { frame == 0 || count(Actor) == 0 }";
    let compiled = compile(Source::new("test.ctl", source), &FileResolver::new()).unwrap();
    assert!(compiled.warnings.is_empty(), "{}", compiled.warnings);
    assert_eq!(said(source, 2), "1 3 1; 0 1 1");
}

#[test]
fn a_programs_own_names_do_not_disturb_the_interpreter() {
    let parts = "op 1 say(address: u8, value: fixed) { let (top, index, was_busy) = (1, 2, 3); log(\"{} {}\", address + top + index + was_busy, value); exit; }";
    let shadows =
        "fn alive(x: u8) {} fn from_bits() {} fn fail() {} fn play() {} global is_busy: u8;";
    assert_eq!(said(&(actor("[1, 4, 0, 0, 2, 0]", parts) + shadows), 1), "10 2; over in 1");
}
