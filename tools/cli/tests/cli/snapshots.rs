//! Snapshots, through the library and through `run`.

use std::fs;

use camwheel_lab::{
    console::Transcript,
    replay::Replay,
    run::{Plan, Run, Storage},
    scenario::Scenario,
};
use camwheel_vm::image::Checksum;

use crate::sandbox::Sandbox;

fn plan(name: &str, frames: u32) -> Plan {
    Replay::record(&Plan {
        frames,
        ..Scenario::bundled(camwheel_games::lab(), name, &mut Transcript::default()).unwrap().plan
    })
    .unwrap()
    .plan
}

/// A second run is rebuilt from a snapshot before every frame, in storage that holds some other state.
#[test]
fn restoring_and_running_on_equals_never_having_stopped() {
    for name in camwheel_corpus::SCENARIOS {
        let plan = plan(name, if *name == "demo" { 900 } else { 120 });
        let (mut storage, mut other_storage) = (Storage::default(), Storage::default());
        let (mut unbroken, mut resumed) =
            (Run::new(&plan, &mut storage).unwrap(), Run::new(&plan, &mut other_storage).unwrap());
        while unbroken.advance(&mut ()).is_none() {
            if unbroken.world().frame() % 40 == 7 {
                drop(resumed);
                resumed = Run::new(&plan, &mut other_storage).unwrap();
                resumed.resume(&unbroken.snapshot().unwrap()).unwrap();
            } else {
                resumed.advance(&mut ());
            }
            assert_eq!(resumed.hash(), unbroken.hash(), "{name}");
        }
    }
}

#[test]
fn a_forged_snapshot_is_refused_whole_or_plays_on() {
    const HEADER: usize = 16;
    for name in ["fountain", "crossroads"] {
        let plan = plan(name, 40);
        let mut storage = Storage::default();
        let mut run = Run::new(&plan, &mut storage).unwrap();
        (0..38).for_each(|_| _ = run.advance(&mut ()));
        let (honest, hash) = (run.snapshot().unwrap(), run.hash());
        let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let mut forged = honest.clone();
            // Most of a snapshot is empty slots, so its two ends get more attention.
            let at = [random.usize(HEADER..1500), forged.len() - random.usize(1..1500)]
                [random.usize(..2)];
            forged[at] ^= random.u8(1..);
            let checksum = Checksum::of(&forged[HEADER..]).0;
            forged[12..HEADER].copy_from_slice(&checksum.to_le_bytes());
            run.resume(&honest).unwrap();
            if run.resume(&forged).is_err() {
                refused += 1;
                assert_eq!(run.hash(), hash);
            }
            run.finish();
        }
        assert!(refused > 50, "{name}: {refused}");
    }
}

#[test]
fn the_command_line_resumes_and_names_what_is_wrong() {
    let sandbox = Sandbox::new();
    let run =
        |flags: &str| sandbox.run(&format!("run crossroads --input move=1@30 --json {flags}"));
    run("--frames 50 --snapshot s").succeeds();
    assert_eq!(run("--resume s").succeeds().json()["hash"], run("").succeeds().json()["hash"]);
    run("--resume s --option god_mode").fails(2, "another value of `god_mode`");
    sandbox.run("run fountain --resume s").fails(2, "another program");
    sandbox
        .write("other.toml", "game = 'ssa'")
        .run("run other.toml --resume s")
        .fails(2, "another level");

    let honest = fs::read(sandbox.path("s")).unwrap();
    let with = |at: usize| [&honest[..at], &[9], &honest[at + 1..]].concat();
    for (damaged, cause) in [
        (Vec::new(), "not a Camwheel snapshot"),
        (honest[..100].to_vec(), "truncated"),
        (with(4), "format version 9"),
        (with(200), "checksum"),
    ] {
        sandbox.write("s", damaged);
        run("--resume s").fails(2, cause);
    }
}
