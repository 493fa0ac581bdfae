//! Controllers, states and waits.

use super::*;

const GUARD: &str = "
    const ROUNDS = 4;
    global is_open: bool;
    global is_dark: bool;
    start { let _ = spawn(Guard); let _ = spawn(Bat); }
    controller Guard {
        state Waking { wait 1; goto Walking; }
        state Walking {
            let pace = 100 + frame as i32;
            let marks = [7, 8];
            for round in 0..ROUNDS {
                wait 2;
                emit say(pace + round * 1000 + marks[round % 2] * 10);
            }
            wait until is_open;
            wait until is_dark;
        }
    }
    controller Bat { state Flying { wait 1000; emit say(-1); } }";

/// In frame 8 the guard waits in its third round.
const FRAME: u32 = 8;

#[track_caller]
fn assert_goes_on(edits: &[(&str, &str)], phrases: &[&str]) {
    let (mut run, report) = patch(GUARD, FRAME, edits);
    assert_eq!(hear(&mut run, 4), [2173, 3183], "{report:?}");
    assert_report(&report, phrases);
}

#[track_caller]
fn assert_restarts(edits: &[(&str, &str)]) {
    let (mut run, report) = patch(GUARD, FRAME, edits);
    assert_eq!(hear(&mut run, 3), [179]);
    assert_report(
        &report,
        &["restarted the state `Guard.Walking`, whose waits have changed (1 entity)"],
    );
}

#[test]
fn a_wait_goes_on_while_its_states_waits_are_unchanged() {
    assert_eq!(hear(&mut played(GUARD, FRAME), 4), [2173, 3183]);
    assert_goes_on(&[("wait 1;", "wait 1; wait 5; wait until is_dark;")], &[]);
    assert_goes_on(&[("wait 2;", "wait 3;"), ("100 +", "500 +")], &[]);
    assert_goes_on(&[("ROUNDS = 4", "ROUNDS = 9")], &[]);
    assert_goes_on(
        &[("global is_open", "entity { x: [i32; 5] } global g: u8; global is_open")],
        &[],
    );
    assert_goes_on(&[("let pace", "let spare = random(5); is_dark = spare == 9; let pace")], &[]);
}

#[test]
fn kept_variables_are_found_by_name() {
    let source = "start { let _ = spawn(A); }
        controller A { state S { let a = frame; let b = frame * 2; let c = frame * 3; wait 2; emit say(a * 10 + b + c * 0); } }";
    let swapped = [("let a = frame; let b = frame * 2;", "let b = frame * 2; let a = frame;")];
    assert_eq!(hear(&mut patch(source, 1, &swapped).0, 2), [12]);
    let (mut run, report) = patch(source, 1, &[("let b", "let d"), ("+ b", "+ d")]);
    assert_eq!(hear(&mut run, 3), [24]);
    assert_report(&report, &["restarted the state `A.S`"]);
}

#[test]
fn a_state_starts_again_if_its_waits_have_changed() {
    assert_restarts(&[("wait until is_open;", "wait 1; wait until is_open;")]);
    assert_restarts(&[("wait until is_open;", "")]);
    assert_restarts(&[("wait until is_open;", "wait 1;")]);
    assert_restarts(&[
        ("until is_open", "until SWAP"),
        ("until is_dark", "until is_open"),
        ("SWAP", "is_dark"),
    ]);
}

#[test]
fn a_state_starts_again_if_its_variables_cannot_go_on() {
    assert_restarts(&[
        ("let marks", "let extra = frame as i32 - 9; let marks"),
        ("say(pace", "say(extra + pace"),
    ]);
    assert_restarts(&[("[7, 8]", "[7, 8, 9]")]);
    assert_restarts(&[("ROUNDS = 4", "ROUNDS = 2")]);
    let (mut run, report) = patch(GUARD, FRAME, &[("ROUNDS = 4", "ROUNDS = 3")]);
    assert_eq!((hear(&mut run, 9), report), (vec![2173], vec![]));
}

#[test]
fn a_loop_counts_its_turns_against_its_new_max() {
    let source = "const TURNS = 4; start { let _ = spawn(A); }
        controller A { state S { let n = 0; while n < TURNS max TURNS { wait 1; n += 1; emit say(n); } release(self); } }";
    assert_eq!(hear(&mut patch(source, 3, &[("= 4", "= 7")]).0, 9), [3, 4, 5, 6, 7]);
    assert_eq!(hear(&mut patch(source, 3, &[("= 4", "= 3")]).0, 9), [3]);
    assert_report(&patch(source, 3, &[("= 4", "= 2")]).1, &["restarted"]);
}

#[test]
fn a_wait_in_a_task_goes_on_unless_the_tasks_change_places() {
    let source = "start { let _ = spawn(A); }
        task count_to(last: i32) { for n in 1..=last max 9 { wait 1; emit say(n); } }
        task count_down(last: i32) { for n in 1..=last max 9 { wait 1; emit say(-n); } }
        controller A { state S { count_to(5); count_down(1); release(self); } }";
    assert_eq!(hear(&mut patch(source, 4, &[("(5)", "(6)")]).0, 9), [4, 5, 6, -1]);
    assert_eq!(hear(&mut patch(source, 4, &[("(5)", "(2)")]).0, 9), [4, -1]);
    let (_, report) =
        patch(source, 4, &[("count_to(5); count_down(1);", "count_down(5); count_to(1);")]);
    assert_report(&report, &["restarted"]);
}

#[test]
fn controllers_and_states_are_found_by_name() {
    assert_goes_on(
        &[("controller Guard {", "controller Rat { state S { emit say(0); } } controller Guard {")],
        &[RENUMBERED],
    );
    assert_goes_on(&[("state Waking", "state New { wait 3; } state Waking")], &[RENUMBERED]);
    assert_goes_on(&[("Guard {", "Guard = 2 {"), ("Bat {", "Bat = 1 {")], &[RENUMBERED]);
}

#[test]
fn the_entities_of_a_state_that_is_gone_begin_state_0() {
    let (mut run, report) = patch(GUARD, FRAME, &[("Walking", "Marching")]);
    assert_report(&report, &["the state `Guard.Walking` is gone (1 entity)"]);
    assert_eq!(hear(&mut run, 5), [181]);
}

#[test]
fn the_entities_of_a_controller_that_is_gone_are_released() {
    let (run, report) = patch(GUARD, FRAME, &[("Bat", "Owl")]);
    assert_report(&report, &["dropped every `Bat` whose controller or kind is gone (1 entity)"]);
    assert_eq!((run.world().pool().live_count(), run.world().totals().released), (1, 1));
}

#[test]
fn kinds_that_are_numbered_by_hand_may_be_split_joined_or_given_a_controller() {
    let source = "start { for kind in 5..=7 { let _ = spawn(kind); } }
        controller A = 5 | 6 { state S { emit say(self.kind); } }";
    let (mut run, report) = patch(
        source,
        0,
        &[(
            "controller A = 5 | 6",
            "controller B = 6 | 7 { state S { emit say(-self.kind); } } controller A = 5",
        )],
    );
    assert_eq!(hear(&mut run, 1), [5, -6, -7]);
    assert_report(&report, &["`B` now runs a kind that had no controller"]);
    assert_eq!(hear(&mut patch(source, 0, &[("5 | 6", "15 | 16")]).0, 1), [15, 16]);
}

#[test]
fn a_controller_keeps_its_entities_when_it_has_other_numbers_and_more_or_fewer() {
    let source = "start { let _ = spawn(A); let _ = spawn(B); }
        controller A { state S { emit say(self.kind); } }
        controller B { state S { emit say(100 + self.kind); } }";
    let (mut run, report) = patch(source, 0, &[("A {", "A = 5 | 6 {"), ("B {", "B = 1 | 7 {")]);
    assert_eq!(hear(&mut run, 1), [5, 101]);
    assert_report(&report, &[RENUMBERED]);

    let source =
        "start { let _ = spawn(A); } controller A = 5 | 6 { state S { emit say(self.kind); } }";
    let (mut run, report) = patch(source, 0, &[("5 | 6", "7")]);
    assert_eq!(hear(&mut run, 1), [7]);
    assert_report(&report, &[RENUMBERED]);
}

#[test]
fn a_wait_goes_on_in_the_catch_all_and_after_its_state_is_assigned() {
    let source = "start { let e = spawn(A) else { return; }; e.state = 9; let _ = spawn(A); }
        controller A {
            state One { self.state = Two; wait 2; emit say(1); }
            state Two { emit say(2); release(self); }
            state _ { wait 2; emit say(self.state); release(self); }
        }";
    let (mut run, report) = patch(source, 1, &[("state One", "state Zero { wait 1; } state One")]);
    assert_eq!(hear(&mut run, 4), [9, 1, 2]);
    assert_report(&report, &[RENUMBERED]);
}
