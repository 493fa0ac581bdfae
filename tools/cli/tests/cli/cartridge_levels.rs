//! Playing levels from synthetic cartridges.

use camwheel_lab::{console::Transcript, run::Plan, target::Target};
use camwheel_runtime::ssa::{Cartridge, movers::Mover};
use camwheel_tests::cartridge::{
    ANIMATION_WORDS, ANIMATIONS, BASE, CartridgeImage, DIRECTIONS, ENEMIES, FIRST_MAP,
    FIRST_MOVERS, MAP_POINTERS, MOVER_COUNTS, MOVER_POINTERS, SINES, SWITCH_NAMES, WAVES, WEAPONS,
};
use camwheel_vm::level_script::Address;
use serde_json::{Value, json};

use crate::sandbox::{Outcome, Sandbox};

const OUTSIDE: [u8; 4] = 0x0900_0000_u32.to_le_bytes();

/// The tables that the cartridge of a scenario leaves blank.
const UNFILLED: &str = "weapon animations, loadouts, par times, particles";

/// A room with a kamikaze and a switch that is on, and a door.
fn room(start_x: usize) -> (Vec<u8>, Vec<[u8; Mover::SIZE]>) {
    let source = json!({
        "things": [
            { "x": start_x, "y": 100, "type": "player_start" },
            { "x": 700, "y": 900, "type": "kamikaze" },
        ],
        "switches": [{ "from": [0, 64], "to": [0, 128], "script": 1, "on": true }],
        "sectors": [
            { "ceiling": 256, "outline": [[0, 0], [0, 1024], [1024, 1024], [1024, 0]] },
            { "door": {}, "outline": [[1024, 0], [1024, 128], [1056, 128], [1056, 0]] },
        ],
    });
    let built = camwheel_games::ssa::build(&serde_json::from_value(source).unwrap()).unwrap();
    (built.decoded, built.movers)
}

fn demo() -> Plan {
    Target::bundled(camwheel_games::lab(), "demo", &mut Transcript::default()).unwrap().plan
}

/// Every table filled in, with the room as level 1.
fn room_cartridge() -> CartridgeImage {
    let mut plan = demo();
    plan.params.clear();
    let mut level = plan.game.get::<camwheel_games::ssa::Level>().unwrap().clone();
    (level.map, level.movers) = room(100);
    plan.game = level.into();
    CartridgeImage::of_plan(&plan).unwrap()
}

fn edited(image: &CartridgeImage, address: Address, bytes: &[u8]) -> CartridgeImage {
    let mut image = image.clone();
    image.put(address, bytes);
    image
}

fn run(bytes: &[u8], flags: &str) -> Outcome {
    Sandbox::new().write("game.gba", bytes).run(&format!("run game.gba --json {flags}"))
}

fn hash(image: &CartridgeImage, flags: &str) -> Value {
    let flags = format!("--frames 12 --no-autopilot {flags}");
    run(&image.bytes, &flags).succeeds().json()["hash"].take()
}

#[test]
fn the_demo_plays_the_same_from_its_sources_and_from_a_cartridge() {
    let plan = demo();
    let flags = format!("--ticks 3 --frames {} --seed {}", plan.frames, plan.seed);
    let from_cartridge = run(&CartridgeImage::of_plan(&plan).unwrap().bytes, &flags).succeeds();
    assert!(
        from_cartridge.stderr.ends_with(&format!("used: {UNFILLED}\n")),
        "{}",
        from_cartridge.stderr
    );
    assert_eq!(
        from_cartridge.json(),
        Sandbox::new().run("run demo --ticks 3 --json").succeeds().json()
    );
}

#[test]
fn each_of_the_sixteen_levels_has_its_own_map() {
    let mut image = room_cartridge();
    for index in 0..16 {
        let (map, movers) = room(101 + index);
        image.put_level(index, &map, &movers).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", &image.bytes);
    for level in 1..=16 {
        sandbox
            .run(&format!("run game.gba --level {level} --frames 1 --no-autopilot --trace trace"))
            .succeeds();
        let trace = std::fs::read_to_string(sandbox.path("trace")).unwrap();
        assert!(trace.contains(&format!("\"x\":{}", (100 + level) << 16)), "{level}: {trace}");
    }
}

#[test]
fn every_table_changes_the_run() {
    let image = room_cartridge();
    let usual = hash(&image, "");
    let edits: [(Address, &[u8]); 9] = [
        (ENEMIES.plus(4), &[77]),
        (WAVES, &[77]),
        (WEAPONS.plus(6), &[77]),
        (SINES, &[0x40; 0x8000]),
        (DIRECTIONS, &[0x10; 0x1_0002]),
        (ANIMATION_WORDS, &[1; 48]),
        (ANIMATIONS.plus(12 * 8), &ANIMATION_WORDS.0.to_le_bytes()),
        (MOVER_COUNTS, &[0]),
        (SWITCH_NAMES.plus(4), &BASE.plus(0xA0).0.to_le_bytes()),
    ];
    for (address, bytes) in edits {
        assert_ne!(hash(&edited(&image, address, bytes), ""), usual, "{address}");
    }
}

#[test]
fn a_speed_comes_from_the_cartridge_and_a_param_overrides_it() {
    let play = |image: &CartridgeImage, flags: &str| {
        run(&image.bytes, &format!("--frames 150 --no-autopilot {flags}")).succeeds().json()
    };
    let fast = edited(&room_cartridge(), ENEMIES, &0x2_0000_i32.to_le_bytes());
    let still = edited(&fast, ENEMIES, &[0; 4]);
    // A kamikaze that reaches the player blows itself up.
    assert_eq!((&play(&fast, "")["live"], &play(&still, "")["live"]), (&json!(1), &json!(2)));
    let stopped = "--param speed_factor=0,0,0,0,0,0,0,0,0,0,0,0";
    assert_eq!(play(&fast, stopped)["live"], 2);
}

#[test]
fn params_are_read_from_their_places() {
    let mut image = CartridgeImage::new(&[[]]);
    image.put(ENEMIES.plus(8 * 11), &[0, 0x80, 1, 0, 44, 1, 9, 9]);
    image.put(WAVES, &[1, 2, 3, 4, 5, 6, 7, 8]);
    image.put(WEAPONS, &[9; 12]).put(WEAPONS.plus(12 * 9), &[9, 9, 9, 9, 9, 9, 30, 0, 0, 8, 9, 9]);
    let cartridge = Cartridge::new(&image.bytes).unwrap();
    let params = cartridge.params().map(|param| (param.name(), param.words().to_vec()));
    assert_eq!(
        Value::from_iter(params),
        json!({
            "speed_factor": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x1_8000],
            "attack_period": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 300],
            "wave_counters": [5, 6, 1, 2],
            "wave_scripts": [7, 8, 3, 4],
            "weapon_is_continuous": [1, 0, 0, 0, 0, 0, 0, 0, 0, 1],
            "weapon_cadence": [0, 27, 51, 0, 0, 45, 40, 54, 45, 126],
            "last_shell_cadence": [18],
            "weapon_idle_ticks": [3, 3, 3, 3, 3, 3, 3, 3, 3, 3],
            "weapon_range": [0x909, 0, 0, 0, 0, 0, 0, 0, 0, 2048],
            "weapon_capacity": [0x909, 0, 0, 0, 0, 0, 0, 0, 0, 30],
        })
    );
}

#[test]
fn blank_tables_take_stand_ins_and_one_note_lists_them() {
    let full = room_cartridge();
    let mut image = edited(&full, WAVES, &[0xFF; 8]);
    let stderr = run(&image.bytes, "--frames 0").succeeds().stderr;
    assert!(stderr.ends_with(&format!("stand-ins are used: boss waves, {UNFILLED}\n")), "{stderr}");

    let rest = [
        (SINES, 0x1_8002),
        (ANIMATIONS, 12 * 0x8E),
        (ENEMIES, 96),
        (WEAPONS, 120),
        (SWITCH_NAMES, 16),
    ];
    for (address, size) in rest {
        image.put(address, &vec![0; size]);
    }
    let stderr = run(&image.bytes, "--frames 0").succeeds().stderr;
    let all = "used: sines, directions, animations, enemy speeds and attack periods, boss waves, weapon records, \
               switch names";
    assert!(
        stderr.ends_with(&format!("{all}, {UNFILLED}\n"))
            && stderr.matches("stand-ins").count() == 1,
        "{stderr}"
    );
    // Blank waves are derived from the level's scripts, and are not the module's defaults.
    let waves = "--param wave_scripts=1,2,3,4 --param wave_counters=1,2,3,4";
    assert_eq!(hash(&image, waves), hash(&full, waves));
}

#[test]
fn a_switch_is_on_by_its_textures_name_in_any_case() {
    let named = |name: &[u8]| {
        let text = FIRST_MOVERS.plus(0x200);
        let mut image = edited(&room_cartridge(), text, name);
        hash(image.put_pointer(SWITCH_NAMES.plus(4), text), "")
    };
    assert_eq!(named(b"sw1On"), named(b"SW1ON"));
    assert_ne!(named(b"SW3ON"), named(b"SW1ON"));
}

#[test]
fn a_level_that_cannot_be_read_is_named_with_the_cause() {
    let image = room_cartridge();
    let assert_refused = |bytes: &[u8], cause: &str| {
        let outcome = run(bytes, "").fails(2, cause);
        assert!(outcome.stderr.starts_with("error: game.gba: level 1: "), "{outcome:?}");
        assert_eq!((outcome.stderr.lines().count(), outcome.stdout.as_str()), (1, ""));
    };
    let edits: [(Address, &[u8], &str); 11] = [
        (MAP_POINTERS, &[0; 4], "it has no map"),
        (MAP_POINTERS, &OUTSIDE, "its map is at 0x09000000, outside the file"),
        (FIRST_MAP, &[0x11], "corrupt map: not LZ77"),
        (FIRST_MAP.plus(1), &[0xFF; 3], "it decodes to 16777215 bytes"),
        (FIRST_MAP.plus(4), &[0xFF], "reads from before the start"),
        (FIRST_MAP.plus(5), b"X", "does not begin with \"WOD0\""),
        (MOVER_POINTERS, &OUTSIDE, "corrupt mover table"),
        (FIRST_MOVERS, &[99], "sector 99"),
        (SWITCH_NAMES.plus(12), &OUTSIDE, "corrupt switch names"),
        (ANIMATIONS.plus(12), &OUTSIDE, "animation 1 starts at 0x09000000"),
        (ANIMATIONS, &ANIMATION_WORDS.plus(1).0.to_le_bytes(), "animation 0 starts at"),
    ];
    for (address, bytes, cause) in edits {
        assert_refused(&edited(&image, address, bytes).bytes, cause);
    }
    let map_offset = (FIRST_MAP.0 - BASE.0) as usize;
    assert_refused(&image.bytes[..map_offset + 40], "truncated map");
    assert_refused(&image.bytes[..map_offset - 40], "the file is truncated");
    run(&image.bytes, "--level 2").fails(2, "level 2: it has no map");
}

#[test]
fn a_cartridge_is_known_by_its_header_or_its_extension_and_alone_has_levels() {
    let sandbox = Sandbox::new();
    sandbox.write("dump.bin", room_cartridge().bytes).write("notes.GBA", [b' '; 500]);
    sandbox.run("run dump.bin --level 1 --frames 1").succeeds();
    sandbox.run("run dump.bin --level 17").fails(2, "levels are 1 to 16");
    sandbox.run("run dump.bin --trace dump.bin").fails(2, "overwrite an input");
    sandbox.run("run notes.GBA").fails(2, "not a Game Boy Advance cartridge");
    for command in ["run fountain --level 1", "run --level 1"] {
        sandbox.run(command).fails(2, "`--level` is only for a game's own file or folder");
    }
}

#[test]
fn the_help_says_what_is_ours() {
    let help = Sandbox::new().run("run --help").succeeds().stdout;
    for phrase in ["Recovered", "Stand-ins", "No real cartridge has been tried"] {
        assert!(help.contains(phrase), "{help}");
    }
}

/// The first release took it from this cartridge, in frame 8.
#[test]
fn a_version_1_snapshot_of_a_cartridge_opens_by_name() {
    let sandbox = Sandbox::new();
    sandbox.write("game.gba", room_cartridge().bytes);
    sandbox.write(
        "s",
        std::fs::read(camwheel_tests::workspace_path(
            "tools/cli/tests/cli/version-1/cartridge.snapshot",
        ))
        .unwrap(),
    );
    let run = |flags: &str| {
        sandbox
            .run(&format!("run game.gba --frames 20 --no-autopilot --check --json {flags}"))
            .succeeds()
            .json()
    };
    let (resumed, unbroken) = (run("--resume s"), run(""));
    assert_eq!([&resumed["live"], &resumed["spawned"]], [&unbroken["live"], &unbroken["spawned"]]);
    assert_eq!(resumed["carried"][0]["what"], "dropped_global");
}
