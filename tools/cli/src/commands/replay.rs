//! `camwheel replay`.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result, Status},
    files::{Kind, OutputFile},
    program::Legend,
    replay::{Replay, Trial},
    run::{Checker, Class, Run, Storage, Summary, Tally, Trace},
    target::Target,
};

use super::{
    comparison::report,
    data::DataFlags,
    played::{Companions, Played},
    playing::play,
    setup::{Limit, parse_count},
    suite::Suite,
    summary::{self, Form},
};

const EXAMPLES: &str = "\
Examples:
  camwheel replay findings/stale-5d0c11aa.replay
  camwheel replay level-1.replay --rom game.rom --trace ours.jsonl
  camwheel replay game.replay --with edited.ctl
  camwheel replay findings --with game.ctl
  camwheel replay crash.recording --program game.ctl --record crash.replay";

/// Play a recorded run again, checking the hash of every frame
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A replay, from `run --record` or `fuzz`; a folder of them, as a regression suite; or a host's recording
    file: PathBuf,
    /// Play its inputs on this program too, and show where behaviour first changes
    #[arg(long, value_name = "NEW.ctl", conflicts_with_all = ["trace", "record"])]
    with: Option<PathBuf>,
    /// With --with, leave out a field, global, event or argument, as `diff` does
    #[arg(long, value_name = "NAME", value_delimiter = ',', requires = "with")]
    ignore: Vec<String>,
    #[command(flatten)]
    companions: Companions,
    #[command(flatten)]
    data: DataFlags,
    /// The level that a recording was made in, if --program is a game's own file [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    level: Option<u32>,
    /// Also print every global and event, and the use of the pool
    #[arg(long, conflicts_with = "with")]
    full: bool,
    /// Print one object, as `run` does, or with --with as `diff` does
    #[arg(long)]
    json: bool,
    /// Write every frame's hash, events, globals and entities, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write it as a replay, which holds its program and so needs no other file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    limit: Limit,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        if self.file.is_dir() {
            return self.run_folder(lab, console);
        }
        let limit = self.limit.max_instructions;
        let Played { replay, files, damage } =
            self.companions.open(lab, &self.file, self.level, &self.data, limit, console)?;
        match (self.play(lab, &replay, &files, console), damage) {
            (Ok(()), Some(damage)) => Err(damage),
            (played, damage) => {
                damage.into_iter().for_each(|damage| console.error(damage));
                played
            }
        }
    }

    fn run_folder(&self, lab: &Lab, console: &mut dyn Console) -> Result {
        let flags = [
            ("--program", self.companions.program.is_some()),
            ("--trace", self.trace.is_some()),
            ("--record", self.record.is_some()),
            ("--level", self.level.is_some()),
        ];
        if let Some((flag, _)) = flags.into_iter().find(|&(_, is_given)| is_given) {
            return Err(Error::file(
                &self.file,
                format_args!("it is a folder, and `{flag}` is for one file"),
            ));
        }
        let edited =
            self.with.as_ref().map(|edited| Target::open(lab, edited, console)).transpose()?;
        let of_scenario = edited.iter().flat_map(|target| target.plan.data.files());
        let data = Vec::from_iter(of_scenario.chain(self.data.named.iter().cloned()));
        let suite = Suite {
            lab,
            edited: edited.map(|target| target.plan.image),
            ignored: &self.ignore,
            roms: &self.companions.rom,
            data: &data,
            max_instructions: self.limit.max_instructions,
        };
        suite.run(&self.file, self.json, console)
    }

    fn play(
        &self,
        lab: &Lab,
        replay: &Replay,
        files: &[PathBuf],
        console: &mut dyn Console,
    ) -> Result {
        if let Some(edited) = &self.with {
            if let Some(divergence) = replay.divergence(replay.plan.frames)? {
                return Err(Error::wrong(format_args!(
                    "{divergence}\n  that is with its own program, so there is no recorded run to compare with"
                )));
            }
            return self.compare(lab, replay, edited, console);
        }
        let [mut trace_file, replay_file] = OutputFile::create_each(
            [(&self.trace, Kind::Trace), (&self.record, Kind::Replay)],
            files,
        )?;
        if let Some(file) = replay_file {
            file.commit_with(&replay.to_bytes()?)?;
        }
        if !replay.needs.is_empty() {
            console.note(format_args!("the fuzzer made this run{}", replay.needs_text()));
        }
        let mut storage = Storage::default();
        let mut run = Run::new(&replay.plan, &mut storage)?;
        let program = *run.program();
        let legend = Legend::of(&program)?;
        let mut checker = Checker::new(&legend, program);
        let mut observers =
            (Tally::new(&legend), trace_file.is_some().then(|| Trace::new(&legend)));
        let ending =
            play(&mut run, &mut observers, Some(&mut checker), console, |run, (_, trace)| {
                if let Some((trace, file)) = trace.as_mut().zip(trace_file.as_mut()) {
                    trace.write_frame(run, file)?;
                }
                Ok(replay.check_frame(run)?)
            });
        // The trace of a run that diverged is the one that is most wanted.
        if ending.as_ref().err().is_none_or(|error| error.status() == Status::Wrong) {
            trace_file.map(OutputFile::commit).transpose()?;
        }
        checker.end_run(&run, replay.finding.as_ref());
        let mut summary = Summary::new(&run, ending?, observers.0);
        for finding in checker.findings() {
            match finding.signature.class {
                _ if replay.finding.as_ref() == Some(&finding.signature) => {
                    summary.findings.push(finding.clone())
                }
                Class::Quirk => {}
                _ if summary.failure.is_some() && replay.finding.is_none() => {}
                _ => console.note(finding),
            }
        }
        if replay.finding.is_some() && summary.findings.is_empty() {
            console.note("the finding that the replay was made for no longer shows");
        }
        summary::report(&summary, Form::new(self.json, self.full), console)
    }

    fn compare(
        &self,
        lab: &Lab,
        replay: &Replay,
        edited: &Path,
        console: &mut dyn Console,
    ) -> Result {
        let Trial { comparison, mut findings, is_mended } =
            replay.try_with(lab, Target::open(lab, edited, console)?.plan.image, &self.ignore)?;
        if is_mended {
            console.note("the edited program does not have the replay's finding");
        }
        let agreement = format!("behaviour is the same in all {} frames", replay.plan.frames);
        let reported = report(&comparison, ["recorded", "edited"], &agreement, self.json, console);
        let last = match comparison.divergence {
            _ if reported.is_err() => None,
            Some(divergence) => {
                Some(format!("behaviour first changes in frame {}", divergence.frame))
            }
            None => findings.pop().map(|finding| finding.to_string()),
        };
        findings.iter().for_each(|finding| console.error(finding));
        reported?;
        last.map_or(Ok(()), |message| Err(Error::wrong(message)))
    }
}
