//! The flags that say what the fuzzer varies.

use camwheel_lab::fuzz::Variety;

#[derive(clap::Args)]
#[command(next_help_heading = "What varies")]
pub struct Flags {
    /// Call only the exports so named: NAME, or 'NAME(ARGUMENT = LOW..HIGH, …)' [default: all, or the host's choice]
    #[arg(long = "only-call", value_name = "CALL")]
    calls: Vec<String>,
    /// Call no export between frames
    #[arg(long, conflicts_with = "calls")]
    no_calls: bool,
    /// Let the spawn that fails be one of `start`'s too
    #[arg(long)]
    vary_start_spawns: bool,
    /// Turn options on and off
    #[arg(long)]
    vary_options: bool,
    /// Vary a param from LOW to HIGH, both included, or over its whole type
    #[arg(long = "vary-param", value_name = "NAME[=LOW..HIGH]")]
    vary_params: Vec<String>,
}

impl Flags {
    pub fn variety(&self) -> Variety {
        Variety {
            calls: (self.no_calls || !self.calls.is_empty()).then(|| self.calls.clone()),
            start_spawns: self.vary_start_spawns,
            options: self.vary_options,
            params: self.vary_params.clone(),
        }
    }
}
