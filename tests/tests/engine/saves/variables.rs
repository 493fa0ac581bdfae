//! Fields, globals, settings, goals and the outcome.

use camwheel_runtime::{Global, SnapshotError};

use super::*;

const COUNTER: &str = "
    const STEP = 3;
    const UNUSED = 1;
    entity { hp: i16, trail: [u8; 3], lit: bool }
    global total: i32;
    global grid: [[i8; 2]; 2];
    start {
        let e = spawn(Imp) else { return; };
        (e.hp, e.lit) = (-300, true);
        e.trail = [1, 2, 3];
        grid = [[1, 2], [3, 4]];
    }
    controller Imp { state Idle { total += STEP; emit say(total); wait 2; } }";

/// Has the imp say these values in its next turn.
fn saying(values: &str) -> String {
    String::from_iter(values.split(", ").map(|value| format!("emit say(({value}) as i32);")))
}

#[track_caller]
fn after(edits: &[(&str, &str)], values: &str) -> (Vec<i32>, Vec<String>) {
    let said = saying(values);
    let (mut run, report) =
        patch(COUNTER, 3, &[edits, &[("total += STEP; emit say(total);", &said)]].concat());
    (hear(&mut run, 1), report)
}

#[test]
fn a_changed_constant_takes_effect_and_changes_no_word() {
    let (mut run, report) = patch(COUNTER, 5, &[("STEP = 3", "STEP = 100")]);
    assert_eq!((run.hash(), report), (played(COUNTER, 5).hash(), vec![]));
    assert_eq!(hear(&mut run, 2), [106]);
    assert_eq!(run.restore_exact(&save(&played(COUNTER, 5))), Err(SnapshotError::OtherProgram));
}

#[test]
fn variables_are_found_by_name_and_new_ones_are_zero() {
    let edits = [
        ("hp: i16, trail: [u8; 3], lit: bool", "lit: bool, fresh: i32, trail: [u8; 3], hp: i16"),
        ("global total", "global first: u8; input key: u8; global total"),
        ("grid = ", "first = 9; e.fresh = 9; grid = "),
    ];
    let values = "self.hp, self.trail[2], self.lit, self.fresh, first, total, grid[1][0]";
    assert_eq!(after(&edits, values), (vec![-300, 3, 1, 0, 0, 3, 3], vec![]));
}

#[test]
fn what_is_removed_is_reported() {
    let edits =
        [("trail: [u8; 3], ", ""), ("e.trail = [1, 2, 3];", ""), ("global total: i32;", "")];
    let (said, report) = after(&edits, "self.hp, self.lit, grid[0][1]");
    assert_eq!(said, [-300, 1, 2]);
    assert_report(&report, &["dropped `total`", "dropped the field `trail`"]);
}

#[test]
fn an_alias_carries_a_renamed_field_either_way() {
    let renamed = [("entity { hp:", "alias hp = health; entity { health:")];
    assert_eq!(after(&renamed, "self.health"), (vec![-300], vec![]));
    let mut run = played(&edit(COUNTER, &[("emit say(total)", "emit say(self.hp)")]), 0);
    run.world().pool().live().for_each(|imp| imp.set(camwheel_runtime::Field::at(3), 0));
    assert_eq!(take_up(&mut run, &save(&played(&edit(COUNTER, &renamed), 3))), Ok(vec![]));
    assert_eq!(hear(&mut run, 1), [-300]);
}

#[test]
fn a_value_changes_type_if_it_fits_exactly_and_is_refused_otherwise() {
    let holding = |was: &str, value: &str| {
        format!("global g: {was}; start {{ g = {value}; }} controller A {{}}")
    };
    for (was, value, is, word) in [
        ("i8", "-128", "i32", Some(-128)),
        ("i16", "127", "i8", Some(127)),
        ("i16", "128", "i8", None),
        ("i16", "-1", "u16", None),
        ("i32", "-1", "u32", None),
        ("u32", "0x7FFFFFFF", "i32", Some(i32::MAX)),
        ("u32", "0x80000000", "i32", None),
        ("i32", "-32768", "fixed", Some(i32::MIN)),
        ("i32", "32768", "fixed", None),
        ("fixed", "-2.0", "i8", Some(-2)),
        ("fixed", "2.5", "i32", None),
        ("bool", "true", "u8", Some(1)),
        ("u8", "2", "bool", None),
        ("ref", "none", "i32", Some(0)),
        ("ref", "spawn(A)", "i32", None),
        ("i32", "1", "ref", None),
    ] {
        let mut run = played(&format!("global g: {is}; controller A {{}}"), 0);
        let taken = take_up(&mut run, &save(&played(&holding(was, value), 0)));
        assert_eq!(
            taken.is_ok().then(|| run.world().get(Global::<i32>::at(0))),
            word,
            "{was} {value} {is}"
        );
    }
    let narrowed = [("hp: i16", "hp: i8"), ("-300", "0")];
    assert_refused(COUNTER, 1, &narrowed, "`hp` holds -300, which does not fit its new type, `i8`");
}

#[test]
fn arrays_keep_each_element_at_its_indices() {
    let edits = [
        ("[u8; 3]", "[u8; 2]"),
        ("[1, 2, 3]", "[0, 0]"),
        ("[[i8; 2]; 2]", "[[i8; 3]; 3]"),
        ("grid = [[1, 2], [3, 4]];", ""),
        ("total: i32", "total: [i32; 2]"),
    ];
    let (said, report) = after(
        &edits,
        "self.trail[1], grid[0][2], grid[1][0], grid[1][1], grid[2][0], total[0], total[1]",
    );
    assert_eq!(said, [2, 0, 3, 4, 0, 3, 0]);
    assert_report(&report, &["the end of `trail`"]);
}

#[test]
fn a_field_may_be_packed_or_move_into_a_controller_and_back() {
    let values = "self.hp, self.trail[0], self.trail[2], self.lit";
    let own = |packed: &str| {
        format!("controller Imp {{ {packed} fields {{ lit: bool, trail: [u8; 3], hp: i16 }}")
    };
    let (plain, packed) = (own(""), own("packed"));
    let gone = ("entity { hp: i16, trail: [u8; 3], lit: bool }", "");
    let forms = [
        vec![],
        vec![("entity {", "packed entity {")],
        vec![gone, ("controller Imp {", &plain)],
        vec![gone, ("controller Imp {", &packed)],
    ];
    for (from, to) in forms.iter().flat_map(|from| forms.iter().map(move |to| (from, to))) {
        let edits = [("emit say(total);", &*saying(values)), ("e.trail = [1, 2, 3];", "")];
        let mut run = played(&edit(&edit(COUNTER, to), &edits), 0);
        assert_eq!(take_up(&mut run, &save(&played(&edit(COUNTER, from), 3))), Ok(vec![]));
        assert_eq!(hear(&mut run, 1), [-300, 1, 3, 1], "{from:?} {to:?}");
    }
}

#[test]
fn a_kind_that_loses_a_field_to_another_is_reported_if_it_held_anything() {
    let source = "entity { hp: i8 }
        start { for kind in 1..=3 { let e = spawn(kind) else { return; }; e.hp = kind - 1; } }
        controller A {} controller B {} controller C { state S { emit say(self.hp); } }";
    let edits = [
        ("entity { hp: i8 }", ""),
        ("e.hp = kind - 1;", "release(e);"),
        ("C {", "C { fields { hp: i8 }"),
    ];
    let (mut run, report) = patch(source, 0, &edits);
    assert_eq!(hear(&mut run, 1), [2]);
    assert_report(&report, &["dropped the field `B.hp` (1 entity)"]);
}

const MOODS: &str = "
    enum Mood: u8 { CALM, ANGRY, AFRAID }
    flags Body: u8 { SOLID, WET, HOT }
    entity { mood: Mood, body: Body }
    global last: [Mood; 2];
    start {
        let e = spawn(A) else { return; };
        (e.mood, e.body, last[1]) = (1 as Mood, 6 as Body, 2 as Mood);
    }
    controller A { state S {
        let kept: Mood = self.mood;
        wait 1;
        emit say(self.mood); emit say(self.body as i32); emit say(last[0]); emit say(last[1]); emit say(kept);
    } }";

#[test]
fn members_of_enums_and_flag_sets_keep_their_names() {
    let edits = [
        ("CALM, ANGRY, AFRAID", "NEW, AFRAID, CALM = 7, ANGRY"),
        ("SOLID, WET, HOT", "HOT, SOLID, NEW, WET"),
    ];
    let (mut run, report) = patch(MOODS, 1, &edits);
    assert_eq!((hear(&mut run, 1), report), (vec![8, 9, 7, 1, 8], vec![]));

    let (mut run, report) =
        patch(MOODS, 1, &[("ANGRY", "CROSS"), ("SOLID, WET, HOT", "SOLID, HOT")]);
    assert_eq!(hear(&mut run, 1), [1, 2, 0, 2, 1]);
    assert_report(&report, &["number of `ANGRY` in `mood`", "dropped the flag `WET` from `body`"]);
    assert_refused(
        MOODS,
        1,
        &[("ANGRY, ", "")],
        "`mood` holds `ANGRY`, which its enum no longer has",
    );
    assert_report(&patch(MOODS, 1, &[("CALM, ", "")]).1, &["number of `CALM` in `last`"]);
}

#[test]
fn each_lost_member_is_reported_with_all_the_entities_that_had_it() {
    let source = "flags Body: u8 { WET, HOT, SOLID } entity { body: Body } global all: [Body; 2];
        start {
            all = [Body.WET | Body.SOLID, Body.HOT];
            for bits in 1..=3 { let e = spawn(A) else { return; }; e.body = bits as Body; }
        }
        controller A { state S {} }";
    let edits =
        [("WET, HOT, SOLID", "SOLID = 4"), ("all = [Body.WET | Body.SOLID, Body.HOT];", "")];
    let lines = [
        "`HOT` from `all`",
        "`WET` from `all`",
        "`HOT` from `body` (2 entities)",
        "`WET` from `body` (2 entities)",
    ];
    assert_report(&patch(source, 1, &edits).1, &lines);
}

#[test]
fn an_enum_of_its_own_type_is_renumbered_too() {
    let source =
        "enum Door { Shut, Open } global door: Door; start { door = Door.Open; let _ = spawn(A); }
        controller A { state S { emit say(match door { Door.Open => 1, _ => 0 }); } }";
    let (mut run, report) = patch(source, 1, &[("Shut, Open", "Open, Ajar, Shut")]);
    assert_eq!((hear(&mut run, 1), report), (vec![1], vec![]));
}

#[test]
fn params_are_the_runs_and_options_must_agree() {
    let source = "option hard; param RATE: u8 = 2; start { let _ = spawn(A); } controller A { state S { emit say(RATE); } }";
    for edits in [
        &[("= 2", "= 5")][..],
        &[("= 2", "= 5"), ("option", "param NEW = 4; global g: u8; option")],
    ] {
        let (mut run, report) = patch(source, 1, edits);
        assert_eq!(hear(&mut run, 1), [5]);
        assert_report(&report, &["`RATE` has this run's value"]);
    }
    let mut run = hosted(&edit(source, &[("say(RATE)", "say(1)")]), ());
    run.world().set(Global::at(0), true);
    assert_eq!(take_up(&mut run, &save(&played(source, 1))), Err(SnapshotError::OtherSetting(0)));
}

#[test]
fn a_goal_keeps_its_deadline_by_name() {
    for each in ["", "for e in A"] {
        let source = format!(
            "start {{ let _ = spawn(A); }} controller A {{}} goal \"late\" {each} within 10 {{ false }}"
        );
        let missed_in = |edits: &[(&str, &str)]| {
            let (mut run, report) = patch(&source, 4, edits);
            ((5..40).find(|_| run.step(&mut ()).is_err()), report)
        };
        let before = format!(
            "entity {{ x: i32 }} global g: i32; goal \"other\" {each} within 99 {{ false }} goal"
        );
        assert_eq!(missed_in(&[("goal", &before)]), (Some(11), vec![]));
        assert_eq!(missed_in(&[("10", "20")]).0, Some(21));
        assert_eq!(missed_in(&[("10", "2")]).0, Some(6));
        let (frame, report) = missed_in(&[("late", "another")]);
        assert_eq!(frame, Some(15));
        assert_report(&report, &["dropped the pending goal `late`"]);
    }
}

#[test]
fn an_outcome_keeps_its_text() {
    let source = "start { stop \"won\"; } controller A {}";
    let (run, _) = patch(source, 0, &[("start {", "start { assert(frame == 0, \"first\");")]);
    assert_eq!(run.outcome(), Some("won"));
    assert_refused(source, 0, &[("won", "lost")], "ended with `won`");
}

#[test]
fn a_program_with_no_controller_in_common_is_another_program() {
    assert_eq!(try_patch(COUNTER, 1, &[("Imp", "Orc")]).1, Err(SnapshotError::OtherProgram));
}
