//! The debugger's expressions, one to a line. What parses can be printed and read back, and then has the same value at
//! every stop of a run.

#![no_main]

use std::num::NonZeroU32;

use camwheel_fuzz::debugged::DEBUGGER;
use camwheel_lab::{
    Result,
    debug::{Command, Expression, FrontEnd, Paused, Stop},
};

/// An expression, and the same after printing and reading.
struct Twins(Vec<[Expression; 2]>);

impl FrontEnd for Twins {
    fn stopped(&mut self, _: &Stop, paused: &mut Paused<'_>) -> Result<Command> {
        for twins in &self.0 {
            let [first, second] = twins.each_ref().map(|it| paused.evaluate(it, 0).ok());
            assert_eq!(first.map(|it| it.to_string()), second.map(|it| it.to_string()));
            _ = paused.pinned(&twins[0], 0);
        }
        let onward = Command::Step(NonZeroU32::new(5).unwrap());
        Ok(if paused.can(onward) { onward } else { Command::Quit })
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parsed = text.lines().filter_map(|line| line.parse::<Expression>().ok());
    let twins = parsed.filter_map(|expression| {
        let printed = expression.to_string();
        // Printing adds brackets, which may pass the limit on length.
        let again = printed.parse().inspect_err(|error| assert!(printed.len() > 256, "{error}"));
        Some([expression, again.ok()?])
    });
    DEBUGGER.with(|debugger| debugger.run(&mut Twins(twins.collect()))).unwrap();
});
