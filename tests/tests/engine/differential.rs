//! The compiler against a reference evaluator, on generated programs.
//!
//! `CAMWHEEL_CASES` sets how many programs run, and `CAMWHEEL_SEED` the seed of the first.

use arbitrary::Unstructured;
use camwheel_tests::generated::{Case, Construct, Coverage, check, seeds, shrink};
use camwheel_vm::instruction::Opcode;

/// Enough to execute the opcodes and every construct.
const DEFAULT_CASES: u64 = 150;

#[test]
fn generated_programs_do_what_the_reference_evaluator_does() {
    let seeds = seeds(DEFAULT_CASES);
    let cases = seeds.end - seeds.start;
    let mut coverage = Coverage::default();
    for seed in seeds {
        if check(&Case::of_seed(seed), &mut coverage).is_err() {
            let shrunk = shrink(Case::of_seed(seed));
            let disagreement = check(&shrunk, &mut coverage).unwrap_err();
            panic!("{shrunk}\n{disagreement}\nto rerun: CAMWHEEL_SEED={seed} CAMWHEEL_CASES=1");
        }
    }

    let Coverage { opcodes, constructs, frames, faults, overflows } = coverage;
    println!("{cases} programs played {frames} frames, and {faults} ended in a fault");
    println!("the reference evaluator confirmed {overflows} overflows");
    if cases >= DEFAULT_CASES {
        let missed: Vec<_> = Opcode::ALL.iter().filter(|it| !opcodes.contains(it)).collect();
        // Only a script format lowers to this, and the reference evaluator has none. `tests/native` executes it.
        assert_eq!(missed, [&Opcode::FailScript], "no generated program executed these");
        let missed: Vec<_> = Construct::ALL.iter().filter(|it| !constructs.contains(it)).collect();
        assert!(missed.is_empty(), "no generated program executed {missed:?}");
        assert!(frames as u64 >= 15 * cases, "the programs fault too soon to show much");
        assert!(overflows as u64 >= cases, "too few overflows are seen");
    }
}

/// A fuzzer begins with inputs like these.
#[test]
fn few_or_uniform_bytes_make_valid_programs() {
    for (byte, length) in [(0, 0), (0x55, 100), (0xFF, 300), (0x01, 4096), (0x63, 4096)] {
        let case: Case = Unstructured::new(&vec![byte; length]).arbitrary().unwrap();
        if let Err(disagreement) = check(&case, &mut Coverage::default()) {
            panic!("{case}\n{disagreement}\nfrom {length} bytes of {byte:#X}");
        }
    }
}
