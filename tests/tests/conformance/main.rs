//! Runs each conformance vector as a test named `SUITE::NAME`.
//!
//! Vectors are the `.jsonl` files under `corpus/vectors/`, or under the folder in `CAMWHEEL_VECTORS`. To take up a
//! suite, write its adapter in `suites/` and add it to the table there.

mod case;
mod difference;
mod hash;
mod suites;

use std::process::ExitCode;

use camwheel_tests::{Result, folder_from_environment, workspace_path};
use libtest_mimic::{Arguments, Trial};

use case::Case;
use suites::Suite;

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let folder = folder_from_environment("CAMWHEEL_VECTORS");
    match folder.map_or_else(corpus_cases, |folder| case::read_all(&folder)) {
        Ok(cases) => {
            libtest_mimic::run(&arguments, cases.into_iter().map(trial).collect()).exit_code()
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The corpus's own. A suite that has lost its vectors is an error, not a pass.
fn corpus_cases() -> Result<Vec<Case>> {
    let cases = case::read_all(&workspace_path("corpus/vectors"))?;
    let mut names = suites::ALL.iter().map(|suite| suite.name);
    let is_empty = |name: &str| cases.iter().all(|case| case.suite != name);
    if let Some(name) = names.find(|&name| name != suites::OUTSIDE_THE_CORPUS && is_empty(name)) {
        return Err(format!("corpus/vectors has no vectors of the suite {name}").into());
    }
    Ok(cases)
}

fn trial(case: Case) -> Trial {
    let suite = suites::ALL.iter().find(|suite| suite.name == case.suite);
    let lacks_data = suite.is_some_and(Suite::lacks_data);
    let name = format!("{}::{}", case.suite, case.name);
    Trial::test(name, move || Ok(check(suite, &case)?)).with_ignored_flag(lacks_data)
}

fn check(suite: Option<&Suite>, case: &Case) -> Result {
    let suite = suite.ok_or_else(|| format!("there is no adapter for the suite {}", case.suite))?;
    let actual = (suite.adapter)(case)?;
    difference::first(Some(&case.expect), Some(&actual), case.tolerance())
        .map_or(Ok(()), |difference| Err(format!("expect{difference}").into()))
}
