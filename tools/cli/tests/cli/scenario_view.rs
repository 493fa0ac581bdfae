//! A scenario's `[view]`, and a profile's.

use camwheel_compiler::{FileResolver, Source, compile};
use camwheel_lab::{
    kit::{GameData, Plain, Profile, View},
    run::Plan,
};
use serde_json::json;

use crate::{
    sandbox::{Outcome, Sandbox},
    view::recording,
};

const PROGRAM: &str =
    "entity { east: i16, south: i16, aim: u8, angle: u16, path: [u8; 2], prey: ref }
    controller A { fields { size: u8 } }";

fn viewed(sandbox: &Sandbox, view: &str) -> Outcome {
    let scenario = format!("controllers = 'a.ctl'\nframes = 1\n[view]\n{view}\n");
    sandbox.write("a.ctl", PROGRAM).write("a.toml", scenario).run("view a.toml -o a.html")
}

#[test]
fn a_mistake_is_reported_at_its_key() {
    let sandbox = Sandbox::new();
    for (view, phrase) in [
        ("headng = 'aim'", "did you mean `heading`?"),
        ("x = 'est'", "did you mean `east`?"),
        ("x = 3", "expected a string"),
        ("y = 'path'", "`path` is not a single number"),
        ("radius = 'prey'", "`prey` is not a single number"),
        ("heading = 'aim'", "give `turn`"),
        ("turn = 256", "no entity has a field `heading`"),
        ("turn = 'all'", "expected a number"),
        ("turn = -360\nheading = 'aim'", "must be from 0.001 to 4294967296"),
        ("turn = nan\nheading = 'aim'", "must be from"),
        ("turn = 0.0009\nheading = 'aim'", "must be from"),
        ("turn = 4294967297\nheading = 'aim'", "must be from"),
        ("zero = 'rihgt'", "did you mean `right`?"),
        ("y_down = 'yes'", "`true` or `false`"),
        ("frames_a_second = 0.09", "must be from 0.1 to 1000"),
        ("frames_a_second = 1001", "must be from 0.1 to 1000"),
        ("ticks_a_second = 35", "no input `ticks`"),
        ("ticks_a_second = 0", "must be from 0.001 to 1000000000"),
        ("ticks_a_second = 35\nframes_a_second = 35", "keep one"),
    ] {
        viewed(&sandbox, view).fails(1, phrase).fails(1, "a.toml:4:");
    }
    for view in [
        "frames_a_second = 0.1\nheading = 'aim'\nturn = 0.001",
        "frames_a_second = 1000\nheading = 'aim'\nturn = 4294967296",
        "heading = 'angle'\nradius = 'size'",
    ] {
        viewed(&sandbox, view).succeeds();
    }
}

#[test]
fn a_view_adds_to_its_base_and_lasts_in_a_replay() {
    let sandbox = Sandbox::new();
    viewed(&sandbox, "x = 'east'\ny = 'south'\nheading = 'aim'\nturn = 6.283185").succeeds();
    sandbox.write("b.toml", "base = 'a.toml'\nview.frames_a_second = 59.7275\n");
    sandbox.run("run b.toml --record b.replay").succeeds();
    sandbox.run("view b.replay -o b.html").succeeds();
    let turn = -(6_283_185.0 / 1e6);
    let expected = json!({
        "axes": ["east", "south"],
        "radius": "radius",
        "heading": { "field": "aim", "zero": 0.25, "turn": turn },
        "framesASecond": 59.7275,
        "clock": null,
    });
    assert_eq!(recording(&sandbox, "b.html")["drawing"], expected);
}

#[test]
fn a_scenario_wins_over_its_game_key_by_key() {
    let sandbox = Sandbox::new();
    let scenario = "game = 'earthsiege'\nframes = 0\nview.frames_a_second = 25\n";
    sandbox.write("a.toml", format!("{scenario}[[hercs]]\nchassis = 'heron'\n"));
    sandbox.run("view a.toml -o a.html").succeeds();
    let drawing = &recording(&sandbox, "a.html")["drawing"];
    assert_eq!((&drawing["clock"], &drawing["framesASecond"]), (&json!(null), &json!(25.0)));
    assert_eq!(drawing["heading"]["zero"], 0.0);
}

#[test]
fn a_profile_has_a_view_too_and_its_mistake_is_named() {
    const fn kit(heading: &'static str) -> Plain<()> {
        let view = View::new().with_heading(heading).with_turn(256.0).with_clockwise(true);
        Plain::new(Profile::new("drawn").with_view(view))
    }
    static KITS: [Plain<()>; 2] = [kit("aim"), kit("aimm")];
    let image = compile(Source::new("a.ctl", PROGRAM), &FileResolver::new()).unwrap().image;
    let [sound, misspelt] = KITS.each_ref().map(|kit| {
        let plan = Plan::in_game(image.clone(), kit, GameData::empty("drawn"));
        camwheel_lab::view::record("a", &plan, None, None, |_| {}).map(|page| json!(page))
    });
    let heading = json!({ "field": "aim", "zero": 0.25, "turn": 256.0 });
    assert_eq!(sound.unwrap()["drawing"]["heading"], heading);
    assert_eq!(
        misspelt.unwrap_err().to_string(),
        "in the view's `heading`, no entity has a field `aimm`; did you mean `aim`?"
    );
}
