//! `camwheel debug`.

use std::fs;

use camwheel_compiler::stepping::recompile;
use camwheel_lab::{
    console::Transcript, diff::Verdict, program::Legend, replay::Replay, run::Plan,
    scenario::Scenario,
};

use crate::{fuzz::with_faulty, sandbox::Sandbox};

const COUNTER: &str = "entity { n: i32, marks: [u8; 2], friend: ref }
alias tally = n;
global total: i32;
event ping(size: fixed);
fn twice(x: i32) -> i32 {
    let doubled = x * 2;
    doubled
}
start { let e = spawn(Counter) else { return; }; e.friend = e; }
controller Counter = 1 {
    state Count {
        let step = twice(frame as i32);
        self.n += step;
        self.marks[frame % 2] = 7;
        if frame == 3 { goto Rest; }
    }
    state Rest {
        let kept = self.n;
        wait 2;
        total = kept;
        emit ping(1.5);
    }
}";

/// Asserts that each phrase is printed, in order.
#[track_caller]
fn says(arguments: &str, commands: &str, phrases: &[&str]) {
    let printed = Sandbox::new()
        .write("a.ctl", COUNTER)
        .type_into(&format!("debug {arguments}"), commands)
        .succeeds()
        .stdout;
    phrases.iter().fold(&*printed, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{printed}")).1
    });
}

#[test]
fn it_breaks_on_lines_states_functions_events_and_frames() {
    says(
        "a.ctl",
        "break a.ctl:13 if step > 2 && self.n != 0\nc\np step\np tally",
        &["frame 2, slot 0, Counter.Count\n  a.ctl:13", "step = 4", "tally = 2"],
    );
    says("a.ctl", "b Counter.Rest\nc", &["frame 4", "a.ctl:18"]);
    says(
        "a.ctl",
        "b twice if x == 3\nc\nbt",
        &["frame 3", "#0  twice at a.ctl:6", "#1  Counter at a.ctl:12"],
    );
    says(
        "a.ctl",
        "b event ping if size == 1.5\nc\np kept",
        &["ping(size: 1.5)", "frame 6", "kept = 12"],
    );
    says(
        "a.ctl --frames 9",
        "b frame 5\nc\ndelete\nc\nc",
        &["frame 5, slot 0", "has ended in frame 9: frame_limit", "the run has ended"],
    );
}

#[test]
fn it_steps_by_line_update_and_frame_and_goes_back() {
    says(
        "a.ctl",
        "b 12\nc\ns\ns\ninfo locals\nfinish\nn\nn",
        &[
            "a.ctl:12",
            "a.ctl:6",
            "a.ctl:7",
            "x = 1\ndoubled = 2",
            "a.ctl:13",
            "a.ctl:14",
            "a.ctl:15",
        ],
    );
    says(
        "a.ctl",
        "frame 2\np 0.n\nupdate\nback\nback\np 0.n\ngoto 3\np 0",
        &[
            "end of frame 2",
            "0.n = 6",
            "frame 3, slot 0",
            "end of frame 2",
            "end of frame 1",
            "0.n = 2",
            "Counter.Rest\n  n = 12\n  marks = [7, 7]\n  friend = slot 0",
        ],
    );
}

#[test]
fn it_watches_and_says_why() {
    says("a.ctl", "watch total\nc", &["changed from 0 to 12 at a.ctl:20"]);
    says(
        "a.ctl",
        "goto 5\nwhy 0.n\nwhy 0.marks[1]\nwhy 0.state\nwhy total\nwhy 0.friend.kind",
        &[
            "0.n = 12, and was 6\n  written in frame 3 at a.ctl:13",
            "= 7, and was 7\n  written in frame 3 at a.ctl:14",
            "0.state = 1",
            "nothing has written it",
            "spawned\n  in frame 0 at a.ctl:9",
        ],
    );
    says(
        "crossroads --input move=1",
        "goto 9\nwhy player_bodies[0].y\ninfo threads\ninfo pool",
        &[
            "written in frame 9 by the intrinsic `",
            "script 1, record 1: delay 1",
            "2 of 100 slots are live",
        ],
    );
}

#[test]
fn a_mistyped_command_is_explained_and_the_rest_obeyed() {
    let typed = "\u{FEFF}help\r\n\r\nfrob\r\np totl\r\nb 999\r\nb 12 if stpe > 1\r\np 500.n\r\nwhy frame\r\nstep 0\r\np total # fine\r\n";
    let outcome = Sandbox::new()
        .write("a.ctl", COUNTER)
        .type_into("debug a.ctl", typed)
        .fails(2, "refused: 7");
    let outcome = outcome
        .fails(2, "did you mean `total`")
        .fails(2, "did you mean `step`")
        .fails(2, "slots are 0 to 99");
    assert!(
        outcome.stdout.contains("backtrace") && outcome.stdout.ends_with("total = 0\n"),
        "{outcome:#?}"
    );
}

#[test]
fn a_fault_leaves_its_state_to_be_examined_and_a_stripped_image_still_steps() {
    let sandbox = with_faulty("combination");
    let inputs = "--input dial=4711 --input dial=815@2 --input dial=31337@3";
    let printed =
        sandbox.type_into(&format!("debug a.ctl {inputs}"), "c\np self.state\nl").succeeds().stdout;
    assert!(
        printed.contains("division by zero")
            && printed.contains("self.state = 3")
            && printed.contains(">   24"),
        "{printed}"
    );
    sandbox.run("build a.ctl --strip -o a.img").succeeds();
    assert!(sandbox.type_into("debug a.img", "s 2").succeeds().stdout.contains("instruction 1"));
}

#[test]
fn compiled_for_stepping_every_bundled_scenario_behaves_as_it_did() {
    for name in camwheel_corpus::SCENARIOS {
        let plan = Plan {
            frames: 60,
            ..Scenario::bundled(camwheel_games::lab(), name, &mut Transcript::default())
                .unwrap()
                .plan
        };
        let files = Legend::of(&plan.program().unwrap()).unwrap().debug.files;
        let trial = Replay::record(&plan)
            .unwrap()
            .try_with(
                camwheel_games::lab(),
                recompile(&files[0], &files[1..], &[]).unwrap().image,
                &[],
            )
            .unwrap();
        assert_eq!(trial.comparison.verdict(), Verdict::Agree, "{name}: {trial:?}");
    }
}

#[test]
fn the_manuals_walk_through_leads_to_the_faulty_line() {
    let sandbox = with_faulty("reuse");
    fs::rename(sandbox.path("a.ctl"), sandbox.path("reuse.ctl")).unwrap();
    assert_eq!(crate::manual::follow("debugging.md", &sandbox), [1, 0, 0]);
    let finding = &crate::view::recording(&sandbox, "bug.html")["findings"][0]["incident"];
    assert_eq!([&finding["frame"], &finding["slot"], &finding["line"]], [2, 2, 42]);
}

#[test]
fn an_old_image_keeps_its_schedule_when_it_is_compiled_again() {
    let sandbox = Sandbox::new();
    // A spark's release costs the hero the first of its turns.
    sandbox.write("a.image", include_bytes!("version-1/turns.image"));
    let session = sandbox.type_into("debug a.image", "goto 3\nprint turns").succeeds();
    assert!(session.stdout.contains("turns = 2") && session.stderr.is_empty(), "{session:#?}");
}
