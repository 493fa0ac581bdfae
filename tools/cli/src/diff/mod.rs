//! The first place at which two traces differ. It holds two frames of each at a time.

mod reader;
mod values;

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use serde::Serialize;
use serde_json::{Value, json};

use crate::error::{Error, Result};
use reader::Object;
pub use reader::{Frame, MAX_LINE_BYTES, TraceFile};
use values::agree;

/// What comparing two traces came to.
#[derive(Clone, Debug)]
pub enum Comparison {
    /// They agree in this many frames, which are all that both have.
    Same(u64),
    /// They first differ here.
    Different(Box<Divergence>),
}

/// The first difference.
#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    /// Its frame.
    pub frame: u64,
    /// What differs.
    #[serde(flatten)]
    pub subject: Subject,
    /// The first trace's value.
    pub a: Value,
    /// The second's.
    pub b: Value,
    /// The events of the frame before, that frame and the frame after, in each trace.
    pub events: [Vec<FrameEvents>; 2],
}

/// The part of a frame that differs.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum Subject {
    /// A field of an entity; or `alive`, if only one trace has the slot; or `position`, its place in the live list.
    Entity {
        /// Its slot.
        slot: u64,
        /// The field's name, with the indices of an element.
        field: String,
    },
    /// A global.
    Global {
        /// Its name, with the indices of an element.
        global: String,
    },
    /// An event, or its absence.
    Event,
    /// Only the hash, so something that the traces do not show.
    Hash,
    /// One trace has the frame, and the other has ended.
    Length,
}

/// The events of one frame.
#[derive(Clone, Debug, Serialize)]
pub struct FrameEvents {
    frame: u64,
    events: Vec<Value>,
}

type Difference = (Subject, Value, Value);

/// One trace, at some frame.
struct Cursor<I> {
    rest: I,
    previous: Option<Frame>,
    current: Option<Frame>,
}

impl<I: Iterator<Item = Result<Frame>>> Cursor<I> {
    fn new(mut rest: I) -> Result<Self> {
        Ok(Self { current: rest.next().transpose()?, previous: None, rest })
    }

    fn advance(&mut self) -> Result {
        self.previous = std::mem::replace(&mut self.current, self.rest.next().transpose()?);
        Ok(())
    }

    /// A damaged line after the divergence does not hide it.
    fn events_around(mut self) -> Vec<FrameEvents> {
        let next = self.current.as_ref().and_then(|_| self.rest.next()?.ok());
        let frames = [self.previous, self.current, next].into_iter().flatten();
        let events = frames
            .filter_map(|frame| Some(FrameEvents { frame: frame.number, events: frame.events? }));
        events.filter(|frame| !frame.events.is_empty()).collect()
    }
}

/// Compares the frames that both traces have. `ignored` names fields and globals, or `hash`, `events` or `position`.
pub fn compare(
    a: impl Iterator<Item = Result<Frame>>,
    b: impl Iterator<Item = Result<Frame>>,
    ignored: &HashSet<String>,
) -> Result<Comparison> {
    let (mut a, mut b, mut rules, mut agreed) =
        (Cursor::new(a)?, Cursor::new(b)?, Rules { ignored, has_compared: false }, 0);
    let (frame, (subject, first, second)) = loop {
        match (&a.current, &b.current) {
            (Some(one), Some(other)) if one.number < other.number => a.advance()?,
            (Some(one), Some(other)) if one.number > other.number => b.advance()?,
            (Some(one), Some(other)) => {
                if let Some(difference) = rules.frames(one, other) {
                    break (one.number, difference);
                }
                agreed += 1;
                a.advance()?;
                b.advance()?;
            }
            _ if !rules.has_compared && a.previous.is_some() | b.previous.is_some() => {
                return Err(Error::unable(
                    "the traces have nothing in common to compare: no frame in which both give the same part",
                ));
            }
            (Some(only), None) | (None, Some(only)) => {
                break (
                    only.number,
                    (Subject::Length, json!(a.current.is_some()), json!(b.current.is_some())),
                );
            }
            (None, None) => return Ok(Comparison::Same(agreed)),
        }
    };
    let events = [a.events_around(), b.events_around()];
    Ok(Comparison::Different(Box::new(Divergence { frame, subject, a: first, b: second, events })))
}

struct Rules<'a> {
    ignored: &'a HashSet<String>,
    has_compared: bool,
}

impl Rules<'_> {
    /// The most telling difference comes first, and the hash last.
    fn frames(&mut self, a: &Frame, b: &Frame) -> Option<Difference> {
        let entities = a.entities.as_ref().zip(b.entities.as_ref());
        let globals = a.globals.as_ref().zip(b.globals.as_ref());
        let events =
            a.events.as_ref().zip(b.events.as_ref()).filter(|_| !self.ignored.contains("events"));
        let hashes =
            a.hash.as_ref().zip(b.hash.as_ref()).filter(|_| !self.ignored.contains("hash"));
        self.has_compared |=
            entities.is_some() || globals.is_some() || events.is_some() || hashes.is_some();
        let in_globals = || {
            self.objects(globals?.0, globals?.1)
                .map(|(global, a, b)| (Subject::Global { global }, a, b))
        };
        let in_events = || {
            let (a, b) = events?;
            let index = (0..a.len().max(b.len()))
                .find(|&index| a.get(index).zip(b.get(index)).is_none_or(|(a, b)| !agree(a, b)))?;
            Some((Subject::Event, json!(a.get(index)), json!(b.get(index))))
        };
        let in_hashes = || {
            hashes.filter(|(a, b)| !agree(a, b)).map(|(a, b)| (Subject::Hash, a.clone(), b.clone()))
        };
        entities
            .and_then(|(a, b)| self.entities(a, b))
            .or_else(in_globals)
            .or_else(in_events)
            .or_else(in_hashes)
    }

    fn entities(&self, a: &[(u64, Object)], b: &[(u64, Object)]) -> Option<Difference> {
        let about = |slot: u64, field: &str, a: Value, b: Value| {
            (Subject::Entity { slot, field: field.to_owned() }, a, b)
        };
        let positions = |entities: &[(u64, Object)]| -> HashMap<u64, usize> {
            entities.iter().map(|entity| entity.0).zip(0..).collect()
        };
        let (in_a, in_b) = (positions(a), positions(b));
        let in_fields = a.iter().find_map(|(slot, fields)| match in_b.get(slot) {
            Some(&position) => {
                self.objects(fields, &b[position].1).map(|(field, a, b)| about(*slot, &field, a, b))
            }
            None => Some(about(*slot, "alive", json!(true), json!(false))),
        });
        let only_in_b = || {
            b.iter()
                .find(|(slot, _)| !in_a.contains_key(slot))
                .map(|(slot, _)| about(*slot, "alive", json!(false), json!(true)))
        };
        let moved = || {
            let (slot, _) = a
                .iter()
                .find(|(slot, _)| in_a[slot] != in_b[slot])
                .filter(|_| !self.ignored.contains("position"))?;
            Some(about(*slot, "position", json!(in_a[slot]), json!(in_b[slot])))
        };
        in_fields.or_else(only_in_b).or_else(moved)
    }

    /// The first key that both have with different values, down to the element.
    fn objects(&self, a: &Object, b: &Object) -> Option<(String, Value, Value)> {
        let shared = a
            .iter()
            .filter(|(key, _)| !self.ignored.contains(*key))
            .filter_map(|(key, a)| Some((key, a, b.get(key)?)));
        let (key, mut a, mut b) = shared.into_iter().find(|(_, a, b)| !agree(a, b))?;
        let mut name = key.clone();
        while let (Value::Array(ones), Value::Array(others)) = (a, b)
            && let Some(index) = ones.iter().zip(others).position(|(one, other)| !agree(one, other))
        {
            (name, a, b) = (format!("{name}[{index}]"), &ones[index], &others[index]);
        }
        Some((name, a.clone(), b.clone()))
    }
}

impl Divergence {
    /// Shows it, with a name for each trace.
    pub fn display<'a>(&'a self, names: [&'a str; 2]) -> impl fmt::Display + 'a {
        fmt::from_fn(move |out| {
            match &self.subject {
                Subject::Entity { slot, field } => writeln!(
                    out,
                    "frame {}, slot {slot}, field {}",
                    self.frame,
                    field.escape_debug()
                )?,
                Subject::Global { global } => {
                    writeln!(out, "frame {}, global {}", self.frame, global.escape_debug())?
                }
                Subject::Event => writeln!(out, "frame {}, an event", self.frame)?,
                Subject::Hash => writeln!(
                    out,
                    "frame {}, only the hash: the difference is in state that the traces do not show",
                    self.frame
                )?,
                Subject::Length => writeln!(out, "frame {}, which only one side has", self.frame)?,
            }
            let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
            writeln!(out, "  {:width$}  {}\n  {:width$}  {}", names[0], self.a, names[1], self.b)?;
            for (name, frames) in
                names.iter().zip(&self.events).filter(|(_, frames)| !frames.is_empty())
            {
                writeln!(out, "\nevents around it in {name}")?;
                for FrameEvents { frame, events } in frames {
                    events
                        .iter()
                        .try_for_each(|event| writeln!(out, "  frame {frame}  {event}"))?;
                }
            }
            Ok(())
        })
    }
}
