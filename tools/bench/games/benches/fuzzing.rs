//! How many frames a second the fuzzer plays on one core, with every check on.

use camwheel_lab::{
    console::Transcript,
    error::{Error, Result},
    fuzz::{Settings, Witness, campaign},
    replay::Replay,
    run::Finding,
    target::Target,
};
use cpu_time::ProcessTime;

const SETTINGS: Settings = Settings::new(256, 600);

/// A finding would add its shrinking to the time.
struct ExpectsNothing;

impl Witness for ExpectsNothing {
    fn progress(&mut self, _: u32) {}

    fn finding(&mut self, finding: &Finding, _: &Replay) -> Result {
        Err(Error::wrong(finding))
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    println!("scenario         frames a second   runs a second");
    for name in ["fountain-full", "shooter", "demo"] {
        let plan = Target::bundled(camwheel_games::lab(), name, &mut Transcript::default())?.plan;
        let start = ProcessTime::now();
        let report = campaign(&plan, &SETTINGS, &mut ExpectsNothing)?;
        let seconds = start.elapsed().as_secs_f64();
        let (frames, runs) = (report.frames as f64 / seconds, f64::from(report.runs) / seconds);
        println!("{name:16} {frames:15.0} {runs:15.0}");
    }
    Ok(())
}
