//! `camwheel list`.

use camwheel::{
    console::{Console, HEADING, column_width},
    error::Result,
    program::{Legend, Variable},
    run::{Clock, GameName, GameOption, Plan},
    scenario::Scenario,
    target,
};
use camwheel_compiler::Source;
use camwheel_corpus::SCENARIOS;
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
    fn of(name: &'static str, console: &mut Console) -> Result<Self> {
        let Scenario { description, plan, .. } = Scenario::bundled(name, console)?;
        let game = plan.game.name();
        Ok(Self { name, game: game.as_str(), description, options: game.options()? })
    }
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result {
        let rows: Vec<Row> =
            SCENARIOS.iter().map(|name| Row::of(name, console)).collect::<Result<_>>()?;
        if self.json {
            return console.json(&rows);
        }
        let names = column_width(rows.iter().map(|row| row.name)).unwrap_or(0);
        let games = column_width(rows.iter().map(|row| row.game)).unwrap_or(0);
        writeln!(console, "{HEADING}{:names$}  {:games$}  description{HEADING:#}", "name", "game")?;
        for Row { name, game, description, .. } in rows {
            writeln!(console, "{name:names$}  {game:games$}  {description}")?;
        }
        GameName::ALL.into_iter().try_for_each(|game| {
            print_options(game, console)?;
            print_clock(game, console)
        })
    }
}

fn print_options(game: GameName, console: &mut Console) -> Result {
    let options = game.options()?;
    let Some(width) = column_width(options.iter().map(|option| option.name.as_str())) else {
        return Ok(());
    };
    writeln!(console, "\n{HEADING}options of {}{HEADING:#}, off by default", game.as_str())?;
    for GameOption { name, description } in options {
        writeln!(console, "  {name:width$}  {description}")?;
    }
    Ok(())
}

fn print_clock(game: GameName, console: &mut Console) -> Result {
    let Some(Clock { input, usual, .. }) = &game.profile().clock else { return Ok(()) };
    // Only the interface knows whether the word is an integer or a `fixed`.
    let interface = Source::new(game.as_str(), game.interface().unwrap_or_default());
    let plan = Plan::new(target::compile(interface, console)?);
    let program = plan.program()?;
    let value_type = Variable::find(&program, SymbolClass::Input, input)?.symbol.value_type;
    let usual = Legend::of(&program)?.scalar(value_type, *usual);
    writeln!(
        console,
        "\nIn {}, --ticks sets the input `{input}`, {usual} by default.",
        game.as_str()
    )
}
