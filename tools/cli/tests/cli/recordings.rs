//! A host's recordings, in `replay`, `view` and `debug`.

use std::fs;

use camwheel_compiler::{FileResolver, Source, compile, strip};
use camwheel_runtime::recording::{Recorder, memory_words};
use camwheel_runtime::{Budget, Engine, ExportId, Field, Global, Program, state_words};
use camwheel_vm::image::Checksum;

use crate::{sandbox::Sandbox, view::recording};

const PROGRAM: &str = "pool 8; entity { x: i32 }
input push: [i8; 2];
option double;
param GAIN: [i32; 2] = [3, 4];
global total: i32;
export fn place(x: i32) {
    assert(x >= 0, \"on the board\");
    let e = spawn(Ball) else { return; };
    e.x = x + push[1] + random(9);
}
start { total += random(100) + push[0]; let _ = spawn(Ball); }
controller Ball { state Rolling {
    self.x += push[0] * GAIN[0] + GAIN[1] + random(3);
    total += if double { self.x * 2 } else { self.x };
    if random(20) == 0 { release(self); }
} }";
const PLACE: ExportId = ExportId(0);

type Host<'a, 'b> = (Engine<'a, ()>, Recorder<'a, &'b mut dyn FnMut(&[u8]) -> bool>);

fn set((engine, _): &Host<'_, '_>, name: &str, element: u16, value: i32) {
    let symbol = engine.program().symbols().find(|symbol| symbol.name() == name).unwrap();
    engine.world().set(Global::at(symbol.index + element), value);
}

fn place((engine, recorder): &mut Host<'_, '_>, x: i32) -> bool {
    engine.act(recorder, |game, frame| frame.call(game, PLACE, &[x])).is_ok()
}

fn play((engine, recorder): &mut Host<'_, '_>, frames: u32) {
    (0..frames).for_each(|_| engine.step(recorder).unwrap());
}

/// Leaves `a.ctl`, and in `field` what its stripped image records under `host`. Gives the last hash.
fn record(sandbox: &Sandbox, interval: u32, host: impl FnOnce(&mut Host<'_, '_>)) -> String {
    let image = compile(Source::new("else.ctl", PROGRAM), &FileResolver::new()).unwrap().image;
    let image = strip(&Program::load(&image, &Budget::UNLIMITED).unwrap());
    let program = Program::load(&image, &Budget::UNLIMITED).unwrap();
    let mut state = vec![0; state_words(program.shape())];
    let (mut memory, mut bytes) = (vec![0; memory_words(program.shape())], Vec::new());
    let engine = Engine::new(program, &mut state, ()).unwrap();
    let sink: &mut dyn FnMut(&[u8]) -> bool = &mut |piece| (bytes.extend(piece), true).1;
    let recorder = Recorder::new(&engine, &mut memory, sink).unwrap().hashing_every(interval);
    let mut both = (engine, recorder);
    host(&mut both);
    let hash = both.0.hash().to_string();
    sandbox.write("a.ctl", PROGRAM).write("field", bytes);
    hash
}

fn start((engine, recorder): &mut Host<'_, '_>) {
    engine.start(recorder).unwrap();
}

/// Does a few of the things that a host can, in any order.
fn meddle(host: &mut Host<'_, '_>, random: &mut fastrand::Rng) {
    for _ in 0..random.usize(..5) {
        match random.u8(..8) {
            0 => host.0.world().set_seed(random.u32(..)),
            1 => host.0.world().set_spawn_quota(random.u16(..9)),
            2 => set(host, "double", 0, random.i32(0..2)),
            3 => set(host, "GAIN", random.u16(..2), random.i32(-2..5)),
            4 => set(host, "total", 0, random.i32(..)),
            5 => assert!(place(host, random.i32(0..999))),
            _ => set(host, "push", random.u16(..2), random.i32(-2..3)),
        }
    }
}

#[test]
fn whatever_a_host_does_in_whatever_order_replays_and_converts() {
    for seed in 0..25 {
        let (sandbox, mut random) = (Sandbox::new(), fastrand::Rng::with_seed(seed));
        let hash = record(&sandbox, 1, |host| {
            (0..3).for_each(|_| meddle(host, &mut random));
            start(host);
            for _ in 0..30 {
                meddle(host, &mut random);
                play(host, 1);
            }
        });
        for command in ["replay field --program a.ctl --record a.replay", "replay a.replay"] {
            let played = sandbox.run(&format!("{command} --json")).succeeds();
            assert_eq!((&played.json()["hash"], &*played.stderr), (&hash.clone().into(), ""));
        }
    }
}

#[test]
fn it_is_drawn_as_its_scenario_says() {
    let sandbox = Sandbox::new();
    record(&sandbox, 1, start);
    sandbox.write("a.toml", "controllers = 'a.ctl'\nview.frames_a_second = 25");
    sandbox.run("view field --program a.toml -o a.html").succeeds();
    assert_eq!(recording(&sandbox, "a.html")["drawing"]["framesASecond"], 25.0);
}

#[test]
fn a_fault_in_the_field_is_shown_at_its_line_by_every_tool() {
    let sandbox = Sandbox::new();
    record(&sandbox, 1, |host| {
        start(host);
        play(host, 5);
        assert!(!place(host, -1));
    });
    let line = "in frame 5\n  at a.ctl:7: assert(x >= 0";
    sandbox.run("replay field --program a.ctl --record a.replay").fails(1, line);
    sandbox.run("replay a.replay").fails(1, line);
    let stopped = sandbox.type_into("debug field --program a.ctl", "continue\nprint x\n");
    assert!(stopped.stdout.contains(line) && stopped.stdout.contains("-1"), "{stopped:#?}");
    sandbox.run("view field --program a.ctl -o a.html").succeeds();
    assert_eq!(recording(&sandbox, "a.html")["findings"][0]["incident"]["line"], 7);
    sandbox.write("b.ctl", PROGRAM.replace("x >= 0", "x >= -1"));
    sandbox.run("replay field --program a.ctl --with b.ctl").fails(1, "changes in frame 5");
}

#[test]
fn a_folder_does_not_pass_while_a_recording_in_it_is_unplayed() {
    let sandbox = Sandbox::new();
    record(&sandbox, 1, start);
    fs::create_dir(sandbox.path("suite")).unwrap();
    sandbox.run("replay field --program a.ctl --record suite/a.replay").succeeds();
    sandbox.run("replay suite").succeeds();
    fs::copy(sandbox.path("field"), sandbox.path("suite/field")).unwrap();
    let printed = sandbox.run("replay suite --with a.ctl").fails(2, "1 of 2").stdout;
    assert!(printed.contains("it is a host's recording"), "{printed}");
    let tested = camwheel_games::lab().replay(sandbox.path("suite"), sandbox.path("a.ctl"));
    assert!(tested.unwrap_err().to_string().contains("it is a host's recording"));
}

#[test]
fn one_that_is_cut_or_corrupt_plays_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    record(&sandbox, 1, |host| (start(host), play(host, 10)).1);
    let whole = fs::read(sandbox.path("field")).unwrap();
    let replay =
        |bytes: &[u8]| sandbox.write("cut", bytes).run("replay cut --program a.ctl --json");
    // A frame is 2 bytes and its hash 6, so this ends inside the hash of frame 8.
    let cut = &whole[..whole.len() - 2 * 8 - 3];
    for blank in [&[][..], &[0; 500], &[0xFF; 500]] {
        assert_eq!(replay(&[cut, blank].concat()).fails(0, "cut short").json()["frames"], 8);
    }
    let corrupt = [cut, &[1; 9]].concat();
    assert_eq!(replay(&corrupt).fails(2, "corrupt after frame 8").json()["frames"], 8);
    replay(&whole[..10]).fails(2, "truncated");
    replay(&whole[..17]).fails(2, "ends before `start`");
    replay(&[b"CAMR\x09", &whole[5..]].concat()).fails(2, "format version 9");
}

#[test]
fn what_the_recorder_cannot_see_is_a_divergence() {
    let sandbox = Sandbox::new();
    record(&sandbox, 4, |host| {
        start(host);
        assert!(place(host, 1));
        play(host, 5);
        host.0.world().pool().live().for_each(|entity| entity.set(Field::at(3), 77));
        play(host, 5);
    });
    let diverges = "diverges from the replay in frame 8";
    let replay = sandbox.run("replay field --program a.ctl --record a.replay");
    replay.fails(1, diverges).fails(1, "no hash after frame 4");
    sandbox.run("replay a.replay").fails(1, diverges);
    sandbox.run("view field --program a.ctl -o a.html").fails(1, diverges);
    sandbox.type_into("debug field --program a.ctl", "").fails(1, diverges);
}

#[test]
fn the_wrong_program_and_flags_without_a_use_are_refused() {
    let sandbox = Sandbox::new();
    record(&sandbox, 4, |host| (start(host), play(host, 6)).1);
    sandbox.write("b.ctl", PROGRAM.replace("random(3)", "random(4)"));
    for command in ["replay field", "view field -o a.html", "debug field"] {
        sandbox.run(command).fails(2, "give --program");
        sandbox.run(&format!("{command} --program b.ctl")).fails(2, "wrong program");
    }
    let mut header = fs::read(sandbox.path("field")).unwrap()[..16].to_vec();
    header[12] = 7;
    header.push((Checksum::of(&header).0 as u8).clamp(0x01, 0xFE));
    sandbox.write("other", header).run("replay other --program a.ctl").fails(2, "wrong level");
    sandbox.run("run field").fails(2, "this is a recording");
    sandbox.run("replay field --program a.ctl --record field").fails(2, "input");
    sandbox.run("replay field --program a.ctl --record a.replay").fails(0, "unchecked from there");
    sandbox.run("replay a.replay --program a.ctl").fails(2, "only for a host's recording");
}
