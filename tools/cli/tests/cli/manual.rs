//! Follows a page of the manual, as its reader would.

use std::{fs, process::Command};

use crate::sandbox::{Outcome, Sandbox};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn page(name: &str) -> String {
    fs::read_to_string(format!("{SOURCES}/docs/{name}")).unwrap().replace("\r\n", "\n")
}

pub fn follow(name: &str, sandbox: &Sandbox) -> Vec<i32> {
    follow_text(&page(name), sandbox)
}

/// Gives the exit status of each `camwheel` command. The page's fenced blocks are taken in order:
///
/// - One with a file's name after its language is added to that file. If it is a `diff`, it edits the file.
/// - In a `console` block, `$` lines are run and `(camwheel)` lines are typed. The others but `…` must be printed, in order.
/// - A command that is not `camwheel` must succeed.
pub fn follow_text(text: &str, sandbox: &Sandbox) -> Vec<i32> {
    let mut statuses = Vec::new();
    for block in text.split("```").skip(1).step_by(2) {
        let (heading, body) = block.split_once('\n').unwrap();
        let held = |name| fs::read_to_string(sandbox.path(name)).unwrap_or_default();
        match heading.split_once(' ') {
            Some(("diff", name)) => _ = sandbox.write(name, edited(&held(name), body)),
            Some((_, name)) => _ = sandbox.write(name, held(name) + body),
            None if heading == "console" => {
                let steps = format!("\n{body}");
                statuses.extend(steps.split("\n$ ").skip(1).filter_map(|step| run(step, sandbox)));
            }
            None => {}
        }
    }
    statuses
}

fn edited(text: &str, diff: &str) -> String {
    let without = |sign| {
        let lines = diff.lines().filter(|line| !line.starts_with(sign));
        String::from_iter(lines.map(|line| format!("{}\n", &line[1..])))
    };
    let (old, new) = (without('+'), without('-'));
    assert_eq!(text.matches(&old).count(), 1, "{old:?} must be once in\n{text}");
    text.replace(&old, &new)
}

fn run(step: &str, sandbox: &Sandbox) -> Option<i32> {
    let (command, transcript) = step.split_once('\n').unwrap_or((step, ""));
    // Not every machine has `xxd`.
    if let Some((dump, binary)) = command.strip_prefix("xxd -r ").and_then(|it| it.split_once(' '))
    {
        let dump = fs::read_to_string(sandbox.path(dump)).unwrap();
        let rows = dump.lines().map(|row| row.split_once(": ").unwrap().1.split("  ").next());
        let bytes = rows.flat_map(|row| row.unwrap().split(' '));
        sandbox.write(binary, Vec::from_iter(bytes.map(|it| u8::from_str_radix(it, 16).unwrap())));
        return None;
    }
    let Some(command) = command.strip_prefix("camwheel ") else {
        expect_shown(command, transcript, &shell(command, sandbox).succeeds());
        return None;
    };
    let (command, output) =
        command.split_once(" > ").map_or((command, None), |(it, to)| (it, Some(to)));
    let typed = Vec::from_iter(transcript.lines().filter_map(|it| it.strip_prefix("(camwheel) ")));
    let outcome = sandbox.type_into(command, &typed.join("\n"));
    if let Some(output) = output {
        sandbox.write(output, &outcome.stdout);
    }
    expect_shown(command, transcript, &outcome);
    Some(outcome.status.unwrap())
}

/// Runs a line as a reader's shell would, with `CAMWHEEL_SOURCES` set to the checkout.
pub fn shell(line: &str, sandbox: &Sandbox) -> Outcome {
    // `cross` does the same on a machine where rustup has not installed the target.
    let line = line.replace("cargo build --target", r#""$CAMWHEEL_SOURCES/tests/firmware/cross""#);
    // Firmware that has gone wrong may never end.
    let mut command = Command::new("timeout");
    command.args(["600", "sh", "-c", &line]).current_dir(sandbox.path(""));
    command.env("CAMWHEEL_SOURCES", SOURCES).env_remove("CARGO_TARGET_DIR");
    command.output().unwrap().into()
}

fn expect_shown(command: &str, transcript: &str, outcome: &Outcome) {
    // A terminal mixes the two streams, so each keeps only its own order.
    let mut streams = [outcome.stdout.lines(), outcome.stderr.lines()];
    let is_shown =
        |line: &&str| !line.is_empty() && !line.starts_with("(camwheel) ") && *line != "…";
    for shown in transcript.lines().filter(is_shown) {
        let stream = streams.iter_mut().find(|stream| (*stream).clone().any(|line| line == shown));
        let stream = stream.unwrap_or_else(|| panic!("`{command}`: no {shown:?} in {outcome:#?}"));
        stream.find(|&line| line == shown);
    }
}
