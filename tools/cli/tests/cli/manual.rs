//! Follows a page of the manual, as its reader would.

use std::fs;

use crate::sandbox::Sandbox;

/// Gives the exit status of each `camwheel` command. The page's fenced blocks are taken in order:
///
/// - One with a file's name after its language is added to that file. If it is a `diff`, it edits the file.
/// - In a `console` block, `$` lines are run and `(camwheel)` lines are typed. The others but `…` must be printed, in order.
pub fn follow(page: &str, sandbox: &Sandbox) -> Vec<i32> {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let (text, mut statuses) = (fs::read_to_string(path).unwrap(), Vec::new());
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
    let (command, output) =
        command.split_once(" > ").map_or((command, None), |(it, to)| (it, Some(to)));
    let typed = Vec::from_iter(transcript.lines().filter_map(|it| it.strip_prefix("(camwheel) ")));
    let outcome = sandbox.type_into(command.strip_prefix("camwheel ").unwrap(), &typed.join("\n"));
    if let Some(output) = output {
        sandbox.write(output, &outcome.stdout);
    }
    // A terminal mixes the two streams, so each keeps only its own order.
    let mut streams = [outcome.stdout.lines(), outcome.stderr.lines()];
    let is_shown =
        |line: &&str| !line.is_empty() && !line.starts_with("(camwheel) ") && *line != "…";
    for shown in transcript.lines().filter(is_shown) {
        let stream = streams.iter_mut().find(|stream| (*stream).clone().any(|line| line == shown));
        let stream = stream.unwrap_or_else(|| panic!("`{command}`: no {shown:?} in {outcome:#?}"));
        stream.find(|&line| line == shown);
    }
    Some(outcome.status.unwrap())
}
