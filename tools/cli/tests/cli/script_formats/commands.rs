//! The commands, as a user types them.

use serde_json::json;

use crate::sandbox::Sandbox;

const MANUAL: &str = include_str!("../../../../../docs/script-commands.md");
const BYTES: [u8; 9] = [1, 3, 2, 5, 3, 0x80, 0, 0xFE, 0xFF];
const WALK: &str = "data Rom at 0x8000 big_endian;
    event stepped(by: i8);
    script Walk in Rom max 100 {
        thread self.walk;
        op 0 end { exit; }
        op 1 step(by: i8) { if by < 0 { emit stepped(by); } }
        op 2 rest(frames: u8) { yield for frames; }
        op 3 goto(to: jump u16) { jump to; }
        op 4 maybe(to: jump u16) { if random(2) == 0 { jump to; } }
    }
    controller Walker { fields { walk: Walk } state Walking { Walk.run(); } }
    start { let walker = spawn(Walker) else { return; }; walker.Walk.start(Rom.start); }";

fn sandbox(bytes: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("walk.ctl", WALK).write("walk.bin", bytes);
    sandbox
}

fn script(command: &str, more: &str) -> String {
    format!("script {command} walk.ctl --data Rom=walk.bin {more}")
}

#[test]
fn the_manual_shows_what_is_printed() {
    let sandbox = sandbox(&BYTES);
    let dumped = sandbox.run(&script("dump", "")).succeeds().stdout;
    assert!(MANUAL.contains(&format!("```\n{dumped}```")), "{dumped}");
    let played = sandbox.run(&script("run", "--frames 6")).succeeds().stdout;
    let start = String::from_iter(played.split_inclusive('\n').take(4));
    assert!(MANUAL.contains(&format!("```\n{start}```")), "{played}");
}

#[test]
fn text_as_people_save_it_gives_the_same_bytes() {
    let sandbox = sandbox(&BYTES);
    let text = sandbox.run(&script("dump", "")).succeeds().stdout;
    let wide = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let loose =
        format!("\u{FEFF}\n{}", text.to_uppercase().replace('\n', "\r\n\r\n").replace(' ', "\t"));
    for saved in
        [text.clone().into_bytes(), wide, loose.into_bytes(), text.replace('\n', "\r").into_bytes()]
    {
        sandbox.write("walk.txt", saved).write("new.bin", [0]);
        sandbox.run("script assemble walk.ctl walk.txt -o new.bin").succeeds();
        assert_eq!(std::fs::read(sandbox.path("new.bin")).unwrap(), BYTES);
    }
}

#[test]
fn assembling_loses_no_file_and_reports_every_mistake() {
    let sandbox = sandbox(&BYTES);
    sandbox.write("walk.txt", "end").write("notes", "mine").write("bad.txt", "step 128\n\nrest");
    sandbox.write("near.bin", [0; 4098]).write("game.bin", [0; 4099]).write("empty.txt", "// none");
    sandbox.run(&script("assemble", "walk.txt -o near.bin")).succeeds();
    sandbox.run(&script("assemble", "walk.txt -o game.bin")).fails(2, "left as it is");
    sandbox.run(&script("assemble", "walk.txt -o notes")).fails(2, "left as it is");
    for (name, bytes) in [("picture.gif", b"GIF89a\0\0"), ("crash.bin", b"CAMR\x01\0\0\0")] {
        sandbox
            .write(name, bytes)
            .run(&script("assemble", &format!("walk.txt -o {name}")))
            .fails(2, "left as it is");
    }
    sandbox
        .write("heading.txt", ".format Walk")
        .run(&script("assemble", "heading.txt -o near.bin"))
        .fails(2, "it is empty");
    sandbox.run(&script("assemble", "walk.txt -o walk.bin")).fails(2, "overwrite an input");
    sandbox.run(&script("assemble", "empty.txt -o new.bin")).fails(2, "it is empty");
    let failed = sandbox.run(&script("assemble", "bad.txt -o new.bin"));
    failed.fails(1, "bad.txt:1: 128 does not fit").fails(1, "bad.txt:3: `rest` lacks `frames`");
    assert!(!sandbox.path("new.bin").exists());
    for (mistakes, reported) in [(20, 20), (21, 20)] {
        sandbox.write("bad.txt", "rest\n".repeat(mistakes));
        let stderr = sandbox.run(&script("assemble", "bad.txt -o new.bin")).stderr;
        assert_eq!(stderr.matches("lacks").count(), reported);
    }
}

#[test]
fn an_entry_is_listed_linted_and_warned_of_when_it_moves() {
    let sandbox = sandbox(&[0, 3, 0x80, 1]);
    let partial = sandbox.run(&script("lint", "")).succeeds();
    assert_eq!(partial.stdout, "no findings\n");
    assert!(partial.stderr.contains("1 instruction that no entry reaches"), "{}", partial.stderr);
    assert_eq!(
        sandbox.run(&script("list", "--entry 0x8001 --json")).succeeds().json(),
        json!([
            { "format": "Walk", "id": 1, "address": 0x8000, "bytes": 1, "instructions": 1 },
            { "format": "Walk", "id": null, "address": 0x8001, "bytes": 3, "instructions": 1 },
        ])
    );
    assert_eq!(
        sandbox.run(&script("lint", "--entry 0x8001 --json")).fails(1, "1 finding").json(),
        json!([{
            "format": "Walk", "id": null, "kind": "never-yields", "is_doubt": false, "address": 0x8001,
            "text": "goto to=0x8001", "explanation": "The loop from here has no yield and no way out.",
        }])
    );
    sandbox.run(&script("lint", "--entry 0x8004")).fails(2, "outside the data");
    let text = sandbox.run(&script("dump", "--entry 0x8001")).succeeds().stdout;
    sandbox.write("walk.txt", text.replace("    end", "step 1\nend"));
    let stderr = sandbox.run(&script("assemble", "walk.txt -o new.bin")).succeeds().stderr;
    assert!(stderr.contains("walk.txt:7: `entry_8001` is now at 0x8003"), "{stderr}");
}

#[test]
fn lint_does_not_pass_when_it_has_checked_nothing() {
    let source =
        "data Rom; global walk: Walk; script Walk in Rom max 9 { thread walk; op 0 end { exit; } }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source).write("empty.bin", "").write("one.bin", [0]);
    sandbox.run("script lint a.ctl --data Rom=empty.bin").fails(2, "nothing was checked");
    sandbox.run("script lint a.ctl --data Rom=one.bin --entry 0").succeeds();
}

#[test]
fn a_doubt_fails_only_when_strict() {
    let sandbox = sandbox(&[4, 0x80, 0, 0]);
    assert!(sandbox.run(&script("lint", "")).succeeds().stdout.starts_with("may-not-yield"));
    sandbox.run(&script("lint", "--strict")).fails(1, "1 finding");
}

#[test]
fn a_run_tells_of_events_and_ends_at_a_fault() {
    let sandbox = sandbox(&[1, 0xFF, 9]);
    let report = sandbox.run(&script("run", "--events --json")).fails(1, "0x8002").json();
    let event = json!({ "frame": 1, "slot": 0, "controller": "Walker", "event": "stepped", "text": "stepped(by: -1)" });
    assert_eq!(report["trace"], json!([event]));
    assert_eq!((&report["outcome"], &report["script_instructions"]), (&json!("fault"), &json!(2)));
}

#[test]
fn several_formats_are_dumped_together_and_assembled_apart() {
    let sandbox = sandbox(&BYTES);
    let other = "data Tune = [7]; global tune: Play; script Play in Tune max 1 { thread tune; op 7 hush { exit; } }";
    sandbox.write("walk.ctl", format!("{WALK}\n{other}"));
    sandbox.write("both.txt", sandbox.run(&script("dump", "")).succeeds().stdout);
    sandbox.run("script assemble walk.ctl both.txt -o new.bin").fails(2, "--format");
    sandbox.run("script assemble walk.ctl both.txt -o new.bin --format Play").succeeds();
    assert_eq!(std::fs::read(sandbox.path("new.bin")).unwrap(), [7]);
    sandbox.run("script lint walk.ctl --format Play").succeeds();
    sandbox.run("script lint walk.ctl --format Plya").fails(2, "did you mean `Play`?");
    sandbox.run(&script("list", "--entry 0")).fails(2, "--format");
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let sandbox = sandbox(&BYTES);
    sandbox.write("plain.ctl", "pool 1;");
    sandbox.run("script list walk.ctl").fails(2, "--data Rom=FILE");
    sandbox.run("script dump plain.ctl").fails(2, "declares no `script` format");
    sandbox.run(&script("run", "--id 1")).fails(2, "only for a game's own files");
    sandbox.run(&script("run", "--lifetime 1")).fails(2, "`--lifetime` does not apply");
    sandbox.run(&script("list", "--part 1")).fails(2, "there is no part `1`");
}

#[test]
fn a_directory_is_found_through_its_pointer_and_follows_an_edit() {
    let source = "data Rom; global script: S;
        script S in Rom max 9 {
            thread script;
            entries (magic: u8, directory: table u8);
            entries (count: u8, scripts: [(number: u8, start: entry u8); count]) at directory;
            op 0 end { exit; }
            op 1 rest { yield; }
        }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source).write("old.bin", [0xAC, 5, 1, 0, 0, 2, 7, 2, 8, 4]);
    sandbox.run("script lint a.ctl --data Rom=old.bin").succeeds();
    let text = sandbox.run("script dump a.ctl --data Rom=old.bin").succeeds().stdout;
    sandbox.write("new.txt", text.replace("script_2:", "rest\nscript_2:"));
    sandbox.run("script assemble a.ctl new.txt -o new.bin").succeeds();
    assert_eq!(
        std::fs::read(sandbox.path("new.bin")).unwrap(),
        [0xAC, 6, 1, 0, 1, 0, 2, 7, 2, 8, 5]
    );
}
