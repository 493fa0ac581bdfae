//! A host's recording, with a true header and true check bytes. The input is pieces, each after a byte that gives its
//! length. What is accepted becomes a replay that can be stored and played.

#![no_main]

use std::{fs, path::Path, sync::LazyLock};

use camwheel_compiler::{Source, compile};
use camwheel_fuzz::{HOSTED, NoDisk, scratch_folder};
use camwheel_lab::{
    console::Transcript,
    replay::{Converted, Replay},
    run::{Plan, Run, Storage},
};
use camwheel_runtime::recording::MAGIC;
use camwheel_vm::image::Checksum;

const VERSION: u32 = 1;
const LONGEST_PIECE: u8 = 24;

static PLAN: LazyLock<Plan> =
    LazyLock::new(|| Plan::new(compile(Source::new("host.ctl", HOSTED), &NoDisk).unwrap().image));

fn header() -> Vec<u8> {
    let game = Run::new(&PLAN, &mut Storage::default()).unwrap().session().fingerprint();
    let words = [VERSION, PLAN.program().unwrap().fingerprint().0, game];
    MAGIC.into_iter().chain(words.into_iter().flat_map(u32::to_le_bytes)).collect()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (header, mut unread) = (header(), bytes);
    let pieces = std::iter::from_fn(|| {
        let length = unread.split_off_first()? % LONGEST_PIECE;
        unread.split_off(..length.into())
    });
    let (mut recording, mut checksum) = (Vec::new(), Checksum::default());
    for piece in [&header[..]].into_iter().chain(pieces) {
        checksum = checksum.then(piece);
        recording.extend(piece.iter().copied().chain([(checksum.0 as u8).clamp(0x01, 0xFE)]));
    }
    let path = scratch_folder().join("fuzzed.recording");
    fs::write(&path, recording).unwrap();
    let converted = Replay::from_recording(
        &path,
        PLAN.clone(),
        Path::new("host.ctl"),
        &mut Transcript::default(),
    );
    if let Ok(Converted { replay, .. }) = converted {
        let path = path.with_extension("replay");
        fs::write(&path, replay.to_bytes().unwrap()).unwrap();
        let (stored, _) = Replay::open(camwheel_games::lab(), &path, &[]).unwrap();
        assert_eq!(stored, replay);
        stored.divergence(u32::MAX).unwrap();
    }
});
