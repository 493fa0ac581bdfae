//! Camwheel as an embedder uses it: the compiler's own output, verified, and run by the scheduler.

mod arena;
mod synthetic;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use camwheel_runtime::{Budget, Game, Program, World, state_words};

use self::arena::Arena;
use crate::engine::{Engine, Entry, Sample, time_frames};
use crate::host::{Host, Inputs};
use crate::workload::Workload;

pub struct Camwheel;

/// A workload's host.
trait Scene: Game {
    /// Sets a frame's inputs.
    fn supply(world: &World<'_>, inputs: Inputs);

    fn checksum_of(&self, world: &World<'_>) -> u32;
}

impl Engine for Camwheel {
    fn name(&self) -> &'static str {
        "camwheel"
    }

    /// A run of its own, so that reading the clock adds nothing to the samples.
    fn frame_times(&self, workload: Workload) -> Result<Option<Vec<Duration>>> {
        let length = workload.timed_length();
        let mut times = Vec::with_capacity(length.frames as usize);
        length.verify(play_workload(workload, length.frames, Some(&mut times))?.checksum)?;
        Ok(Some(times))
    }

    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        play_workload(workload, frames, None)
    }
}

/// Runs any image that was built against `workloads/interface.ctl`.
pub fn run_image(image: &[u8], frames: u32) -> Result<Sample> {
    play(image, Host::new(), frames, None)
}

fn play_workload(
    workload: Workload,
    frames: u32,
    times: Option<&mut Vec<Duration>>,
) -> Result<Sample> {
    match workload {
        Workload::Projectiles => play(image(workload), Arena(Host::new()), frames, times),
        _ => play(image(workload), Host::new(), frames, times),
    }
}

fn play<S: Scene>(
    image: &[u8],
    scene: S,
    frames: u32,
    mut times: Option<&mut Vec<Duration>>,
) -> Result<Sample> {
    let program = Program::load(image, &Budget::UNLIMITED)?;
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = camwheel_runtime::Engine::new(program, &mut words, scene)
        .map_err(|error| anyhow!("{error}"))?;
    engine.start(&mut ())?;
    let time = time_frames(frames, |inputs| {
        // The thread's CPU clock takes a system call to read, which is too slow for one frame.
        let stopwatch = times.as_mut().map(|times| (times, Instant::now()));
        S::supply(engine.world(), inputs);
        engine.step(&mut ())?;
        if let Some((times, start)) = stopwatch {
            times.push(start.elapsed());
        }
        Ok(())
    })?;
    Ok(Sample { time, checksum: engine.game().checksum_of(engine.world()) })
}

fn image(workload: Workload) -> &'static [u8] {
    match workload {
        Workload::Tick => include_bytes!(concat!(env!("OUT_DIR"), "/tick")),
        Workload::Swarm => include_bytes!(concat!(env!("OUT_DIR"), "/swarm")),
        Workload::Enemy => include_bytes!(concat!(env!("OUT_DIR"), "/enemy")),
        Workload::Loop => include_bytes!(concat!(env!("OUT_DIR"), "/loop")),
        Workload::Projectiles => include_bytes!(concat!(env!("OUT_DIR"), "/projectiles")),
    }
}
