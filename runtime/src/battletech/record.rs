//! What a master tells a replicant that runs in another engine. Modelled: the original's layout is not known.

use core::fmt;

use camwheel_vm::image::Checksum;

use super::BattleTech;
use super::bindings::{Fields, Instance, Type, ZONES, update_replicant, update_replicant_zone};
use crate::{Failure, Fixed, Frame, Observer, Ref, World};

const VERSION: u8 = 1;
/// All but the checksum.
const BODY_BYTES: usize = 24 + 4 * ZONES as usize;

/// How a master stood after one frame. Each record is whole, so any of them may be lost, late or repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpdateRecord {
    /// The number of that frame.
    pub sent: u32,
    /// East, in metres.
    pub x: Fixed,
    /// North.
    pub y: Fixed,
    /// Anticlockwise from +x, with 65536 to the turn.
    pub heading: u16,
    /// The torso's turn to the left, in radians.
    pub twist: Fixed,
    /// How fast that grows, in radians a second.
    pub twist_rate: Fixed,
    /// Whether the mech is dead.
    pub destroyed: bool,
    /// Each zone's damage, from 0 to 1.
    pub zone_levels: [Fixed; ZONES as usize],
}

/// Why bytes are not an update record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordError {
    /// There are so many of them, and not [`UpdateRecord::BYTES`].
    WrongLength(usize),
    /// They begin with a version that this release does not know.
    UnknownVersion(u8),
    /// They were damaged on the way.
    WrongChecksum,
    /// This field holds what no master sends.
    OutOfRange(&'static str),
}

impl fmt::Display for RecordError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongLength(bytes) => {
                write!(out, "an update record has {} bytes, not {bytes}", UpdateRecord::BYTES)
            }
            Self::UnknownVersion(version) => {
                write!(
                    out,
                    "the update record is of version {version}, and only {VERSION} is known"
                )
            }
            Self::WrongChecksum => {
                write!(out, "the update record is damaged: its checksum is wrong")
            }
            Self::OutOfRange(field) => write!(out, "the update record's `{field}` is out of range"),
        }
    }
}

impl core::error::Error for RecordError {}

impl UpdateRecord {
    /// The length of a record.
    pub const BYTES: usize = BODY_BYTES + 4;

    /// The record of a mech, between frames. `None` unless it is a master.
    pub fn of(world: &World<'_>, mech: Ref) -> Option<Self> {
        let mech = world.pool().live().find(|one| one.id() == mech && one.kind() == Type::MECH)?;
        let is_master = !mech.instance().intersects(Instance::REPLICANT | Instance::OTHER);
        is_master.then(|| Self {
            sent: world.frame(),
            x: mech.x(),
            y: mech.y(),
            heading: mech.heading(),
            twist: mech.twist(),
            twist_rate: mech.twist_rate(),
            destroyed: mech.destroyed(),
            zone_levels: core::array::from_fn(|zone| {
                mech.zone_levels().get(zone).unwrap_or_default()
            }),
        })
    }

    /// Hands it to a replicant, inside `Engine::act`. False, and no change, if that is no replicant or has had this
    /// record or a later one.
    pub fn apply(
        &self,
        game: &mut BattleTech,
        frame: &mut Frame<'_, impl Observer>,
        replicant: Ref,
    ) -> Result<bool, Failure> {
        let Self { sent, x, y, heading, twist, twist_rate, destroyed, zone_levels } = *self;
        if !update_replicant(
            game, frame, replicant, sent, x, y, heading, twist, twist_rate, destroyed,
        )? {
            return Ok(false);
        }
        for (zone, level) in (0..).zip(zone_levels) {
            update_replicant_zone(game, frame, replicant, zone, level)?;
        }
        Ok(true)
    }

    /// The same bytes on every target.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let [low, high] = self.heading.to_le_bytes();
        let numbers =
            [self.x, self.y, self.twist, self.twist_rate].into_iter().chain(self.zone_levels);
        let words = [[VERSION, self.destroyed.into(), low, high], self.sent.to_le_bytes()]
            .into_iter()
            .chain(numbers.map(Fixed::to_le_bytes));

        let mut bytes = [0; Self::BYTES];
        let (body, checksum) = bytes.split_at_mut(BODY_BYTES);
        body.iter_mut().zip(words.flatten()).for_each(|(place, byte)| *place = byte);
        checksum.copy_from_slice(&Checksum::of(body).0.to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        if let Some(&version) = bytes.first().filter(|&&version| version != VERSION) {
            return Err(RecordError::UnknownVersion(version));
        }
        let wrong_length = RecordError::WrongLength(bytes.len());
        let ([body @ .., checksum], []) = bytes.as_chunks::<4>() else { return Err(wrong_length) };
        let words: [[u8; 4]; BODY_BYTES / 4] = body.try_into().map_err(|_| wrong_length)?;
        if Checksum::of(words.as_flattened()).0 != u32::from_le_bytes(*checksum) {
            return Err(RecordError::WrongChecksum);
        }

        let [[_, destroyed, low, high], sent, numbers @ ..] = words;
        let [x, y, twist, twist_rate, zone_levels @ ..] = numbers.map(Fixed::from_le_bytes);
        if destroyed > 1 {
            return Err(RecordError::OutOfRange("destroyed"));
        }
        if !zone_levels.iter().all(|level| (Fixed::ZERO..=Fixed::ONE).contains(level)) {
            return Err(RecordError::OutOfRange("zone_levels"));
        }
        let (sent, heading) = (u32::from_le_bytes(sent), u16::from_le_bytes([low, high]));
        Ok(Self { sent, x, y, heading, twist, twist_rate, destroyed: destroyed == 1, zone_levels })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECORD: UpdateRecord = UpdateRecord {
        sent: 0x0102_0304,
        x: Fixed::lit("-1"),
        y: Fixed::lit("2"),
        heading: 0x8001,
        twist: Fixed::lit("0.5"),
        twist_rate: Fixed::lit("-0.25"),
        destroyed: true,
        zone_levels: [Fixed::ONE; ZONES as usize],
    };

    #[test]
    fn the_layout_is_the_manuals() {
        let bytes = RECORD.to_bytes();
        assert_eq!(bytes[..16], [1, 1, 1, 0x80, 4, 3, 2, 1, 0, 0, 0xFF, 0xFF, 0, 0, 2, 0]);
        assert_eq!(bytes[16..28], [0, 0x80, 0, 0, 0, 0xC0, 0xFF, 0xFF, 0, 0, 1, 0]);
        assert_eq!(UpdateRecord::from_bytes(&bytes), Ok(RECORD));
    }

    #[test]
    fn any_other_length_is_refused() {
        let longer = [RECORD.to_bytes(); 2];
        for length in (0..=2 * UpdateRecord::BYTES).filter(|&length| length != UpdateRecord::BYTES)
        {
            let read = UpdateRecord::from_bytes(&longer.as_flattened()[..length]);
            assert_eq!(read, Err(RecordError::WrongLength(length)));
        }
    }

    #[test]
    fn any_flipped_bit_is_refused() {
        for bit in 0..8 * UpdateRecord::BYTES {
            let mut bytes = RECORD.to_bytes();
            bytes[bit / 8] ^= 1 << (bit % 8);
            let cause = if bit < 8 {
                RecordError::UnknownVersion(bytes[0])
            } else {
                RecordError::WrongChecksum
            };
            assert_eq!(UpdateRecord::from_bytes(&bytes), Err(cause));
        }
    }

    #[test]
    fn what_no_master_sends_is_refused_by_name() {
        for level in [-Fixed::DELTA, Fixed::ONE + Fixed::DELTA] {
            let bytes = UpdateRecord { zone_levels: [level; _], ..RECORD }.to_bytes();
            assert_eq!(
                UpdateRecord::from_bytes(&bytes),
                Err(RecordError::OutOfRange("zone_levels"))
            );
        }
        let mut bytes = RECORD.to_bytes();
        bytes[1] = 2;
        let checksum = Checksum::of(&bytes[..BODY_BYTES]).0;
        bytes[BODY_BYTES..].copy_from_slice(&checksum.to_le_bytes());
        assert_eq!(UpdateRecord::from_bytes(&bytes), Err(RecordError::OutOfRange("destroyed")));
    }
}
