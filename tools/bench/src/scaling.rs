//! How Camwheel's costs grow with the pool and with the program. Each figure is the fastest of its rounds.

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_runtime::{Budget, Program};
use cpu_time::ThreadTime;

use crate::engines::{camwheel, native};
use crate::workload::Checkpoint;

const INTERFACE: &str = include_str!("../workloads/interface.ctl");
const SWARM: &str = include_str!("../workloads/swarm.ctl");
const ENEMY: &str = include_str!("../workloads/enemy.ctl");

const POOL_SIZES: [usize; 3] = [100, 1_000, 10_000];
/// Updates in one sample, whatever the pool's size. The largest pool still runs for 200 frames.
const UPDATES: usize = 2_000_000;
const CORPUS_MULTIPLES: [usize; 2] = [1, 10];

pub fn write(output: &mut impl Write, rounds: u32) -> Result<()> {
    let mut pools = [Duration::MAX; POOL_SIZES.len()];
    let mut programs = [[Duration::MAX; 2]; CORPUS_MULTIPLES.len()];
    let corpus_lines: usize =
        camwheel_corpus::MODULES.iter().map(|(_, text)| code_lines(text)).sum();
    for _ in 0..rounds {
        for (best, slots) in pools.iter_mut().zip(POOL_SIZES) {
            *best = time_swarm(slots, (UPDATES / slots) as u32)?.min(*best);
        }
        for (best, multiple) in programs.iter_mut().zip(CORPUS_MULTIPLES) {
            let [compiling, verifying] = time_build(corpus_lines, multiple)?;
            *best = [compiling.min(best[0]), verifying.min(best[1])];
        }
    }

    writeln!(output, "swarm, with every slot live\n slots  ns an entity")?;
    for (time, slots) in pools.into_iter().zip(POOL_SIZES) {
        writeln!(output, "{slots:>6} {:>13.2}", time.as_nanos() as f64 / UPDATES as f64)?;
    }
    writeln!(output, "\nCopies of enemy, against the corpus's {corpus_lines} lines of code")?;
    writeln!(output, "corpora    compile     verify")?;
    for ([compiling, verifying], multiple) in programs.into_iter().zip(CORPUS_MULTIPLES) {
        writeln!(output, "{multiple:>7} {compiling:>10.2?} {verifying:>10.2?}")?;
    }
    Ok(())
}

/// Times `swarm` in a full pool of this size, and checks it against native Rust.
fn time_swarm(slots: usize, frames: u32) -> Result<Duration> {
    let interface =
        replace(INTERFACE, "ENTITY_COUNT: i32 = 100", &format!("ENTITY_COUNT: i32 = {slots}"))?;
    let text = replace(SWARM, "use \"interface.ctl\";", &format!("{interface}\npool {slots};"))?;
    let image = compile(Source::new("swarm.ctl", text), &FileResolver::new())?.image;
    let sample = camwheel::run_image(&image, frames)?;
    Checkpoint { frames, checksum: native::run_swarm(slots, frames)?.checksum }
        .verify(sample.checksum)?;
    Ok(sample.time)
}

/// Times compiling, and then loading and verifying, a program of `modules` modules with about `lines` lines of code each.
///
/// The corpus's games have different interfaces and cannot be one program, so this one is made of renamed copies of
/// `enemy`, each with functions and constants of its own.
fn time_build(lines: usize, modules: usize) -> Result<[Duration; 2]> {
    const NAMES: [&str; 8] = [
        "PLAYER",
        "TOP_SPEED",
        "CHASE_FRAMES",
        "roll()",
        "distance_to_player",
        "steer",
        "advance",
        "Enemy",
    ];
    let controller = ENEMY.split_once("\n}\n").map_or(ENEMY, |(_start, rest)| rest);
    let controller = replace(controller, " = 0x01", "")?;
    let copies = lines.div_ceil(code_lines(&controller));

    let (mut resolver, mut root) = (FileResolver::new(), INTERFACE.to_owned());
    for module in 0..modules {
        let rename = |copy: usize| {
            let prefixed = |text: String, name: &&str| {
                text.replace(name, &format!("n{}_{name}", module * copies + copy))
            };
            NAMES.iter().fold(controller.clone(), prefixed)
        };
        resolver = resolver
            .with_module(format!("part{module}"), (0..copies).map(rename).collect::<String>());
        root += &format!("use part{module};\n");
    }

    let start = ThreadTime::try_now()?;
    let image = compile(Source::new("copies.ctl", root), &resolver)?.image;
    let compiling = start.try_elapsed()?;
    let start = ThreadTime::try_now()?;
    Program::load(&image, &Budget::UNLIMITED)?;
    Ok([compiling, start.try_elapsed()?])
}

/// Counts the lines that are neither blank nor comments.
fn code_lines(text: &str) -> usize {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}

fn replace(text: &str, old: &str, new: &str) -> Result<String> {
    ensure!(text.contains(old), "a workload no longer contains `{old}`");
    Ok(text.replace(old, new))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_larger_swarm_agrees_with_native() -> Result<()> {
        time_swarm(1_000, 3).map(drop)
    }

    #[test]
    fn the_renamed_copies_compile_and_verify() -> Result<()> {
        time_build(200, 2).map(drop)
    }
}
