//! `camwheel fuzz`.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    path::{Path, PathBuf},
};

use camwheel_lab::{
    Lab,
    console::{Console, HEADING},
    error::{Error, Result},
    fuzz::{DEFAULT_FRAMES, Report, Settings, Witness, campaign, path_of, save},
    replay::Replay,
    run::{Class, Finding},
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::setup::{Setup, parse_count};

const EXAMPLES: &str = "\
Examples:
  camwheel fuzz game.ctl
  camwheel fuzz arena.toml --quirks --option hard
  camwheel fuzz game.ctl --runs 100000 --shard 2/8 --out findings";

/// Search for inputs, seeds and pool pressure that break a program, and save each finding as a short replay
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name from `camwheel list`, a scenario .toml, a .ctl file, an image or a cartridge [default: the host's program]
    target: Option<PathBuf>,
    /// Decides every choice that the fuzzer makes
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_count)]
    seed: u32,
    /// How many runs to play, in all shards together
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_count)]
    runs: u32,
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
    /// Treat the originals' known quirks as findings
    #[arg(long)]
    quirks: bool,
    /// Fail on suspicions of this class; repeat it, or use commas
    #[arg(long, value_name = "CLASS", value_delimiter = ',', value_parser = suspicion_parser())]
    deny: Vec<Class>,
    #[command(flatten)]
    setup: Setup,
    /// Print one object with findings, suspicions, runs, kept, frames, skipped_frames, quirks and unreached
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
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let mut target =
            self.setup.open(lab, Some(&lab.program_or(self.target.clone())?), console)?;
        target.plan.variety = self.varied.variety();
        if self.out.exists() && !self.out.is_dir() {
            return Err(Error::file(&self.out, "it is not a folder"));
        }
        let frames = self.frames.unwrap_or(target.plan.frames.min(DEFAULT_FRAMES));
        self.setup.check_inputs_by(frames, self.frames.is_some(), console)?;
        let settings = Settings {
            seed: self.seed,
            shard: self.shard.0,
            shards: self.shard.1,
            quirks: self.quirks,
            ..Settings::new(self.runs, frames)
        };
        let bar = crate::terminal::progress(settings.own_runs().len() as u64, "runs")?;
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.map_or(0, NonZeroUsize::get))
            .use_current_thread();
        threads.build_global().map_err(Error::unable)?;

        let mut scribe = Scribe {
            arguments: &self,
            lab,
            inputs: &target.files,
            console,
            bar,
            found: Found::default(),
        };
        let report = campaign(&target.plan, &settings, &mut scribe);
        let Scribe { bar, found, .. } = scribe;
        bar.finish_and_clear();
        let report = report?;
        let printed = if self.json {
            let mut object = serde_json::to_value(&report).map_err(Error::unable)?;
            object["findings"] = json!(found.findings);
            object["suspicions"] = json!(found.suspicions);
            console.json(&object)
        } else {
            print(&report, &found, console)
        };
        match found.failures() {
            None => printed,
            Some(failures) => {
                Err(Error::wrong(format_args!("{failures} in {}", self.out.display())))
            }
        }
    }
}

/// What a campaign has saved, as `--json` gives it.
#[derive(Default)]
struct Found {
    findings: Vec<Value>,
    suspicions: Vec<Value>,
    /// How many of the suspicions `--deny` names.
    denied: usize,
}

impl Found {
    fn phrase(&self) -> String {
        let findings = counted(self.findings.len(), "finding");
        match self.suspicions.len() {
            0 => findings,
            count => format!("{findings}, {}", counted(count, "suspicion")),
        }
    }

    /// What fails the campaign, if anything does.
    fn failures(&self) -> Option<String> {
        [(self.findings.len(), "finding"), (self.denied, "denied suspicion")]
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun))
            .reduce(|findings, denied| format!("{findings} and {denied}"))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Saves and shows each finding as it comes, so that an interrupted campaign keeps what it has.
struct Scribe<'a> {
    lab: &'a Lab,
    arguments: &'a Arguments,
    inputs: &'a [PathBuf],
    console: &'a mut dyn Console,
    bar: ProgressBar,
    found: Found,
}

impl Witness for Scribe<'_> {
    fn progress(&mut self, runs: u32) {
        self.bar.set_position(runs.into());
    }

    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result {
        let (path, signature) = (path_of(finding, &self.arguments.out), &finding.signature);
        let saved = save(replay, &path, self.inputs);
        let mut object = serde_json::to_value(finding).map_err(Error::unable)?;
        (object["class"], object["replay"]) =
            (signature.class.name().into(), json!(path.to_string_lossy()));
        object["needs"] = json!(replay.needs);
        if signature.class.is_suspicion() {
            let is_denied = self.arguments.deny.contains(&signature.class);
            object["denied"] = is_denied.into();
            self.found.denied += usize::from(is_denied);
            self.found.suspicions.push(object);
        } else {
            self.found.findings.push(object);
        }
        self.bar.set_message(format!("({})", self.found.phrase()));
        if saved.is_err() {
            self.console.message(finding);
        }
        saved?;
        if self.arguments.json {
            return Ok(());
        }
        let (console, class) = (&mut *self.console, signature.class.name());
        let library = replay.plan.kit.profile().library.map(Path::new);
        let host = library.map(|path| format!(" --host {}", quoted(path))).unwrap_or_default();
        let is_rust_host = library.is_none() && self.lab.host() == Some(replay.plan.kit);
        let command = if is_rust_host { "cargo camwheel" } else { "camwheel" };
        self.bar.suspend(|| {
            writeln!(
                console,
                "{HEADING}{class}{HEADING:#}: {finding}{}\n  {command} replay {}{host}\n",
                replay.needs_text(),
                quoted(&path)
            )?;
            console.flush()
        })
    }
}

/// A path as a shell would need it.
fn quoted(path: &Path) -> String {
    let text = if path.to_string_lossy().starts_with('-') {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    };
    let text = text.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| format!("{text:?}"), Into::into)
}

fn print(report: &Report, found: &Found, console: &mut dyn Console) -> Result {
    let Report { runs, frames, skipped_frames, .. } = *report;
    let skipped = match skipped_frames {
        0 => String::new(),
        _ => format!(" played and {skipped_frames} skipped"),
    };
    writeln!(console, "{runs} runs, {frames} frames{skipped}, {}", found.phrase())?;
    if found.denied < found.suspicions.len() {
        writeln!(console, "a suspicion fails the campaign only with --deny CLASS")?;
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
    Ok(())
}
