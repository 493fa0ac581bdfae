//! `camwheel script run`.

use std::path::Path;

use camwheel_lab::{
    console::{Console, HEADING},
    error::{Error, Result},
    kit::{DeclaredScripts, ScriptRun, Scripts},
    program::Legend,
    run::{Plan, Run, Storage, Summary, Tally},
    script::{Decoder, Deed, Journal, Moment},
};
use serde::Serialize;

use super::source::{Choice, Request};
use crate::commands::setup::{Subject, parse_count};

/// Run scripts, and print what they do in each frame
///
/// A program is played as by `camwheel run`. In a game's own files, --id chooses the script.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  camwheel script run game.ctl --frames 20\n  camwheel script run game.gba --level 1 --id 2"
)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    choice: Choice,
    /// The script of a game's own files, as `script list` numbers it; some games run several together
    #[arg(long, value_name = "ID", value_parser = parse_count, allow_negative_numbers = true)]
    id: Vec<u32>,
    /// Print only the events, and not the instructions
    #[arg(long)]
    events: bool,
    /// Print one object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    trace: Vec<Moment>,
    /// How many of a script's were run.
    script_instructions: u64,
    #[serde(flatten)]
    summary: &'a Summary<'a>,
}

impl Arguments {
    pub fn run(self, request: Request<'_>, console: &mut dyn Console) -> Result {
        let Subject { target, frames, setup, .. } = &self.subject;
        let path = target.clone().map_or_else(|| request.lab.usual_target(), Ok)?;
        let plan = match request.claimed(&path, setup.level, console)? {
            Some(Scripts::Custom(scripts)) => {
                let (ticks, flags) = (setup.ticks.as_deref(), request.flags);
                let run =
                    ScriptRun { ids: &self.id, frames: *frames, ticks, as_json: self.json, flags };
                return scripts.run(&run, console);
            }
            Some(Scripts::Declared(scripts)) => self.plan_of(scripts, &path, console)?,
            None if !self.id.is_empty() || self.choice.part.is_some() => {
                let cause = "`--id` and `--part` are only for a game's own files: a program starts its scripts itself";
                return Err(Error::file(&path, cause));
            }
            None => self.subject.open(request.lab, console)?.target.plan,
        };
        self.play(&plan, &path, console)
    }

    fn plan_of(
        &self,
        mut scripts: DeclaredScripts,
        path: &Path,
        console: &mut dyn Console,
    ) -> Result<Plan> {
        let Subject { frames, seed, setup, .. } = &self.subject;
        self.choice.keep_part(&mut scripts)?;
        let seeded = |plan: &Plan| Plan { seed: seed.unwrap_or(plan.seed), ..plan.clone() };
        let mut plan = match (&self.id[..], &scripts.parts[..]) {
            (&[id], _) => scripts.start(seeded(&scripts.part_with(id)?.plan), id)?,
            ([], [only]) if !scripts.has_starter() => seeded(&only.plan),
            ([], _) if !scripts.has_starter() => {
                return Err(Error::file(path, format_args!("name a {} with --part", scripts.noun)));
            }
            _ => {
                return Err(Error::file(
                    path,
                    "name one script with --id; `script list` shows them",
                ));
            }
        };
        plan.frames = frames.unwrap_or(plan.frames);
        setup.amend(&mut plan)?;
        setup.check_inputs_by(plan.frames, frames.is_some(), console)?;
        Ok(plan)
    }

    fn play(&self, plan: &Plan, path: &Path, console: &mut dyn Console) -> Result {
        let mut storage = Storage::default();
        let mut run = Run::new(plan, &mut storage)?;
        let program = *run.program();
        let legend = Legend::of(&program)?;
        let all = Decoder::all(&program, &legend.debug);
        let decoders = self.choice.formats(&all, path)?;
        let shows_format = decoders.len() > 1;
        let mut observers = (Tally::new(&legend), Journal::new(&legend, decoders, !self.events));
        if !self.json {
            writeln!(
                console,
                "{HEADING}  frame  entity            address     instruction or event{HEADING:#}"
            )?;
        }
        let mut trace = Vec::new();
        let ending = loop {
            if let Some(ending) = run.ending() {
                break ending;
            }
            run.advance_aloud(&mut observers, |message| console.log(message));
            trace.extend(observers.1.take()?);
            if !self.json {
                trace.drain(..).try_for_each(|moment| print(&moment, shows_format, console))?;
            }
            run.check_limit()?;
        };
        let script_instructions = observers.1.instructions();
        let summary = Summary::new(&run, ending, observers.0);
        if self.json {
            console.json(&Report { trace, script_instructions, summary: &summary })?;
        } else {
            writeln!(console, "\n{HEADING}outcome{HEADING:#}       {}", summary.outcome)?;
            writeln!(console, "{HEADING}frames{HEADING:#}        {}", summary.frames)?;
            writeln!(console, "{HEADING}instructions{HEADING:#}  {script_instructions}")?;
            for table in summary.tables.iter().filter(|table| !table.rows.is_empty()) {
                write!(console, "\n{HEADING}{}{HEADING:#}\n{table}", table.title)?;
            }
        }
        summary.failure.as_ref().map_or(Ok(()), |failure| Err(Error::wrong(failure)))
    }
}

fn print(moment: &Moment, shows_format: bool, console: &mut dyn Console) -> Result {
    let Moment { frame, slot, controller, deed, text, .. } = moment;
    let entity = match (controller, slot) {
        (Some(controller), Some(slot)) => format!("{controller} #{slot}"),
        (None, Some(slot)) => format!("#{slot}"),
        (_, None) => "-".to_owned(),
    };
    let (address, lead) = match deed {
        Deed::Instruction { format, address } if shows_format => {
            (format!("{address:#06x}"), format!("{format}: "))
        }
        Deed::Instruction { address, .. } => (format!("{address:#06x}"), String::new()),
        Deed::Event { .. } => (String::new(), "emit ".to_owned()),
    };
    writeln!(console, "{frame:>7}  {entity:16}  {address:10}  {lead}{text}")
}
