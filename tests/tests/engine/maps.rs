//! Authored maps, from their text to what the runtime sees.

mod loading;
mod mistakes;

use camwheel_games::ssa::{AuthoredMap, BuiltMap, build, build_as_stored};
use camwheel_runtime::ssa::{
    map::{Heights, Line, LineId, Map, SectorId, Side},
    math::units,
    movers::{MoverError, Movers, SwitchEffect, Switches},
};
use camwheel_tests::{read_json, workspace_path};
use camwheel_vm::level_script::{MoverCommand, MoverId, ScriptId};

fn manuals_text() -> &'static str {
    let (_, rest) = include_str!("../../../docs/maps.md").split_once("```toml").unwrap();
    rest.split_once("```").unwrap().0
}

fn built(text: &str) -> BuiltMap {
    build(&toml::from_str(text).unwrap()).unwrap()
}

fn heights_of(map: &Map) -> Heights {
    let mut heights = Heights::new();
    heights.load(map);
    heights
}

#[test]
fn the_builder_reproduces_the_stored_trees_grids_and_angles() {
    for name in ["arena", "box", "facets", "rooms", "steps"] {
        let path = workspace_path(format!("corpus/vectors/ssa/maps/{name}.json"));
        let mut json: serde_json::Value = read_json(&path).unwrap();
        let source =
            |json: &serde_json::Value| serde_json::from_value::<AuthoredMap>(json.clone()).unwrap();
        let stored = build_as_stored(&source(&json)).unwrap();
        assert!(build(&source(&json)).unwrap() == stored, "{name}");

        json["nodes"][0]["x"] = 12345.into();
        assert!(build(&source(&json)).unwrap() == stored, "{name}");
        assert!(build_as_stored(&source(&json)).unwrap() != stored, "{name}");
    }
}

#[test]
fn outlines_become_walls_and_seams() {
    let built = built(manuals_text());
    let map = Map::new(&built.decoded).unwrap();
    let sector_at = |(x, y)| map.sector_at(units(x), units(y)).0;
    assert_eq!([(64, 256), (200, 200), (528, 256), (900, 40)].map(sector_at), [0, 1, 2, 3]);
    assert_eq!((map.line_count(), map.lines().filter(|line| line.back.is_some()).count()), (20, 6));
    assert_eq!(map.sector(SectorId(3)).unwrap().flags, 0x101);
    let door = map.boundary(SectorId(2)).map(|(line, side)| (line.front.0, line.special, side));
    assert_eq!(
        Vec::from_iter(door),
        [
            (0, Line::DOOR, Side::Back),
            (2, 0, Side::Front),
            (2, 0, Side::Front),
            (3, Line::DOOR, Side::Back)
        ]
    );
}

#[test]
fn any_tiling_puts_each_point_in_its_own_tile() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20 {
        // Rows of bricks, sheared, so that corners fall on their neighbours' slanted edges.
        let place = |x: i16, y: i16| [3 * x + y, x + 2 * y];
        let (mut sectors, mut centres) = (Vec::new(), Vec::new());
        for bottom in [-80, -40, 0, 40] {
            let mut left = random.i16(-200..-100);
            while left < 200 {
                let (right, top) = (left + random.i16(10..120), bottom + 40);
                let mut outline = [
                    place(left, bottom),
                    place(left, top),
                    place(right, top),
                    place(right, bottom),
                ];
                if random.bool() {
                    outline.reverse();
                }
                sectors.push(serde_json::json!({ "ceiling": 128, "outline": outline }));
                centres.push(place(left.midpoint(right), bottom + 20));
                left = right;
            }
        }
        let source = serde_json::from_value(serde_json::json!({ "sectors": sectors })).unwrap();
        let built = build(&source).unwrap();
        let map = Map::new(&built.decoded).unwrap();
        for (sector, [x, y]) in (0..).zip(centres) {
            assert_eq!(map.sector_at(units(x), units(y)), SectorId(sector));
        }
    }
}

#[test]
fn a_door_opens_when_used_and_a_lift_when_told() {
    let BuiltMap { decoded, movers: records } = built(manuals_text());
    let map = Map::new(&decoded).unwrap();
    let (mut heights, mut movers, mut sounds) = (heights_of(&map), Movers::new(), Vec::new());
    movers.load(&records, &mut heights).unwrap();
    assert_eq!(heights.pairs(), [(0, 256), (0, 256), (0, 0), (16, 256)]);

    let line = map.lines().find(|line| line.special == Line::DOOR).unwrap();
    movers.use_line(&records, Some(line.front), line.back, |sound| sounds.push(sound));
    movers.command(&records, MoverCommand::Open, MoverId(0), |sound| sounds.push(sound)).unwrap();
    movers.step(&records, &mut heights, 60, |sound| sounds.push(sound));
    assert_eq!(heights.pairs(), [(0, 256), (96, 256), (0, 224), (16, 256)]);
    assert_eq!(sounds, [0x67, 0x67, 0x68, 0x68]);

    let refusal = movers.command(&records, MoverCommand::Open, MoverId(2), drop);
    assert_eq!(refusal, Err(MoverError::NoSuchMover(MoverId(2))));
}

#[test]
fn a_switch_works_once_unless_it_starts_on() {
    let once = [SwitchEffect::Start(ScriptId(2)), SwitchEffect::Sound(41)];
    for (setting, expected) in [("on = false", &once[..]), ("on = true", &[])] {
        let built = built(&manuals_text().replace("script = 2", &format!("script = 2, {setting}")));
        let map = Map::new(&built.decoded).unwrap();
        let (mut switches, mut effects) = (Switches::new(), Vec::new());
        switches.load(&map, Switches::AUTHORED_ON).unwrap();
        for line in map.lines().chain(map.lines()) {
            switches.use_line(&line, |effect| effects.push(effect));
        }
        assert_eq!(effects, expected);
    }
}

#[test]
fn reject_pairs_hide_one_way() {
    let built = built(&format!("reject = [[3, 1]]{}", manuals_text()));
    let map = Map::new(&built.decoded).unwrap();
    let pairs = (0..20).flat_map(|from| (0..20).map(move |to| (from, to)));
    let hidden = pairs.filter(|&(from, to)| map.is_hidden(SectorId(from), SectorId(to)));
    assert_eq!(Vec::from_iter(hidden), [(3, 1)]);
    assert_eq!(map.line(LineId(20)), None);
}

#[test]
fn state_survives_encoding_and_bad_words_are_refused() {
    let BuiltMap { decoded, movers: records } =
        built(&manuals_text().replace("floor = 16", "floor = -16"));
    let map = Map::new(&decoded).unwrap();
    let (mut heights, mut movers, mut switches) =
        (heights_of(&map), Movers::new(), Switches::new());
    movers.load(&records, &mut heights).unwrap();
    movers.command(&records, MoverCommand::Close, MoverId(1), drop).unwrap();
    switches.load(&map, Switches::AUTHORED_ON).unwrap();

    let mut words = Vec::new();
    let write = &mut |word| words.push(word);
    heights.encode(write);
    movers.encode(write);
    switches.encode(write);
    let decode = |words: &[i32]| {
        let words = &mut words.iter().copied();
        Some((Heights::decode(words)?, Movers::decode(words)?, Switches::decode(words)?))
    };
    assert_eq!(decode(&words), Some((heights, movers, switches)));
    assert_eq!(decode(&words[..words.len() - 1]), None);
    for bad in [&[-1][..], &[0, 1, 0x10000, 0, 0], &[0, 0, 0, 2, 5, 5], &[257; 600]] {
        assert_eq!(decode(bad), None);
    }
}
