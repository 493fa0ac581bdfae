//! Times the same controller workloads on several engines, and checks that they agree.

mod engines;
mod host;
mod measure;
mod report;
mod workload;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Parser, ValueEnum, value_parser};

use crate::measure::{Case, measure};
use crate::workload::Workload;

/// Times controller workloads on several engines. A wrong checksum is an error.
#[derive(Parser)]
struct Arguments {
    /// Run only these workloads (repeat, or separate with commas)
    #[arg(long = "workload", value_name = "NAME", value_delimiter = ',')]
    workloads: Vec<Workload>,

    /// Run only these engines (repeat, or separate with commas)
    #[arg(long = "engine", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(engines::ALL.iter().map(|engine| engine.name())))]
    engines: Vec<String>,

    /// How many interleaved rounds to time. A figure is the fastest sample of any round
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Print an array of {workload, engine, ns, checksum}
    #[arg(long)]
    json: bool,

    /// Only check the checksums
    #[arg(long, conflicts_with_all = ["rounds", "json"])]
    check: bool,
}

impl Arguments {
    fn cases(&self) -> Vec<Case> {
        let mut cases = Case::all(Workload::value_variants(), engines::ALL);
        if !self.workloads.is_empty() {
            cases.retain(|case| self.workloads.contains(&case.workload));
        }
        if !self.engines.is_empty() {
            cases.retain(|case| self.engines.iter().any(|name| name == case.engine.name()));
        }
        cases
    }
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let cases = arguments.cases();
    cases.iter().try_for_each(|case| case.check())?;

    let output = &mut io::stdout().lock();
    if arguments.check {
        return Ok(writeln!(output, "All {} checksums match.", 2 * cases.len())?);
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: a debug build's times mean nothing; build with --release");
    }
    let measurements = measure(&cases, arguments.rounds)?;
    let write = if arguments.json { report::write_json } else { report::write_table };
    Ok(write(output, &measurements)?)
}
