//! Structs, enums, vectors and the arithmetic around them.

use super::{fault, said};
use crate::hostless::{image, load};

const GUNS: &str = "
    struct Aim { x: fixed, steps: [i8; 2] }
    struct Gun { shots: u8, aim: Aim, is_heavy: bool }
    const GUNS = [
        Gun { shots: 1, aim: Aim { x: 0.5, steps: [-1, 2] } },
        Gun { is_heavy: true, shots: 200, aim: Aim { steps: [3, -4] } },
    ];
    global one: i32;
    global calls: i32;
    fn next() -> i32 { calls += 1; calls }";

#[test]
fn a_struct_is_copied_whole_between_tables_variables_fields_and_globals() {
    let source = format!(
        r#"{GUNS}
        entity {{ held: [Gun; 2] }}
        global spare: Gun;
        fn heavier(gun: Gun) -> Gun {{ gun.shots += 1; gun }}
        start {{
            one = 1;
            let e = spawn(7) else {{ return; }};
            e.held[one] = heavier(GUNS[one]);
            spare = e.held[one];
            spare.aim.steps[one - 1] = 9;
            let both = [spare, GUNS[0]];
            both = [both[one], both[0]];
            log("{{}}", e.held);
            log("{{}} {{}} {{}}", both[one].aim, both[0] == GUNS[0], spare != e.held[1]);
            log("{{}} {{}}", heavier(spare).shots, GUNS[one].aim.steps[one]);
        }}"#
    );
    assert_eq!(
        said(&source, 0),
        "[Gun { shots: 0, aim: Aim { x: 0, steps: [0, 0] }, is_heavy: false }, \
         Gun { shots: 201, aim: Aim { x: 0, steps: [3, -4] }, is_heavy: true }]; \
         Aim { x: 0, steps: [9, -4] } true true; 202 -4"
    );
}

#[test]
fn values_are_worked_out_in_the_order_in_which_they_are_written() {
    let source = format!(
        r#"{GUNS}
        struct Pair {{ a: i32, b: i32 }}
        global pairs: [Pair; 9];
        fn digits(a: i32, b: i32, c: i32) -> i32 {{ a * 100 + b * 10 + c }}
        start {{
            let two = [Pair {{ b: next(), a: next() }}, Pair {{ a: next(), b: next() }}];
            pairs[next()] = two[next() - 6];
            calls = 0;
            let number = digits(next(), c: next(), b: next());
            log("{{}} {{}} {{}}", two, pairs[5], number);
        }}"#
    );
    assert_eq!(
        said(&source, 0),
        "[Pair { a: 2, b: 1 }, Pair { a: 3, b: 4 }] Pair { a: 2, b: 1 } 132"
    );
}

#[test]
fn a_table_takes_only_the_fields_that_are_indexed_at_their_own_size() {
    let words = |read: &str| {
        let source = format!(
            "struct Row {{ flag: bool, byte: u8, half: i16, whole: fixed }}
             const ROWS = [Row {{ byte: 1 }}; 64]; input row: u8; start {{ let _ = ROWS[row].{read}; }}"
        );
        load(&image(&source)).image().tables.len()
    };
    assert_eq!(["flag", "byte", "half", "whole"].map(words), [2, 16, 32, 64]);
}

#[test]
fn a_loop_over_an_array_finds_it_once_and_reads_each_element_in_its_turn() {
    let source = format!(
        r#"{GUNS}
        global grid: [[i32; 3]; 2];
        start {{
            for gun in GUNS {{ for step in gun.aim.steps {{ log("{{}}", step); }} }}
            for cell in grid[next()] {{ grid[1][2] = 7; log("{{}}", cell); }}
            log("{{}} {{}} {{}}", calls, len(grid), len(grid[0]));
        }}"#
    );
    assert_eq!(said(&source, 0), "-1; 2; 3; -4; 0; 0; 7; 1 2 3");
}

#[test]
fn an_enum_of_its_own_indexes_matches_and_is_cast_with_a_check() {
    let source = |number: i32| {
        format!(
            r#"enum Mode {{ IDLE, CHASE, FLEE }} enum Sound {{ NONE = 0, SHOT = 0x1234 }}
            const SPEEDS: [i32; len(Mode)] = [0, 5, 9];
            global number: i32; global sound: Sound;
            start {{
                number = {number};
                let mode = number as Mode;
                sound = match mode {{ Mode.IDLE | Mode.CHASE => Sound.NONE, Mode.FLEE => Sound.SHOT }};
                log("{{}} {{}} {{}} {{}}", mode, SPEEDS[mode], sound, sound as i32);
            }}"#
        )
    };
    assert_eq!(said(&source(1), 0), "CHASE 5 NONE 0");
    assert_eq!(said(&source(2), 0), "FLEE 9 SHOT 4660");
    for number in [3, -1, 256] {
        assert!(fault(&source(number)).contains("no member of `Mode`"));
    }
}

#[test]
fn numbers() {
    for (term, expected) in [
        ("n * 0.25", "-0.75"),
        ("large * 0.5", "20000"),
        ("sign(n)", "-1"),
        ("sign(x)", "1"),
        ("sign(x - x)", "0"),
        ("sign(huge)", "1"),
        ("sqrt(x)", "1.5"),
        ("sqrt(large)", "200"),
        ("sqrt(large - 1)", "199"),
        ("sqrt(huge)", "65535"),
        ("sqrt(n)", "0"),
        ("lerp(x, 4.25, 0.25)", "2.75"),
        ("lerp(n, 7, x)", "19"),
    ] {
        let source = format!(
            r#"global n: i8; global large: i32; global huge: u32; global x: fixed;
            start {{ n = -3; large = 40000; huge = 0xFFFF_FFFF; x = 2.25; log("{{}}", {term}); }}"#
        );
        assert_eq!(said(&source, 0), expected, "{term}");
    }
}

#[test]
fn vectors() {
    let source = r#"use math;
        entity { at: Vec2 }
        struct Cell { row: i8, column: i8 }
        const UP = -Vec2 { y: -1 };
        start {
            let e = spawn(1) else { return; };
            e.at = Vec2 { x: 3, y: 3 } + UP;
            log("{} {}", length(e.at), dot(e.at, Vec2 { x: 2, y: 0.5 }));
            e.at += 2 * e.at / 4 - UP * 0.5;
            e.at *= e.at.x;
            log("{} {}", e.at, lerp(UP, Vec2 { x: 2, y: 3 }, 0.5));
            log("{}", Cell { row: 100, column: 2 } * 2);
        }"#;
    let expected =
        "5 8; Vec2 { x: 20.25, y: 24.75 } Vec2 { x: 1, y: 2 }; Cell { row: -56, column: 4 }";
    assert_eq!(said(source, 0), expected);
}

#[test]
fn an_enum_is_as_narrow_as_its_numbers_allow() {
    for (last, words) in [
        ("B", 1),
        ("B = 255", 1),
        ("B = 255, C", 2),
        ("B = 65536", 4),
        ("B = -1", 4),
        ("B = 1 + 1", 4),
    ] {
        let image = image(&format!("enum E {{ A, {last} }} packed entity {{ all: [E; 4] }}"));
        assert_eq!(load(&image).shape().slot_words, 3 + words, "{last}");
    }
}
