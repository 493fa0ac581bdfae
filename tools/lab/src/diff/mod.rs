//! The first place at which two traces differ, and what was compared on the way. It holds a line of each at a time.

mod coverage;
mod frame;
pub(crate) mod json;
pub(crate) mod key;
mod reader;
mod refs;
mod rules;
pub(crate) mod values;

use std::collections::HashSet;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::{
    error::{Error, Result},
    suggestion,
};
use coverage::Census;
pub use coverage::{Coverage, Group, Names, Unmatched};
pub use frame::{Frame, MAX_LINE_BYTES};
use json::Json;
pub use reader::TraceFile;
use refs::Refs;

/// How to match entities when the two sides give them different slots.
#[derive(Clone, Debug)]
pub struct ByKey {
    /// The field that tells entities apart. The frames must have been read with it.
    pub field: String,
    /// Fields, globals and arguments that are known to hold refs.
    pub refs: HashSet<String>,
}

/// What comparing two traces came to.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The first difference in what was compared.
    pub divergence: Option<Box<Divergence>>,
    /// What was compared.
    pub coverage: Coverage,
}

/// What a comparison shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// All that the sparser side gives was compared, and agrees.
    Agree,
    /// There is a divergence.
    Differ,
    /// The sparser side has a name that matches nothing, so a difference, or an earlier one, may be hidden.
    Unmatched,
    /// No value was compared.
    NothingCompared,
}

impl Comparison {
    /// The lack of a divergence is not enough for [`Verdict::Agree`].
    pub fn verdict(&self) -> Verdict {
        match self.divergence.as_ref().map(|divergence| &divergence.subject) {
            _ if !self.coverage.unmatched.is_empty() => Verdict::Unmatched,
            None | Some(Subject::Length) if self.coverage.values_compared == 0 => {
                Verdict::NothingCompared
            }
            None => Verdict::Agree,
            Some(_) => Verdict::Differ,
        }
    }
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
    pub a: Box<RawValue>,
    /// The second's.
    pub b: Box<RawValue>,
    /// If they are refs in a comparison by key, the key of the entity that each names, or null.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<[Box<RawValue>; 2]>,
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
    /// The same, in a comparison by key.
    #[serde(rename = "entity")]
    KeyedEntity {
        /// The field that entities are matched by.
        key_field: String,
        /// Its value in this entity.
        key: Box<RawValue>,
        /// The name of the field that differs, with the indices of an element.
        field: String,
    },
    /// A global.
    Global {
        /// Its name, with the indices of an element.
        global: String,
    },
    /// An event, or its absence.
    Event,
    /// A key that both traces add to their lines.
    Key {
        /// Its name, with the indices of an element.
        key: String,
    },
    /// Only the hash, so something that the traces do not show.
    Hash,
    /// One trace has the frame, and the other has ended.
    Length,
}

impl Subject {
    fn keyed(key_field: &str, key: Json<'_>, field: &str) -> Self {
        Self::KeyedEntity {
            key_field: key_field.to_owned(),
            key: key.to_raw(),
            field: field.to_owned(),
        }
    }
}

/// The events of one frame.
#[derive(Clone, Debug, Serialize)]
pub struct FrameEvents {
    /// Its number.
    pub frame: u64,
    events: Box<RawValue>,
}

impl FrameEvents {
    fn of(frame: Frame) -> Option<Self> {
        let events = frame.part("events").filter(|events| events.items().next().is_some())?;
        Some(Self { frame: frame.number, events: events.to_raw() })
    }

    /// Each event, as JSON.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        Json(self.events.get()).items().map(|event| event.0)
    }
}

/// One trace, at some frame.
struct Cursor<I> {
    rest: I,
    previous: Option<FrameEvents>,
    current: Option<Frame>,
}

impl<I: Iterator<Item = Result<Frame>>> Cursor<I> {
    fn new(mut rest: I) -> Result<Self> {
        Ok(Self { current: rest.next().transpose()?, previous: None, rest })
    }

    fn advance(&mut self) -> Result {
        self.previous = self.current.take().and_then(FrameEvents::of);
        self.current = self.rest.next().transpose()?;
        Ok(())
    }

    /// A damaged line after the divergence does not hide it.
    fn events_around(mut self) -> Vec<FrameEvents> {
        let current = self.current.map(FrameEvents::of);
        let next = current.as_ref().and_then(|_| FrameEvents::of(self.rest.next()?.ok()?));
        [self.previous, current.flatten(), next].into_iter().flatten().collect()
    }
}

/// Compares the frames that both traces have. `ignored` names fields, globals, events, arguments, keys or `position`.
pub fn compare(
    a: impl Iterator<Item = Result<Frame>>,
    b: impl Iterator<Item = Result<Frame>>,
    ignored: &HashSet<String>,
    by_key: Option<&ByKey>,
) -> Result<Comparison> {
    let mut census = Census::new(ignored, by_key.map(|by| Refs::new(&by.field, &by.refs)));
    let (mut a, mut b) = (Cursor::new(a)?, Cursor::new(b)?);
    let (frame, difference) = loop {
        match (&a.current, &b.current) {
            (Some(one), Some(other)) if one.number < other.number => {
                census.skipped[0] += 1;
                a.advance()?;
            }
            (Some(one), Some(other)) if one.number > other.number => {
                census.skipped[1] += 1;
                b.advance()?;
            }
            (Some(one), Some(other)) => {
                census.frames += 1;
                let refuse =
                    |problem| Error::unable(format_args!("frame {}: {problem}", one.number));
                let found = census.frames(one, other).map_err(refuse)?;
                let retracted = census.refs.as_mut().and_then(|refs| refs.retracted.take());
                if let Some(first) = retracted.or(found.map(|found| (one.number, found))) {
                    break first;
                }
                a.advance()?;
                b.advance()?;
            }
            (Some(only), None) | (None, Some(only)) => {
                census.skipped[usize::from(b.current.is_some())] += 1;
                let [in_a, in_b] = [&a.current, &b.current]
                    .map(|frame| Json(if frame.is_some() { "true" } else { "false" }).to_raw());
                break (only.number, (Subject::Length, in_a, in_b));
            }
            (None, None) => {
                let coverage = census.finish();
                by_key.map(|by_key| check_refs_were_seen(by_key, &coverage)).transpose()?;
                return Ok(Comparison { divergence: None, coverage });
            }
        }
    };
    // A difference that first passed as a ref may lie in an earlier frame, whose events are gone.
    let is_past = a.current.as_ref().is_some_and(|current| current.number > frame);
    let events = if is_past { Default::default() } else { [a.events_around(), b.events_around()] };
    let targets = census.refs.as_ref().and_then(|refs| refs.targets(&difference));
    let (subject, first, second) = difference;
    let divergence = Divergence { frame, subject, a: first, b: second, targets, events };
    Ok(Comparison { divergence: Some(Box::new(divergence)), coverage: census.finish() })
}

/// A misspelt ref would be compared as a number, and might pass.
fn check_refs_were_seen(by_key: &ByKey, coverage: &Coverage) -> Result {
    let known = || coverage.compared.values().flatten().map(String::as_str);
    let unseen =
        by_key.refs.iter().filter(|name| !known().any(|known| refs::is_called(known, name)));
    let Some(name) = unseen.min() else { return Ok(()) };
    let hint = suggestion::ending(name, known());
    Err(Error::unable(format_args!("`--ref {name}` names nothing that was compared{hint}")))
}
