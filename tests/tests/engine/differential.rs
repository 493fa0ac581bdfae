//! The compiler against a reference evaluator, on generated programs.
//!
//! `CAMWHEEL_CASES` sets how many programs run, and `CAMWHEEL_SEED` the seed of the first.

use std::env;

use arbitrary::Unstructured;
use camwheel_tests::generated::{Case, Coverage, check, shrink};
use camwheel_vm::instruction::Opcode;

/// Enough to execute every opcode.
const DEFAULT_CASES: u64 = 200;
const BYTES_PER_CASE: usize = 32 << 10;

fn setting(name: &str) -> Option<u64> {
    env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name} is no number")))
}

fn case(seed: u64) -> Case {
    let mut bytes = vec![0; BYTES_PER_CASE];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    Unstructured::new(&bytes).arbitrary().unwrap()
}

#[test]
fn generated_programs_do_what_the_reference_evaluator_does() {
    let first = setting("CAMWHEEL_SEED").unwrap_or(0);
    let cases = setting("CAMWHEEL_CASES").unwrap_or(DEFAULT_CASES);
    let mut coverage = Coverage::default();
    for seed in first..first + cases {
        if check(&case(seed), &mut coverage).is_err() {
            let shrunk = shrink(case(seed));
            let disagreement = check(&shrunk, &mut coverage).unwrap_err();
            panic!("{shrunk}\n{disagreement}\nto rerun: CAMWHEEL_SEED={seed} CAMWHEEL_CASES=1");
        }
    }

    let Coverage { opcodes, frames, faults } = coverage;
    println!("{cases} programs played {frames} frames, and {faults} ended in a fault");
    if cases >= DEFAULT_CASES {
        let missed: Vec<_> = Opcode::ALL.iter().filter(|it| !opcodes.contains(it)).collect();
        assert!(missed.is_empty(), "no generated program executed {missed:?}");
        assert!(frames as u64 >= 15 * cases, "the programs fault too soon to show much");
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
