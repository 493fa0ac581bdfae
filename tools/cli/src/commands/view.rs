//! `camwheel view`.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    files::{Kind, OutputFile},
    view::{is_trace, record_trace},
};
use clap::{ArgMatches, Args, Command, FromArgMatches, parser::ValueSource};

use super::setup::{Opened, Subject};

const EXAMPLES: &str = "\
Examples:
  camwheel view demo -o demo.html
  camwheel view findings/stale-5d0c11aa.replay -o bug.html
  camwheel view port.jsonl -o port.html";

/// The arguments that mean something for a trace.
const FOR_A_TRACE: [&str; 4] = ["target", "frames", "key", "output"];

/// Write a run or a trace as one web page, to watch and search with no network or server
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("target", |target| {
    let others = target.get_help().map(ToString::to_string).unwrap_or_default();
    target.help(others.replacen("A replay", "A trace, a replay", 1))
}))]
pub struct Arguments {
    // It comes first, since the others take their values away.
    #[command(flatten)]
    given: Given,
    #[command(flatten)]
    subject: Subject,
    /// Know a trace's entities by this field in place of `slot`
    #[arg(long, value_name = "FIELD")]
    key: Option<String>,
    /// The page
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        if let Some(trace) = self.subject.target.as_deref().filter(|path| is_trace(path)) {
            return self.view_trace(lab, trace);
        }
        if self.key.is_some() {
            return Err(Error::unable("`--key` is only for a trace, and the target is not one"));
        }
        let Opened { target, finding, divergence } = self.subject.open(lab, console)?;
        let file = OutputFile::create(&self.output, Kind::Page, &target.files)?;
        let progress = crate::terminal::progress(target.plan.frames.into(), "frames")?;
        let page = camwheel_web::page(
            &self.subject.name(lab)?,
            &target.plan,
            finding.as_ref(),
            divergence.as_ref(),
            |frame| progress.set_position(frame.into()),
        );
        progress.finish_and_clear();
        file.commit_with(page?.as_bytes())?;
        divergence.map_or(Ok(()), |divergence| Err(divergence.into()))
    }

    fn view_trace(&self, lab: &Lab, trace: &Path) -> Result {
        let command = Self::augment_args(Command::new("view")).arg(crate::host::flag());
        let needless = command.get_arguments().find(|argument| {
            let id = argument.get_id();
            self.given.0.contains(id) && !FOR_A_TRACE.contains(&id.as_str())
        });
        if let Some(flag) = needless.and_then(|argument| argument.get_long()) {
            return Err(Error::unable(format_args!(
                "`--{flag}` means nothing for a trace, which is shown as it was written and not played"
            )));
        }
        let file = OutputFile::create(&self.output, Kind::Page, &[trace])?;
        let last = self.subject.frames.map(u64::from);
        let recording = record_trace(&self.subject.name(lab)?, trace, self.key.as_deref(), last)?;
        file.commit_with(camwheel_web::trace_page(&recording)?.as_bytes())
    }
}

/// The arguments that were typed, even with their default values.
struct Given(Vec<clap::Id>);

impl FromArgMatches for Given {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let is_typed =
            |id: &&clap::Id| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        Ok(Self(matches.ids().filter(is_typed).cloned().collect()))
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl Args for Given {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
