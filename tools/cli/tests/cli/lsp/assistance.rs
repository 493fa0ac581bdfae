//! Hover, completion, signatures, quick fixes and formatting.

use serde_json::json;

use super::Editor;
use crate::sandbox::Sandbox;

const DECLARATIONS: &str =
    "entity { x: i32, body: Body } flags Body: u8 { SOLID } enum Mood { CALM, CROSS }
struct Gun { shots: u8, rest: u8 } global gun: Gun; event hurt(amount: u8);
/// Turns <b>it</b> by `a * b`.
fn turn(by: i32, mood: Mood) -> i32 { self.x + by }
const HALF = 1.0 / 2.0;
controller Other { fields { fuel: u8 } state Elsewhere {} }
";

fn in_state(code: &str) -> Editor {
    Editor::with(&format!(
        "{DECLARATIONS}controller Tank {{\n fields {{ armour: u8 }}\n state Idle {{\n let near = 1;\n {code}\n }}\n state Firing {{}}\n}}"
    ))
}

fn labels(editor: &mut Editor) -> Vec<String> {
    let items = editor.ask("completion");
    items
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item["label"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn completion_offers_what_can_stand_there_in_an_unfinished_line() {
    let own = "armour body kind state turn x";
    for (code, expected) in [
        ("self.‸", own),
        ("self.ar‸m = 1;", own),
        ("if self.‸", own),
        ("if (near > 1 && self.‸", own),
        ("let a = turn(self.‸", own),
        ("let a = turn(self.‸, Mood.CALM);", own),
        ("for e in Other { e.‸", "body fuel kind state turn x"),
        ("gun.‸", "rest shots"),
        ("gun = Gun { ‸", "rest shots"),
        ("gun = Gun { shots: 1, ‸ };", "rest shots"),
        ("let _ = spawn(Other { ‸ });", "body fuel kind state x"),
        ("self.body.‸", "any clear has set"),
        ("let m = Mood.‸", "CALM CROSS"),
        ("match Mood.CALM { Mood.‸", "CALM CROSS"),
        ("goto ‸", "Firing Idle"),
        ("if near > 0 { become F‸ }", "Firing Idle"),
        ("self.state = Other.‸;", "Elsewhere"),
        ("emit ‸", "hurt"),
        ("let e: ref ‸", "Other Tank"),
        ("// self.‸", ""),
        ("log(\"self.‸\");", ""),
    ] {
        assert_eq!(labels(&mut in_state(code)).join(" "), expected, "{code}");
    }
    for (code, offered, withheld) in [
        ("‸", "near gun turn HALF Firing spawn wait self", "Elsewhere hurt controller"),
        ("let later = ‸", "near", "later wait"),
        ("turn(1, ‸", "Mood.CALM near", "Body.SOLID"),
        ("let a: ‸", "Gun Mood fixed", "near"),
        ("}\n ‸\n state Last {", "state fields", "near wait"),
        ("} }\n‸\ncontroller Last { state S {", "controller fn", "near"),
        ("} }\nuse ‸\ncontroller Last { state S {", "math ssa", "near"),
    ] {
        let labels = labels(&mut in_state(code));
        assert!(
            offered.split(' ').all(|it| labels.iter().any(|label| label == it)),
            "{code}: {labels:?}"
        );
        assert!(
            withheld.split(' ').all(|it| labels.iter().all(|label| label != it)),
            "{code}: {labels:?}"
        );
    }
}

#[test]
fn hover_gives_the_type_and_the_comment_as_text() {
    for (code, expected) in [
        ("self.x = ‸near; broken(", "let near: i32"),
        ("self.‸armour = 1;", "Tank.armour: u8"),
        ("let a = ‸HALF;", "const HALF: fixed = 1.0 / 2.0  // 0.5"),
        ("let a = Mood.‸CROSS;", "Mood.CROSS = 1"),
        (
            "‸turn(1, Mood.CALM);",
            "fn turn(by: i32, mood: Mood) -> i32\n```\n\nTurns \\<b\\>it\\</b\\> by `a * b`.",
        ),
        ("let a = ‸random(3);", "random(bound)"),
        ("let _ = spawn(‸Other); broken(", "once the program has no errors"),
    ] {
        let hover = in_state(code).ask("hover");
        assert!(hover["contents"]["value"].as_str().unwrap().contains(expected), "{code}: {hover}");
    }
    assert!(in_state("while near < 3 ‸max 3 {}").ask("hover").is_null());
}

#[test]
fn hover_on_a_controller_gives_what_check_proves() {
    let text = "controller ‸A { fields { n: u8 } state S { self.n += random(3); wait 2; } }";
    let bounds =
        Sandbox::new().write("a.ctl", text.replace('‸', "")).run("check a.ctl --json").json();
    let hover = Editor::with(text).ask("hover").to_string();
    assert!(
        hover.contains(&format!(
            "**{} instructions**",
            bounds["controllers"][0]["max_instructions"]
        ))
    );
    assert!(hover.contains(&format!("**{} bytes**", bounds["slot_bytes"])));
}

#[test]
fn signature_help_marks_the_argument_that_is_being_written() {
    for (code, expected) in [
        ("turn(‸", "by: i32"),
        ("self.turn(max(1, 2), ‸", "mood: Mood"),
        ("turn(mood: ‸", "mood: Mood"),
        ("turn(max(‸", "a"),
        ("emit hurt([1, 2][‸", "amount: u8"),
    ] {
        let help = in_state(code).ask("signatureHelp");
        let signature = &help["signatures"][0];
        let label =
            &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
        let [start, end] = [0, 1].map(|at| label[at].as_u64().unwrap() as usize);
        assert_eq!(&signature["label"].as_str().unwrap()[start..end], expected, "{code}");
    }
    assert!(in_state("turn(1, Mood.CALM); ‸").ask("signatureHelp").is_null());
}

#[test]
fn a_quick_fix_leaves_a_program_that_compiles() {
    for (code, mended) in [
        ("self.amrour‸ = 1;", "self.armour = 1;"),
        ("armour‸ = 1;", "self.armour = 1;"),
        ("‸self.x = 1\nself.x = 2;", "self.x = 1;\n"),
        ("turn(1, CALM‸);", "Mood.CALM"),
        ("turn(1, Mood::‸CALM);", "Mood.CALM"),
        ("let mut‸ a = 1;", "let a = 1;"),
        ("gotoo‸ Firing;", "goto Firing;"),
        ("self.x = HALF * 2‸;", "(HALF * 2) as i32;"),
        ("let a = sin(1)‸;", "use math;\nentity"),
        ("let e = spawn(Other)‸; e.x = 1;", "spawn(Other) else { return; }; e.x"),
    ] {
        let mut editor = in_state(code);
        let (actions, uri) = (editor.ask("codeAction"), editor.uri("game.ctl"));
        let text = editor.edited(&uri, &actions[0]["edit"]["changes"][&uri]);
        assert!(text.contains(mended), "{text}");
        assert_eq!(editor.write("game.ctl", &text).problems(), [""; 0], "{code}");
    }
}

#[test]
fn formatting_keeps_line_ends_and_leaves_what_does_not_parse() {
    let mut editor = Editor::with("const  A=1; // é\r\nconst B=nope;\r\n");
    let edits = editor.ask("formatting");
    assert_eq!(
        editor.edited(&editor.uri("game.ctl"), &edits),
        "const A = 1; // é\r\nconst B = nope;\r\n"
    );
    assert_eq!(editor.write("game.ctl", "const A = 1;\n").ask("formatting"), json!([]));
    assert!(editor.write("game.ctl", "const  A=").ask("formatting").is_null());
}
