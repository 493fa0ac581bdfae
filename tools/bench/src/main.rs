//! Times the same controller workloads on several engines, and checks that they agree.

mod engine;
mod engines;
mod host;
mod measure;
mod report;
mod scaling;
mod scripts;
mod shots;
mod workload;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};

use crate::measure::{Case, measure};
use crate::workload::Workload;

/// Times controller workloads on several engines. A wrong checksum is an error.
#[derive(Parser)]
struct Arguments {
    /// Run only these workloads (repeat, or separate with commas)
    #[arg(long = "workload", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Workload::ALL.map(Workload::name)).try_map(|name| Workload::named(&name)))]
    workloads: Vec<Workload>,

    /// Run only these engines (repeat, or separate with commas)
    #[arg(long = "engine", value_name = "NAME", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(engines::ALL.iter().map(|engine| engine.name())))]
    engines: Vec<String>,

    /// How many interleaved rounds to time. A figure is the fastest sample of any round
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,

    /// Print an array of {workload, engine, ns, checksum}. Camwheel's rows add mean_frame_ns and worst_frame_ns
    #[arg(long)]
    json: bool,

    /// Only check the checksums
    #[arg(long, conflicts_with_all = ["rounds", "json"])]
    check: bool,

    /// Instead, time Camwheel on larger pools and programs
    #[arg(long, conflicts_with_all = ["workloads", "engines", "json", "check"])]
    scaling: bool,

    /// Instead, time a declared script format on these runners, or on all
    #[arg(long, value_name = "RUNNER", value_delimiter = ',', num_args = 0..)]
    #[arg(conflicts_with_all = ["workloads", "engines", "json", "check", "scaling"])]
    scripts: Option<Vec<scripts::Runner>>,
}

impl Arguments {
    fn cases(&self) -> Vec<Case> {
        let mut cases = Case::all(&Workload::ALL, engines::ALL);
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
    let output = &mut io::stdout().lock();
    if arguments.check {
        cases.iter().try_for_each(|case| case.check())?;
        return Ok(writeln!(output, "All {} checksums match.", 2 * cases.len())?);
    }
    if cfg!(debug_assertions) {
        eprintln!("warning: a debug build's times mean nothing; build with --release");
    }
    if arguments.scaling {
        return scaling::write(output, arguments.rounds);
    }
    if let Some(runners) = &arguments.scripts {
        return scripts::write(output, runners, arguments.rounds);
    }
    cases.iter().try_for_each(|case| case.run_to(case.workload.first_frame()).map(drop))?;
    let measurements = measure(&cases, arguments.rounds)?;
    let write = if arguments.json { report::write_json } else { report::write_table };
    Ok(write(output, &measurements)?)
}
