//! Generated valid programs: the compiled code does what the reference evaluator does, the dispatchers agree, and the
//! verified bounds hold.

#![no_main]

// Depending on the tests' crate would cost their dependencies and a second build of the compiler.
#[path = "../../../tests/src/generated/mod.rs"]
pub mod generated;

use arbitrary::Unstructured;
use camwheel_vm::image::Checksum;
use generated::{Case, Coverage, check, check_runs, shrink};

/// One case in this many is also reassembled, which costs nearly as much as compiling it.
const REASSEMBLED: u32 = 16;

/// Nearly every case here has rare features, so libFuzzer's entropic schedule would take most of the time. Only its
/// command line can turn that off.
fn restart_without_entropic_schedule() {
    #[cfg(unix)]
    {
        use std::{env, os::unix::process::CommandExt, process::Command};

        let arguments = Vec::from_iter(env::args_os());
        if let [program, rest @ ..] = &arguments[..]
            && !rest.iter().any(|argument| argument.as_encoded_bytes().starts_with(b"-entropic="))
        {
            let error = Command::new(program).arg("-entropic=0").args(rest).exec();
            panic!("cannot restart: {error}");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: restart_without_entropic_schedule(), |bytes: &[u8]| {
    let mut random = fastrand::Rng::with_seed(Checksum::of(bytes).0.into());
    let mut bytes = bytes.to_vec();
    // Most mutations change a program little or not at all, so half of the inputs only seed a new one.
    if random.bool() {
        random.fill(&mut bytes);
    }
    let case: Case = Unstructured::new(&bytes).arbitrary().expect("any bytes make a case");
    let checked = match random.u32(..REASSEMBLED) {
        0 => check(&case, &mut Coverage::default()),
        _ => check_runs(&case, &mut Coverage::default()).map(drop),
    };
    if let Err(disagreement) = checked {
        eprintln!("{disagreement}");
        let shrunk = shrink(case);
        panic!("{shrunk}\n{}", check(&shrunk, &mut Coverage::default()).unwrap_err());
    }
});
