//! Checking and timing. No time counts unless its run had the right checksum.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::engines::{Engine, Entry, Sample};
use crate::workload::{Checkpoint, Workload};

const SAMPLES_PER_ROUND: u32 = 3;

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

    fn run_to(self, Checkpoint { frames, checksum }: Checkpoint) -> Result<Sample> {
        let Self { workload, engine, entry } = self;
        let name = || format!("{} on {} ({})", workload.name(), engine.name(), entry.name());
        let sample = engine.run(workload, entry, frames).with_context(name)?;
        ensure!(
            sample.checksum == checksum,
            "{}: the checksum after frame {frames} is {:08x}, but should be {checksum:08x}",
            name(),
            sample.checksum,
        );
        Ok(sample)
    }
}

/// Times every case in each round, so that a slow spell of the machine falls on all alike.
pub fn measure(cases: &[Case], rounds: u32) -> Result<Vec<Measurement>> {
    let unmeasured = |&case| Measurement { case, nanoseconds: f64::INFINITY, checksum: 0 };
    let mut measurements: Vec<Measurement> = cases.iter().map(unmeasured).collect();
    for _ in 0..rounds {
        for Measurement { case, nanoseconds, checksum } in &mut measurements {
            for _ in 0..SAMPLES_PER_ROUND {
                let sample = case.run_to(case.workload.timed_length())?;
                let total = sample.time.div_duration_f64(Duration::from_nanos(1));
                *nanoseconds = nanoseconds.min(total / case.workload.timed_units());
                *checksum = sample.checksum;
            }
        }
    }
    Ok(measurements)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use clap::ValueEnum;

    use super::*;
    use crate::engines;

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
    fn every_engine_reaches_every_checksum() -> Result<()> {
        Case::all(Workload::value_variants(), engines::ALL).into_iter().try_for_each(Case::check)
    }

    #[test]
    fn a_wrong_first_frame_is_an_error() {
        assert_eq!(
            scripted(Workload::Tick)[0].check().unwrap_err().to_string(),
            "tick on scripted (each): the checksum after frame 1 is b35aae50, but should be 11efbf0c"
        );
    }

    #[test]
    fn a_timed_run_with_a_wrong_checksum_is_an_error() {
        let error = measure(&scripted(Workload::Swarm), 1).err().unwrap();
        assert!(error.to_string().ends_with("should be 12ba6b11"));
    }

    #[test]
    fn the_figure_is_the_fastest_sample_over_its_calls() {
        assert_eq!(measure(&scripted(Workload::Tick), 2).unwrap()[0].nanoseconds, 20.0);
    }
}
