//! Script instructions a second: Beneath a Steel Sky's declared format, beside an interpreter of it written in Rust.

mod by_hand;
mod declared;
mod module;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;

use crate::engine::time_frames;

const THREADS: usize = 100;
const VARIABLES: usize = 838;
const FIELDS: usize = 44;
const TIMED_FRAMES: u32 = 2_000;
const SAMPLES_A_ROUND: u32 = 3;

mod opcode {
    pub const PUSH_VARIABLE: u16 = 0;
    pub const LESS: u16 = 1;
    pub const PUSH_NUMBER: u16 = 2;
    pub const NOT_EQUAL: u16 = 3;
    pub const AND: u16 = 4;
    pub const SKIP_ZERO: u16 = 5;
    pub const POP_VARIABLE: u16 = 6;
    pub const MINUS: u16 = 7;
    pub const PLUS: u16 = 8;
    pub const SKIP: u16 = 9;
    pub const OR: u16 = 10;
    pub const CALL: u16 = 11;
    pub const MORE: u16 = 12;
    pub const EXIT: u16 = 13;
    pub const SWITCH: u16 = 14;
    pub const PUSH_FIELD: u16 = 15;
    pub const POP_FIELD: u16 = 16;
    pub const EQUAL: u16 = 17;
    pub const SKIP_NOT_ZERO: u16 = 18;
    pub const EXIT_EARLY: u16 = 19;
    pub const RESTART: u16 = 20;
}

/// What runs the scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Runner {
    Rust,
    CamwheelNative,
    Camwheel,
}

/// All that a run leaves, which every runner must agree on.
#[derive(Debug, PartialEq, Eq)]
struct State {
    instructions: u32,
    hash: u32,
    variables: Vec<u32>,
    compacts: Vec<u16>,
}

impl Runner {
    fn run(self, module: &[u8], frames: u32) -> Result<(Duration, State)> {
        match self {
            Self::Rust => run_by_hand(module, frames),
            Self::CamwheelNative => declared::run_natively(module, frames),
            Self::Camwheel => declared::interpret(module, frames),
        }
    }
}

fn run_by_hand(module: &[u8], frames: u32) -> Result<(Duration, State)> {
    let describe = |fault| anyhow!("{fault:?}");
    let mut machine = by_hand::Machine::new(module).map_err(describe)?;
    let time = time_frames(frames, |_| machine.frame().map_err(describe))?;
    let by_hand::Shared { variables, instructions, hash } = machine.shared;
    let compacts = machine.actors.iter().flat_map(|actor| actor.compact).collect();
    Ok((time, State { instructions, hash, variables: variables.into(), compacts }))
}

/// Times these runners, or all if none is named. Each figure is the fastest of its rounds.
pub fn write(output: &mut impl Write, runners: &[Runner], rounds: u32) -> Result<()> {
    let runners = if runners.is_empty() { Runner::value_variants() } else { runners };
    let module = module::generate();
    let (_, expected) = run_by_hand(&module, TIMED_FRAMES)?;
    let mut fastest = vec![Duration::MAX; runners.len()];
    for _ in 0..rounds * SAMPLES_A_ROUND {
        for (best, runner) in fastest.iter_mut().zip(runners) {
            let (time, state) = runner.run(&module, TIMED_FRAMES)?;
            ensure!(state == expected, "{runner:?} ends in another state than Rust does");
            *best = time.min(*best);
        }
    }
    let State { instructions, hash, .. } = expected;
    writeln!(output, "{instructions} script instructions a sample, with the checksum {hash:08x}")?;
    writeln!(output, "{:16} {:>17} {:>7}", "runner", "millions a second", "ns each")?;
    for (time, runner) in fastest.into_iter().zip(runners) {
        let name = runner.to_possible_value().unwrap_or_default();
        let each = time.as_nanos() as f64 / f64::from(instructions);
        writeln!(output, "{:16} {:>17.1} {each:>7.2}", name.get_name(), 1000.0 / each)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{opcode::*, *};

    #[test]
    fn every_runner_ends_in_the_same_state() -> Result<()> {
        let module = module::generate();
        let (_, timed) = run_by_hand(&module, TIMED_FRAMES)?;
        assert_eq!((timed.instructions, timed.hash), (2_518_837, 0x37fd_a8a6));
        let (_, expected) = run_by_hand(&module, 50)?;
        for runner in [Runner::CamwheelNative, Runner::Camwheel] {
            assert_eq!(runner.run(&module, 50)?.1, expected, "{runner:?}");
        }
        Ok(())
    }

    /// The comparison is fair only if Rust pays for the same checks.
    #[test]
    fn every_runner_refuses_the_same_scripts() {
        let pushes = |count: usize| [[PUSH_NUMBER, 1].repeat(count), vec![EXIT]].concat();
        let switch = |count: u16| {
            [&[PUSH_NUMBER, 1, SWITCH, count][..], &[0, 0].repeat(count.into()), &[2, EXIT]]
                .concat()
        };
        let spin = |count: usize| [[SKIP, 0].repeat(count - 1), vec![EXIT]].concat();
        let call = |count: u16| [&[PUSH_NUMBER, 1].repeat(4)[..], &[CALL, count, 0, EXIT]].concat();
        for (sound, faulty) in [
            (pushes(19), pushes(20)),
            (switch(64), switch(65)),
            (spin(1000), spin(1001)),
            (call(3), call(4)),
            (vec![PUSH_VARIABLE, 4 * 837, EXIT], vec![PUSH_VARIABLE, 4 * 838, EXIT]),
            (vec![PUSH_FIELD, 2 * 43, EXIT], vec![PUSH_FIELD, 2 * 44, EXIT]),
            (vec![SKIP, 0, EXIT], vec![SKIP, 2, EXIT]),
            (vec![EXIT], vec![POP_VARIABLE, 0, EXIT]),
            (vec![EXIT], vec![PUSH_NUMBER]),
            (vec![EXIT], vec![21, EXIT]),
        ] {
            for runner in Runner::value_variants() {
                let runs = |script: &[u16]| {
                    let words = [&[THREADS as u16], &[THREADS as u16 + 1; THREADS][..], script];
                    let module = words.concat().into_iter().flat_map(u16::to_le_bytes);
                    runner.run(&module.collect::<Vec<_>>(), 1).is_ok()
                };
                assert!(runs(&sound), "{runner:?} on {sound:?}");
                assert!(!runs(&faulty), "{runner:?} on {faulty:?}");
            }
        }
    }
}
