//! A run's state as bytes that any target can take up, in the same program or in an edited one.
//!
//! [`format`] reads and writes the bytes. [`exact`] takes a state word for word, and [`carry`] takes it by name.

mod carry;
mod error;
mod exact;
mod format;
mod geometry;
mod report;
mod saved;

pub use carry::{Kept, kept_by_largest_wait};
pub use error::{Name, Obstacle, SnapshotError};
pub use report::{Change, Happening};

use crate::world::Counter;
use crate::{BackEnd, Engine, Game, Ref};
use camwheel_vm::{MessageId, Program};
use carry::{Carry, Layout, Work};
use format::{Opened, WORD_BYTES};
use geometry::Geometry;
use saved::Saved;

/// What a C host gives in place of [`Game::follow_moves`].
type Follower<'f> = &'f mut dyn FnMut(&dyn Fn(Ref) -> Ref);

/// What the tools and the C interface can add to a restoration.
#[doc(hidden)]
#[derive(Default)]
pub struct Extras<'e> {
    /// A program with the layout of a version 1 snapshot.
    pub saved_by: Option<Program<'e>>,
    pub follower: Option<Follower<'e>>,
}

/// A sound snapshot's version, and the fingerprint of the image that it is of.
#[doc(hidden)]
pub fn snapshot_program(snapshot: &[u8]) -> Option<(u32, u32)> {
    let opened = Opened::new(snapshot).ok()?;
    Some((if opened.layout.is_some() { format::VERSION } else { 1 }, opened.program))
}

impl<G: Game, B: BackEnd> Engine<'_, G, B> {
    /// The size that a snapshot would have now.
    pub fn snapshot_bytes(&self) -> usize {
        let mut words = self.world().state_runs().iter().map(|run| run.len()).sum::<usize>();
        self.game().encode(&mut |_| words += 1);
        let mut bytes = words * WORD_BYTES;
        format::write_header(self.program(), self.world(), [0; _], &mut |piece| {
            bytes += piece.len()
        });
        format::total_bytes(bytes)
    }

    /// Writes the state between two frames to the start of `buffer`, and gives that part. After a [`Failure`](crate::Failure)
    /// it refuses, until a frame finishes or a snapshot is restored.
    pub fn snapshot<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], SnapshotError> {
        if self.has_failed {
            return Err(SnapshotError::AfterFailure);
        }
        let size = self.snapshot_bytes();
        let bytes = buffer.get_mut(..size).ok_or(SnapshotError::BufferTooSmall(size))?;
        format::seal(bytes, |mut unwritten| {
            let fingerprints =
                [self.program().fingerprint().0, self.data_fingerprint()].map(u32::cast_signed);
            format::write_header(self.program(), self.world(), fingerprints, &mut |piece| {
                let places = unwritten.split_off_mut(..piece.len()).unwrap_or_default();
                places.iter_mut().zip(piece).for_each(|(place, &byte)| *place = byte);
            });
            let mut unwritten = unwritten.as_chunks_mut().0;
            for run in self.world().state_runs() {
                let places = unwritten.split_off_mut(..run.len()).unwrap_or_default();
                places
                    .iter_mut()
                    .zip(run)
                    .for_each(|(place, word)| *place = word.get().to_le_bytes());
            }
            let mut places = unwritten.iter_mut();
            self.game().encode(&mut |word| {
                places.next().into_iter().for_each(|place| *place = word.to_le_bytes());
            });
        });
        Ok(bytes)
    }

    /// Takes up a snapshot in place of [`start`](Self::start), or at any later time. Set the options and params first.
    ///
    /// All of it is checked before any of it is used. In the same program, playing on gives what the run that it was
    /// taken from gave. An edited program takes it by name, and tells the `log` crate what was dropped or restarted.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        self.restore_reporting(snapshot, |_change| {
            #[cfg(feature = "log")]
            log::warn!(target: crate::logging::ENGINE, "restoring a snapshot: {_change}");
        })
    }

    /// As [`restore`](Self::restore), and once that has succeeded, hands `report` all that did not come through as it was.
    pub fn restore_reporting(
        &mut self,
        snapshot: &[u8],
        mut report: impl FnMut(Change<'_>),
    ) -> Result<(), SnapshotError> {
        self.restore_with(snapshot, Extras::default(), &mut report)
    }

    /// As [`restore`](Self::restore), but only from the same image. Firmware that calls no other links far less code.
    pub fn restore_exact(&mut self, snapshot: &[u8]) -> Result<(), SnapshotError> {
        let opened = Opened::new(snapshot)?;
        if opened.program != self.program().fingerprint().0 {
            return Err(SnapshotError::OtherProgram);
        }
        self.take_exactly(&opened)
    }

    #[doc(hidden)]
    pub fn restore_with(
        &mut self,
        snapshot: &[u8],
        Extras { saved_by, follower }: Extras<'_>,
        report: &mut dyn FnMut(Change<'_>),
    ) -> Result<(), SnapshotError> {
        let (opened, program) = (Opened::new(snapshot)?, *self.program());
        if opened.program == program.fingerprint().0 {
            return self.take_exactly(&opened);
        }
        let of = |program: &Program<'_>| Geometry::of(program);
        match (opened.layout, saved_by) {
            (Some((geometry, symbols)), _) => {
                let geometry = Geometry::read(geometry)
                    .ok_or(SnapshotError::Impossible("no program has its shape"))?;
                self.carry(&opened, opened.state(geometry)?, symbols, follower, report)
            }
            (None, Some(old)) => {
                self.carry(&opened, opened.state(of(&old))?, old.image().symbols, follower, report)
            }
            // Only the release that wrote the snapshot made such images, so its source has not just been compiled anew.
            (None, None) if program.shape().version == 1 => Err(SnapshotError::OtherProgram),
            (None, None) => {
                let taken = self.checked(&opened).and_then(|saved| {
                    self.carry(&opened, saved, program.image().symbols, follower, report)
                });
                taken.map_err(|error| match error {
                    SnapshotError::Impossible(_) => SnapshotError::OtherShape,
                    _ => error,
                })?;
                report(Change::new(Happening::AssumedLayout, b""));
                Ok(())
            }
        }
    }

    fn check_game_data(&self, opened: &Opened<'_>) -> Result<(), SnapshotError> {
        if opened.game_data == self.data_fingerprint() {
            Ok(())
        } else {
            Err(SnapshotError::OtherGameData)
        }
    }

    /// The snapshot's state, if this very run could be in it.
    fn checked<'s>(&self, opened: &Opened<'s>) -> Result<Saved<'s>, SnapshotError> {
        self.check_game_data(opened)?;
        let (program, saved) = (self.program(), opened.state(Geometry::of(self.program()))?);
        let is_known =
            |id: u32| u16::try_from(id).is_ok_and(|id| program.message(MessageId(id)).is_some());
        if !saved.counter(Counter::Outcome).checked_sub(1).is_none_or(is_known) {
            return Err(SnapshotError::Impossible("its outcome is not one of the program's"));
        }
        exact::check_kinds(self.world(), &saved)?;
        exact::check_values(program, &saved)?;
        exact::check_settings(program, self.world(), &saved)?;
        Ok(saved)
    }

    fn take_exactly(&mut self, opened: &Opened<'_>) -> Result<(), SnapshotError> {
        let saved = self.checked(opened)?;
        self.decode_game(&saved)?;
        exact::copy(saved.state, &self.world().state_runs());
        self.settle();
        Ok(())
    }

    fn carry(
        &mut self,
        opened: &Opened<'_>,
        saved: Saved<'_>,
        symbols: &[u8],
        follower: Option<Follower<'_>>,
        report: &mut dyn FnMut(Change<'_>),
    ) -> Result<(), SnapshotError> {
        let (program, world, work) = (*self.program(), *self.world(), Work::new());
        let old = Layout::new(symbols, &work)
            .ok_or(SnapshotError::Impossible("its layout is damaged"))?;
        let new = Layout::new(program.image().symbols, &work).ok_or(SnapshotError::OtherProgram)?;
        let carry = Carry::new(&program, &world, &saved, &old, &new);
        carry.check_kinship()?;
        if !self.had_data_fingerprint(opened.game_data) {
            return Err(SnapshotError::OtherGameData);
        }
        let plan = carry.check(&|kind| self.game().role(kind))?;
        if plan.changes_refs && follower.is_none() && !self.game().can_follow_moves() {
            return Err(Obstacle::GameCannotFollow.into());
        }
        // This is the last step that can refuse, and the first that changes anything.
        self.decode_game(&saved)?;
        let placed = carry.write(&plan, &|kind| self.game().role(kind));
        if let Some(placed) = placed {
            match follower {
                Some(follow) => follow(&|entity| placed.translate(entity)),
                None => self.game_mut().follow_moves(&|entity| placed.translate(entity)),
            }
            placed.finish();
        }
        self.settle();
        carry.report(&|kind| self.game().role(kind), report);
        Ok(())
    }

    fn decode_game(&mut self, saved: &Saved<'_>) -> Result<(), SnapshotError> {
        let is_taken =
            self.game_mut().decode(&mut saved.game.iter().copied().map(i32::from_le_bytes));
        if is_taken { Ok(()) } else { Err(SnapshotError::Impossible("the game refuses its part")) }
    }

    fn settle(&mut self) {
        self.note_restored();
        self.world().pool().retake_notes();
    }
}
