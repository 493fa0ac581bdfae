//! A run that is read from a fuzzer's bytes, before anything is known of the program.

use std::{collections::BTreeMap, iter};

use arbitrary::{Arbitrary, Result, Unstructured};
use fastrand::Rng;

use crate::fuzz::{
    case::{self, Change, Knob},
    mutation::Mutator,
    values::{Dial, Source},
};

/// A seed, and what is done frame by frame: inputs, spawn quotas, failed spawns and calls of exports.
///
/// Any bytes make one, and it fits any program. No bytes make the target's own run.
#[derive(Clone, Debug, Default)]
pub struct Case {
    /// The bits in which it differs from the target's.
    seed: u16,
    /// Chooses random play for the turns to take over from. libFuzzer lengthens its inputs only slowly, and turns alone
    /// would take hundreds of bytes to fill a pool.
    background: Option<u8>,
    turns: Vec<Turn>,
}

/// One turn of a dial. Most take four bytes.
#[derive(Clone, Copy, Debug)]
struct Turn {
    /// The frames since the turn before.
    wait: u8,
    dial: u16,
    source: Source,
    word: i32,
}

impl Turn {
    /// Mostly few, since a sequence of keys is seldom spread out.
    fn frames_waited(self) -> u32 {
        match u32::from(self.wait) {
            short @ ..128 => short % 4,
            middling @ ..224 => middling % 32,
            long => (long - 223) * 16,
        }
    }

    fn value(self, dial: &Dial) -> i32 {
        match self.source {
            // Few frames have many spawns.
            _ if dial.knob == Knob::FailedSpawn => 1 + self.word.trailing_ones().cast_signed(),
            // As it is, so that the fuzzer can put there what it has seen the code compare with.
            Source::Any => wrapped(self.word, dial),
            source => dial.draw(source, &mut Rng::with_seed(self.word.cast_unsigned().into())),
        }
    }
}

/// The word if the dial can be set to it. Clamping the others would make nearly all of them an end of its range.
fn wrapped(word: i32, Dial { limit, .. }: &Dial) -> i32 {
    if let Some(members) = limit.members().filter(|it| !it.is_empty() && !it.contains(&word)) {
        return members[word.cast_unsigned() as usize % members.len()];
    }
    let (least, most) = (*limit.range.start(), *limit.range.end());
    (least + (limit.number(word) - least).rem_euclid(most - least + 1)) as i32
}

impl Case {
    /// The target's own run or a random one, in which this takes over each knob from the frame in which it first turns it.
    pub(super) fn varying(&self, original: &case::Case, dials: &[Dial]) -> case::Case {
        let (mut frame, mut taken, mut turned) = (1_u32, BTreeMap::new(), Vec::new());
        for turn in &self.turns {
            frame = frame.saturating_add(turn.frames_waited());
            if frame > original.frames {
                break;
            }
            let Some(index) = usize::from(turn.dial).checked_rem(dials.len()) else { break };
            let dial = &dials[index];
            let change = Change { frame, knob: dial.knob, value: turn.value(dial) };
            match dial.knob {
                Knob::Setting(_) => turned.push(Change { frame: 0, ..change }),
                // An argument does nothing until there is a call, so no coverage would lead to the two together.
                Knob::Argument(export, _) => {
                    turned.extend([change, Change { frame, knob: Knob::Call(export), value: 1 }]);
                }
                _ => turned.push(change),
            }
            taken.entry(dial.knob).or_insert(frame);
        }
        let mut case = match self.background {
            Some(choice) => {
                let random = Rng::with_seed(u64::from(choice) << 16 | u64::from(self.seed)).fork();
                Mutator { dials, kept: &[], random }.next(original).0
            }
            None => case::Case { seed: original.seed ^ u32::from(self.seed), ..original.clone() },
        };
        case.changes.retain(|own| taken.get(&own.knob).is_none_or(|&from| own.frame < from));
        case.changes.extend(turned);
        case.changes.sort_by_key(|change| change.frame);
        case
    }
}

impl Arbitrary<'_> for Case {
    /// It takes all the bytes that are left, so it comes last in a tuple or a struct.
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let (choice, seed): (u8, u16) = bytes.arbitrary()?;
        let turns = iter::from_fn(|| (!bytes.is_empty()).then(|| bytes.arbitrary()));
        let background = (choice % 2 == 1).then_some(choice);
        Ok(Self { seed, background, turns: turns.collect::<Result<_>>()? })
    }
}

impl Arbitrary<'_> for Turn {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let wait = bytes.arbitrary()?;
        // Only a program with an array among its inputs needs a second byte.
        let dial = match bytes.arbitrary::<u8>()? {
            near @ ..240 => near.into(),
            _ => bytes.arbitrary()?,
        };
        let choice: u16 = bytes.arbitrary()?;
        let sources = Source::ALL.len() as u16;
        let source = Source::ALL[usize::from(choice % sources)];
        let word = match source {
            Source::Any => bytes.arbitrary()?,
            _ => (choice / sources).into(),
        };
        Ok(Self { wait, dial, source, word })
    }
}
