//! Tasks, which are copied into whatever calls them.

use super::{fault, refusal, said, steppable};
use crate::hostless::{image, load};
use crate::logs::play;

const NESTED: &str = r#"
    task pause(frames: i32) -> i32 { wait frames; frame as i32 }
    task search(wanted: i32) -> (i32, bool) {
        let seen = [0, 0];
        for i in 0..3 {
            let now = pause(i + 1);
            seen[i & 1] += now;
            if i == wanted { return (seen[0] * 100 + seen[1], true); }
        }
        (seen[0], false)
    }
    task at_once(n: i32) -> i32 { if n > 0 { return n; } -1 }
    controller A {
        state S {
            let mine = [7, 8];
            for wanted in 1..4 {
                let (total, is_found) = search(wanted);
                let same = at_once(wanted - 1);
                log("{} {} {} {}", total, is_found, same, mine[wanted & 1]);
            }
            release(self);
        }
        after { if frame == 3 { log("after"); } }
    }
    start { let _ = spawn(A); }"#;

#[test]
fn a_task_has_its_own_variables_and_return() {
    let expected = "after; 204 true -1 8; 1507 true 1 7; 27 false 2 8";
    assert_eq!(said(NESTED, 20), expected);
    assert_eq!(play(&steppable(NESTED).image, 20).0.join("; "), expected);
}

#[test]
fn a_debugger_sees_a_tasks_variables_and_not_its_callers() {
    let locals = steppable(NESTED).locals;
    let beside = |name: &str| {
        let at = locals.iter().find(|local| local.name == name).unwrap().code.start;
        let seen = locals.iter().filter(|local| local.code.contains(&at));
        Vec::from_iter(seen.map(|local| &*local.name))
    };
    assert_eq!(beside("frames"), ["frames"]);
    assert_eq!(beside("now"), ["now", "i", "seen", "wanted"]);
    assert_eq!(beside("same"), ["same", "is_found", "total", "wanted", "mine"]);
}

#[test]
fn a_loop_keeps_its_max_across_the_waits_of_a_task() {
    for first in ["0", "frame as i32"] {
        let source = |turns: i32| {
            format!(
                "task rest() {{ wait 1; }} global turns: i32; start {{ turns = {turns}; let _ = spawn(A); }}
                 controller A {{ state S {{
                     for i in {first}..{first} + turns max 3 {{ rest(); }} log(\"{{}}\", frame); release(self);
                 }} }}"
            )
        };
        assert_eq!(said(&source(3), 9), "4");
        assert!(fault(&source(4)).contains("loop"));
    }
}

#[test]
fn a_wait_keeps_neither_constant_arguments_nor_a_second_count_of_turns() {
    let source = "task blink(times: i32, gap: i32) { for i in 0..times max 8 { wait gap; } }
                  controller A { state S { blink(5, 2); } }";
    // The built-in words, the countdown and `i`.
    assert_eq!(load(&image(source)).shape().slot_words, 5);
}

/// Each task calls the next so many times.
fn chain(tasks: usize, calls: usize, (open, close): (&str, &str)) -> String {
    let task = |n: usize| {
        format!("task t{n}() {{ {open} {} {close} }}\n", format!("t{}();", n + 1).repeat(calls))
    };
    let chain = String::from_iter((1..tasks).map(task));
    format!("{chain} task t{tasks}() {{ wait 1; }} controller A {{ state S {{ t1(); }} }}")
}

#[test]
fn a_chain_that_doubles_is_refused_for_its_length() {
    image(&chain(8, 2, ("", "")));
    for source in [chain(100, 2, ("", "")), chain(100, 2, ("", "")).replace("wait 1;", "")] {
        assert!(refusal(&source).contains("each call of a task is a copy of it"));
    }
}

#[test]
fn tasks_and_their_blocks_nest_128_deep() {
    let inside_a_block = ("if frame > 1 {", "}");
    image(&chain(64, 1, inside_a_block));
    assert!(refusal(&chain(65, 1, inside_a_block)).contains("more than 128 tasks and blocks"));
}
