//! The observer that writes a recording.

use super::Sink;
use super::format::{Packet, Record};
use crate::world::Counter;
use crate::{BackEnd, Engine, Game, Observer, Stage, StateHash, World};
use camwheel_vm::Shape;
use camwheel_vm::image::Checksum;
use core::fmt;

/// How many words a [`Recorder`] needs for a program of this shape: a copy of the globals, to see what the host changes.
pub const fn memory_words(shape: Shape) -> usize {
    shape.global_words as usize
}

/// A recorder was given fewer than [`memory_words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TooLittleMemory {
    /// The words that it needs.
    pub needed: usize,
}

impl fmt::Display for TooLittleMemory {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the recorder needs {} words of memory", self.needed)
    }
}

impl core::error::Error for TooLittleMemory {}

/// Whether a recorder is still writing. The run goes on either way, and what was written can be replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It has the whole run so far.
    Recording,
    /// The sink has refused a write.
    Full,
    /// It has lost the run: it was not given to a frame, a snapshot was restored, or the run was rolled back or started again.
    Interrupted,
}

/// Writes all that the host does to a run through its seed, quota, options, params, inputs, globals and exports, and
/// the hashes that come of it. It does not see what the host does between frames to entities or to the game's own state.
#[derive(Debug)]
pub struct Recorder<'a, S> {
    sink: S,
    checksum: Checksum,
    status: Status,
    /// These four are as the run last left them, so whatever differs is the host's doing.
    globals: &'a mut [i32],
    seed: u32,
    quota: u16,
    frame: u32,
    restorations: u32,
    has_started: bool,
    /// How many stages have begun and not ended. An export that the game calls within a frame is part of that frame.
    depth: u32,
    is_calling: bool,
    hash_interval: u32,
    frames_to_hash: u32,
}

impl<'a, S: Sink> Recorder<'a, S> {
    /// Writes the header for a run that has not started. Its seed, options and params may be set before or after this.
    pub fn new<G: Game>(
        engine: &Engine<'_, G, impl BackEnd>,
        memory: &'a mut [i32],
        sink: S,
    ) -> Result<Self, TooLittleMemory> {
        let image = engine.program().image();
        let needed = memory_words(image.shape);
        let globals = memory.get_mut(..needed).ok_or(TooLittleMemory { needed })?;
        let mut initial = image.initial_globals.iter().copied();
        globals.fill_with(|| initial.next().map_or(0, i32::from_le_bytes));
        let mut recorder = Self {
            sink,
            checksum: Checksum::default(),
            status: Status::Recording,
            globals,
            seed: 0,
            quota: image.shape.capacity,
            frame: 0,
            restorations: engine.world().restorations,
            has_started: false,
            depth: 0,
            is_calling: false,
            hash_interval: 1,
            frames_to_hash: 0,
        };
        recorder.send(Packet::header(engine.program().fingerprint(), engine.data_fingerprint()));
        Ok(recorder)
    }

    /// Hashes only every so many frames, since a hash reads the whole state. `start` and a frame that fails always have one.
    #[must_use]
    pub fn hashing_every(self, frames: u32) -> Self {
        Self { hash_interval: frames, ..self }
    }

    /// Whether it is still writing.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Where it writes.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    fn send(&mut self, mut packet: Packet) {
        if self.status == Status::Recording && !self.sink.write(packet.seal(&mut self.checksum)) {
            self.status = Status::Full;
        }
    }

    #[inline(never)]
    fn write(&mut self, record: Record) {
        self.send(Packet::of(record));
    }

    fn write_changes(&mut self, world: &World<'_>) {
        if seed(world) != self.seed {
            self.write(Record::Seed(seed(world)));
        }
        if world.spawn_quota() != self.quota {
            self.write(Record::Quota(world.spawn_quota()));
        }
        for (index, word) in world.globals.iter().enumerate() {
            if self.globals.get(index) != Some(&word.get()) {
                self.write(Record::Global(index as u16, word.get()));
            }
        }
    }

    fn remember(&mut self, world: &World<'_>) {
        (self.seed, self.quota, self.frame) = (seed(world), world.spawn_quota(), world.frame());
        self.globals.iter_mut().zip(world.globals).for_each(|(copy, word)| *copy = word.get());
    }
}

fn seed(world: &World<'_>) -> u32 {
    world.counter(Counter::Random).get().cast_unsigned()
}

impl<S: Sink> Observer for Recorder<'_, S> {
    fn beginning(&mut self, world: &World<'_>, stage: Stage<'_>) {
        self.depth += 1;
        if self.depth > 1 || self.status != Status::Recording {
            return;
        }
        let is_elsewhere = (world.frame(), world.restorations) != (self.frame, self.restorations);
        if is_elsewhere || self.has_started && stage == Stage::Start {
            self.status = Status::Interrupted;
            return;
        }
        self.write_changes(world);
        self.is_calling = matches!(stage, Stage::Export(..));
        self.has_started |= !self.is_calling;
        self.write(match stage {
            Stage::Start => Record::Start,
            Stage::Frame => Record::Frame,
            Stage::Export(export, arguments) => Record::Call(
                export,
                core::array::from_fn(|at| arguments.get(at).map_or(0, |&it| it)),
            ),
        });
    }

    fn ended(&mut self, world: &World<'_>, has_failed: bool, hash: &dyn Fn() -> StateHash) {
        self.depth = self.depth.saturating_sub(1);
        if self.depth > 0 || self.status != Status::Recording {
            return;
        }
        self.remember(world);
        if self.is_calling {
            return;
        }
        self.frames_to_hash = self.frames_to_hash.saturating_sub(1);
        if self.frames_to_hash == 0 || has_failed {
            self.frames_to_hash = self.hash_interval;
            self.write(Record::Hash(hash().into()));
        }
    }
}
