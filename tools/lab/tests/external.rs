//! Cases from another fuzzer's bytes.

use std::{fs, path::PathBuf};

use arbitrary::Unstructured;
use camwheel_lab::{
    Class, Lab,
    fuzzing::{Case, Fuzzer, Handle, PoolOperation},
    replay::Replay,
};
use camwheel_runtime::{Context, Ref, Shape, World, state_words};
use camwheel_vm::FIRST_FIELD;
use tempfile::TempDir;

struct Project {
    _folder: TempDir,
    program: &'static str,
    findings: &'static str,
    fuzzer: Fuzzer,
}

impl Project {
    fn new(source: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let [program, findings] = ["game.ctl", "findings"]
            .map(|name| &*folder.path().join(name).to_str().unwrap().to_owned().leak());
        fs::write(program, source).unwrap();
        let fuzzer = Fuzzer::new(Lab::default, program).with_frames(100).with_findings(findings);
        Self { _folder: folder, program, findings, fuzzer }
    }

    /// What the first of some random cases to fail says.
    fn search(&self) -> Option<String> {
        (0..300).find_map(|seed| {
            let mut bytes = vec![0; 3 * seed as usize];
            fastrand::Rng::with_seed(seed).fill(&mut bytes);
            let case: Case = Unstructured::new(&bytes).arbitrary().unwrap();
            self.fuzzer.check(&case).err().map(|error| error.to_string())
        })
    }

    /// The replay that a search ends with, which must show the fault again.
    fn finds(&self, fault: &str) -> Replay {
        self.fuzzer.check(&Case::default()).unwrap();
        let report = self.search().expect("a finding");
        assert!(report.contains(fault), "{report}");
        let again = Lab::default().replay(self.findings, self.program).unwrap_err().to_string();
        assert!(again.contains(fault), "{again}");
        let path = PathBuf::from(report.split("its replay is ").nth(1).unwrap());
        Replay::open(&Lab::default(), &path, &[]).unwrap().0
    }
}

#[test]
fn an_input_that_faults_is_saved_as_a_shrunk_replay() {
    let source = "input key: u8;
        start { spawn(Lock) else { return; }; }
        controller Lock { state Shut { assert(key != 77, \"the key\"); } }";
    let plan = Project::new(source).finds("the key").plan;
    assert_eq!((plan.frames, plan.seed), (1, 0));
    assert_eq!(Vec::from_iter(plan.inputs.iter().map(|input| input.words[0])), [77]);
}

#[test]
fn exports_are_called_with_arguments() {
    Project::new("export fn give(amount: i32) { assert(amount != 1234, \"the amount\"); }")
        .finds("the amount");
}

#[test]
fn spawns_fail() {
    let source = "start { spawn(Gun) else { return; }; }
        controller Gun { state Firing { spawn(Shot) else { assert(false, \"no shot\"); return; }; } }
        controller Shot { state Flying { release(self); } }";
    Project::new(source).finds("no shot");
}

#[test]
fn the_seed_varies() {
    Project::new("start { assert(random(20) != 7, \"the roll\"); }").finds("the roll");
}

#[test]
fn a_sound_program_is_compiled_once_and_leaves_nothing() {
    let project = Project::new("input key: u8; quirk invariant \"no key\" { key == 0 }");
    project.fuzzer.check(&Case::default()).unwrap();
    fs::remove_file(project.program).unwrap();
    assert_eq!(project.search(), None);
    assert!(!fs::exists(project.findings).unwrap());
}

#[test]
fn a_suspicion_counts_only_if_it_is_denied() {
    let mut project = Project::new(include_str!("suspicions/stuck/deadlock.ctl"));
    assert_eq!(project.search(), None);
    project.fuzzer = Fuzzer::new(|| Lab::default().with_denied(&[Class::Stuck]), project.program)
        .with_findings(project.findings);
    let report = project.search().unwrap();
    assert!(report.starts_with("stuck: ") && report.contains("its replay is"), "{report}");
}

#[test]
#[should_panic(expected = "absent.ctl: no such file")]
fn a_missing_target_is_named() {
    Fuzzer::new(Lab::default, "absent.ctl").play(&Case::default());
}

#[test]
fn pool_operations_give_the_refs_that_they_spawn_and_release() {
    let shape = Shape::new(4, FIRST_FIELD.into(), 0);
    let mut words = vec![0; state_words(shape)];
    let (world, mut nobody) = (World::new(shape, &mut words).unwrap(), ());
    let (mut context, mut issued) = (Context::new(&world, &mut nobody), Vec::new());
    assert_eq!(Handle::Issued(3).resolve(&issued), Ref::NONE);
    let (spawn, release) = (PoolOperation::Spawn(1), PoolOperation::Release(Handle::Issued(1)));
    let results = [PoolOperation::Quota(2), spawn, spawn, spawn, release, release]
        .map(|operation| operation.apply(&mut context, &mut issued));
    assert_eq!(results, [None, Some(issued[0]), Some(issued[1]), None, Some(issued[0]), None]);
}
