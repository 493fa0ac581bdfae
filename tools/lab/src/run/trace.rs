//! A run as JSON Lines, one a frame.

use camwheel_runtime::{Entity, Event, Observer, World};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Run, summary::as_object};
use crate::{
    error::{Error, Result},
    files::OutputFile,
    program::{EventType, Legend, Value},
};

/// The most that the events of one frame may take, since they are held until it ends.
const MAX_EVENT_BYTES: usize = 64 << 20;

/// An observer that makes the lines of a trace. It holds one frame at a time.
pub struct Trace<'a> {
    legend: &'a Legend<'a>,
    /// As JSON, with commas between them.
    events: Vec<u8>,
}

impl<'a> Trace<'a> {
    /// With no events yet.
    pub fn new(legend: &'a Legend<'a>) -> Self {
        Self { legend, events: Vec::new() }
    }

    /// Writes the frame that has just been played. `start` has no line, so its events go with frame 1.
    pub fn write_frame(&mut self, run: &Run<'_>, file: &mut OutputFile) -> Result {
        if run.world().frame() == 0 {
            return Ok(());
        }
        file.write(&self.line(run)?)?;
        file.write(b"\n")
    }

    /// The state now, and the events since the last line.
    pub fn line(&mut self, run: &Run<'_>) -> Result<Vec<u8>> {
        let (world, legend) = (run.world(), self.legend);
        let (frame, events) = (world.frame(), std::mem::take(&mut self.events));
        if events.len() > MAX_EVENT_BYTES {
            return Err(Error::unable(format_args!(
                "the events of frame {frame} pass the limit of {} MiB in one line of a trace",
                MAX_EVENT_BYTES >> 20
            )));
        }
        let state = StateRecord {
            globals: legend
                .globals
                .iter()
                .map(|global| (global.symbol.name(), global.within(world)))
                .collect(),
            entities: world.pool().live().map(|entity| EntityRecord { legend, entity }).collect(),
        };
        let head = format!(r#"{{"frame":{frame},"hash":"{}","events":["#, run.hash());
        let state = serde_json::to_vec(&state).map_err(Error::unable)?;
        // The state's keys join the same object, so its opening brace is left out.
        Ok([head.as_bytes(), &events, b"],", &state[1..]].concat())
    }
}

impl Observer for Trace<'_> {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        if self.events.len() <= MAX_EVENT_BYTES
            && let Some(declared) = self.legend.events.get(usize::from(event.id.0))
        {
            if !self.events.is_empty() {
                self.events.push(b',');
            }
            let record = EventRecord { legend: self.legend, declared, arguments: event.arguments };
            serde_json::to_writer(&mut self.events, &record).expect("names and numbers are JSON");
        }
    }
}

#[derive(Serialize)]
struct StateRecord<'a> {
    #[serde(serialize_with = "as_object")]
    globals: Vec<(&'a str, Value<'a>)>,
    entities: Vec<EntityRecord<'a>>,
}

struct EventRecord<'a> {
    legend: &'a Legend<'a>,
    declared: &'a EventType<'a>,
    arguments: &'a [i32],
}

impl Serialize for EventRecord<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(None)?;
        object.serialize_entry("name", self.declared.name)?;
        for (&(name, value_type), &word) in self.declared.parameters.iter().zip(self.arguments) {
            // No declared name begins with a dot, so the two keys stay apart.
            let key = if name == "name" { ".name" } else { name };
            object.serialize_entry(key, &self.legend.scalar(value_type, word))?;
        }
        object.end()
    }
}

struct EntityRecord<'a> {
    legend: &'a Legend<'a>,
    entity: Entity<'a>,
}

impl Serialize for EntityRecord<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(None)?;
        object.serialize_entry("slot", &self.entity.slot().0)?;
        object.serialize_entry("kind", &self.entity.kind())?;
        object.serialize_entry("state", &self.entity.state())?;
        for field in self.legend.fields_of(self.entity.kind()) {
            let name = field.name();
            let key = if name == "slot" { ".slot" } else { name };
            object.serialize_entry(key, &field.of(self.entity))?;
        }
        object.end()
    }
}
