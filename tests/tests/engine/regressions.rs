//! Programs that are easy to get wrong, reduced, each with its right value.

use camwheel_compiler::Source;
use camwheel_runtime::{Engine, Global, state_words};
use camwheel_tests::generated::BySiblingCalls;

use crate::hostless::{image, load};

/// The program's first global after some frames.
fn first_global(text: &str, frames: u32) -> i32 {
    first_global_of_image(&image(text), frames)
}

fn first_global_of_image(image: &[u8], frames: u32) -> i32 {
    let program = load(image);
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = Engine::new(program, &mut words, ()).unwrap();
    engine.start(&mut ()).unwrap();
    (0..frames).for_each(|_| engine.step(&mut ()).unwrap());
    engine.world().get(Global::at(0))
}

#[test]
fn a_wait_does_not_follow_an_entity_to_another_controller() {
    for change in ["self.kind = Moth;", "for e in entities { e.kind = Moth; }", "hatch();"] {
        for (moth, expected) in [("log += 1;", 2), ("log += 1; wait 1; log += 100;", 101)] {
            let text = format!(
                "global log: i32;
                fn hatch() {{ for i in 0..2 {{ self.kind = Moth; }} }}
                start {{ let _ = spawn(Grub); }}
                controller Grub {{ state Eat {{ {change} wait 1; log += 1000; }} }}
                controller Moth {{ state Fly {{ {moth} }} }}"
            );
            assert_eq!(first_global(&text, 3), expected, "{text}");
        }
    }
}

#[test]
fn a_wait_survives_an_earlier_change_to_another_of_its_controllers_kinds() {
    let text = "global log: i32;
        start { let _ = spawn(1); }
        controller Grub = 1 | 2 { state Eat { log += 1; self.kind = 2; wait 2; log += 100; } }";
    assert_eq!(first_global(text, 3), 101);
}

#[test]
fn nothing_passes_from_frame_to_frame_outside_the_state() {
    let text = ".field x: i32
        .global seen: i32
        .message \"hides a count\"
        .routine check c0
        .entry invariant \"hides a count\"
            add_constant self.x, self.x, 1
            add_constant r9, r9, 1
            add seen, self.x, r9
            end";
    let image = camwheel_compiler::assemble(Source::new("test.cwa", text)).unwrap();
    assert_eq!(first_global_of_image(&image, 5), 2);
}

#[test]
fn a_loop_over_several_kinds_chooses_its_entities_at_entry() {
    let text = "global log: i32;
        entity { digit: i32 }
        controller Wanted = 1 | 2 {}
        start {
            for kind in 1..=3 {
                let e = spawn(kind) else { return; };
                e.digit = kind;
            }
            for e in Wanted {
                log = log * 10 + e.digit;
                for other in entities { other.kind = if other.digit == 3 { 1 } else { 9 }; }
            }
        }";
    assert_eq!(first_global(text, 0), 12);
}

#[test]
fn the_bounds_of_loops_in_a_row_add_up() {
    let bound = |loops| {
        let body = "while a < 5 max 10 { a += 1; }".repeat(loops);
        let image =
            image(&format!("global a: i32; pool 1; controller C {{ state S {{ {body} }} }}"));
        load(&image).frame_instructions()
    };
    // Each loop has its first test, its opening, and ten turns of three instructions.
    assert_eq!(bound(12) - bound(1), 11 * 32);
}

#[test]
fn a_tuple_is_evaluated_whole_and_takes_its_types_from_its_places() {
    let text = "global result: i32; global f: fixed; global narrow: u8;
        start {
            let (a, b) = (1, 2);
            (a, b) = (b, a);
            (f, narrow, _) = (3, a + 255, b);
            result = a * 1000 + b * 100 + f as i32 * 10 + narrow;
        }";
    assert_eq!(first_global(text, 0), 2131);
}

#[test]
fn kinds_that_share_a_route_keep_their_own_controllers() {
    let text = "global log: i32;
        start { let _ = spawn(Zero); let _ = spawn(16); let _ = spawn(One); let _ = spawn(Zero); }
        controller Zero = 0 { state Run { log = log * 10 + 7; } }
        controller One = 1 { state Run { log = log * 10 + 1; } }";
    assert_eq!(first_global(text, 1), 717);
}

#[test]
fn a_sum_wraps_as_its_narrow_place_does() {
    for (place, step, expected) in [
        ("i16 = 32767", "+= one", -32768),
        ("i16 = -32768", "-= one", 32767),
        ("i16 = 32767", "+= 2", -32767),
        ("u8 = 255", "+= one", 0),
        ("u8 = 0", "-= 3", 253),
        ("u16 = 1", "-= 2", 65535),
    ] {
        let (of, first) = place.split_once(" = ").unwrap();
        let text = format!(
            "global sum: {of}; global one: i32;
            start {{ sum = {first}; one = 1; let _ = spawn(Adder); }}
            controller Adder {{ state Run {{ sum {step}; }} }}"
        );
        assert_eq!(first_global(&text, 1), expected, "{text}");
    }
}

/// Tests are not optimised, so here no handler's call is a jump.
#[test]
fn sibling_calls_unwind_before_the_stack_is_spent() {
    let image = image(
        "global turns: i32;
        fn turn() { for i in 0..3 { turns += 1; } }
        start { for i in 0..100000 { turn(); } }",
    );
    let program = load(&image);
    let mut words = vec![0; state_words(program.shape())];
    let mut engine = Engine::new(program, &mut words, ()).unwrap();
    engine.start(&mut BySiblingCalls).unwrap();
    assert_eq!(engine.world().get(Global::<i32>::at(0)), 300_000);
}

#[test]
fn a_wait_comes_back_to_a_test_that_its_first_pass_skips() {
    for lead in [
        "let done = false; wait until done || frame == 3;",
        "if frame == 1 { log = 0; } else { return; } wait until (NEVER && log > 0) || frame == 3;",
        "for i in 0..1 { let done = false; wait until done || frame == 3; }",
    ] {
        let text = format!(
            "global log: i32; const NEVER: bool = false;
            start {{ let _ = spawn(Sleeper); }}
            controller Sleeper {{ state Doze {{ {lead} log = frame as i32; wait 9; }} }}"
        );
        assert_eq!(first_global(&text, 5), 3, "{text}");
    }
}

#[test]
fn a_wait_reads_a_large_u32_as_large() {
    for (updates, finished) in [
        ("FOREVER", 0),
        ("0xFFFFFFFF", 0),
        ("4000000000", 0),
        ("0x80000000 as u32", 0),
        ("zero - 1", 0),
        ("zero + 0x80000001", 0),
        ("zero + 3", 2),
        ("zero", 5),
        ("zero as i32 - 1", 5),
    ] {
        let text = format!(
            "global n: i32; global zero: u32; const FOREVER: u32 = 0xFFFFFFFF;
            start {{ let _ = spawn(A); }}
            controller A {{ state S {{ wait {updates}; n += 1; }} }}"
        );
        assert_eq!(first_global(&text, 10), finished, "{updates}");
    }
}

#[test]
fn a_large_u32_is_large_to_every_operator_and_built_in() {
    for (expression, expected) in [
        ("bits(100.0 / big)", 0),
        ("bits(from_bits(0x80000000) / (big / 2 + 1))", -1),
        ("bits(-7.5 / (big - 0xFFFFFFFD))", -245_760),
        ("{ let x = 9.0; x /= big; bits(x) }", 0),
        ("(abs(big) >> 31) as i32", 1),
        ("min(big, 5) as i32", 5),
        ("max(big, 5) as i32", -1),
        ("clamp(big, 1, 9) as i32", 9),
        ("(big % 10) as i32", 5),
        ("1 << big", i32::MIN),
        ("match big { 0..=0x7FFFFFFF => 1, 0x80000000..=0xFFFFFFFF => 2 }", 2),
        ("{ let n = 0; for i in big - 3..=big max 9 { n += 1; } n }", 4),
        ("{ let n = 0; for i in big / 2..big / 2 + 2 max 9 { n += 1; } n }", 2),
    ] {
        let folded = format!("const big: u32 = 0xFFFFFFFF; start {{ n = {expression}; }}");
        let computed = format!(
            "global big: u32; fn f() {{ n = {expression}; }} start {{ big = (random(1) - 1) as u32; f(); }}"
        );
        for text in [folded, computed] {
            assert_eq!(first_global(&format!("global n: i32; {text}"), 0), expected, "{text}");
        }
    }
}

#[test]
fn the_last_globals_can_be_reached() {
    let text = "global n: i32; global a: [u8; 65525]; global b: [[i32; 2]; 4]; global last: i32;
        start {
            a[65342] = 1; a[65343] = 2; a[65524] = 3; last = 5;
            for i in 0..4 { b[i][1] = 10 * i; }
            for i in 65342..65525 { n += a[i]; }
            n += b[3][1] + b[3][0] + 100 * last;
        }";
    assert_eq!(first_global(text, 0), 536);

    let image = image("global a: [u8; 65530]; global b: [u8; 5]; start { b[random(1) - 1] = 1; }");
    let program = load(&image);
    let mut words = vec![0; state_words(program.image().shape)];
    let failure = Engine::new(program, &mut words, ()).unwrap().start(&mut ()).unwrap_err();
    assert!(format!("{failure:?}").contains("index: -1, length: 5"), "{failure:?}");
}

#[test]
fn branches_and_elements_may_be_refs_of_different_kinds() {
    for (expression, expected) in [
        ("(if n == 0 { imp } else { crate }).x", 1),
        ("(if n != 0 { imp } else { anyone }).x", 3),
        ("(if n != 0 { imp } else { if n == 0 { crate } else { none } }).x", 3),
        ("(match n { 1 => imp, _ => demon }).health", 20),
        ("(if n == 0 { imp } else { mortal }).health", 10),
        ("(if n != 0 { mortal } else { imp }).health", 10),
        ("(imp == if n == 0 { anyone } else { crate }) as i32 + 5", 5),
        ("{ let sum = 0; for e in [imp, demon, crate] { sum += e.x; } sum }", 6),
        ("{ let sum = 0; for e in [imp, demon] { sum += e.health; } sum }", 30),
    ] {
        let text = format!(
            "global n: i32; entity {{ x: i32 }} behaviour Mortal {{ fields {{ health: i32 }} }}
            controller Imp: Mortal {{}} controller Demon: Mortal {{}} controller Crate {{ fields {{ loot: u8 }} }}
            start {{
                let imp = spawn(Imp {{ x: 1, health: 10 }}) else {{ return; }};
                let demon = spawn(Demon {{ x: 2, health: 20 }}) else {{ return; }};
                let crate = spawn(Crate {{ x: 3 }}) else {{ return; }};
                let anyone: ref = crate;
                let mortal: ref Mortal = demon;
                n = {expression};
            }}"
        );
        assert_eq!(first_global(&text, 0), expected, "{expression}");
    }
}

#[test]
fn a_branching_number_may_scale_a_struct() {
    let text = "global n: i32; struct Point { x: i32, y: i32 }
        start {
            let point: Point = if n == 0 { 3 } else { 4 } * Point { x: 1, y: 20 };
            n = point.x + point.y;
        }";
    assert_eq!(first_global(text, 0), 63);
}

#[test]
fn a_cast_tests_a_ref_that_has_the_type_already() {
    for (change, expected) in [("", 1), ("release(imp);", 2), ("imp.kind = 9;", 2)] {
        let text = format!(
            "global n: i32; controller Imp {{ fields {{ health: i32 }} }}
            start {{
                let imp = spawn(Imp) else {{ return; }};
                {change}
                n = if imp as ref Imp != none {{ 1 }} else {{ 2 }};
            }}"
        );
        assert_eq!(first_global(&text, 0), expected, "{change}");
    }
}

#[test]
fn a_recursion_leaves_the_registers_to_a_caller_that_needs_them() {
    let text = "global n: i32;
        fn sum(n: i32) -> i32 max 90 { if n == 0 { return 0; } n + sum(n - 1) }
        start {
            let ones = [1 + random(1); 50];
            let twos = [2 + random(1); 50];
            n = sum(89) + ones[random(50)] + twos[random(50)];
        }";
    assert_eq!(first_global(text, 0), 4008);
}
