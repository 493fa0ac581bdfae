//! A run's state as a plain copy, for going back to within one process.
//!
//! Native words: a mark, the length in words, and the fingerprints of the program and of the game's data; the counters,
//! globals, order, schedule's notes and slots as they lie; any directory, with the later pools; then the game's own words. It is not a stored format.

use crate::pool::Directory;
use crate::schedule::Notes;
use crate::world::COUNTERS;
use crate::{BackEnd, Engine, Game, Shape};
use core::cell::Cell;
use core::fmt;

const MARK: i32 = i32::from_le_bytes(*b"CAMK");
const HEADER_WORDS: usize = 4;

/// How many words a checkpoint of a program of this shape takes, beside those that its game's
/// [`encode`](Game::encode) hands over.
pub const fn checkpoint_words(shape: Shape) -> usize {
    let first = shape.first_pool();
    let pools =
        first.capacity as usize * (first.slot_words as usize + 1) + Directory::words(&shape);
    HEADER_WORDS + COUNTERS + shape.global_words as usize + Notes::words(&shape) + pools
}

/// Why a checkpoint was not taken or not gone back to. The run and the buffer are as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The buffer has fewer words than this.
    BufferTooSmall(usize),
    /// No checkpoint has been written to the buffer.
    NotACheckpoint,
    /// It is of another program.
    OtherProgram,
    /// It is of another level, or whatever else the game's data is.
    OtherGameData,
    /// The game's [`decode`](Game::decode) refuses its part.
    RefusedByGame,
    /// `start`, the last frame or an export since then has failed, so the state is not one to play on from.
    AfterFailure,
}

impl fmt::Display for CheckpointError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match *self {
            Self::BufferTooSmall(needed) => {
                return write!(out, "the checkpoint needs a buffer of {needed} words");
            }
            Self::NotACheckpoint => "the buffer holds no checkpoint",
            Self::OtherProgram => "the checkpoint is of another program",
            Self::OtherGameData => "the checkpoint is of another level or game",
            Self::RefusedByGame => "the game refuses its part of the checkpoint",
            Self::AfterFailure => "the run has failed, so it has no checkpoint",
        })
    }
}

impl core::error::Error for CheckpointError {}

impl<G: Game, B: BackEnd> Engine<'_, G, B> {
    /// The words that a checkpoint would take now.
    pub fn checkpoint_words(&self) -> usize {
        let mut words = checkpoint_words(self.program().shape());
        self.game().encode(&mut |_| words += 1);
        words
    }

    /// Copies the state between two frames to the start of `buffer`, and gives that part. It has no checksum and may
    /// differ between releases: to store or send a state, take a [`snapshot`](Self::snapshot).
    pub fn checkpoint<'b>(&self, buffer: &'b mut [i32]) -> Result<&'b [i32], CheckpointError> {
        if self.has_failed {
            return Err(CheckpointError::AfterFailure);
        }
        let length = self.checkpoint_words();
        let too_small = CheckpointError::BufferTooSmall(length);
        let words = buffer.get_mut(..length).ok_or(too_small)?;
        let (header, mut unwritten) = words.split_first_chunk_mut().ok_or(too_small)?;
        let [program, game_data] = self.fingerprints();
        *header = [MARK, length as i32, program, game_data];
        for run in self.world().runs_as_they_lie() {
            copy_out(run, unwritten.split_off_mut(..run.len()).ok_or(too_small)?);
        }
        let mut places = unwritten.iter_mut();
        self.game().encode(&mut |word| places.next().into_iter().for_each(|place| *place = word));
        Ok(words)
    }

    /// Goes back to the checkpoint at the start of `buffer`, which any engine of this program and game data may have
    /// taken. Options, params and inputs go back too.
    ///
    /// The words are not checked as a snapshot's are. If they have been changed the run is wrong, but nothing panics.
    pub fn roll_back(&mut self, buffer: &[i32]) -> Result<(), CheckpointError> {
        let Some(&[MARK, length, program, game_data]) = buffer.first_chunk::<HEADER_WORDS>() else {
            return Err(CheckpointError::NotACheckpoint);
        };
        match self.fingerprints() {
            [ours, _] if ours != program => return Err(CheckpointError::OtherProgram),
            [_, ours] if ours != game_data => return Err(CheckpointError::OtherGameData),
            _ => {}
        }
        let length = length.cast_unsigned() as usize;
        let (ours, games) = buffer
            .get(..length)
            .ok_or(CheckpointError::BufferTooSmall(length))?
            .split_at_checked(checkpoint_words(self.program().shape()))
            .ok_or(CheckpointError::NotACheckpoint)?;
        if !self.game_mut().decode(&mut games.iter().copied()) {
            return Err(CheckpointError::RefusedByGame);
        }
        let mut unread = ours.get(HEADER_WORDS..).unwrap_or_default();
        for run in self.world().runs_as_they_lie() {
            copy_in(unread.split_off(..run.len()).unwrap_or_default(), run);
        }
        self.note_restored();
        Ok(())
    }

    /// Supplied data is left out, since a checkpoint must be quick and stays with the run that made it.
    fn fingerprints(&self) -> [i32; 2] {
        [self.program().fingerprint().0, self.game().fingerprint()].map(u32::cast_signed)
    }
}

/// Words that are read together, then written together, so that ARM moves them with one instruction each way.
const BLOCK: usize = 8;

#[inline(never)]
fn copy_out(state: &[Cell<i32>], copy: &mut [i32]) {
    let ((blocks, rest), (places, last)) = (state.as_chunks::<BLOCK>(), copy.as_chunks_mut());
    for ([a, b, c, d, e, f, g, h], place) in blocks.iter().zip(places) {
        *place = [a.get(), b.get(), c.get(), d.get(), e.get(), f.get(), g.get(), h.get()];
    }
    rest.iter().zip(last).for_each(|(word, place)| *place = word.get());
}

#[inline(never)]
fn copy_in(copy: &[i32], state: &[Cell<i32>]) {
    let ((blocks, rest), (places, last)) = (copy.as_chunks(), state.as_chunks::<BLOCK>());
    for (&[a, b, c, d, e, f, g, h], place) in blocks.iter().zip(places) {
        place[0].set(a);
        place[1].set(b);
        place[2].set(c);
        place[3].set(d);
        place[4].set(e);
        place[5].set(f);
        place[6].set(g);
        place[7].set(h);
    }
    rest.iter().zip(last).for_each(|(&word, place)| place.set(word));
}
