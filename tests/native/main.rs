//! The native back end against the interpreter.
//!
//! `CAMWHEEL_CASES` sets how many programs are generated, and `CAMWHEEL_SEED` the seed of the first.

mod host;
mod play;

mod subjects {
    use crate::play::{Subject, native};

    include!(concat!(env!("OUT_DIR"), "/subjects.rs"));
}

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;

use camwheel_runtime::{CodeIndex, Observer, SetupError, World};
use camwheel_vm::instruction::{Instruction, Opcode};

use play::{Run, Subject, is_tame, perform};
use subjects::{AWKWARD, GENERATED, MUTANTS};

const SCRIPTS: u32 = 4;

#[derive(Default)]
struct Executed(BTreeSet<CodeIndex>);

impl Observer for Executed {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, _: &World<'_>, at: CodeIndex) {
        self.0.insert(at);
    }
}

fn scripts(subjects: &[Subject]) -> impl Iterator<Item = (&Subject, u32)> {
    assert!(!subjects.is_empty());
    subjects.iter().flat_map(|subject| (0..SCRIPTS).map(move |seed| (subject, seed)))
}

/// Gives how many kinds of fault were met.
fn assert_agreement(subjects: &[Subject]) -> usize {
    let mut faults = HashSet::new();
    for (subject, seed) in scripts(subjects) {
        let (mut interpreted, mut native) = (subject.interpreted(seed), subject.native(seed));
        for action in subject.script(seed) {
            let expected = interpreted.perform(&action);
            assert_eq!(
                native.perform(&action),
                expected,
                "{}, script {seed}, {action:?}",
                subject.name
            );
            faults.extend(expected.result.err().map(|failure| discriminant(&failure.fault)));
        }
    }
    faults.len()
}

#[test]
fn generated_programs_have_the_same_hashes_events_faults_and_failing_instructions() {
    assert!(assert_agreement(GENERATED) > 0, "nothing faulted");
}

#[test]
fn so_does_code_that_no_compiler_would_write() {
    assert_agreement(MUTANTS);
}

#[test]
fn so_do_every_fault_deep_nests_wide_switches_rust_keywords_goals_pools_scripts_and_carried_registers()
 {
    assert_eq!(assert_agreement(AWKWARD), 13);
}

#[test]
fn together_they_execute_every_opcode() {
    let mut missed = BTreeSet::from_iter(Opcode::ALL.iter().copied());
    for (subject, seed) in [GENERATED, MUTANTS, AWKWARD].into_iter().flat_map(scripts) {
        let (mut engine, mut executed) = (subject.interpreted(seed), Executed::default());
        subject.script(seed).iter().for_each(|it| drop(perform(&mut engine, it, &mut executed)));
        for at in executed.0 {
            missed.remove(
                &Instruction(engine.program().image().code[usize::from(at.0)]).opcode().unwrap(),
            );
        }
    }
    assert!(missed.is_empty(), "nothing executed {missed:?}");
}

#[test]
fn a_run_that_changes_back_end_by_snapshot_at_every_step_is_the_same_run() {
    let mut changes = 0;
    for (subject, seed) in scripts(GENERATED).filter(|&(_, seed)| is_tame(seed)) {
        let mut steady = subject.interpreted(seed);
        let mut pair: [Box<dyn Run>; 2] =
            [subject.native(seed), Box::new(subject.interpreted(seed))];
        for action in subject.script(seed) {
            assert_eq!(pair[0].perform(&action), steady.perform(&action), "{}", subject.name);
            let Some(snapshot) = pair[0].save() else { break };
            assert_eq!(Some(&snapshot), steady.save().as_ref());
            pair.reverse();
            pair[0].load(&snapshot);
            changes += 1;
        }
    }
    assert!(changes > 20 * GENERATED.len(), "the programs fault too soon to show much");
}

#[test]
fn the_translation_of_another_image_is_refused() {
    let [deep, ..] = AWKWARD else { panic!("there is no such subject") };
    let refused = deep.interpreted(0).with_native(subjects::wide::Native);
    assert_eq!(refused.err(), Some(SetupError::OtherImage));
    // These differ in their code alone.
    let refused = MUTANTS[0].interpreted(0).with_native(subjects::mutant_1::Native);
    assert_eq!(refused.err(), Some(SetupError::OtherImage));
}

#[test]
fn an_observer_that_watches_instructions_sees_them_all() {
    let mut interpreted = AWKWARD[0].interpreted(0);
    let mut native = AWKWARD[0].interpreted(0).with_native(subjects::deep::Native).unwrap();
    let (mut expected, mut seen) = (Executed::default(), Executed::default());
    for action in AWKWARD[0].script(0) {
        perform(&mut interpreted, &action, &mut expected).unwrap();
        perform(&mut native, &action, &mut seen).unwrap();
    }
    assert!(expected.0.len() > 100);
    assert_eq!(seen.0, expected.0);
}
