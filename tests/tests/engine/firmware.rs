//! The host's side of `tests/firmware`: what each board plays, and the hash that it must get.

use std::{fmt::Write, fs, path::Path};

use camwheel_games::earthsiege::{Armoury, Battle, Herc};
use camwheel_games::ssa::Level;
use camwheel_lab::{
    console::Transcript,
    kit::GameData,
    program::Variable,
    replay::Replay,
    run::{Plan, Run, Storage},
    scenario::Scenario,
};
use camwheel_runtime::{Budget, SymbolClass, slot_bytes};
use camwheel_tests::{folder_from_environment, workspace_path};

/// With `CAMWHEEL_ASSETS`, it leaves them in that folder.
#[test]
fn each_recording_gives_one_hash_whole_and_from_half_way() {
    let temporary = tempfile::tempdir().unwrap();
    let root = folder_from_environment("CAMWHEEL_ASSETS").unwrap_or(temporary.path().to_owned());
    let (lab, console) = (camwheel_games::lab(), &mut Transcript::default());
    // With longer frames the autopilot has other fights.
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/scenarios/demo.toml");
    let second = temporary.path().join("second.toml");
    fs::write(&second, format!("base = {}\nticks = 4", serde_json::json!(demo))).unwrap();
    let second = Scenario::read(lab, &second, console).unwrap();
    let bundled = ["fountain-full", "demo", "duel", "football", "mech-fight"]
        .map(|name| (name, Scenario::bundled(lab, name, console).unwrap()));
    let scripted = Scenario::read(lab, &workspace_path("tests/embedding/scripted.toml"), console);
    let others = [("second/demo", second), ("scripted", scripted.unwrap())];
    for (name, Scenario { plan, .. }) in bundled.into_iter().chain(others) {
        let plan = Replay::record(&plan).unwrap().plan;
        let plan = Plan { image: camwheel_compiler::strip(&plan.program().unwrap()), ..plan };
        fs::create_dir_all(root.join(name)).unwrap();
        write_assets(&plan, &root.join(name));
    }
}

fn write_assets(plan: &Plan, folder: &Path) {
    // A file that is left alone causes no rebuild.
    let write = |name: &str, bytes: &[u8]| {
        if fs::read(folder.join(name)).ok().as_deref() != Some(bytes) {
            fs::write(folder.join(name), bytes).unwrap();
        }
        format!("include_bytes!({name:?})")
    };
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage).unwrap();
    (0..=plan.frames / 2).for_each(|_| _ = run.advance(&mut ()));
    let half_way = run.snapshot().unwrap();
    run.finish();
    let hash = run.hash();
    drop(run);
    let mut run = Run::new(plan, &mut storage).unwrap();
    run.resume(&half_way).unwrap();
    run.finish();
    assert_eq!(run.hash(), hash);

    let shape = plan.program().unwrap().image().shape;
    let (image, snapshot) = (write("image", &plan.image), write("snapshot", &half_way));
    let mut source = format!(
        "{}{}pub const HALF_WAY: &[u8] = {snapshot};\n\
         pub const RECORDING: camwheel_firmware::Recording =\n\
         camwheel_firmware::Recording {{ image: {image}, scheduler: SCHEDULER, seed: {}, frames: {}, settings: &{:?} }};\n",
        camwheel_compiler::image_constants(&plan.image).unwrap(),
        camwheel_compiler::verified_program(&plan.image, &Budget::UNLIMITED).unwrap(),
        plan.seed,
        plan.frames,
        settings(plan),
    );
    assert!(plan.bodies.is_empty(), "the firmware places no bodies");
    if let Some(game) = game(&plan.game, write) {
        writeln!(source, "pub fn game() -> impl camwheel_runtime::Game {{ use camwheel_firmware::games::*; {game} }}").unwrap();
    }
    write("assets.rs", source.as_bytes());
    write("native.rs", camwheel_native::translate(&plan.image).unwrap().as_bytes());
    let slots = slot_bytes(shape) * usize::from(shape.capacity);
    write(
        "host",
        format!("host_hash {hash}\nimage {:x}\nslots {slots:x}\n", plan.image.len()).as_bytes(),
    );
}

fn settings(plan: &Plan) -> Vec<(u32, u16, i32)> {
    let options = plan.options.iter().map(|name| (0, SymbolClass::Option, name, &[1][..]));
    let params = plan.params.iter().map(|(name, words)| (0, SymbolClass::Param, name, &words[..]));
    let inputs = plan
        .inputs
        .iter()
        .map(|input| (input.frame, SymbolClass::Input, &input.name, &input.words[..]));
    let program = plan.program().unwrap();
    let words = options.chain(params).chain(inputs).flat_map(|(frame, class, name, words)| {
        let first = Variable::find(&program, class, name).unwrap().symbol.index;
        (first..).zip(words).map(move |(word, &value)| (frame, word, value))
    });
    words.collect()
}

/// A call of the firmware's function that makes the game. `file` stores bytes, and gives the expression for them.
fn game(data: &GameData, file: impl Fn(&str, &[u8]) -> String) -> Option<String> {
    match (data.get::<Level>(), data.get::<Battle>()) {
        (Some(level), _) => Some(format!(
            "level({}, {}, {}, [{}, {}, {}])",
            file("map", &level.map),
            file("movers", level.movers.as_flattened()),
            level.scripts.base,
            file("scripts", &level.scripts.bytes),
            file("starts", level.scripts.starts.as_flattened()),
            file("spawn-types", level.scripts.spawn_types.as_flattened()),
        )),
        (_, Some(Battle { armoury: Armoury::Designed(archive), hercs })) => {
            let hercs = hercs.iter().map(|Herc { chassis, equipment, ammunition, position, heading, parts, side, order, condition, .. }| {
                let files = ["dmg", "col", "gl", "dat"].map(|kind| format!("{kind}/{chassis}.{kind}"));
                let parts = parts.iter().map(|part| format!("part({}, {:?}, {:?})", part.id.0, part.frame.axes, part.frame.origin));
                let parts = Vec::from_iter(parts).join(", ");
                format!("Herc {{ files: {files:?}, equipment: &{equipment:?}, ammunition: &{ammunition:?}, position: {position:?}, heading: {heading}, parts: const {{ &[{parts}] }}, side: {side}, order: {order}, condition: {condition} }}")
            });
            Some(format!(
                "battle({}, [{}])",
                file("archive", archive),
                Vec::from_iter(hercs).join(", ")
            ))
        }
        _ => None,
    }
}
