//! Definitions, references, renaming and the outline.

use camwheel_compiler::survey::words;
use serde_json::json;

use super::Editor;

const EVERYTHING: &str = "use math;
pool Shots 4;
enum Mood { CALM, CROSS = LIMIT }
flags Body: u8 { SOLID }
const LIMIT = 3;
struct Gun { shots: u8 }
entity { body: Body }
alias shape = body;
global fired: u8;
event hurt(amount: u8);
export fn poke(hard: bool);
export fn poke(strong: bool) { if strong { fired = 0; } }
data Rom = [1];
script Walk in Rom max 9 { thread self.walk; op 1 step(by: u8) { fired += by; } }
fn aim(self: ref Turret, at: i32) -> i32 { (at) + self.gun.shots }
behaviour Mortal { fields { health: i8 } on self.health < 0 => Dying; state Dying { release(self); } }
controller Turret: Mortal {
    fields { gun: Gun, mood: Mood, walk: Walk }
    state Idle { self.gun = Gun { shots: 1 }; self.shape.set(Body.SOLID); let _ = Walk.run(); goto Firing; }
    state Firing {
        for other in Turret { emit hurt(amount: other.aim(at: LIMIT)); }
        match self.mood { Mood.CALM => become Dying, Mood.CROSS => {} }
        let _ = spawn(Shot { state: Flying, owner: self });
    }
}
controller Shot in Shots { fields { owner: ref Turret } state Flying { if self.owner.state == Turret.Idle { release(self); } } }";

#[test]
fn every_name_leads_to_its_declaration_and_is_renamed_everywhere() {
    let names = "Shots Mood CALM CROSS LIMIT Body SOLID Gun shots body shape fired hurt amount poke Rom Walk step by aim at Mortal \
                 health Dying Turret gun mood walk Idle Firing other Shot owner Flying";
    let mut editor = Editor::with(EVERYTHING);
    assert_eq!(editor.problems(), [""; 0]);
    for name in names.split_whitespace() {
        let places =
            Vec::from_iter(words(EVERYTHING).filter(|word| EVERYTHING[word.clone()] == *name));
        let mut expected = EVERYTHING.to_owned();
        places.iter().rev().for_each(|place| expected.replace_range(place.clone(), "novel"));
        let (before, after) = EVERYTHING.split_at(places.last().unwrap().start);
        editor.write("game.ctl", &format!("{before}‸{after}"));
        assert!(editor.places("definition")[0].ends_with(&format!(" {name}")), "{name}");
        assert_eq!(editor.places("references").len(), places.len(), "{name}");
        assert_eq!(editor.renamed("novel"), Ok(vec![expected]), "{name}");
    }
}

#[test]
fn names_that_are_spelt_alike_are_told_apart() {
    let text = "global x: i32;
        controller A { fields { x: i32 } state B { let x = x; self.x = x; let _ = spawn(B); goto B; } }
        controller B { fields { x: i32 } state B { self.x = 1; } }";
    for (old, new) in [
        ("let x = x; self.x = x", "let y = x; self.x = y"),
        ("x: i32 } state B { self.x", "y: i32 } state B { self.y"),
        (
            "B { let x = x; self.x = x; let _ = spawn(B); goto B",
            "y { let x = x; self.x = x; let _ = spawn(B); goto y",
        ),
    ] {
        let marked = text.replace(old, &format!("{old}‸"));
        assert_eq!(Editor::with(&marked).renamed("y"), Ok(vec![text.replace(old, new)]));
    }
}

#[test]
fn a_name_in_a_behaviour_is_renamed_in_each_controller_that_gives_it_a_meaning() {
    let text = "behaviour B { state Gone { self.hp = 0; } }
        controller One: B { fields { hp: u8 } }
        controller Two: B { fields { hp: u8 } }
        controller Three: B { state Gone {} }";
    for name in ["hp", "Gone"] {
        let (before, after) = text.split_at(text.rfind(name).unwrap());
        assert_eq!(
            Editor::with(&format!("{before}‸{after}")).renamed("z"),
            Ok(vec![text.replace(name, "z")])
        );
    }
    assert_eq!(
        Editor::with("global n: u8;\nbehaviour Unused { state S { ‸n = 1; } }")
            .places("definition"),
        ["game.ctl:1 n"]
    );
}

#[test]
fn a_rename_reaches_every_program_that_shares_the_file() {
    let user = "use \"é lib.ctl\";\r\n/* 🦀 */ const B = A;\r\n";
    let mut editor = Editor::new(&[
        ("é lib.ctl", "const A = 1;"),
        ("one.ctl", user),
        ("two.ctl", user),
        ("x.ctl", "const A = 2;"),
    ]);
    let renamed = user.replace("= A", "= Z");
    editor.write("one.ctl", &user.replace("= A", "= ‸A"));
    assert_eq!(editor.renamed("Z").unwrap(), ["const Z = 1;", &renamed, &renamed]);
    let uses = editor.try_ask("references", json!({ "context": { "includeDeclaration": false } }));
    assert_eq!(uses.unwrap().as_array().unwrap().len(), 2);
}

#[test]
fn a_rename_that_would_change_the_program_is_refused() {
    for (text, name, refusal) in [
        ("const ‸A = 1; const B = 2;", "B", "declared twice"),
        ("global n: i32; start { let ‸a = 1; n = a; }", "n", "change what"),
        (
            "global n: i32; fn ‸f(a: i32) -> i32 { a } start { n = f(abs(1)); }",
            "abs",
            "change what",
        ),
        ("const ‸A = 1;", "if", "nothing can be called"),
        ("const ‸A = 1;", "a b", "nothing can be called"),
        ("const ‸A = 1; start { let b = A + ; }", "B", "mend the errors first"),
        ("use ssa; start { let n = ‸ticks; }", "beats", "a module"),
        ("‸start {}", "begin", "no name"),
    ] {
        let message = Editor::with(text).renamed(name).unwrap_err();
        assert!(message.contains(refusal), "{text}: {message}");
    }
    assert!(Editor::with("const ‸A = 1; start { let b = + ; }").renamed("B").is_ok());
}

#[test]
fn a_definition_in_a_bundled_module_opens_and_leads_on() {
    let mut editor = Editor::with("use ssa_game; fn f() { ‸fall_dead(); }");
    let uri = editor.ask("definition")[0]["uri"].as_str().unwrap().to_owned();
    assert!(editor.places("definition")[0].starts_with("ssa_player"));
    let text = editor.text(&uri).replacen("self.health", "self.‸health", 1);
    assert!(editor.write(&uri, &text).places("definition")[0].starts_with("ssa.ctl:"));
    assert_eq!(editor.problems(), [""; 0]);
    assert_eq!(
        editor.write("game.ctl", "use ssa_‸game;").places("definition"),
        ["ssa_game.ctl:1 "]
    );
}

#[test]
fn the_outline_has_what_parses() {
    let symbols = Editor::with(
        "const = ;\ncontroller A {\n fields { x: u8 }\n state S { self. }\n}\nfn f() {}",
    )
    .ask("documentSymbol");
    let names = |list: &serde_json::Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it["name"].clone()))
    };
    assert_eq!(names(&symbols), ["A", "f"]);
    assert_eq!(names(&symbols[0]["children"]), ["x", "S"]);
    assert_eq!(symbols[0]["range"]["end"], json!({ "line": 4, "character": 1 }));
}
