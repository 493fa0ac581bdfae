//! Checking and timing. No time counts unless its run had the right checksum.

use std::time::Duration;

use anyhow::{Context, Result};

use crate::engine::{Engine, Entry, Sample};
use crate::workload::{Checkpoint, Workload};

/// One workload on one engine, driven one way.
#[derive(Clone, Copy)]
pub struct Case {
    pub workload: Workload,
    pub engine: &'static dyn Engine,
    pub entry: Entry,
}

/// A case's fastest sample.
pub struct Measurement {
    pub case: Case,
    /// Nanoseconds a controller call, or an iteration of `loop`.
    pub nanoseconds: f64,
    pub checksum: u32,
    /// Each frame's fastest time in any round, which leaves out the machine's interruptions but not a frame that has
    /// more to do. Empty if the engine's frames are not reported.
    pub frame_times: Vec<Duration>,
}

impl Measurement {
    /// The mean and the worst whole frame.
    pub fn mean_and_worst_frame(&self) -> Option<(Duration, Duration)> {
        let worst = *self.frame_times.iter().max()?;
        Some((self.frame_times.iter().sum::<Duration>() / self.frame_times.len() as u32, worst))
    }

    fn keep_fastest_frames(&mut self, mut times: Vec<Duration>) {
        for (time, &earlier) in times.iter_mut().zip(&self.frame_times) {
            *time = earlier.min(*time);
        }
        self.frame_times = times;
    }
}

impl Case {
    /// Every case of these workloads and engines, ordered by workload and then by engine.
    pub fn all(workloads: &[Workload], engines: &[&'static dyn Engine]) -> Vec<Self> {
        let mut cases = Vec::new();
        for &workload in workloads {
            for &engine in engines {
                cases.extend(engine.entries().iter().map(|&entry| Self {
                    workload,
                    engine,
                    entry,
                }));
            }
        }
        cases
    }

    /// Checks the checksums after one frame and after the timed length.
    pub fn check(self) -> Result<()> {
        self.run_to(self.workload.first_frame())?;
        self.run_to(self.workload.timed_length())?;
        Ok(())
    }

    pub fn run_to(self, checkpoint: Checkpoint) -> Result<Sample> {
        let Self { workload, engine, entry } = self;
        let name = || format!("{} on {} ({})", workload.name(), engine.name(), entry.name());
        let sample = engine.run(workload, entry, checkpoint.frames).with_context(name)?;
        checkpoint.verify(sample.checksum).with_context(name)?;
        Ok(sample)
    }
}

/// Times every case in each round, so that a slow spell of the machine falls on all alike.
pub fn measure(cases: &[Case], rounds: u32) -> Result<Vec<Measurement>> {
    let unmeasured = |&case| Measurement {
        case,
        nanoseconds: f64::INFINITY,
        checksum: 0,
        frame_times: Vec::new(),
    };
    let mut measurements: Vec<Measurement> = cases.iter().map(unmeasured).collect();
    for round in 0..rounds {
        for measurement in &mut measurements {
            let case = measurement.case;
            for _ in 0..case.engine.samples(round) {
                let sample = case.run_to(case.workload.timed_length())?;
                let total = sample.time.div_duration_f64(Duration::from_nanos(1));
                measurement.nanoseconds =
                    measurement.nanoseconds.min(total / case.workload.timed_units());
                measurement.checksum = sample.checksum;
                if let Some(times) = case.engine.frame_times(case.workload)? {
                    measurement.keep_fastest_frames(times);
                }
            }
        }
    }
    Ok(measurements)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;
    use crate::engines::{self, native::Native};

    /// Reports 8 ms and then 4 ms before slowing down, always with `tick`'s timed checksum.
    struct Scripted(AtomicUsize);

    impl Engine for Scripted {
        fn name(&self) -> &'static str {
            "scripted"
        }

        fn run(&self, _: Workload, _: Entry, _: u32) -> Result<Sample> {
            let milliseconds = [8, 4].get(self.0.fetch_add(1, Ordering::Relaxed)).unwrap_or(&9);
            Ok(Sample { time: Duration::from_millis(*milliseconds), checksum: 0xb35a_ae50 })
        }
    }

    fn scripted(workload: Workload) -> Vec<Case> {
        Case::all(&[workload], &[Box::leak(Box::new(Scripted(AtomicUsize::new(0))))])
    }

    #[test]
    fn native_reaches_every_checksum() -> Result<()> {
        Case::all(&Workload::ALL, &[&Native]).into_iter().try_for_each(Case::check)
    }

    #[test]
    fn every_engine_agrees_with_native_over_a_short_run() -> Result<()> {
        for case in Case::all(&Workload::ALL, engines::ALL) {
            let frames = case.workload.timed_length().frames.div_ceil(20);
            let checksum = Native.run(case.workload, Entry::Each, frames)?.checksum;
            case.run_to(Checkpoint { frames, checksum })?;
        }
        Ok(())
    }

    #[test]
    fn the_worst_frame_is_one_that_is_slow_in_every_round() {
        let mut measurement = measure(&scripted(Workload::Tick), 1).unwrap().remove(0);
        assert_eq!(measurement.mean_and_worst_frame(), None);
        for round in [[90, 2, 7], [1, 80, 6]] {
            measurement.keep_fastest_frames(round.map(Duration::from_micros).into());
        }
        let expected = (Duration::from_micros(3), Duration::from_micros(6));
        assert_eq!(measurement.mean_and_worst_frame(), Some(expected));
    }

    #[test]
    fn a_wrong_first_frame_is_an_error() {
        assert_eq!(
            format!("{:#}", scripted(Workload::Tick)[0].check().unwrap_err()),
            "tick on scripted (each): the checksum after frame 1 is b35aae50, but should be 11efbf0c"
        );
    }

    #[test]
    fn a_timed_run_with_a_wrong_checksum_is_an_error() {
        let error = measure(&scripted(Workload::Swarm), 1).err().unwrap();
        assert!(format!("{error:#}").ends_with("should be 12ba6b11"));
    }

    #[test]
    fn the_figure_is_the_fastest_sample_over_its_calls() {
        assert_eq!(measure(&scripted(Workload::Tick), 2).unwrap()[0].nanoseconds, 20.0);
    }
}
