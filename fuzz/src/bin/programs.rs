//! Generated valid programs: the compiled code does what the reference evaluator does, the dispatchers agree, and the
//! verified bounds hold.

#![no_main]

// Depending on the tests' crate would cost their dependencies and a second build of the compiler.
#[path = "../../../tests/src/generated/mod.rs"]
pub mod generated;

use generated::{Case, Coverage, check, shrink};

libfuzzer_sys::fuzz_target!(|case: Case| {
    if let Err(disagreement) = check(&case, &mut Coverage::default()) {
        eprintln!("{disagreement}");
        let shrunk = shrink(case);
        panic!("{shrunk}\n{}", check(&shrunk, &mut Coverage::default()).unwrap_err());
    }
});
