//! What an author is told.

use camwheel_games::ssa::build;
use serde_json::{Value, json};

const TRIANGLE: &str = "
    vertices = [[0, 0], [0, 100], [100, 0]]
    lines = [{ v1 = 0, v2 = 1, front = 0 }, { v1 = 1, v2 = 2, front = 0 }, { v1 = 2, v2 = 0, front = 0 }]
    sectors = [{ ceiling = 128 }]";

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let message = match toml::from_str(text) {
        Ok(source) => build(&source).map(drop).expect_err(expected).to_string(),
        Err(error) => error.to_string(),
    };
    assert!(message.contains(expected), "{message}");
}

#[test]
fn mistakes_in_lines_are_named() {
    for (old, new, expected) in [
        ("v2 = 2", "v2 = 3", "line 1 names vertex 3"),
        ("v2 = 2,", "v2 = 2, back = 1,", "line 1 names sector 1"),
        ("v2 = 2", "v2 = 1", "line 1 has no length"),
        (
            ", { v1 = 2, v2 = 0, front = 0 }",
            "",
            "sector 0 is not closed: an edge arrives at [100, 0]",
        ),
        ("[100, 0]", "[-100, 0]", "sector 0 is inside out"),
        ("[0, 0], [0, 100]", "[0, -20000], [0, 20000]", "too long"),
        ("[0, 100], [100, 0]", "[0, 32760], [100, 0]", "spans 32760 units along y"),
        ("[0, 100], [100, 0]", "[0, 32759], [32759, 0]", "grid words, and the limit is 65535"),
        ("ceiling", "celing", "unknown field `celing`"),
        ("ceiling", "floor", "sector 0 has no `ceiling`"),
        ("sectors", "movers = [{ sector = 1 }]\nsectors", "mover 0 is in sector 1"),
        ("sectors", "reject = [[0, 1]]\nsectors", "`reject` names sector 1"),
    ] {
        assert_refused(&TRIANGLE.replace(old, new), expected);
    }
}

#[test]
fn one_of_the_games_own_maps_may_have_an_unclosed_sector() {
    let slipped = TRIANGLE
        .replace("v2 = 0, front = 0", "v2 = 0, front = 1")
        .replace("128 }", "128 }, { ceiling = 128 }");
    assert_refused(&slipped, "is not closed");
    assert!(build(&toml::from_str(&format!("level_index = 1{slipped}")).unwrap()).is_ok());
}

#[test]
fn mistakes_in_outlines_are_named() {
    const HOLE: &str = "holes = [[[128, 128], [128, 256], [256, 256], [256, 128]]]";
    for (old, new, expected) in [
        (HOLE, "", "is inside sector 0"),
        (HOLE, "holes = [[[-90, 0], [-90, 9], [-80, 0]]]", "a hole of sector 0 is not inside it"),
        (HOLE, "holes = [[[1, 1], [2, 2]]]", "a hole of sector 0 encloses nothing"),
        ("[512, 192], [512, 320]", "[500, 192], [500, 320]", "crosses"),
        ("[544, 0], [544, 512]", "[512, 0], [512, 512]", "sectors 2 and 3 overlap"),
        ("[1024, 0]]", "[1024, 0], [1024, 0]]", "an edge of no length"),
        (
            "from = [640, 512]",
            "from = [640, 500]",
            "switch 0, from [640, 500] to [704, 512], must lie along",
        ),
        ("door = {}", "door = {}\nlift = { lower = 0, upper = 1 }", "both a door and a lift"),
        ("upper = 96", "upper = -1", "`lower` above its `upper`"),
        ("floor = 16", "floor = 300", "ceiling below its floor"),
        ("script = 1\n", "script = 0\n", "counted from 1"),
        ("things", "vertices = [[0, 0]]\nthings", "use one form"),
    ] {
        assert_refused(&super::manuals_text().replace(old, new), expected);
    }
}

#[test]
fn maps_past_a_limit_are_refused() {
    let refusal = |sectors: Vec<Value>| {
        let source = serde_json::from_value(json!({ "sectors": sectors })).unwrap();
        build(&source).err().map(|error| error.to_string())
    };
    let doors = |count: i16| {
        let door = |x: i16| json!({ "door": {}, "outline": [[x, 0], [x, 4], [x + 4, 0]] });
        (0..count).map(|number| door(8 * number)).collect()
    };
    assert_eq!(refusal(doors(64)), None);
    assert_eq!(refusal(doors(65)).unwrap(), "the map has 65 doors and lifts, and the limit is 64");
    assert_eq!(refusal(doors(257)).unwrap(), "the map has 257 sectors, and the limit is 256");

    let saw = (0..2047).map(|x| [x, 10 + x % 2]).chain([[2046, 0], [0, 0]]);
    let saw = vec![json!({ "ceiling": 1, "outline": Vec::from_iter(saw) })];
    assert_eq!(refusal(saw).unwrap(), "the map has 2049 lines, and the limit is 2048");
}
