//! Functions as values, and loops that need no `max`.

use super::{fault, said};
use crate::hostless::{image, load};

#[test]
fn a_function_in_a_table_is_called_on_self_or_on_another() {
    let source = r#"
        entity { total: i32 }
        struct Step { amount: i32, action: fn(i32) -> i32 }
        const STEPS = [Step { amount: 2, action: add }, Step { amount: 5, action: scale }, Step {}];
        const PLAIN = [scale, add];
        fn add(n: i32) -> i32 { self.total += n; self.total }
        fn scale(n: i32) -> i32 { self.total *= n; self.total }
        fn twice(action: fn(i32) -> i32, n: i32) { action(n); action(n); }
        controller A { state S {
            for step in STEPS {
                if step.action != none { let total = step.action(step.amount); log("{}", total); }
            }
            twice(PLAIN[frame], 3);
            let other = spawn(9) else { return; };
            let action = STEPS[frame - 1].action;
            other.action(4);
            PLAIN[frame - 1](2);
            log("{} {} {}", self.total, other.total, action == add);
        } }
        start { let _ = spawn(A); }"#;
    assert_eq!(said(source, 1), "2; 10; 32 4 true");
}

#[test]
fn a_call_of_none_is_a_fault() {
    let source = "fn f() {} const T = [none, f]; global g: i32; start { T[g](); }";
    assert!(fault(source).contains("is `none`"));
}

#[test]
fn a_call_through_a_table_costs_only_its_own_costliest_function() {
    let bound = |table: &str| {
        let source = format!(
            "global g: i32; fn cheap() {{ g += 1; }} fn dear() {{ for i in 0..1000 {{ g += i; }} }}
             const CHEAP = [cheap; 50]; const DEAR = [dear, cheap, dear];
             pool 1; controller A {{ state S {{ {table}[g](); }} }}"
        );
        load(&image(&source)).frame_instructions()
    };
    assert!(bound("CHEAP") < 20 && (2000..2100).contains(&bound("DEAR")));
}

#[test]
fn a_loop_that_always_waits_needs_no_max_and_costs_two_turns() {
    let source = r#"
        pool 1;
        global n: i32;
        controller A { state S {
            n = 2;
            for i in 0..n { wait 1; log("for {}", frame); }
            while n > 0 { n -= 1; wait 2; log("while {}", frame); }
            loop { for i in 0..2 { wait 1; } log("loop {}", frame); if frame > 10 { break; } }
            release(self);
        } }
        start { let _ = spawn(A); }"#;
    assert_eq!(said(source, 20), "for 2; for 3; while 5; while 7; loop 9; loop 11");
    assert!(load(&image(source)).frame_instructions() < 200);
}
