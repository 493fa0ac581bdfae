//! The flags that amend a target's run, for every command that plays one.

use std::path::{Path, PathBuf};

use camwheel_lab::{
    Lab,
    console::Console,
    error::{Error, Result},
    program::Scalar,
    replay::{Divergence, is_recording, is_replay},
    run::{DEFAULT_MAX_INSTRUCTIONS, Plan, Signature},
    target::Target,
};
use camwheel_runtime::ValueType;

use super::{
    data::DataFlags,
    played::{Companions, Played},
};

#[derive(clap::Args)]
pub struct Setup {
    /// The level of a game's own file, such as a cartridge [default: its first]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub level: Option<u32>,
    /// Who plays, from a game's own folder or archive; they take sides in turn
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pub cast: Vec<String>,
    /// The length of every frame, in the game's own unit [default: as `camwheel list` shows, or the scenario's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub ticks: Option<String>,
    /// Turn an option on
    #[arg(long = "option", value_name = "NAME")]
    options: Vec<String>,
    /// Replace a param, even one that the cartridge gives; an array is a list with commas
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    params: Vec<Assignment>,
    #[command(flatten)]
    data: DataFlags,
    /// Set an input from a frame (1 unless given) until it is set again
    #[arg(long = "input", value_name = "NAME=VALUE[@FRAME]", value_parser = parse_input)]
    inputs: Vec<(Assignment, u32)>,
    /// Leave every player's inputs alone; an --input does so only for the player that it belongs to
    #[arg(long)]
    no_autopilot: bool,
    #[command(flatten)]
    limit: Limit,
}

/// The limit of every command that plays.
#[derive(clap::Args)]
pub struct Limit {
    /// Refuse a frame, or `start`, that runs more instructions than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_INSTRUCTIONS, value_parser = parse_limit)]
    pub max_instructions: u64,
}

/// A target or a replay, to be looked into.
#[derive(clap::Args)]
pub struct Subject {
    /// A replay, a host's recording, a name from `camwheel list`, a scenario .toml, a .ctl file, an image, a cartridge or a level file [default: the host's program, or the bundled demo]
    pub target: Option<PathBuf>,
    /// End after this frame, if not before [default: as for `run`, or the replay's last]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub frames: Option<u32>,
    /// The first state of the generator behind `random` [default: as for `run`, or the replay's]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub seed: Option<u32>,
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    companions: Companions,
}

/// A [`Subject`], opened.
pub struct Opened {
    pub target: Target,
    /// What the fuzzer found, if the fuzzer made the replay.
    pub finding: Option<Signature>,
    /// Where the replay, with no flag to change it, no longer plays as it was recorded.
    pub divergence: Option<Divergence>,
}

impl Subject {
    pub fn open(&self, lab: &Lab, console: &mut dyn Console) -> Result<Opened> {
        let mut opened =
            match self.target.as_deref().filter(|path| is_replay(path) || is_recording(path)) {
                Some(path) => self.open_replay(lab, path, console)?,
                None => {
                    self.companions.refuse_unused(false, false)?;
                    let target = self.setup.open(lab, self.target.as_deref(), console)?;
                    Opened { target, finding: None, divergence: None }
                }
            };
        let plan = &mut opened.target.plan;
        plan.frames = self.frames.unwrap_or(plan.frames);
        plan.seed = self.seed.unwrap_or(plan.seed);
        self.setup.check_inputs_by(plan.frames, self.frames.is_some(), console)?;
        Ok(opened)
    }

    fn open_replay(&self, lab: &Lab, path: &Path, console: &mut dyn Console) -> Result<Opened> {
        if !self.setup.cast.is_empty() {
            return Err(Error::unable("a replay has its own cast"));
        }
        if self.setup.no_autopilot {
            return Err(Error::unable(
                "a replay has no autopilot to turn off, only the inputs that were recorded",
            ));
        }
        let Setup { level, limit, data, .. } = &self.setup;
        let Played { replay, files, damage } =
            self.companions.open(lab, path, *level, data, limit.max_instructions, console)?;
        damage.into_iter().for_each(|damage| console.note(damage));
        let mut plan = Plan { seed: self.seed.unwrap_or(replay.plan.seed), ..replay.plan.clone() };
        self.setup.amend_all_but_data(&mut plan)?;
        if plan != replay.plan {
            console.note("the flags change the replay, so this is not the run that was recorded");
        }
        let divergence = replay.divergence(self.frames.unwrap_or(plan.frames))?;
        Ok(Opened { target: Target { plan, files }, finding: replay.finding, divergence })
    }

    /// Without its folder.
    pub fn name(&self, lab: &Lab) -> Result<String> {
        let path = self.target.clone().map_or_else(|| lab.usual_target(), Ok)?;
        // `.` and `..` are not names.
        let path =
            if path.file_name().is_some() { path } else { path.canonicalize().unwrap_or(path) };
        Ok(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }
}

#[derive(Clone)]
struct Assignment {
    name: String,
    value: String,
}

type Parsed<T> = std::result::Result<T, String>;

fn parse_limit(text: &str) -> Parsed<u64> {
    text.replace('_', "")
        .parse()
        .map_err(|_| "write a whole number, such as 500_000_000".to_owned())
}

pub fn parse_count(text: &str) -> Parsed<u32> {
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

fn input_flag((Assignment { name, value }, frame): &(Assignment, u32)) -> String {
    format!("--input {name}={value}@{frame}")
}

impl Setup {
    /// Opens the target, or the usual one, and amends its plan.
    pub fn open(
        &self,
        lab: &Lab,
        name: Option<&Path>,
        console: &mut dyn Console,
    ) -> Result<Target> {
        let mut target = match name {
            Some(name) if !self.cast.is_empty() => {
                Target::open_with_cast(lab, name, self.level, &self.cast, console)?
            }
            Some(name) => Target::open_at(lab, name, self.level, console)?,
            None if !self.cast.is_empty() => {
                return Err(Error::unable("`--cast` is only for a game's own folder: name it"));
            }
            None if self.level.is_some() => {
                return Err(Error::unable(
                    "`--level` is only for a game's own file or folder: name it",
                ));
            }
            None => Target::open(lab, &lab.usual_target()?, console)?,
        };
        self.data.supply_to(&mut target)?;
        self.amend_all_but_data(&mut target.plan)?;
        Ok(target)
    }

    /// The flags that set an input for this frame or an earlier one.
    pub fn flags_up_to(&self, last: u32) -> impl Iterator<Item = String> {
        let ticks = self.ticks.iter().map(|ticks| format!("--ticks {ticks}"));
        ticks.chain(self.inputs.iter().filter(move |(_, frame)| *frame <= last).map(input_flag))
    }

    /// Refuses an input that no frame up to `last` would see. Whoever chose that frame meant to cut the run short, and
    /// is only told.
    pub fn check_inputs_by(&self, last: u32, is_chosen: bool, console: &mut dyn Console) -> Result {
        for late in self.inputs.iter().filter(|(_, frame)| *frame > last).map(input_flag) {
            let problem = format!("`{late}` comes after frame {last}, which is the run's last");
            if !is_chosen {
                return Err(Error::unable(format_args!("{problem}; --frames moves that")));
            }
            console.note(format_args!("{problem}, so it is not played"));
        }
        Ok(())
    }

    /// Applies the flags.
    pub fn amend(&self, plan: &mut Plan) -> Result {
        self.data.supply(plan)?;
        self.amend_all_but_data(plan)
    }

    fn amend_all_but_data(&self, plan: &mut Plan) -> Result {
        plan.max_instructions = self.limit.max_instructions;
        if let Some(ticks) = &self.ticks {
            plan.set_ticks(ticks)?;
        }
        plan.autopilot &= !self.no_autopilot;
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

#[cfg(all(test, feature = "games"))]
mod tests {
    use camwheel_lab::{
        console::Transcript,
        run::{Run, Storage},
    };
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn the_autopilot_gives_way_to_its_flag_and_to_its_players_input() {
        let demo = Target::bundled(camwheel_games::lab(), "demo", &mut Transcript::default())
            .unwrap()
            .plan;
        let is_on = ["run", "run --input ticks=5@9", "run --input move=1", "run --no-autopilot"]
            .map(|line| {
                let matches =
                    Setup::augment_args(Command::new("run")).get_matches_from(line.split(' '));
                let mut plan = demo.clone();
                Setup::from_arg_matches(&matches).unwrap().amend(&mut plan).unwrap();
                Run::new(&plan, &mut Storage::default()).unwrap().session().has_autopilot()
            });
        assert_eq!(is_on, [true, true, false, false]);
    }
}
