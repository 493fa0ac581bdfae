//! `camwheel list`.

use camwheel::{
    console::{Console, HEADING, column_width},
    error::Result,
};
use camwheel_corpus::{SCENARIOS, Scenario};
use serde_json::json;

/// List the bundled scenarios
#[derive(clap::Args)]
#[command(after_help = "Example:\n  camwheel list --json")]
pub struct Arguments {
    /// Print an array of objects with name, game and description
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result {
        if self.json {
            let objects = SCENARIOS.iter().map(|Scenario { name, game, description, .. }| {
                json!({ "name": name, "game": game, "description": description })
            });
            return console.json(&objects.collect::<Vec<_>>());
        }
        let names = column_width(SCENARIOS.iter().map(|scenario| scenario.name)).unwrap_or(0);
        let games = column_width(SCENARIOS.iter().map(|scenario| scenario.game)).unwrap_or(0);
        writeln!(console, "{HEADING}{:names$}  {:games$}  description{HEADING:#}", "name", "game")?;
        for Scenario { name, game, description, .. } in SCENARIOS {
            writeln!(console, "{name:names$}  {game:games$}  {description}")?;
        }
        Ok(())
    }
}
