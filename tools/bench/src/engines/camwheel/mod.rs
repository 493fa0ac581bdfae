//! Camwheel as an embedder uses it: the compiler's own output, verified, and run by the scheduler.

mod arena;
mod synthetic;

use std::time::{Duration, Instant};

use anyhow::Result;
use camwheel_runtime::{
    BackEnd, Budget, Engine as Run, Game, Program, SetupError, World, state_words,
};

use self::arena::Arena;
use crate::engine::{Engine, Entry, Sample, time_frames};
use crate::host::{Host, Inputs};
use crate::workload::Workload;

/// One of its two back ends.
#[derive(Clone, Copy)]
pub enum Camwheel {
    Interpreted,
    Native,
}

/// A workload's host.
trait Scene: Game {
    /// Sets a frame's inputs.
    fn supply(world: &World<'_>, inputs: Inputs);

    fn checksum_of(&self, world: &World<'_>) -> u32;
}

impl Engine for Camwheel {
    fn name(&self) -> &'static str {
        match self {
            Self::Interpreted => "camwheel",
            Self::Native => "camwheel-native",
        }
    }

    /// A run of its own, so that reading the clock adds nothing to the samples.
    fn frame_times(&self, workload: Workload) -> Result<Option<Vec<Duration>>> {
        let length = workload.timed_length();
        let mut times = Vec::with_capacity(length.frames as usize);
        length.verify(self.play(workload, length.frames, Some(&mut times))?.checksum)?;
        Ok(Some(times))
    }

    fn run(&self, workload: Workload, _: Entry, frames: u32) -> Result<Sample> {
        self.play(workload, frames, None)
    }
}

/// Runs any image that was built against `workloads/interface.ctl`.
pub fn run_image(image: &[u8], frames: u32) -> Result<Sample> {
    play(image, Host::new(), |run| Ok(run), frames, None)
}

impl Camwheel {
    fn play(
        self,
        workload: Workload,
        frames: u32,
        times: Option<&mut Vec<Duration>>,
    ) -> Result<Sample> {
        macro_rules! play {
            ($file:literal, $scene:expr) => {{
                mod built {
                    include!(concat!(env!("OUT_DIR"), "/", $file));
                }
                match self {
                    Self::Interpreted => play(built::IMAGE, $scene, |run| Ok(run), frames, times),
                    Self::Native => play(
                        built::IMAGE,
                        $scene,
                        |run| run.with_native(built::Native),
                        frames,
                        times,
                    ),
                }
            }};
        }
        match workload {
            Workload::Tick => play!("tick.rs", Host::new()),
            Workload::Swarm => play!("swarm.rs", Host::new()),
            Workload::Enemy => play!("enemy.rs", Host::new()),
            Workload::Loop => play!("loop.rs", Host::new()),
            Workload::Projectiles => play!("projectiles.rs", Arena(Host::new())),
        }
    }
}

/// `choose` gives the engine its back end.
fn play<S: Scene, B: BackEnd>(
    image: &[u8],
    scene: S,
    choose: impl for<'a> FnOnce(Run<'a, S>) -> Result<Run<'a, S, B>, SetupError>,
    frames: u32,
    mut times: Option<&mut Vec<Duration>>,
) -> Result<Sample> {
    let program = Program::load(image, &Budget::UNLIMITED)?;
    let mut words = vec![0; state_words(program.image().shape)];
    let mut engine = choose(Run::new(program, &mut words, scene)?)?;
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
