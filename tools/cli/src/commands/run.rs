//! `camwheel run`.

use std::path::PathBuf;

use camwheel_lab::{
    Lab,
    console::Console,
    error::Result,
    files::{Kind, OutputFile},
    program::Legend,
    replay::Recorder,
    run::{Checker, Ending, Run, Storage, Summary, Tally, Trace, USUALLY_COUNTED_INSTRUCTIONS},
    target::Target,
};

use super::{
    campaign,
    playing::play,
    resume::Resume,
    setup::{Setup, parse_count},
    summary::{self, Form},
};

const EXAMPLES: &str = "\
Examples:
  camwheel run
  camwheel run fountain --frames 300 --input pressure=255@60 --json
  camwheel run arena.toml --ticks 3 --option hard
  camwheel run game.ctl --param PERIOD=60,90 --trace game.jsonl
  camwheel run game.ctl --check --record game.replay
  camwheel run levels --campaign";

/// Play a scenario, a .ctl file, an image or a cartridge's level, and sum up the run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name from `camwheel list`, a scenario .toml, a .ctl file, an image, a cartridge or a level file [default: the host's program, or the bundled demo]
    target: Option<PathBuf>,
    /// End after this frame, if not before [default: 600, 30000 for a cartridge, or the scenario's own]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    frames: Option<u32>,
    /// The first state of the generator behind `random` [default: 0, or the scenario's own]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u32>,
    #[command(flatten)]
    setup: Setup,
    /// Play every level of a cartridge or a folder in order, from --level, with what each carries over; a row a level
    #[arg(long, requires = "target", conflicts_with_all = ["trace", "record", "snapshot", "resume", "cast"])]
    campaign: bool,
    /// Also look for stale refs, and check the pool and the game after every frame
    #[arg(long)]
    check: bool,
    /// Count the instructions of every frame, however long the run, and show each controller's most
    #[arg(long, conflicts_with = "campaign")]
    meter: bool,
    /// Also print every global and event, the use of the pool, and the most instructions taken
    #[arg(long, conflicts_with = "campaign")]
    full: bool,
    /// Print the whole summary as one object
    #[arg(long)]
    json: bool,
    /// Write every frame's hash, events, globals and entities, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write a snapshot of the last state, unless the run fails
    #[arg(long, value_name = "FILE")]
    snapshot: Option<PathBuf>,
    /// Go on from a snapshot, even if the program has been edited since; give the same options and params
    #[arg(long, value_name = "FILE", conflicts_with = "record")]
    resume: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        if let Some(name) = self.target.as_ref().filter(|_| self.campaign) {
            let Self { ref setup, frames, seed, check, json, .. } = self;
            return campaign::Flags { setup, frames, seed, check, json }.run(lab, name, console);
        }
        let Target { mut plan, mut files } =
            self.setup.open(lab, self.target.as_deref(), console)?;
        plan.frames = self.frames.unwrap_or(plan.frames);
        plan.seed = self.seed.unwrap_or(plan.seed);
        let mut storage = Storage::default();
        let mut run = Run::new(&plan, &mut storage)?;
        let mut carried = Vec::new();
        if let Some(path) = &self.resume {
            carried =
                Resume { lab, path, frames: self.frames, seed: self.seed, setup: &self.setup }
                    .apply(&mut run, &plan, console)?;
            files.push(path.clone());
        }
        self.setup.check_inputs_by(run.last_frame(), self.frames.is_some(), console)?;
        let [mut trace_file, replay_file, snapshot_file] = OutputFile::create_each(
            [
                (&self.trace, Kind::Trace),
                (&self.record, Kind::Replay),
                (&self.snapshot, Kind::Snapshot),
            ],
            &files,
        )?;

        // Scripts compare summaries, and a count changes with the compiler, so JSON has one only on request.
        let is_counted = self.meter || self.full && !self.json;
        if is_counted {
            run.count(if self.meter { u64::MAX } else { USUALLY_COUNTED_INSTRUCTIONS });
        }
        let program = *run.program();
        let legend = Legend::of(&program)?;
        let mut observers =
            (Tally::new(&legend), trace_file.is_some().then(|| Trace::new(&legend)));
        let mut checker = self.check.then(|| Checker::new(&legend, program));
        let mut recorder = replay_file.is_some().then(|| Recorder::new(&plan)).transpose()?;
        let ending =
            play(&mut run, &mut observers, checker.as_mut(), console, |run, (_, trace)| {
                if let Some((trace, file)) = trace.as_mut().zip(trace_file.as_mut()) {
                    trace.write_frame(run, file)?;
                }
                recorder.iter_mut().for_each(|recorder| recorder.end_frame(run));
                Ok(())
            })?;
        let findings = checker.as_ref().map(Checker::errors).unwrap_or_default();

        trace_file.map(OutputFile::commit).transpose()?;
        if let Some((file, recorder)) = replay_file.zip(recorder) {
            let mut replay = recorder.finish();
            replay.finding = findings.first().map(|finding| finding.signature.clone());
            file.commit_with(&replay.to_bytes()?)?;
        }
        match (snapshot_file, ending) {
            (Some(_), Ending::Failed(_)) => console.note(
                "no snapshot was written, since a failed run cannot play on; end it a frame sooner with --frames",
            ),
            (Some(file), _) => file.commit_with(&run.snapshot()?)?,
            (None, _) => {}
        }
        let instructions = is_counted.then(|| run.taken()).flatten();
        let summary =
            Summary { findings, carried, instructions, ..Summary::new(&run, ending, observers.0) };
        let reported = summary::report(&summary, Form::new(self.json, self.full), console);
        match summary.instructions.filter(|_| self.meter && !self.json) {
            Some(taken) => reported.and(summary::print_updates(&taken, console)),
            None => reported,
        }
    }
}
