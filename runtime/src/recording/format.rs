//! The bytes of a recording, which `docs/replays.md` sets out.
//!
//! A header, then records. Each ends in a check byte, of all the bytes so far, so a recording may stop anywhere.

use crate::StateHash;
use camwheel_vm::image::Checksum;
use camwheel_vm::{ExportId, MAX_ARGUMENTS};

/// The first four bytes of every recording.
pub const MAGIC: [u8; 4] = *b"CAMR";
pub(super) const VERSION: u32 = 1;

/// What memory holds where nothing has been written: cleared RAM, and erased flash. No tag or check byte is either.
pub(super) const BLANKS: [u8; 2] = [0x00, 0xFF];

const START: u8 = 1;
const FRAME: u8 = 2;
const HASH: u8 = 3;
const GLOBAL: u8 = 4;
const SEED: u8 = 5;
const QUOTA: u8 = 6;
const CALL: u8 = 7;

/// A number takes seven bits a byte, lowest first, and this bit says that more follow.
const MORE: u8 = 0x80;
const MOST_NUMBER_BYTES: usize = 5;
/// A call: its tag, export, count, arguments and check byte.
const MOST_RECORD_BYTES: usize = 2 + (2 + MAX_ARGUMENTS as usize) * MOST_NUMBER_BYTES;

/// The high half of a [`StateHash`], which depends on every word of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortHash(pub u32);

impl From<StateHash> for ShortHash {
    fn from(hash: StateHash) -> Self {
        Self((hash.0 >> 32) as u32)
    }
}

/// One thing that the host did or saw. What runs is recorded before it runs, so a crash in it is recorded too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    /// It started the run.
    Start,
    /// It played a frame.
    Frame,
    /// What that start or frame left.
    Hash(ShortHash),
    /// It changed this word of the globals, inputs, options and params to this value.
    Global(u16, i32),
    /// It set the state of the generator.
    Seed(u32),
    /// It set the spawn quota.
    Quota(u16),
    /// It called an export. The arguments that the export does not have are zero.
    Call(ExportId, [i32; MAX_ARGUMENTS as usize]),
}

/// The header or one record, on its way to a sink.
pub(super) struct Packet {
    bytes: [u8; MOST_RECORD_BYTES],
    length: usize,
}

impl Packet {
    const EMPTY: Self = Self { bytes: [0; _], length: 0 };

    pub fn header(program: Checksum, game_data: u32) -> Self {
        let mut packet = Self::EMPTY;
        let words = [u32::from_le_bytes(MAGIC), VERSION, program.0, game_data];
        words.into_iter().for_each(|word| _ = packet.word(word));
        packet
    }

    pub fn of(record: Record) -> Self {
        let mut packet = Self::EMPTY;
        match record {
            Record::Start => packet.byte(START),
            Record::Frame => packet.byte(FRAME),
            Record::Hash(hash) => packet.byte(HASH).word(hash.0),
            Record::Global(word, value) => packet.byte(GLOBAL).number(word.into()).signed(value),
            Record::Seed(seed) => packet.byte(SEED).word(seed),
            Record::Quota(most_alive) => packet.byte(QUOTA).number(most_alive.into()),
            Record::Call(export, arguments) => {
                let count =
                    arguments.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
                packet.byte(CALL).number(export.0.into()).byte(count as u8);
                arguments.into_iter().take(count).fold(&mut packet, Self::signed)
            }
        };
        packet
    }

    /// Its bytes and their check byte. `checksum` is of all the packets before, and then of this one too.
    pub fn seal(&mut self, checksum: &mut Checksum) -> &[u8] {
        *checksum = checksum.then(self.filled());
        self.byte(check_byte(*checksum)).filled()
    }

    fn filled(&self) -> &[u8] {
        self.bytes.get(..self.length).unwrap_or_default()
    }

    fn byte(&mut self, byte: u8) -> &mut Self {
        self.bytes.get_mut(self.length).into_iter().for_each(|place| *place = byte);
        self.length += 1;
        self
    }

    fn word(&mut self, word: u32) -> &mut Self {
        word.to_le_bytes().into_iter().fold(self, Self::byte)
    }

    fn number(&mut self, mut number: u32) -> &mut Self {
        while number >= u32::from(MORE) {
            self.byte(number as u8 | MORE);
            number >>= 7;
        }
        self.byte(number as u8)
    }

    /// The sign goes to the lowest bit, so that a small negative number is short too.
    fn signed(&mut self, value: i32) -> &mut Self {
        self.number((value << 1 ^ value >> 31).cast_unsigned())
    }
}

pub(super) fn check_byte(checksum: Checksum) -> u8 {
    (checksum.0 as u8).clamp(0x01, 0xFE)
}

/// Bytes that have not been read yet. Reading gives `None` where they run out or make no sense.
pub(super) struct Unread<'a>(pub &'a [u8]);

impl Unread<'_> {
    pub fn record(&mut self) -> Option<Record> {
        Some(match self.byte()? {
            START => Record::Start,
            FRAME => Record::Frame,
            HASH => Record::Hash(ShortHash(self.word()?)),
            GLOBAL => Record::Global(self.number()?.try_into().ok()?, self.signed()?),
            SEED => Record::Seed(self.word()?),
            QUOTA => Record::Quota(self.number()?.try_into().ok()?),
            CALL => {
                let (export, mut arguments) = (ExportId(self.number()?.try_into().ok()?), [0; _]);
                for argument in arguments.get_mut(..self.byte()?.into())? {
                    *argument = self.signed()?;
                }
                Record::Call(export, arguments)
            }
            _ => return None,
        })
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<u32> {
        (0..4).try_fold(0, |word, index| Some(word | u32::from(self.byte()?) << (8 * index)))
    }

    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for index in 0..MOST_NUMBER_BYTES {
            let byte = self.byte()?;
            number |= u32::from(byte & !MORE) << (7 * index);
            if byte & MORE == 0 {
                return Some(number);
            }
        }
        None
    }

    fn signed(&mut self) -> Option<i32> {
        self.number().map(|number| (number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }
}
