//! Runs level scripts under a modelled host, with no map and no entities.
//!
//! The pool never fills. Everything spawned, pickups included, is defeated a fixed number of frames later. Nothing
//! starts further scripts.

use std::{
    collections::{BTreeMap, VecDeque},
    fmt,
    num::NonZeroU32,
};

use camwheel_vm::level_script::{
    Address, Fault, Group, Host, Machine, MoverCommand, MoverId, Opcode, Quirk, Record, Rejection,
    ScriptId, Scripts, Spawn, Tag, Thread,
};
use serde::{Serialize, Serializer, ser::SerializeStruct};

/// Over four and a half hours at 60 frames a second.
pub const DEFAULT_FRAME_LIMIT: NonZeroU32 = NonZeroU32::new(1_000_000).unwrap();

/// How the host behaves.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The time that each frame covers.
    pub ticks: u8,
    /// What is spawned in frame f is defeated just before frame f + `lifetime`.
    pub lifetime: NonZeroU32,
    /// The run is given up after this frame.
    pub frame_limit: NonZeroU32,
}

/// Something that a script did.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// Counted from 1.
    pub frame: u32,
    /// What was done.
    pub action: Action,
}

/// What scripts can do to the world.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// Make an entity.
    Spawn(Spawn),
    /// Command a door or lift.
    Mover(MoverCommand, MoverId),
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every script reached its end.
    Finished,
    /// A script requested the level's exit.
    Exit,
    /// A guard stopped the last frame.
    Fault(Fault),
    /// Scripts were still running at the frame limit.
    FrameLimit,
}

/// A run that has stopped. As JSON it has `events`, `frames`, `exit` and `group_zero`.
#[derive(Debug)]
pub struct Run<'a> {
    /// In order.
    pub events: Vec<Event>,
    /// How many frames were run.
    pub frames: u32,
    /// Why there were no more.
    pub ending: Ending,
    /// Each quirk that a record met, with the frame in which it first did.
    pub quirks: BTreeMap<(Address, Quirk), u32>,
    machine: Machine,
    scripts: Scripts<'a>,
    started: Vec<ScriptId>,
    ticks: u8,
}

/// Starts the scripts `ids` in order, and runs until the first frame that leaves no thread or requests the exit.
pub fn run<'a>(
    scripts: Scripts<'a>,
    ids: &[ScriptId],
    settings: Settings,
) -> Result<Run<'a>, Rejection> {
    let mut machine = Machine::new();
    for &id in ids {
        machine.start(&scripts, id)?;
    }
    let mut host = StandIn::default();
    let ending = loop {
        host.frame += 1;
        let is_due = |(born, _): &mut (u32, Tag)| host.frame - *born >= settings.lifetime.get();
        while let Some((_, tag)) = host.living.pop_front_if(is_due) {
            // A tag that the guard rejects leaves its group full, which shows if a script waits for it.
            let _ = machine.defeat(tag);
        }
        match machine.run_frame(&scripts, settings.ticks, &mut host) {
            Err(fault) => break Ending::Fault(fault),
            Ok(()) if machine.exit_requested() => break Ending::Exit,
            Ok(()) if machine.threads().is_empty() => break Ending::Finished,
            Ok(()) if host.frame == settings.frame_limit.get() => break Ending::FrameLimit,
            Ok(()) => {}
        }
    };
    let StandIn { events, frame: frames, quirks, .. } = host;
    let (started, ticks) = (ids.to_vec(), settings.ticks);
    Ok(Run { events, frames, ending, quirks, machine, scripts, started, ticks })
}

impl Run<'_> {
    /// What went wrong and at which record, unless the scripts ended or left the level.
    pub fn failure(&self) -> Option<String> {
        match self.ending {
            Ending::Finished | Ending::Exit => None,
            Ending::Fault(Fault { record, kind, .. }) => {
                Some(format!("fault in frame {}: {}: {kind}", self.frames, self.place(record)))
            }
            Ending::FrameLimit => {
                let mut text =
                    format!("stuck, or still running, at the limit of {} frames", self.frames);
                for thread in self.machine.threads() {
                    text +=
                        &format!("\n  {}: {}", self.place(thread.record), self.activity(thread));
                }
                Some(text)
            }
        }
    }

    /// Names a record by its script and position. A thread does not remember its script, so this takes the nearest
    /// start that leads to the record.
    pub fn place(&self, record: Address) -> String {
        let position_in = |&id: &ScriptId| {
            let offset = record.0.checked_sub(self.scripts.address(id)?.0)? as usize;
            offset.is_multiple_of(Record::SIZE).then_some((offset / Record::SIZE + 1, id))
        };
        match self.started.iter().filter_map(position_in).min() {
            Some((position, id)) => format!("script {id}, record {position} at {record}"),
            None => format!("the record at {record}"),
        }
    }

    fn activity(&self, thread: &Thread) -> String {
        let record = match self.scripts.memory().record(thread.record) {
            Ok(record) => record,
            Err(fault) => return fault.to_string(),
        };
        match (record.opcode, Group::new(record.argument)) {
            (Opcode::Unknown(word), _) => format!("unknown opcode {word} holds a thread for ever"),
            (Opcode::Wait, Some(group)) => {
                format!("waits for group {group}, which holds {}", self.machine.group(group))
            }
            (Opcode::Delay | Opcode::Spawn, _) if self.ticks == 0 => {
                "waits for time, and none passes at 0 ticks a frame".to_owned()
            }
            (Opcode::Delay, _) => format!("delays for {} s", record.argument),
            (Opcode::Spawn, _) => format!("spawns its list, every {} ticks", record.interval),
            _ => "would run in the next frame".to_owned(),
        }
    }
}

impl Serialize for Run<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Run", 4)?;
        object.serialize_field("events", &self.events)?;
        object.serialize_field("frames", &self.frames)?;
        object.serialize_field("exit", &self.machine.exit_requested())?;
        object.serialize_field("group_zero", &self.machine.group_zero())?;
        object.end()
    }
}

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.action {
            Action::Spawn(Spawn { kind, x, y, facing, tag, .. }) => {
                (self.frame, "spawn", kind, x, y, facing, tag.0).serialize(serializer)
            }
            Action::Mover(command, mover) => {
                (self.frame, command.name(), mover.0).serialize(serializer)
            }
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mover(command, mover) => write!(formatter, "{} mover {mover}", command.name()),
            Self::Spawn(Spawn { kind, x, y, facing, tag, .. }) => {
                write!(formatter, "spawn type {kind} at ({x}, {y}), facing {facing}, ")?;
                match (tag.script(), tag.group()) {
                    (Some(id), _) => write!(formatter, "a trigger for script {id}"),
                    (_, Some(group)) if group.number() == tag.0 => {
                        write!(formatter, "in group {group}")
                    }
                    _ => write!(formatter, "with tag {}", tag.0),
                }
            }
        }
    }
}

#[derive(Default)]
struct StandIn {
    frame: u32,
    events: Vec<Event>,
    /// The frame and tag of each spawn that is not yet defeated, oldest first.
    living: VecDeque<(u32, Tag)>,
    quirks: BTreeMap<(Address, Quirk), u32>,
}

impl Host for StandIn {
    fn spawn(&mut self, spawn: &Spawn) -> Option<i16> {
        const FLOOR_HEIGHT: i16 = 0;
        self.events.push(Event { frame: self.frame, action: Action::Spawn(*spawn) });
        self.living.push_back((self.frame, spawn.tag));
        Some(FLOOR_HEIGHT)
    }

    fn command_mover(&mut self, command: MoverCommand, mover: MoverId) {
        self.events.push(Event { frame: self.frame, action: Action::Mover(command, mover) });
    }

    fn quirk(&mut self, quirk: Quirk, record: Address) {
        self.quirks.entry((record, quirk)).or_insert(self.frame);
    }
}
