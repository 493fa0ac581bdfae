//! `camwheel fuzz`.

mod scribe;
mod status;
mod time;

use std::{
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use camwheel_compiler::text::counted;
use camwheel_lab::{
    Lab,
    console::{Console, HEADING},
    error::{Error, Result},
    files,
    fuzz::{
        Account, Corpus, DEFAULT_FRAMES, DEFAULT_RUNS, End, Report, ScriptReach, Settings, Share,
        Stretch, Tracefile, campaign_with,
    },
    run::Class,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;

use super::setup::{Setup, parse_count};
pub use scribe::finding_as_json;
use scribe::{Found, Scribe};
use status::Status;

/// A whole game's scripts have thousands.
const MOST_LISTED_STRETCHES: usize = 100;

const EXAMPLES: &str = "\
Examples:
  camwheel fuzz game.ctl
  camwheel fuzz arena.toml --quirks --option hard
  camwheel fuzz game.ctl --time 10m --corpus corpus --coverage fuzz.info
  camwheel fuzz game.ctl --runs 100000 --shard 2/8 --out findings";

/// Search for inputs, seeds and pool pressure that break a program, and save each finding as a short replay
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name from `camwheel list`, a scenario .toml, a .ctl file, an image or a cartridge [default: the host's program]
    target: Option<PathBuf>,
    /// Decides every choice that the fuzzer makes [default: 0, or a fresh one if the corpus has entries]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    seed: Option<u32>,
    /// How many runs to play, in all shards together [default: 1000, or no limit with --time]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    runs: Option<u32>,
    /// End after this long: 90s, 10m, 2h or 1h30m
    #[arg(long, value_name = "TIME", value_parser = time::parse_time)]
    time: Option<Duration>,
    /// The most frames in a run [default: 600, or the scenario's own if that is less]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    frames: Option<u32>,
    /// How many threads to use; the findings are the same [default: one a core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Play only part I of N; count the parts from 0 or from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = parse_shard)]
    shard: (u32, NonZeroU32),
    /// The folder for the findings, made when there is one
    #[arg(long, value_name = "DIR", default_value = "findings")]
    out: PathBuf,
    /// Begin with the runs in this folder, and add those that reach something new; shards may share it
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// Write which lines and states were reached, as an lcov tracefile
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,
    /// Treat the originals' known quirks as findings
    #[arg(long)]
    quirks: bool,
    /// Fail on suspicions of this class; repeat it, or use commas
    #[arg(long, value_name = "CLASS", value_delimiter = ',', value_parser = suspicion_parser())]
    deny: Vec<Class>,
    #[command(flatten)]
    setup: Setup,
    /// Print one object with the findings, the suspicions and the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    varied: super::variety::Flags,
}

fn parse_shard(text: &str) -> std::result::Result<(u32, NonZeroU32), String> {
    let parts = text
        .split_once('/')
        .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
    parts
        .filter(|&(index, count): &(u32, NonZeroU32)| index <= count.get())
        .ok_or_else(|| "write I/N, with I at most N".to_owned())
}

fn suspicion_parser() -> impl TypedValueParser<Value = Class> {
    PossibleValuesParser::new(Class::SUSPICIONS.map(Class::name)).try_map(|name| {
        Class::SUSPICIONS.into_iter().find(|class| class.name() == name).ok_or("no such class")
    })
}

impl Arguments {
    fn settings(&self, frames: u32, corpus: Option<&Corpus>) -> Settings {
        let usual_runs = if self.time.is_some() { u32::MAX } else { DEFAULT_RUNS };
        Settings {
            seed: self.seed.or_else(|| corpus.map(Corpus::fresh_seed)).unwrap_or(0),
            time: self.time,
            shard: self.shard.0,
            shards: self.shard.1,
            quirks: self.quirks,
            ..Settings::new(self.runs.unwrap_or(usual_runs), frames)
        }
    }

    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let mut target =
            self.setup.open(lab, Some(&lab.program_or(self.target.clone())?), console)?;
        target.plan.variety = self.varied.variety();
        if self.out.exists() && !self.out.is_dir() {
            return Err(Error::file(&self.out, "it is not a folder"));
        }
        let frames = self.frames.unwrap_or(target.plan.frames.min(DEFAULT_FRAMES));
        self.setup.check_inputs_by(frames, self.frames.is_some(), console)?;
        let tracefile =
            self.coverage.as_ref().map(|path| Tracefile::create(path, &target)).transpose()?;
        let corpus = self.corpus.as_deref().map(Corpus::open).transpose()?;
        let settings = self.settings(frames, corpus.as_ref());
        files::defer_interrupt().map_err(Error::unable)?;
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, NonZeroUsize::get))
            .use_current_thread();
        threads.build_global().map_err(Error::unable)?;

        let found = Found::default();
        let mut status = Status::new(&settings, found.phrase())?;
        status.show(console);
        let mut scribe =
            Scribe { arguments: &self, lab, inputs: &target.files, console, status, found };
        let report = campaign_with(&target.plan, &settings, corpus, &mut scribe);
        let Scribe { mut status, found, .. } = scribe;
        let report = report?;
        status.coverage = report.coverage;
        status.finish(console);
        let written = tracefile.map_or(Ok(()), |file| file.commit(&report.reach));
        let printed = if self.json {
            let mut object = serde_json::to_value(&report).map_err(Error::unable)?;
            object["findings"] = json!(found.findings);
            object["suspicions"] = json!(found.suspicions);
            object["seed"] = settings.seed.into();
            console.json(&object)
        } else {
            print(&report, &found, settings.seed, console)
        };
        written?;
        match found.failures() {
            None => printed,
            Some(failures) => {
                Err(Error::wrong(format_args!("{failures} in {}", self.out.display())))
            }
        }
    }
}

fn print(report: &Report, found: &Found, seed: u32, console: &mut dyn Console) -> Result {
    let Report { runs, frames, skipped_frames, .. } = *report;
    let skipped = match skipped_frames {
        0 => String::new(),
        _ => format!(" played and {skipped_frames} skipped"),
    };
    let ending = if report.ended_by == End::Interrupt { "interrupted after " } else { "" };
    writeln!(
        console,
        "{ending}{}, {}{skipped}, {}",
        counted(runs, "run"),
        counted(frames, "frame"),
        found.phrase()
    )?;
    if found.denied < found.suspicions.len() {
        writeln!(console, "a suspicion fails the campaign only with --deny CLASS")?;
    }
    if let Some(Account { loaded, added, lost_names, .. }) = &report.corpus {
        writeln!(console, "corpus: {loaded} loaded, {added} added, with --seed {seed}")?;
        if !lost_names.is_empty() {
            let names =
                Vec::from_iter(lost_names.iter().map(|name| name.escape_debug().to_string()));
            writeln!(
                console,
                "  played without what this campaign does not vary: {}",
                names.join(", ")
            )?;
        }
    }
    if report.refused > 0 {
        let runs = counted(report.refused, "run");
        writeln!(console, "the game refused the options or params of {runs}")?;
    }
    report.quirks.iter().try_for_each(|quirk| writeln!(console, "{quirk}"))?;
    if !report.unreached.states.is_empty() {
        writeln!(
            console,
            "\n{HEADING}states never reached{HEADING:#}\n  {}",
            report.unreached.states.join(", ")
        )?;
    }
    if !report.unreached.lines.is_empty() {
        writeln!(console, "\n{HEADING}lines never reached{HEADING:#}")?;
    }
    for (file, lines) in &report.unreached.lines {
        let runs = lines.chunk_by(|line, next| line + 1 == *next).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        writeln!(console, "  {file}: {}", runs.collect::<Vec<_>>().join(", "))?;
    }
    report.scripts.iter().try_for_each(|scripts| print_scripts(scripts, console))
}

fn print_scripts(scripts: &ScriptReach, console: &mut dyn Console) -> Result {
    let ScriptReach { format, instructions: Share { reached, total }, unreached } = scripts;
    writeln!(console, "\n{HEADING}scripts of {format}{HEADING:#}")?;
    writeln!(console, "  {reached} of {total} reachable instructions ran")?;
    let (listed, rest) = unreached.split_at(unreached.len().min(MOST_LISTED_STRETCHES));
    let listed = listed.iter().map(|Stretch { first, last, .. }| match first == last {
        true => format!("{first:#06x}"),
        false => format!("{first:#06x}-{last:#06x}"),
    });
    let rest = (!rest.is_empty()).then(|| format!("and {} more, which --json lists", rest.len()));
    match Vec::from_iter(listed.chain(rest)).join(", ").as_str() {
        "" => Ok(()),
        listed => writeln!(console, "  never reached: {listed}"),
    }
}
