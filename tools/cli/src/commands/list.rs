//! `camwheel list`.

use camwheel_compiler::Source;
use camwheel_lab::{
    Lab,
    console::{Console, HEADING, column_width},
    error::Result,
    kit::{Clock, GameOption, Profile},
    program::{Legend, Variable},
    run::Plan,
    scenario::Scenario,
};
use camwheel_runtime::SymbolClass;
use serde::Serialize;

/// List the bundled scenarios, and each game's options
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel list --json")]
pub struct Arguments {
    /// Print an array of objects with name, game, description and the game's options
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    name: &'static str,
    game: &'static str,
    description: String,
    options: Vec<GameOption>,
}

impl Row {
    fn of(lab: &Lab, name: &'static str, console: &mut dyn Console) -> Result<Self> {
        let Scenario { description, plan, .. } = Scenario::bundled(lab, name, console)?;
        let game = plan.kit.profile();
        Ok(Self { name, game: game.name, description, options: game.options()? })
    }
}

impl Arguments {
    pub fn run(self, lab: &Lab, console: &mut dyn Console) -> Result {
        let rows: Vec<Row> = lab
            .bundle()
            .scenarios
            .iter()
            .map(|name| Row::of(lab, name, console))
            .collect::<Result<_>>()?;
        if self.json {
            return console.json(&rows);
        }
        let names = column_width(rows.iter().map(|row| row.name)).unwrap_or(0);
        let games = column_width(rows.iter().map(|row| row.game)).unwrap_or(0);
        writeln!(console, "{HEADING}{:names$}  {:games$}  description{HEADING:#}", "name", "game")?;
        for Row { name, game, description, .. } in rows {
            writeln!(console, "{name:names$}  {game:games$}  {description}")?;
        }
        lab.kits().map(|kit| kit.profile()).try_for_each(|game| {
            print_options(game, console)?;
            print_clock(lab, game, console)
        })
    }
}

fn print_options(game: &Profile, console: &mut dyn Console) -> Result {
    let options = game.options()?;
    let Some(width) = column_width(options.iter().map(|option| option.name.as_str())) else {
        return Ok(());
    };
    writeln!(console, "\n{HEADING}options of {}{HEADING:#}, off by default", game.name)?;
    for GameOption { name, description } in options {
        writeln!(console, "  {name:width$}  {description}")?;
    }
    Ok(())
}

fn print_clock(lab: &Lab, game: &Profile, console: &mut dyn Console) -> Result {
    let Some(Clock { input, usual, .. }) = &game.clock else { return Ok(()) };
    // Only the interface knows whether the word is an integer or a `fixed`.
    let interface = Source::new(game.name, game.interface.unwrap_or_default());
    let plan = Plan::new(lab.compile(interface, console)?);
    let program = plan.program()?;
    let value_type = Variable::find(&program, SymbolClass::Input, input)?.symbol.value_type;
    let usual = Legend::of(&program)?.scalar(value_type, *usual);
    writeln!(console, "\nIn {}, --ticks sets the input `{input}`, {usual} by default.", game.name)
}
