//! Restoring damaged snapshots of the bundled scenarios, word for word or by name. A refusal changes nothing, and what
//! restores plays on.

#![no_main]

use std::{collections::BTreeMap, sync::Mutex};

use arbitrary::Arbitrary;
use camwheel_fuzz::{Value, reseal, scenario::Scenario};
use camwheel_lab::run::{Run, Storage};

const FRAMES_AFTER: usize = 6;
const FINGERPRINT: Place = Place::FromStart(4);

/// A snapshot is tied to its program, so a case is a change to a fresh one, and never goes stale.
#[derive(Arbitrary, Debug)]
struct Case {
    scenario: Scenario,
    moment: Moment,
    /// Whether it claims to be of another image, so that its layout is read.
    is_by_name: bool,
    edits: Vec<Edit>,
}

/// The frame after which the snapshot is taken.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Moment {
    Start = 0,
    Early = 20,
    Later = 250,
}

#[derive(Arbitrary, Debug)]
enum Edit {
    Set(Place, Value),
    Add(Place, i8),
    Copy {
        from: Place,
        to: Place,
    },
    Insert(Place, Value),
    Remove(Place),
    /// The layout is text and unaligned records, which whole words suit badly.
    SetByte(Place, u8, u8),
}

/// Most of a snapshot is empty slots. Its layout is at its start, and the game's own state is at its end.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Place {
    FromStart(u8),
    FromEnd(u8),
    NearUsedWord(u16, u8),
    Anywhere(u16),
}

impl Place {
    fn within(self, words: &[i32]) -> usize {
        let index = match self {
            Self::FromStart(index) => index.into(),
            Self::FromEnd(back) => words.len().saturating_sub(1 + usize::from(back)),
            Self::NearUsedWord(index, beyond) => {
                let used = Vec::from_iter((0..words.len()).filter(|&at| words[at] != 0));
                let found = used.get(usize::from(index) % used.len().max(1));
                found.unwrap_or(&0) + usize::from(beyond % 4)
            }
            Self::Anywhere(index) => index.into(),
        };
        index % words.len()
    }
}

fn edited(snapshot: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut words = Vec::from_iter(snapshot.as_chunks().0.iter().copied().map(i32::from_le_bytes));
    for edit in edits.iter().take(words.len() - 1) {
        let (Edit::Set(place, _)
        | Edit::Add(place, _)
        | Edit::Copy { to: place, .. }
        | Edit::Insert(place, _)
        | Edit::SetByte(place, ..)
        | Edit::Remove(place)) = edit;
        let at = place.within(&words);
        match *edit {
            Edit::Set(_, value) => words[at] = value.0,
            Edit::Add(_, amount) => words[at] = words[at].wrapping_add(amount.into()),
            Edit::Copy { from, .. } => words[at] = words[from.within(&words)],
            Edit::Insert(_, value) => words.insert(at, value.0),
            Edit::SetByte(_, index, byte) => {
                let mut bytes = words[at].to_le_bytes();
                bytes[usize::from(index % 4)] = byte;
                words[at] = i32::from_le_bytes(bytes);
            }
            Edit::Remove(_) => _ = words.remove(at),
        }
    }
    let mut bytes = Vec::from_iter(words.into_iter().flat_map(i32::to_le_bytes));
    reseal(&mut bytes);
    bytes
}

fn take(scenario: Scenario, moment: Moment) -> Vec<u8> {
    let mut storage = Storage::default();
    let mut run = Run::new(scenario.plan(), &mut storage).unwrap();
    (0..=moment as u32).for_each(|_| _ = run.advance(&mut ()));
    run.snapshot().unwrap()
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    static TAKEN: Mutex<BTreeMap<(Scenario, Moment), Vec<u8>>> = Mutex::new(BTreeMap::new());
    let Case { scenario, moment, is_by_name, mut edits } = case;
    let is_sound = edits.is_empty();
    edits.extend(is_by_name.then_some(Edit::Add(FINGERPRINT, 1)));
    let mut taken = TAKEN.lock().unwrap();
    let original = taken.entry((scenario, moment)).or_insert_with(|| take(scenario, moment));
    let snapshot = edited(original, &edits);

    let mut storage = Storage::default();
    let mut run = Run::new(scenario.plan(), &mut storage).unwrap();
    let before = run.hash();
    if let Err(refusal) = run.resume(&snapshot) {
        assert!(!is_sound, "a sound snapshot was refused: {refusal:?}");
        assert_eq!(run.hash(), before);
        return;
    }
    let restored = run.snapshot().unwrap();
    assert!(!is_sound || restored == *original, "what was restored is not what was stored");
    assert!(
        run.resume(&restored).is_ok_and(|report| report.is_empty()),
        "the state is not one that can be saved"
    );
    for _ in 0..FRAMES_AFTER {
        assert_eq!(run.world().pool().check(), Ok(()));
        // The game may find its edited state inconsistent, or fault on it.
        _ = (run.session().check(), run.advance(&mut ()));
    }
});
