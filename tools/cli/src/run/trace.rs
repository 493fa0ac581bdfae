//! A run as JSON Lines, one a frame.

use camwheel_runtime::{Engine, Entity, Event, Observer, World};
use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Host, summary::as_object};
use crate::{
    error::{Error, Result},
    files::OutputFile,
    program::{EventType, Legend, Value},
};

/// An observer that makes the lines of a trace. It holds one frame at a time.
pub struct Trace<'a> {
    legend: &'a Legend<'a>,
    events: Vec<EventRecord<'a>>,
}

impl<'a> Trace<'a> {
    /// With no events yet.
    pub fn new(legend: &'a Legend<'a>) -> Self {
        Self { legend, events: Vec::new() }
    }

    /// Writes the frame that has just been played. `start` has no line, so its events go with frame 1.
    pub fn write_frame(&mut self, engine: &Engine<'_, Host<'_>>, file: &mut OutputFile) -> Result {
        if engine.world().frame() == 0 {
            return Ok(());
        }
        file.write(&self.line(engine)?)?;
        file.write(b"\n")
    }

    /// The state now, and the events since the last line.
    pub fn line(&mut self, engine: &Engine<'_, Host<'_>>) -> Result<Vec<u8>> {
        let (world, legend) = (engine.world(), self.legend);
        let record = FrameRecord {
            frame: world.frame(),
            hash: engine.hash().to_string(),
            events: std::mem::take(&mut self.events),
            globals: legend
                .globals
                .iter()
                .map(|global| (global.symbol.name(), global.within(world)))
                .collect(),
            entities: world.pool().live().map(|entity| EntityRecord { legend, entity }).collect(),
        };
        serde_json::to_vec(&record).map_err(Error::unable)
    }
}

impl Observer for Trace<'_> {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        if let Some(declared) = self.legend.events.get(usize::from(event.id.0)) {
            self.events.push(EventRecord {
                legend: self.legend,
                declared,
                arguments: event.arguments.to_vec(),
            });
        }
    }
}

#[derive(Serialize)]
struct FrameRecord<'a> {
    frame: u32,
    hash: String,
    events: Vec<EventRecord<'a>>,
    #[serde(serialize_with = "as_object")]
    globals: Vec<(&'a str, Value<'a>)>,
    entities: Vec<EntityRecord<'a>>,
}

struct EventRecord<'a> {
    legend: &'a Legend<'a>,
    declared: &'a EventType<'a>,
    arguments: Vec<i32>,
}

impl Serialize for EventRecord<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let mut object = out.serialize_map(None)?;
        object.serialize_entry("name", self.declared.name)?;
        for (&(name, value_type), &word) in self.declared.parameters.iter().zip(&self.arguments) {
            // No declared name has a dot, so the two keys stay apart.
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
        for field in &self.legend.fields {
            let name = field.symbol.name();
            let key = if name == "slot" { ".slot" } else { name };
            object.serialize_entry(key, &field.of(self.entity))?;
        }
        object.end()
    }
}
