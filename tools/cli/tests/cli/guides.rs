//! The guides and the README, followed as their reader would.

use crate::{
    manual::{follow, follow_text, page, shell},
    sandbox::Sandbox,
};

#[test]
fn the_readme_leads_from_a_controller_to_a_found_bug() {
    assert_eq!(follow("../README.md", &Sandbox::new()), [0, 1]);
}

#[test]
fn the_readmes_times_are_those_that_were_measured() {
    let cells = |text: &str, engine: &str| {
        let row = text.lines().find(|line| line.starts_with(&format!("| {engine}"))).unwrap();
        Vec::from_iter(row.split('|').skip(2).take(5).map(str::to_owned))
    };
    let (readme, performance) = (page("../README.md"), page("performance.md"));
    for (quoted, measured) in [
        ("Camwheel, interpreted", "**Camwheel, interpreted**"),
        ("Camwheel, [translated", "**Camwheel, native**"),
        ("wasmi 2.0 |", "wasmi 2.0 |"),
        ("Lua 5.4 |", "Lua 5.4 |"),
        ("LuaJIT |", "LuaJIT |"),
    ] {
        let mut times = cells(&performance, measured);
        // The README puts the integer loop last.
        times.swap(3, 4);
        assert_eq!(cells(&readme, quoted), times, "{quoted}");
    }
}

#[test]
fn the_fuzzing_guide_finds_and_mends_two_bugs() {
    let sandbox = Sandbox::new();
    assert_eq!(follow("guide-fuzzing.md", &sandbox), [0, 1, 0, 0, 1, 0, 1, 0, 0]);
    let finding = &crate::view::recording(&sandbox, "bug.html")["findings"][0]["incident"];
    assert_eq!([&finding["frame"], &finding["slot"]], [12, 1]);
}

#[test]
fn the_microcontroller_guide_brings_a_game_within_its_budget() {
    let guide = page("guide-microcontroller.md");
    let (on_this_computer, _) = guide.split_once("## Write the firmware").unwrap();
    assert_eq!(follow_text(on_this_computer, &Sandbox::new()), [1, 0, 0, 0, 0, 0]);
}

#[test]
#[ignore = "it needs QEMU and a cross build; tests/guide/run runs it"]
fn the_microcontroller_guide_ends_in_an_emulator() {
    let sandbox = Sandbox::new();
    // With the other firmware's build folder and versions, `core` and the runtime's dependencies are built only once.
    let share = r#"f=$CAMWHEEL_SOURCES/tests/firmware && mkdir -p "$f/target" && ln -s "$f/target" . && cp "$f/Cargo.lock" ."#;
    shell(share, &sandbox).succeeds();
    assert_eq!(follow("guide-microcontroller.md", &sandbox), [1, 0, 0, 0, 0, 0]);
}
