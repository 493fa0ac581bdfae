//! Leaks and stuck waits. Each program in `leak/` and `stuck/` has one, on the line marked `HERE`, and none in `clean/` has any.

use std::{fs, path::Path};

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_lab::{
    Result,
    fuzz::{Settings, campaign},
    replay::Replay,
    run::{Class, Finding, Plan},
};

#[derive(Default)]
struct Found(Vec<(Finding, Replay)>);

fn suspicions(folder: &str) -> Vec<(String, Vec<Finding>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suspicions").join(folder);
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    assert!(!paths.is_empty());
    let fuzzed = paths.iter().map(|path| {
        let image = compile(Source::read(path).unwrap(), &FileResolver::new()).unwrap().image;
        let mut found = Found::default();
        campaign(&Plan::new(image), &Settings::new(96, 600), &mut found).unwrap();
        let findings = found.0.into_iter().map(|(finding, _)| finding);
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, findings.filter(|it| it.signature.class.shows_at_the_end()).collect())
    });
    fuzzed.collect()
}

/// Gives the message of each program's marked finding.
fn marked(class: Class) -> Vec<String> {
    let messages = suspicions(class.name()).into_iter().map(|(name, findings)| {
        let is_marked =
            |it: &&Finding| it.incident.line.as_ref().unwrap().text.ends_with("// HERE");
        let finding =
            findings.iter().find(is_marked).unwrap_or_else(|| panic!("{name}: {findings:#?}"));
        assert!(findings.iter().all(|it| it.signature.class == class), "{name}: {findings:#?}");
        finding.incident.message.clone()
    });
    messages.collect()
}

#[test]
fn each_leak_is_found_at_the_line_that_spawns() {
    let piles = Vec::from_iter(
        marked(Class::Leak).iter().map(|it| it.split(':').next().unwrap().to_owned()),
    );
    assert_eq!(
        piles,
        ["Bug", "Bolt", "Dart", "Mark", "Escort", "Shield", "Shot"]
            .map(|it| format!("entities of `{it}` pile up"))
    );
}

#[test]
fn each_stuck_wait_is_found_with_what_it_waits_for() {
    let expected = [
        ("Down", "`north` stays true"),
        ("Gate", "`left` stays 2"),
        ("General", "the field `is_answered` stays false"),
        ("Gate", "`left` stays 2"),
        ("Referee", "`kills` stays 6 or more"),
        ("Merchant", "the field `paid` stays 0"),
        ("Alarm", "`level` stays from 0 to 255"),
    ];
    let expected =
        expected.map(|(who, why)| format!("`{who}` waits for what can no longer happen: {why}"));
    // How many guards are lost is the fuzzer's choice.
    assert_eq!(
        Vec::from_iter(marked(Class::Stuck).iter().map(|it| it.replace("stays 1", "stays 2"))),
        expected
    );
}

#[test]
fn scenery_a_busy_pool_and_patience_are_not_suspected() {
    for (name, findings) in suspicions("clean") {
        assert!(findings.is_empty(), "{name}: {findings:#?}");
    }
}

impl camwheel_lab::fuzz::Witness for Found {
    fn progress(&mut self, _: u32) {}

    fn finding(&mut self, finding: &Finding, replay: &Replay) -> Result {
        self.0.push((finding.clone(), replay.clone()));
        Ok(())
    }
}
