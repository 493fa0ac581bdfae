//! Worst-case costs, and the budgets that are held against them.

use camwheel_vm::image::{Cost, Occasion};
use camwheel_vm::{Budget, LoadError, Program};

use super::assembled;
use super::mutants::{Meter, play};

#[test]
fn the_bound_of_a_worst_case_is_what_it_takes() {
    const PRELUDE: &str = "
        .pool 4
        .lists 1
        .extern i()
        .function leaf c1
            open_loop c0, 3; head: intrinsic r1, r1, r1, i; repeat c0, head; return_to_caller c1
        .routine main c4
        .entry start";
    for (body, instructions, intrinsic_calls) in [
        ("end", 1, 0),
        ("if_equal r1, r1, long; end; long: frame r1; end", 3, 0),
        ("switch r1, 1; jump long; jump out; long: frame r1; out: end", 3, 0),
        ("open_loop c3, 10; a: frame r1; repeat c3, a; end", 22, 0),
        ("open_loop c3, 5; a: open_loop c2, 7; b: next r1, c2, b; repeat c3, a; end", 47, 0),
        ("call c1, leaf; call c1, leaf; end", 19, 6),
        ("open_loop c3, 4; a: call c1, leaf; repeat c3, a; end", 42, 12),
        (
            "open_loop c3, 4; a: spawn r1, r2; repeat c3, a; each c3, 0; b: visit r1, c3, 0, c; c: repeat c3, b; end",
            23,
            0,
        ),
    ] {
        let bytes = assembled(&format!("{PRELUDE}\n{body}").replace(';', "\n"));
        let program = Program::load(&bytes, &Budget::UNLIMITED).unwrap();
        let mut meter = Meter::new(program);
        play(program, &mut meter);
        let cost = Cost { instructions, intrinsic_calls };
        assert_eq!((meter.bound, meter.spent), (cost, cost), "{body}");
    }
}

#[test]
fn each_budget_admits_its_bound_and_refuses_one_less() {
    let bytes = assembled(
        &".pool 10;.extern i()
        .routine cheap;.entry controller 1; end
        .routine dear;.entry controller 2; intrinsic r1, r1, r1, i; intrinsic r1, r1, r1, i; end
        .routine first;.entry start; frame r1; frame r1; frame r1; end
        .routine called;.entry export 0; frame r1; frame r1; frame r1; frame r1; end
        .routine check;.entry invariant \"a\";.entry quirk \"b\"; frame r1; end"
            .replace(';', "\n"),
    );
    let exact = Budget {
        update_instructions: 3,
        update_intrinsic_calls: 2,
        call_instructions: 5,
        frame_instructions: 10 * 3 + 2 + 2,
    };
    assert_eq!(Program::load(&bytes, &exact).unwrap().frame_instructions(), 34);
    for (budget, culprit) in [
        (Budget { update_instructions: 2, ..exact }, (Occasion::Controller, 2)),
        (Budget { update_intrinsic_calls: 1, ..exact }, (Occasion::Controller, 2)),
        (Budget { call_instructions: 4, ..exact }, (Occasion::Export, 0)),
        (Budget { call_instructions: 3, ..exact }, (Occasion::Start, 0)),
    ] {
        let Err(LoadError::OverBudget(entry)) = Program::load(&bytes, &budget) else {
            panic!("{budget:?}")
        };
        assert_eq!((entry.occasion, entry.key), culprit);
    }
    let refusal = Program::load(&bytes, &Budget { frame_instructions: 33, ..exact }).unwrap_err();
    assert_eq!(refusal, LoadError::FrameOverBudget(34));
}
