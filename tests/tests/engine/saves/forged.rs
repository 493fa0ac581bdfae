//! Snapshots whose checksum is right, and whose layout or state is not.

use camwheel_runtime::{Obstacle, Symbol, SymbolClass};
use camwheel_vm::image::Checksum;

use super::*;

const PREAMBLE_BYTES: usize = 16;
/// In a snapshot of one pool.
const SYMBOLS_LENGTH_AT: usize = PREAMBLE_BYTES + 16;

fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let words = [bytes.len() as u32, Checksum::of(&bytes[PREAMBLE_BYTES..]).0];
    bytes[8..PREAMBLE_BYTES].copy_from_slice(words.map(u32::to_le_bytes).as_flattened());
    bytes
}

#[test]
fn any_changed_bytes_are_refused_whole_or_give_a_sound_state() {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut refused, mut taken) = (0, 0);
    for _ in 0..6 {
        let honest = save(&played(&properties::spelling(&mut random), 30));
        let mut run = played(&properties::spelling(&mut random), 3);
        for _ in 0..400 {
            let mut forged = honest.clone();
            for _ in 0..random.u8(1..4) {
                let end = if random.bool() { forged.len() } else { forged.len().min(900) };
                let byte = [random.u8(..), random.u8(..4), random.u8(b'0'..=b'9'), b' ', b'\n'];
                forged[random.usize(PREAMBLE_BYTES..end)] = byte[random.usize(..byte.len())];
            }
            if take_up(&mut run, &resealed(forged)).is_ok() {
                taken += 1;
                _ = (run.step(&mut ()), run.step(&mut ()));
                run.restore(&honest).unwrap();
            } else {
                refused += 1;
            }
        }
    }
    assert!(refused > 200 && taken > 200, "{refused} {taken}");
}

/// A snapshot with this many more globals, none of which the program has.
fn with_strangers(honest: &[u8], count: usize) -> Vec<u8> {
    let stranger =
        Symbol::variable(SymbolClass::Global, 0, "zz", "", camwheel_runtime::ValueType::I32, 1);
    let strangers = [&stranger.encode_header().unwrap()[..], stranger.name].concat().repeat(count);
    let (header, rest) = honest.split_at(SYMBOLS_LENGTH_AT);
    let (length, rest) = rest.split_first_chunk().unwrap();
    let length = u32::from_le_bytes(*length) + strangers.len() as u32;
    resealed([header, &length.to_le_bytes(), &strangers, rest].concat())
}

#[test]
fn matching_names_may_take_only_so_many_steps() {
    let globals = String::from_iter((0..8000).map(|number| format!("global g{number}: i32;")));
    let honest = save(&played(&format!("{globals} controller A {{}}"), 0));
    let mut run = played(&format!("global first: u8; {globals} controller A {{}}"), 0);
    assert_eq!(
        take_up(&mut run, &with_strangers(&honest, 100)).map(|report| report.len()),
        Ok(100)
    );
    assert_eq!(
        take_up(&mut run, &with_strangers(&honest, 50_000)),
        Err(Obstacle::TooIntricate.into())
    );
}

#[test]
fn a_layout_may_have_as_many_globals_as_an_image() {
    let (honest, mut run) =
        (save(&played("controller A {}", 0)), played("pool 5; controller A {}", 0));
    assert_eq!(
        take_up(&mut run, &with_strangers(&honest, 65536)).map(|report| report.len()),
        Ok(65536)
    );
    assert!(matches!(
        take_up(&mut run, &with_strangers(&honest, 65537)),
        Err(SnapshotError::Impossible(_))
    ));
}

#[test]
fn the_largest_pool_is_carried_full() {
    let controllers = String::from_iter((1..=12).map(|kind| {
        format!("controller C{kind} {{ state S {{ let me = self.id; wait 9; emit say(me); }} }}")
    }));
    let source = format!("pool 65535; entity {{ id: u16 }} {controllers}
        start {{ for i in 0..65535 {{ let e = spawn(1 + i % 12) else {{ return; }}; e.id = i; }} }}");
    let (mut run, report) = patch(&source, 1, &[("id: u16", "x: ref, id: i32")]);
    assert_eq!((hear(&mut run, 9), report), (Vec::from_iter(0..65535), vec![]));
}
