//! What every command shares: help, usage errors, pipes and colour.

use camwheel_tests::cartridge::{BASE, CartridgeImage};

use crate::sandbox::{Outcome, Sandbox};

#[test]
fn every_command_has_an_example_in_its_help() {
    let sandbox = Sandbox::new();
    let subcommands = |command: &str| -> Vec<String> {
        let help = sandbox.run(&format!("{command} --help")).succeeds().stdout;
        assert!(command.is_empty() || help.contains(&format!("\n  camwheel{command}")), "{help}");
        let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = lines.map_while(|line| line.split_whitespace().next());
        names.filter(|name| *name != "help").map(|name| format!("{command} {name}")).collect()
    };
    let mut pending = subcommands("");
    assert!(!pending.is_empty());
    while let Some(command) = pending.pop() {
        pending.extend(subcommands(&command));
    }
}

#[test]
fn bad_usage_is_status_2() {
    assert_eq!(Sandbox::new().run("scrpit").fails(2, "script").stdout, "");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", CartridgeImage::new(&[[BASE; 0]]).bytes);
    for arguments in ["script list game.gba", "script list game.gba --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(arguments).stdout(writer).output().unwrap();
        let stderr = Outcome::from(output).succeeds().stderr;
        assert!(stderr.lines().all(|line| line.starts_with("note:")), "{stderr}");
    }
}

#[test]
fn colour_reaches_a_pipe_only_when_forced() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("script list none.gba").stderr.starts_with("error: "));
    let forced = sandbox.command("script list none.gba").env("CLICOLOR_FORCE", "1").output();
    assert!(forced.unwrap().stderr.starts_with(b"\x1B["));
}
