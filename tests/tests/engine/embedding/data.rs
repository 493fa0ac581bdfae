//! Supplying a program's data. `docs/embedding.md` quotes the first test.

use camwheel_compiler::{Source, assemble, disassemble, strip};
use camwheel_runtime::{
    Budget, Engine, Fault, MAX_DATA_BYTES, Program, Scheduler, ScriptProblem, SetupError,
    SnapshotError, state_words,
};
use camwheel_tests::mutants::written;
use camwheel_vm::image::Image;

use crate::hostless::{image, load};

mod scripted {
    include!(concat!(env!("OUT_DIR"), "/scripted.rs"));
}

const SOURCE: &str = include_str!("../../../embedding/scripted.ctl");
/// It gains 1 in every other frame.
static ROM: &[u8] = include_bytes!("../../../embedding/walk.bin");

fn engine<'a>(image: &'a [u8], data: &'a [&'a [u8]]) -> Result<Engine<'a, ()>, SetupError> {
    let program = load(image);
    Engine::new(program.with_data(data), vec![0; state_words(program.shape())].leak(), ())
}

fn snapshot_after_a_frame(mut engine: Engine<'_, ()>) -> Vec<u8> {
    engine.start(&mut ()).and_then(|()| engine.step(&mut ())).unwrap();
    engine.snapshot(&mut vec![0; engine.snapshot_bytes()]).unwrap().to_vec()
}

#[test]
fn a_script_runs_from_the_hosts_own_bytes() -> Result<(), Box<dyn std::error::Error>> {
    let mut state = [0; scripted::STATE_WORDS];
    let data = scripted::program::Data { rom: ROM }.in_order();
    let program = Program::load(scripted::IMAGE, &Budget::UNLIMITED)?.with_data(&data);
    let mut engine = Engine::with_scheduler(program, &mut state, (), scripted::SCHEDULER)?;
    engine.start(&mut ())?;
    (0..5).try_for_each(|_| engine.step(&mut ()))?;
    let total = program.symbols().find(|symbol| symbol.name() == "total").unwrap().index;
    assert_eq!(engine.world().get(camwheel_runtime::Global::<i32>::at(total)), 3);
    assert!(std::ptr::eq(program.data().next().unwrap().bytes.unwrap(), ROM));
    Ok(())
}

#[test]
fn data_that_is_missing_or_extra_and_a_scheduler_without_its_code_are_refused() {
    let two = image("data First; data Held = [1]; data Second;");
    let refusal = |data| engine(&two, data).err().map(|error| error.to_string());
    assert_eq!(refusal(&[]).unwrap(), "the data `First` has not been supplied");
    assert_eq!(refusal(&[&[]]).unwrap(), "the data `Second` has not been supplied");
    assert_eq!(refusal(&[&[], &[]]), None);
    assert_eq!(engine(&two, &[ROM; 3]).err(), Some(SetupError::UndeclaredData { declared: 2 }));

    let held = image("data Held = [1];");
    let program = load(&held);
    let mut words = vec![0; state_words(program.shape())];
    let refused = Engine::with_scheduler(program, &mut words, (), Scheduler::FAIR).err();
    assert_eq!(refused, Some(SetupError::SchedulerLacksData));
}

#[test]
fn data_may_have_32_mebibytes_unless_its_addresses_run_out_first() {
    let bytes = vec![0; MAX_DATA_BYTES + 1];
    for (source, most) in [("data Rom;", MAX_DATA_BYTES), ("data Rom at 0xFFFFFFF0;", 15)] {
        let image = image(source);
        assert!(engine(&image, &[&bytes[..most]]).is_ok());
        let refused = engine(&image, &[&bytes[..=most]]).err();
        assert!(
            matches!(refused, Some(SetupError::DataTooLong { most_bytes, .. }) if most_bytes == most)
        );
    }
}

#[test]
fn a_snapshot_is_taken_up_only_over_the_same_supplied_bytes() {
    let (original, edited) = (image(SOURCE), image(&format!("{SOURCE} data Later;")));
    let snapshot = snapshot_after_a_frame(engine(&original, &[ROM]).unwrap());
    let restored = |image, data: &[&[u8]]| engine(image, data).unwrap().restore(&snapshot);
    let (copy, patched) = (ROM.to_vec(), [&[0x01, 0x04], &ROM[2..]].concat());
    assert_eq!(restored(&original, &[&copy]), Ok(()));
    assert_eq!(restored(&original, &[&patched]), Err(SnapshotError::OtherGameData));
    assert_eq!(restored(&edited, &[&copy, b"more"]), Ok(()));
    assert_eq!(restored(&edited, &[&patched, b"more"]), Err(SnapshotError::OtherGameData));
}

#[test]
fn a_failure_names_the_script_and_its_address_even_when_stripped() {
    let whole = image(&format!("{SOURCE} invariant \"it is small\" {{ total < 100 }}"));
    let stripped = strip(&load(&whole));
    let failure = |rom: &[u8]| {
        let data = [rom];
        let mut engine = engine(&stripped, &data).unwrap();
        let failure = engine.start(&mut ()).and_then(|()| engine.step(&mut ())).unwrap_err();
        let told = engine.explain(failure).to_string();
        (failure.fault, told.split_once("\n  in the script ").map(|(_, rest)| rest.to_owned()))
    };
    let second = Some("`Walk` at 0x8002".to_owned());
    assert_eq!(failure(&[1, 1, 4, 3]), (Fault::OutsideData { address: 3 }, second.clone()));
    let unknown = Fault::Script { problem: ScriptProblem::UnknownOpcode, address: 0x8002 };
    assert_eq!(failure(&[1, 1, 9]), (unknown, second));
    assert!(matches!(failure(&[1, 100, 2, 1]), (Fault::Invariant(_), None)));
}

#[test]
fn no_record_of_data_upsets_the_engine_or_the_disassembler() {
    let sound = image(SOURCE);
    let sound = Image::parse(&sound).unwrap();
    let mut played = 0;
    for word in 0..6 {
        for value in [0, 1, 5, 6, 7, -1, -2, -1000, i32::MIN, i32::MAX] {
            let mut tables = sound.tables.to_vec();
            tables[word] = value.to_le_bytes();
            for length in [4, 6, tables.len()] {
                let bytes = written(&Image { tables: &tables[..length], ..sound });
                let Ok(program) = Program::load(&bytes, &Budget::UNLIMITED) else { continue };
                assert!(assemble(Source::new("a.asm", disassemble(&program))).unwrap() == bytes);
                camwheel_native::translate(&bytes).unwrap();
                let Ok(mut engine) = engine(&bytes, std::slice::from_ref(&ROM)) else { continue };
                let ended = engine.start(&mut ()).and_then(|()| engine.step(&mut ()));
                assert_ne!(ended.map_err(|failure| failure.fault), Err(Fault::Internal));
                played += 1;
            }
        }
    }
    assert!(played > 30, "{played}");
}
