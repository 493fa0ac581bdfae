//! Whole frames of every bundled scenario, under any inputs, quotas, calls and options. Nothing is found in any.

#![no_main]

use camwheel_fuzz::scenario::Scenario;
use camwheel_lab::fuzzing::Case;

libfuzzer_sys::fuzz_target!(|input: (Scenario, Case)| input.0.fuzzer().play(&input.1));
