//! The recorder, as far as its bytes. The tools' tests play them.

use camwheel_runtime::recording::{
    Buffer, ReadError, Reader, Record, Recorder, Remainder, Sink, Status, memory_words,
};
use camwheel_runtime::{Engine, ExportId, Global};

use crate::hostless::{engine_of, image};

const PROGRAM: &str = "
    input push: i32;
    param gain: i32 = 3;
    global total: i32;
    export fn add(amount: i32, spare: i32) { total += amount; }
    start { let _ = spawn(Sum); }
    controller Sum { state Adding { total += push * gain + random(2); assert(total < 9000, \"small\"); } }";
const PUSH: Global<i32> = Global::at(0);

fn engine() -> Engine<'static, ()> {
    engine_of(image(PROGRAM))
}

fn recorder<S: Sink>(engine: &Engine<'_, ()>, sink: S) -> Recorder<'static, S> {
    Recorder::new(engine, vec![7; memory_words(engine.program().shape())].leak(), sink).unwrap()
}

/// A short run with one of everything: its bytes, how the recorder ended, and what a whole recording holds.
fn record(room: usize) -> (Vec<u8>, Status, Vec<Record>) {
    let (mut engine, mut bytes) = (engine(), vec![9; room]);
    let mut recorder = recorder(&engine, Buffer::new(&mut bytes));
    engine.world().set_seed(u32::MAX);
    engine.start(&mut recorder).unwrap();
    let mut records =
        vec![Record::Seed(u32::MAX), Record::Start, Record::Hash(engine.hash().into())];
    engine.world().set(PUSH, -1);
    // Generated bindings give the host's number, and a recording has the program's.
    let add = ExportId::of_host(0);
    engine.act(&mut recorder, |game, frame| frame.call(game, add, &[i32::MIN, 0])).unwrap();
    engine.world().set_spawn_quota(5);
    let call = Record::Call(ExportId(0), [i32::MIN, 0, 0, 0, 0, 0, 0, 0]);
    records.extend([Record::Global(0, -1), call, Record::Quota(5), Record::Global(2, 0)]);
    engine.world().set(Global::at(2), 0);
    for _ in 0..3 {
        engine.step(&mut recorder).unwrap();
        records.extend([Record::Frame, Record::Hash(engine.hash().into())]);
    }
    (recorder.sink().bytes().to_vec(), recorder.status(), records)
}

#[test]
fn it_holds_what_the_host_did_and_nothing_that_the_program_did() {
    let (bytes, status, records) = record(200);
    let mut reader = Reader::new(&bytes).unwrap();
    assert_eq!(reader.program, engine().program().image().fingerprint());
    assert_eq!(Vec::from_iter(&mut reader), records);
    assert_eq!((status, reader.remainder()), (Status::Recording, Remainder::Nothing));
}

#[test]
fn a_full_buffer_or_a_cut_keeps_every_whole_record() {
    const HEADER_BYTES: usize = 17;
    let (whole, _, records) = record(200);
    for length in HEADER_BYTES..whole.len() {
        let (kept, status, _) = record(length);
        let expected = Vec::from_iter(Reader::new(&kept).unwrap());
        assert!(status == Status::Full && records.starts_with(&expected));
        let remainder = if kept.len() == length { Remainder::Nothing } else { Remainder::Torn };
        for blank in [&[][..], &[0; 60], &[0xFF; 60]] {
            let cut = [&whole[..length], blank].concat();
            let mut reader = Reader::new(&cut).unwrap();
            assert_eq!(Vec::from_iter(&mut reader), expected);
            assert_eq!(reader.remainder(), remainder);
        }
    }
    for length in 1..HEADER_BYTES {
        assert_eq!(Reader::new(&whole[..length]).unwrap_err(), ReadError::Truncated);
    }
}

#[test]
fn no_changed_bit_passes_for_a_whole_recording() {
    let (whole, ..) = record(200);
    for bit in 0..whole.len() * 8 {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let Ok(mut reader) = Reader::new(&bytes) else { continue };
        reader.by_ref().for_each(drop);
        assert_ne!(reader.remainder(), Remainder::Nothing, "bit {bit}");
    }
}

#[test]
fn every_nth_frame_and_a_failed_one_are_hashed() {
    let (mut engine, mut bytes) = (engine(), Vec::new());
    let sink = |piece: &[u8]| (bytes.extend(piece), true).1;
    let mut recorder = recorder(&engine, sink).hashing_every(10);
    engine.start(&mut recorder).unwrap();
    (0..24).for_each(|_| engine.step(&mut recorder).unwrap());
    engine.world().set(PUSH, 9000);
    engine.step(&mut recorder).unwrap_err();
    let (mut frame, mut hashed) = (0, Vec::new());
    for record in Reader::new(&bytes).unwrap() {
        frame += u32::from(record == Record::Frame);
        hashed.extend(matches!(record, Record::Hash(_)).then_some(frame));
    }
    assert_eq!(hashed, [0, 10, 20, 25]);
    // The header, 2 for `start` and each frame, 6 for each hash, and 6 for the input.
    assert_eq!(bytes.len(), 17 + 26 * 2 + 4 * 6 + 6);
}

#[test]
fn a_frame_that_it_missed_ends_the_recording() {
    let (mut engine, mut bytes) = (engine(), [0; 99]);
    let mut recorder = recorder(&engine, Buffer::new(&mut bytes));
    engine.start(&mut recorder).unwrap();
    engine.step(&mut ()).unwrap();
    engine.step(&mut recorder).unwrap();
    assert_eq!(recorder.status(), Status::Interrupted);
    assert!(!Reader::new(&bytes).unwrap().any(|record| record == Record::Frame));
    assert_eq!(Recorder::new(&engine, &mut [0; 2], |_: &[u8]| true).err().unwrap().needed, 3);
}
