//! `camwheel run`.

use std::{fmt::Display, path::PathBuf};

use camwheel::{
    cartridge::parse_level,
    console::{Console, HEADING, column_width},
    error::{Error, Result},
    files::OutputFile,
    program::{Legend, Scalar},
    run::{Host, Plan, Player, Run, Sightings, Summary, TICKS, Tally, Trace},
    target::Target,
};
use camwheel_runtime::{ValueType, ssa::Level};

const EXAMPLES: &str = "\
Examples:
  camwheel run
  camwheel run SSA.gba --level 1 --option god_mode
  camwheel run fountain --frames 300 --input pressure=255@60 --json
  camwheel run arena.toml --ticks 3 --option gunrilla_launch
  camwheel run game.ctl --param PERIOD=60,90 --trace game.jsonl

Cartridges (Serious Sam Advance, European release):
  Recovered   The enemies, shots, damage, collision, level scripts, doors, lifts, switches and pickups
              match a reconstruction of the game's code.
  Read        Maps, movers, scripts, spawn types, trigonometry, animations, enemy speeds and attack
              periods, boss waves, and weapon ranges and capacities come from the cartridge.
  Stand-ins   With no cartridge, or where its table is blank, those figures are ours; a note lists the
              blank tables. Parts of the player and its weapons are modelled, and the autopilot is ours.
  No real cartridge has been tried: the loader has met only synthetic files.";

/// Play a scenario, a .ctl file, an image or a cartridge's level, and sum up the run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A name from `camwheel list`, a scenario .toml, a .ctl file, an image or a .gba cartridge [default: the bundled demo]
    target: Option<PathBuf>,
    /// The cartridge's level: 1 to 12 are the campaign, 13 to 16 the arenas [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_level, allow_negative_numbers = true)]
    level: Option<Level>,
    /// End after this frame, if not before [default: 600, 30000 for a cartridge, or the scenario's own]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    frames: Option<u32>,
    /// The first state of the generator behind `random` [default: 0, or the scenario's own]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u32>,
    /// The sixtieths of a second in every frame [default: 7 in the game ssa, or the scenario's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    ticks: Option<String>,
    /// Turn an option on
    #[arg(long = "option", value_name = "NAME")]
    options: Vec<String>,
    /// Replace a param, even one that the cartridge gives; an array is a list with commas
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    params: Vec<Assignment>,
    /// Set an input from a frame (1 unless given) until it is set again
    #[arg(long = "input", value_name = "NAME=VALUE[@FRAME]", value_parser = parse_input)]
    inputs: Vec<(Assignment, u32)>,
    /// Leave the player's inputs alone, as any --input other than ticks also does
    #[arg(long)]
    no_autopilot: bool,
    /// Print the summary as one object
    #[arg(long)]
    json: bool,
    /// Write every frame's hash, events and entities, as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

#[derive(Clone)]
struct Assignment {
    name: String,
    value: String,
}

type Parsed<T> = std::result::Result<T, String>;

fn parse_count(text: &str) -> Parsed<u32> {
    Scalar::parse(ValueType::U32, text).map(|count| count.word.cast_unsigned())
}

fn parse_assignment(text: &str) -> Parsed<Assignment> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok(Assignment { name: name.trim().to_owned(), value: value.to_owned() })
}

fn parse_input(text: &str) -> Parsed<(Assignment, u32)> {
    let (assignment, frame) = text.split_once('@').unwrap_or((text, "1"));
    let frame = parse_count(frame).map_err(|problem| format!("the frame {problem}"))?;
    Ok((parse_assignment(assignment)?, frame))
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result {
        let Target { mut plan, files } = match &self.target {
            Some(name) => Target::open_at(name, self.level, console)?,
            None if self.level.is_some() => {
                return Err(Error::unable("`--level` is only for a cartridge: name its file"));
            }
            None => Target::bundled(camwheel_corpus::DEMO, console)?,
        };
        self.amend(&mut plan)?;
        let trace = self.trace.map(|path| OutputFile::create(&path, &files)).transpose()?;
        plan.play(Reporter { console, trace, json: self.json })
    }

    fn amend(&self, plan: &mut Plan) -> Result {
        plan.frames = self.frames.unwrap_or(plan.frames);
        plan.seed = self.seed.unwrap_or(plan.seed);
        if let Some(ticks) = &self.ticks {
            plan.set_ticks(ticks)?;
        }
        let is_steered = self.inputs.iter().any(|(input, _)| input.name != TICKS);
        plan.autopilot &= !self.no_autopilot && !is_steered;
        plan.options.extend(self.options.iter().cloned());
        for Assignment { name, value } in &self.params {
            plan.set_param(name, value)?;
        }
        for (Assignment { name, value }, frame) in &self.inputs {
            plan.set_input(name, value, *frame)?;
        }
        Ok(())
    }
}

/// Plays a run to its end and prints what came of it.
struct Reporter<'a> {
    console: &'a mut Console,
    trace: Option<OutputFile>,
    json: bool,
}

impl Player for Reporter<'_> {
    type Output = ();

    fn play<G: Host>(self, mut run: Run<'_, G>) -> Result {
        let legend = Legend::of(run.engine().program())?;
        let mut observers = (Tally::new(&legend), self.trace.map(|file| Trace::new(&legend, file)));
        let ending = loop {
            let ending = run.advance(&mut observers);
            if let (_, Some(trace)) = &mut observers {
                trace.end_frame(run.engine())?;
            }
            if let Some(ending) = ending {
                break ending;
            }
        };
        let (tally, trace) = observers;
        trace.map(Trace::commit).transpose()?;

        let summary = Summary::new(run.engine(), ending, tally);
        let printed =
            if self.json { self.console.json(&summary) } else { print(&summary, self.console) };
        summary.failure.map_or(printed, |incident| Err(Error::wrong(incident)))
    }
}

fn print(summary: &Summary<'_>, console: &mut Console) -> Result {
    let Summary { spawned, released, live, peak_live, slots, .. } = summary;
    let pool = format!(
        "{spawned} spawned, {released} released, {live} live; at most {peak_live} of {slots} slots"
    );
    writeln!(console, "{HEADING}outcome{HEADING:#}  {}", summary.outcome)?;
    writeln!(console, "{HEADING}frames{HEADING:#}   {}", summary.frames)?;
    writeln!(console, "{HEADING}pool{HEADING:#}     {pool}")?;
    writeln!(console, "{HEADING}hash{HEADING:#}     {}", summary.hash)?;
    if let Some(stall) = &summary.stalled {
        write!(console, "\n{HEADING}stalled{HEADING:#}\n{stall}")?;
    }
    print_section("globals", &summary.globals, console)?;
    print_section("events", &summary.events, console)?;
    let quirks = summary.quirks.iter().map(|(&name, Sightings { count, first_frame })| {
        (name, format!("{count}, first in frame {first_frame}"))
    });
    print_section("known quirks", &quirks.collect::<Vec<_>>(), console)
}

fn print_section(title: &str, rows: &[(&str, impl Display)], console: &mut Console) -> Result {
    let Some(width) = column_width(rows.iter().map(|(name, _)| *name)) else { return Ok(()) };
    writeln!(console, "\n{HEADING}{title}{HEADING:#}")?;
    rows.iter().try_for_each(|(name, value)| writeln!(console, "  {name:width$}  {value}"))
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn the_autopilot_gives_way_to_its_flag_and_to_any_input_but_ticks() {
        let demo = Target::bundled("demo", &mut Console::new()).unwrap().plan;
        let is_on = ["run", "run --input ticks=5@9", "run --input move=1", "run --no-autopilot"]
            .map(|line| {
                let matches =
                    Arguments::augment_args(Command::new("run")).get_matches_from(line.split(' '));
                let mut plan = demo.clone();
                Arguments::from_arg_matches(&matches).unwrap().amend(&mut plan).unwrap();
                plan.autopilot
            });
        assert_eq!(is_on, [true, true, false, false]);
    }
}
