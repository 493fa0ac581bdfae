//! Camwheel's command line for Cavern.

fn main() -> std::process::ExitCode {
    camwheel::main(&tools::lab())
}

#[test]
fn the_fuzzer_finds_the_planted_bug_and_its_replay_shows_it() {
    use tools::PROGRAM;

    let lab = tools::lab();
    let findings = concat!(env!("CARGO_MANIFEST_DIR"), "/../findings");
    assert_eq!(lab.run(PROGRAM).unwrap().summary["tables"]["mine"][0]["gems_left"], 3);
    for error in [lab.fuzz(PROGRAM, 64, findings).err(), lab.replay(findings, PROGRAM).err()] {
        assert!(error.unwrap().to_string().contains("self.lure.x - self.x"));
    }
}
