//! What every command shares: help, usage errors, pipes and colour.

use crate::sandbox::Sandbox;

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
fn colour_reaches_a_pipe_only_when_forced() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("script list none.gba").stderr.starts_with("error: "));
    let forced = sandbox.command("script list none.gba").env("CLICOLOR_FORCE", "1").output();
    assert!(forced.unwrap().stderr.starts_with(b"\x1B["));
    let refused = sandbox
        .command("script list none.gba")
        .envs([("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
        .output();
    assert!(refused.unwrap().stderr.starts_with(b"error: "));
}

#[test]
fn completions_know_the_commands_and_flags() {
    let script = Sandbox::new().run("completions bash").succeeds().stdout;
    assert!(script.contains("fuzz") && script.contains("--shard"));
}

#[test]
fn a_closed_pipe_changes_no_verdict_and_loses_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bugs.ctl",
        "input dial: u8; start { let _ = spawn(A); }
         controller A { state S { assert(dial != 1, \"first\"); assert(dial != 2, \"second\"); } }",
    );
    sandbox.write("typed", "help\nnonsense\n");
    let status = |command: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command(command);
        command.stdin(std::fs::File::open(sandbox.path("typed")).unwrap());
        command.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    assert_eq!(status("fuzz bugs.ctl --runs 200 --frames 20"), Some(1));
    assert_eq!(std::fs::read_dir(sandbox.path("findings")).unwrap().count(), 2);
    assert_eq!(status("debug bugs.ctl"), Some(2));
    if cfg!(unix) {
        assert_eq!(
            status("run bugs.ctl --input dial=1@500 --trace /dev/stdout --record r"),
            Some(1)
        );
        assert_eq!(status("replay r"), Some(1));
        assert_eq!(status("run bugs.ctl --trace /dev/stdout"), Some(0));
    }
}
