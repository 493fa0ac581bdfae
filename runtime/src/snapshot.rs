//! A run's state as bytes that any target can take up.
//!
//! All little-endian words: magic, version, length in bytes, and the checksum of the rest; the fingerprints of the
//! program and of the game's data; the counters, globals, order and slots; then the game's own words.

use crate::world::Counter;
use crate::{BackEnd, Engine, Game, Ref, ValueType};
use camwheel_vm::image::{Checksum, SymbolClass};
use camwheel_vm::{KIND_FIELD, MessageId, POOL_FIELD, STATE_FIELD};
use core::cell::Cell;
use core::fmt;
use core::ops::RangeInclusive;

const MAGIC: [u8; 4] = *b"CAMS";
const VERSION: u32 = 1;
const WORD_BYTES: usize = size_of::<i32>();
const PREAMBLE_BYTES: usize = 4 * WORD_BYTES;
const FINGERPRINTS: usize = 2;

type Words<'a> = &'a [[u8; WORD_BYTES]];

/// Why a snapshot was not taken or not restored. The run is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The buffer has fewer bytes than this.
    BufferTooSmall(usize),
    /// The bytes do not begin as a snapshot does.
    NotASnapshot,
    /// It has this format version, which this crate does not read.
    UnknownVersion(u32),
    /// It was cut short, or has bytes after its end.
    WrongLength {
        /// What its header says, or the size of a header.
        expected: usize,
        /// What there is.
        found: usize,
    },
    /// It was changed after it was written.
    WrongChecksum,
    /// It is of another program.
    OtherProgram,
    /// It is of another level, or whatever else the game's data is.
    OtherGameData,
    /// It was taken with another value of an option or a param, whose first word is this one of the globals.
    OtherSetting(u16),
    /// No run could be in its state, for this reason.
    Impossible(&'static str),
    /// `start`, the last frame or an export since then has failed, so the state is not one to play on from.
    AfterFailure,
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::BufferTooSmall(needed) => {
                write!(out, "the snapshot needs a buffer of {needed} bytes")
            }
            Self::AfterFailure => out.write_str("the run has failed, so it has no snapshot"),
            Self::NotASnapshot => out.write_str("not a Camwheel snapshot"),
            Self::UnknownVersion(version) => write!(
                out,
                "the snapshot has format version {version}; this Camwheel reads version {VERSION}"
            ),
            Self::WrongLength { expected, found } if found < expected => {
                write!(out, "the snapshot is truncated: it has {found} bytes and needs {expected}")
            }
            Self::WrongLength { expected, found } => {
                write!(out, "the snapshot has {found} bytes, but ends after {expected}")
            }
            Self::WrongChecksum => {
                out.write_str("the snapshot is corrupt: its checksum does not match")
            }
            Self::OtherProgram => out.write_str("the snapshot is of another program"),
            Self::OtherGameData => out.write_str("the snapshot is of another level or game"),
            Self::OtherSetting(word) => write!(
                out,
                "the snapshot was taken with another option or param (global word {word})"
            ),
            Self::Impossible(reason) => write!(out, "the snapshot's state is impossible: {reason}"),
        }
    }
}

impl core::error::Error for SnapshotError {}

impl<G: Game, B: BackEnd> Engine<'_, G, B> {
    /// The size that a snapshot would have now.
    pub fn snapshot_bytes(&self) -> usize {
        let mut words = self.world().state_runs().iter().map(|run| run.len()).sum::<usize>();
        self.game().encode(&mut |_| words += 1);
        PREAMBLE_BYTES + (FINGERPRINTS + words) * WORD_BYTES
    }

    /// Writes the state between two frames to the start of `buffer`, and gives that part. After a [`Failure`](crate::Failure)
    /// it refuses, until a frame finishes or a snapshot is restored.
    pub fn snapshot<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        if self.has_failed {
            return Err(SnapshotError::AfterFailure);
        }
        let size = self.snapshot_bytes();
        let too_small = SnapshotError::BufferTooSmall(size);
        let bytes = buffer.get_mut(..size).ok_or(too_small)?;
        let (preamble, body) = bytes.as_chunks_mut().0.split_first_chunk_mut().ok_or(too_small)?;
        let (fingerprints, mut unwritten) = body.split_first_chunk_mut().ok_or(too_small)?;
        *fingerprints = self.fingerprints().map(i32::to_le_bytes);
        for run in self.world().state_runs() {
            let places = unwritten.split_off_mut(..run.len()).ok_or(too_small)?;
            places.iter_mut().zip(run).for_each(|(place, word)| *place = word.get().to_le_bytes());
        }
        let mut places = unwritten.iter_mut();
        self.game().encode(&mut |word| {
            places.next().into_iter().for_each(|place| *place = word.to_le_bytes());
        });
        let checksum = Checksum::of(body.as_flattened()).0;
        *preamble =
            [MAGIC, VERSION.to_le_bytes(), (size as u32).to_le_bytes(), checksum.to_le_bytes()];
        Ok(bytes)
    }

    /// Takes up a snapshot in place of [`start`](Self::start), or at any later time. Set the options and params first.
    ///
    /// All of it is checked before any of it is used. Playing on gives what the run that it was taken from gave.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let (&[program, game_data], mut unread) =
            open(snapshot)?.split_first_chunk().ok_or(TOO_SHORT)?;
        match self.fingerprints().map(i32::to_le_bytes) {
            [ours, _] if ours != program => return Err(SnapshotError::OtherProgram),
            [_, ours] if ours != game_data => return Err(SnapshotError::OtherGameData),
            _ => {}
        }
        let runs = self.world().state_runs();
        let mut stored: [Words<'_>; 5] = [&[]; _];
        for (stored, run) in stored.iter_mut().zip(runs) {
            (*stored, unread) = unread.split_at_checked(run.len()).ok_or(TOO_SHORT)?;
        }
        self.validate(stored)?;
        if !self.game_mut().decode(&mut unread.iter().copied().map(i32::from_le_bytes)) {
            return Err(SnapshotError::Impossible("the game refuses its part"));
        }
        for (run, stored) in runs.into_iter().zip(stored) {
            run.iter().zip(stored).for_each(|(word, &stored)| word.set(i32::from_le_bytes(stored)));
        }
        self.note_restored();
        self.world().pool().retake_notes();
        Ok(())
    }

    pub(crate) fn fingerprints(&self) -> [i32; FINGERPRINTS] {
        [self.program().fingerprint().0, self.game().fingerprint()].map(u32::cast_signed)
    }

    fn validate(
        &self,
        [counters, globals, order, slots, later_pools]: [Words<'_>; 5],
    ) -> Result<(), SnapshotError> {
        let require = |holds: bool, reason: &'static str| {
            if holds { Ok(()) } else { Err(SnapshotError::Impossible(reason)) }
        };
        let (program, pool) = (self.program(), self.world().pool());
        let (capacity, first) = (usize::from(pool.capacity()), (order, slots));
        let counter = |counter: Counter| word(counters, counter as usize) as u32 as usize;
        let counts = [Counter::Live, Counter::PeakLive, Counter::Withheld];
        require(
            counts.into_iter().all(|count| counter(count) <= capacity),
            "it counts more slots than the pool has",
        )?;
        let is_known =
            |id: usize| u16::try_from(id).is_ok_and(|id| program.message(MessageId(id)).is_some());
        require(
            counter(Counter::Outcome).checked_sub(1).is_none_or(is_known),
            "its outcome is not one of the program's",
        )?;
        // Each pool's count of live entities, order and slots.
        let pools = usize::from(program.shape().totals.pools);
        let (lives, rest) = later_pools.split_at_checked(pools).ok_or(TOO_SHORT)?;
        let (orders, slots) = rest.split_at_checked(capacity - order.len()).ok_or(TOO_SHORT)?;
        let banks = || {
            pool.banks().enumerate().scan((orders, slots), |(orders, slots), (number, bank)| {
                let (order, slots) = match number {
                    0 => first,
                    _ => (
                        orders.split_off(..bank.order.len())?,
                        slots.split_off(..bank.slots().len())?,
                    ),
                };
                Some((number, bank, order, slots))
            })
        };
        let mut uncounted = counter(Counter::Live);
        for (number, bank, order, slots) in banks() {
            let of = |index: usize, field: u8| {
                word(slots, index * usize::from(bank.slot_words) + usize::from(field))
            };
            let live = if pools == 0 { uncounted } else { word(lives, number) as u32 as usize };
            require(live <= order.len().min(uncounted), "it counts more slots than the pool has")?;
            uncounted -= live;
            let index_at = |position| bank.index_of(Ref::from_word(word(order, position))).into();
            let kinds = (0..live).map(|position| of(index_at(position), KIND_FIELD) as u16);
            bank.check_order(|position| word(order, position), |index| of(index, POOL_FIELD))
                .and_then(|()| pool.check_kinds(number, kinds))
                .map_err(SnapshotError::Impossible)?;
        }
        require(uncounted == 0, "its counts of live entities disagree")?;

        // Whether one word of each slot, or of the globals, is of its type.
        let fits = |words: Words<'_>, stride: usize, index: usize, value_type: ValueType| {
            let (mask, values) = (pool.slot_mask(), words.get(index..).unwrap_or_default());
            let mut values =
                values.iter().step_by(stride.max(1)).map(|&word| i32::from_le_bytes(word));
            match (value_type, narrow_range(value_type)) {
                (ValueType::Ref, _) => values.all(|value| match mask.slot(Ref::from_word(value)) {
                    Some(slot) => usize::from(slot.0) < capacity,
                    None => value == 0,
                }),
                (_, Some(range)) => values.all(|value| range.contains(&value)),
                (_, None) => true,
            }
        };
        for (_, bank, _, slots) in banks() {
            let slot_words = usize::from(bank.slot_words);
            let mut states = slots.iter().skip(STATE_FIELD.into()).step_by(slot_words.max(1));
            require(
                fits(slots, slot_words, KIND_FIELD.into(), ValueType::U16)
                    && states.all(|&state| i32::from_le_bytes(state) >= 0),
                "an entity's kind or state is out of range",
            )?;
        }
        for symbol in program.image().symbols() {
            let indices =
                usize::from(symbol.index)..usize::from(symbol.index) + usize::from(symbol.words);
            let fit = |words: Words<'_>, stride: usize| {
                indices.clone().all(|index| fits(words, stride, index, symbol.value_type))
            };
            let is_as_set = || {
                indices.clone().all(|index| {
                    self.world().globals.get(index).map(Cell::get) == Some(word(globals, index))
                })
            };
            match symbol.class {
                SymbolClass::Field => require(
                    banks().all(|(_, bank, _, slots)| fit(slots, bank.slot_words.into())),
                    "a field's value is outside its type",
                )?,
                SymbolClass::Global | SymbolClass::Input => {
                    require(fit(globals, globals.len()), "a global's value is outside its type")?
                }
                SymbolClass::Option | SymbolClass::Param if !is_as_set() => {
                    return Err(SnapshotError::OtherSetting(symbol.index));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

const TOO_SHORT: SnapshotError = SnapshotError::Impossible("it has too few words for the program");

/// The values of a type that does not fill its word.
fn narrow_range(value_type: ValueType) -> Option<RangeInclusive<i32>> {
    match value_type {
        ValueType::Bool => Some(0..=1),
        ValueType::I8 => Some(i8::MIN.into()..=i8::MAX.into()),
        ValueType::U8 => Some(0..=u8::MAX.into()),
        ValueType::I16 => Some(i16::MIN.into()..=i16::MAX.into()),
        ValueType::U16 => Some(0..=u16::MAX.into()),
        ValueType::I32 | ValueType::U32 | ValueType::Fixed | ValueType::Ref => None,
    }
}

fn word(words: Words<'_>, index: usize) -> i32 {
    words.get(index).copied().map_or(0, i32::from_le_bytes)
}

/// Checks the preamble, and gives the words after it.
fn open(snapshot: &[u8]) -> Result<Words<'_>, SnapshotError> {
    if snapshot.is_empty()
        || !snapshot.iter().zip(MAGIC).all(|(&found, expected)| found == expected)
    {
        return Err(SnapshotError::NotASnapshot);
    }
    let (found, (words, left_over)) = (snapshot.len(), snapshot.as_chunks());
    let (preamble, body) = words
        .split_first_chunk()
        .ok_or(SnapshotError::WrongLength { expected: PREAMBLE_BYTES, found })?;
    let [_, version, length, checksum] = preamble.map(u32::from_le_bytes);
    match length as usize {
        _ if version != VERSION => Err(SnapshotError::UnknownVersion(version)),
        expected if expected != found => Err(SnapshotError::WrongLength { expected, found }),
        _ if Checksum::of(body.as_flattened()).0 != checksum || !left_over.is_empty() => {
            Err(SnapshotError::WrongChecksum)
        }
        _ => Ok(body),
    }
}
