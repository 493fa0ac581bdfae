//! The machine's canonical encoding, for state hashes and snapshots.
//!
//! The state is laid out as 93 words, most of which are zero at any time. Each run of 32 is written as a mask of its
//! non-zero words, then those words. A fresh machine is three words, and equal machines give equal words.

use super::{Address, DecodeError, Machine, Mode};

/// One status word, the threads' four words each, the visited flags, then the counters four to a word.
const WORDS: usize = 1 + 4 * Machine::THREADS + Machine::VISITED_WORDS + Machine::COUNTERS / 4;
const RUN: usize = u32::BITS as usize;

/// The status word has a nibble for each thread, then these.
const RUNNING_SHIFT: u32 = 20;
const RUNNING_MASK: u32 = 0xF;
const EXIT_REQUESTED: u32 = 1 << 24;
const EXIT_TOGGLE: u32 = 1 << 25;
const UNUSED_STATUS: u32 = u32::MAX << 26;

const NIBBLE_BITS: usize = 4;
const NIBBLE_MASK: u32 = 0xF;
const SPAWNING: u32 = 1;
const DELAYING: u32 = 2;
const STALE: u32 = 4;

impl Machine {
    /// The most words that [`encode`](Self::encode) gives.
    pub const MAX_ENCODED_WORDS: usize = WORDS + WORDS.div_ceil(RUN);

    /// Gives the whole state to `emit`, a word at a time, the same on every target.
    pub fn encode(&self, mut emit: impl FnMut(u32)) {
        for run in self.to_words().chunks(RUN) {
            emit(run.iter().rfold(0, |mask, &word| mask << 1 | u32::from(word != 0)));
            run.iter().filter(|&&word| word != 0).for_each(|&word| emit(word));
        }
    }

    /// Takes one encoded machine from the front of `words`. What it accepts encodes back to the same words.
    pub fn decode(words: &mut impl Iterator<Item = u32>) -> Result<Self, DecodeError> {
        let mut next = || words.next().ok_or(DecodeError::Truncated);
        let mut layout = [0; WORDS];
        for run in layout.chunks_mut(RUN) {
            let mut mask = next()?;
            while mask != 0 {
                let position = mask.trailing_zeros() as usize;
                let word = run.get_mut(position).ok_or(DecodeError::NotCanonical)?;
                *word = next()?;
                if *word == 0 {
                    return Err(DecodeError::NotCanonical);
                }
                mask &= mask - 1;
            }
        }
        Self::from_words(&layout)
    }

    fn to_words(&self) -> [u32; WORDS] {
        let mut words = [0; WORDS];
        let [status, rest @ ..] = &mut words;
        let (threads, rest) = rest.split_at_mut(4 * Self::THREADS);
        let (visited, counters) = rest.split_at_mut(Self::VISITED_WORDS);

        *status = u32::from(self.running) << RUNNING_SHIFT
            | flag(self.exit_requested, EXIT_REQUESTED)
            | flag(self.exit_toggle, EXIT_TOGGLE);
        for (index, (thread, words)) in
            self.threads.iter().zip(threads.as_chunks_mut().0).enumerate()
        {
            let mode = match thread.mode {
                Mode::Idle => 0,
                Mode::Spawning => SPAWNING,
                Mode::Delaying => DELAYING,
            };
            *status |= (mode | flag(thread.stale, STALE)) << (index * NIBBLE_BITS);
            let (delay, countdown) =
                (thread.delay.cast_unsigned(), thread.countdown.cast_unsigned());
            *words = [thread.record.0, thread.cursor.0, delay, countdown];
        }
        visited.copy_from_slice(&self.visited);
        for (word, bytes) in counters.iter_mut().zip(self.counters.as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
        words
    }

    fn from_words(words: &[u32; WORDS]) -> Result<Self, DecodeError> {
        let [status, rest @ ..] = words;
        let (threads, rest) = rest.split_at(4 * Self::THREADS);
        let (visited, counters) = rest.split_at(Self::VISITED_WORDS);

        let mut machine = Self {
            running: (status >> RUNNING_SHIFT & RUNNING_MASK) as u8,
            exit_requested: status & EXIT_REQUESTED != 0,
            exit_toggle: status & EXIT_TOGGLE != 0,
            ..Self::new()
        };
        if status & UNUSED_STATUS != 0 {
            return Err(DecodeError::NotCanonical);
        }
        if usize::from(machine.running) > Self::THREADS {
            return Err(DecodeError::TooManyThreads);
        }
        if machine.exit_toggle && !machine.exit_requested {
            return Err(DecodeError::ToggleWithoutExit);
        }
        for (index, (thread, words)) in
            machine.threads.iter_mut().zip(threads.as_chunks().0).enumerate()
        {
            let nibble = status >> (index * NIBBLE_BITS) & NIBBLE_MASK;
            thread.stale = nibble & STALE != 0;
            thread.mode = match nibble & !STALE {
                0 if !thread.stale => Mode::Idle,
                SPAWNING => Mode::Spawning,
                DELAYING => Mode::Delaying,
                _ => return Err(DecodeError::ImpossibleMode),
            };
            let &[record, cursor, delay, countdown] = words;
            (thread.record, thread.cursor) = (Address(record), Address(cursor));
            (thread.delay, thread.countdown) = (delay.cast_signed(), countdown.cast_signed());
        }
        machine.visited.copy_from_slice(visited);
        for (bytes, word) in machine.counters.as_chunks_mut().0.iter_mut().zip(counters) {
            *bytes = word.to_le_bytes();
        }
        Ok(machine)
    }
}

const fn flag(set: bool, bit: u32) -> u32 {
    if set { bit } else { 0 }
}
