use std::{collections::BTreeSet, fs};

use super::{input::MOST_ELEMENTS, *};
use crate::{
    Lab,
    console::Transcript,
    kit::{NO_GAME, Plain, Profile},
    scenario::Scenario,
};

fn plan(inputs: &str, keys: &str) -> Result<Plan> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, format!("controllers = '{inputs}'\n[keys]\n{keys}")).unwrap();
    Ok(Scenario::read(&Lab::new(NO_GAME), &path, &mut Transcript::default())?.plan)
}

/// Each action that has keys, as `name label: keys`.
fn listed(plan: &Plan, of_gamepad: bool) -> Vec<String> {
    let (mut lines, mut seen) = (Vec::new(), BTreeSet::new());
    for control in Controls::of(plan).unwrap().0 {
        for Action { label, keys, .. } in &control.actions {
            assert!(keys.iter().all(|&key| seen.insert(key)), "{keys:?} are used twice");
            let keys = keys.iter().filter(|key| key.is_of_gamepad() == of_gamepad);
            let keys = Vec::from_iter(keys.map(|key| key.name())).join(" ");
            let name = format!("{} {label}", control.name);
            lines.extend((!keys.is_empty()).then(|| format!("{}: {keys}", name.trim())));
        }
    }
    lines
}

fn keyboard(inputs: &str, keys: &str) -> String {
    listed(&plan(inputs, keys).unwrap(), false).join(", ")
}

const WALKER: &str = "input move: i8; input strafe: i8; input turn: fixed; input jump: bool; \
    input fire: bool; input ticks: u8; input target: ref; input heat: u8;";

#[test]
fn axes_and_buttons_go_by_their_names() {
    assert_eq!(
        keyboard(WALKER, ""),
        "move -1: Down S, move 1: Up W, strafe -1: A, strafe 1: D, turn -1: Left, turn 1: Right, \
         jump: X, fire: Space"
    );
    assert_eq!(
        listed(&plan(WALKER, "").unwrap(), true).join(", "),
        "move -1: PadDown StickDown, move 1: PadUp StickUp, strafe -1: PadLB, strafe 1: PadRB, \
         turn -1: PadLeft StickLeft, turn 1: PadRight StickRight, jump: PadB, fire: PadA"
    );
    assert_eq!(keyboard("input move: i8;", ""), "move -1: Left A, move 1: Right D");
    assert_eq!(
        keyboard("input steer_y: i8; input steer_x: i8;", ""),
        "steer_y -1: Down S, steer_y 1: Up W, steer_x -1: Left A, steer_x 1: Right D"
    );
}

#[test]
fn up_is_up_on_a_map_whose_y_grows_down() {
    assert_eq!(keyboard("input dy: i8;", "[view]\ny_down = true"), "dy 1: Down S, dy -1: Up W");
    assert_eq!(
        keyboard("input drive: i8;", "[view]\ny_down = true"),
        "drive -1: Down S, drive 1: Up W"
    );
}

#[test]
fn only_the_clock_and_refs_have_no_control() {
    let controls = Controls::of(&plan(WALKER, "").unwrap()).unwrap().0;
    let names = Vec::from_iter(controls.iter().map(|control| control.name.as_str()));
    assert_eq!(names, ["move", "strafe", "turn", "jump", "fire", "heat"]);
    assert_eq!(controls[2].actions[1].word, 1 << 16);
}

#[test]
fn members_go_by_their_names() {
    let flags = "flags Pad: u8 { A = 1, B = 2, BOTH = 3, LEFT = 4, START = 8 } input pad: Pad;";
    assert_eq!(keyboard(flags, ""), "pad A: Z, pad B: X, pad LEFT: Left A, pad START: Enter");
    let orders = "enum Order: u8 { NONE, HALT, UP } input order: Order;";
    assert_eq!(keyboard(orders, ""), "order HALT: H, order UP: Up W");
    assert!(keyboard("input weapon: u8;", "").ends_with("weapon 9: 9, weapon 0: 0"));
}

#[test]
fn a_second_player_has_what_is_left_and_a_third_nothing() {
    assert_eq!(
        keyboard("input steer_2: i8; input steer: i8; input steer_3: i8; input door_2: bool;", ""),
        "steer_2 -1: J, steer_2 1: L, steer -1: Left A, steer 1: Right D, door_2: Space"
    );
}

#[test]
fn an_array_has_a_control_for_each_element_up_to_the_limit() {
    for length in [MOST_ELEMENTS, MOST_ELEMENTS + 1] {
        let plan = plan(&format!("input pads: [bool; {length}];"), "'pads[63]' = 'space'").unwrap();
        assert_eq!(Controls::of(&plan).unwrap().0.len(), MOST_ELEMENTS);
        assert_eq!(listed(&plan, false).last().unwrap(), "pads[63]: Space");
    }
}

#[test]
fn a_scenario_wins_over_a_game_and_both_over_the_usual() {
    static GAME: Plain<()> = Plain::new(
        Profile::new("any")
            .with_controls("turn.scale = -0.5\njump = 'Q'\nfire = 'E'\nabsent = 'Z'"),
    );
    let keys = "move = []\nstrafe = { -9 = ['keyq', 'PADX'], 9 = '.' }\nheat = { 255 = 'SPACE' }";
    let plan = Plan { kit: &GAME, ..plan(WALKER, keys).unwrap() };
    assert_eq!(
        listed(&plan, false).join(", "),
        "strafe -9: Q, strafe 9: Period, turn 0.5: Left A, turn -0.5: Right D, fire: E, heat 255: Space"
    );
}

#[test]
fn a_mistake_is_told_with_its_line() {
    for (keys, told) in [
        ("fier = 'Z'", "did you mean `fire`?"),
        ("ticks = 'Z'", "`ticks` is not an input that keys can set"),
        ("fire = 'Spcae'", "did you mean `Space`?"),
        ("fire = 'p'", "it pauses the game"),
        ("fire = ['z', 'Z']", "`fire` has the key `Z` too"),
        ("fire = true", "expected the name of a key"),
        ("move = 'Up'", "say which value each key gives"),
        ("move = { 128 = 'Up' }", "out of range: -128 to 127"),
        ("move.scale = -128", "the opposite of `-128` is out of range"),
        ("move.scale = 0", "cannot be 0"),
        ("move = { scale = 2, 1 = 'Up' }", "no place beside values"),
        ("heat.scale = 2", "only a signed number"),
        ("turn = { 0.5 = 'Up' }", "a fraction needs quotes"),
        ("fire.latch = 1", "expected `true` or `false`"),
    ] {
        let report = format!("{:?}", plan(WALKER, keys).unwrap_err());
        assert!(report.contains(told) && report.contains("a.toml:3:"), "{keys}: {report}");
    }
    assert!(plan(WALKER, "move.scale = -127").is_ok());
}
