//! A bare trace, in the same form as a run. It has no program, so its names are learnt as they come, and the state is laid
//! out only at the end.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::Path,
};

use indexmap::IndexSet;
use serde_json::json;

use super::{
    FIRST_FIELD, FRAME_COST, Frame, Happening, KIND, MAX_NUMBERS, Recording, SERIAL,
    encode_changes,
    events::Events,
    vocabulary::{ABSENT, NO_KIND, Problem, TYPE, Vocabulary},
};
use crate::{
    diff::{self, TraceFile, json::Json, key::Key},
    error::{Error, Result},
    files::{has_extension, peek},
    replay::is_replay,
};

/// As many as a program's pool may have.
const MAX_SLOTS: u64 = 1 << 16;
/// The page's numbers are exact up to here.
const LAST_FRAME: u64 = 1 << 53;
/// Enough of a file's start to tell that it is a trace.
const START_BYTES: u64 = 64 << 10;

/// Whether a file is meant as a trace, even a damaged one.
pub fn is_trace(path: &Path) -> bool {
    let looks_like_one = |start: Vec<u8>| {
        let text = String::from_utf8_lossy(start.trim_ascii_start());
        text.starts_with('{') && ["\"frame\"", "\"entities\""].iter().any(|key| text.contains(key))
    };
    let is_named_as_one = has_extension(path, "jsonl") || has_extension(path, "ndjson");
    !is_replay(path) && (is_named_as_one || peek(path, START_BYTES).is_some_and(looks_like_one))
}

/// Reads a trace up to frame `last`. Its entities are known by `key_field`, or else by their slots.
pub fn record_trace(
    title: &str,
    path: &Path,
    key_field: Option<&str>,
    last: Option<u64>,
) -> Result<Recording> {
    let mut file = TraceFile::open(path, key_field)?;
    let mut reader = Reader { key_field, ..Reader::default() };
    while let Some(line) = file.next().transpose()? {
        if let Some(last) = last.filter(|&last| line.number > last) {
            if reader.lines.is_empty() {
                let problem =
                    format!("it begins at frame {}, after `--frames {last}`", line.number);
                return Err(Error::file(path, problem));
            }
            break;
        }
        reader.read(&line).map_err(|problem| match problem {
            Problem::Other(problem) => file.refuse(problem),
            Problem::TooLong => file.refuse(format_args!(
                "the trace is too long for a page, whose limit is {MAX_NUMBERS} numbers; {}",
                match reader.lines.last() {
                    Some(fits) => format!("end it with `--frames {}`", fits.number),
                    None => "its first frame alone passes it".to_owned(),
                }
            )),
        })?;
        // What follows may be damaged, and is not wanted.
        if last == Some(line.number) {
            break;
        }
    }
    Ok(reader.finish(title))
}

/// A word of the state. They sort as the state is laid out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// The live count, then the order.
    Order(u32),
    Slot {
        slot: u16,
        word: u32,
    },
    Global(u32),
}

/// What is kept of a line.
struct Line {
    number: u64,
    has_entities: bool,
    /// What to add to the words that changed.
    changes: Vec<(Place, i32)>,
    events: Events,
}

/// An entity of the last line that listed any.
#[derive(Clone, Copy)]
struct Occupant {
    serial: i32,
    kind: i32,
    /// The word of its key, if it has one.
    key: i32,
}

#[derive(Default)]
struct Reader<'a> {
    key_field: Option<&'a str>,
    vocabulary: Vocabulary,
    lines: Vec<Line>,
    /// The words of the last line, in order. Any other is 0.
    state: Vec<(Place, i32)>,
    /// `None` until a line lists entities.
    occupants: Option<BTreeMap<u16, Occupant>>,
    serials: i32,
    slots: usize,
    /// With a key, the slots are ours to give.
    slots_by_key: HashMap<Key, u16>,
    free_slots: BTreeSet<u16>,
}

impl Reader<'_> {
    fn read(&mut self, line: &diff::Frame) -> std::result::Result<(), Problem> {
        if line.number > LAST_FRAME {
            return Err(format!("a page cannot show a frame past {LAST_FRAME}").into());
        }
        let (mut state, mut events) = (Vec::new(), Events::default());
        let has_entities = line.part("entities").is_some();
        if has_entities {
            self.read_entities(line, &mut state, &mut events)?;
        }
        let mut keep = |number, word| state.push((Place::Global(number), word));
        for (key, value) in line.keys().filter_map(|key| Some((key, line.part(key)?))) {
            match key {
                "entities" | "events" => {}
                "globals" => value.members().try_for_each(|(name, value)| {
                    self.vocabulary.global(&name, value, &mut keep)
                })?,
                _ => self.vocabulary.global(&format!("({key})"), value, &mut keep)?,
            }
        }
        for event in line.part("events").into_iter().flat_map(Json::items) {
            let (id, arguments) = self.vocabulary.event(event)?;
            events.push(Happening::Declared as i32 + id, &arguments);
        }
        state.sort_by_key(|&(place, _)| place);
        state.dedup_by_key(|&mut (place, _)| place);
        let changes = differences(&self.state, &state);
        self.state = state;
        self.vocabulary.end_line(FRAME_COST + 2 * changes.len())?;
        if self.slots * self.slot_words() > MAX_NUMBERS {
            return Err(Problem::TooLong);
        }
        self.lines.push(Line { number: line.number, has_entities, changes, events });
        Ok(())
    }

    fn read_entities(
        &mut self,
        line: &diff::Frame,
        state: &mut Vec<(Place, i32)>,
        events: &mut Events,
    ) -> std::result::Result<(), Problem> {
        let slots = self.slots_of(line)?;
        let (before, mut now) = (self.occupants.take(), BTreeMap::new());
        state.push((Place::Order(0), slots.len() as i32));
        for (position, (&slot, (_, entity))) in (1..).zip(slots.iter().zip(line.entities())) {
            let place = |word: usize| Place::Slot { slot, word: word as u32 };
            let kind = entity.get("kind").map_or(Ok(NO_KIND), |kind| self.vocabulary.kind(kind))?;
            let key = self.key_field.and_then(|field| entity.get(field));
            let key = key.map_or(Ok(ABSENT), |key| self.vocabulary.word(key))?;
            // Without a key, a change of kind is the only sign that a slot was reused between two lines.
            let earlier = before.as_ref().and_then(|before| before.get(&slot));
            let same = earlier.filter(|earlier| {
                key != ABSENT || earlier.kind == kind || earlier.kind == NO_KIND || kind == NO_KIND
            });
            self.serials += i32::from(same.is_none());
            let serial = same.map_or(self.serials, |same| same.serial);
            now.insert(slot, Occupant { serial, kind, key });
            state.extend([
                (Place::Order(position), slot.into()),
                (place(SERIAL), serial),
                (place(KIND), kind),
            ]);
            for (name, value) in
                entity.members().filter(|(name, _)| name != "slot" || self.key_field.is_some())
            {
                let mut keep =
                    |number, word| state.push((place(FIRST_FIELD + number as usize), word));
                self.vocabulary.field(&name, value, &mut keep)?;
            }
        }
        // Those of the first line may have been there for long.
        if let Some(before) = &before {
            for (happening, within, without) in
                [(Happening::Release, before, &now), (Happening::Spawn, &now, before)]
            {
                for (&slot, entity) in within.iter().filter(|(slot, _)| !without.contains_key(slot))
                {
                    events.push(happening as i32, &[slot.into(), entity.kind, -1, entity.key]);
                }
            }
        }
        self.vocabulary.spend(events.numbers())?;
        self.occupants = Some(now);
        Ok(())
    }

    /// The page's slot for each entity of a line.
    fn slots_of(&mut self, line: &diff::Frame) -> std::result::Result<Vec<u16>, Problem> {
        let Some(field) = self.key_field else {
            let slots = line.entities().map(|(slot, _)| {
                let small = u16::try_from(slot).map_err(|_| {
                    format!("slot {slot} is past the {MAX_SLOTS} of a pool; if it is an address or an id, give `--key slot`")
                })?;
                self.slots = self.slots.max(usize::from(small) + 1);
                Ok(small)
            });
            return slots.collect();
        };
        let (mut slots, mut by_key) = (Vec::new(), HashMap::new());
        for key in line.entities().filter_map(|(_, entity)| Key::of(entity.get(field)?)) {
            let slot = match self.slots_by_key.remove(&key).or_else(|| self.free_slots.pop_first())
            {
                Some(slot) => slot,
                None => {
                    self.slots += 1;
                    u16::try_from(self.slots - 1).map_err(|_| {
                        format!(
                            "a page holds {MAX_SLOTS} entities, those of the line before included"
                        )
                    })?
                }
            };
            slots.push(slot);
            by_key.insert(key, slot);
        }
        // A slot rests for a line, so that the page shows the entity go.
        self.free_slots.extend(std::mem::replace(&mut self.slots_by_key, by_key).into_values());
        Ok(slots)
    }

    fn slot_words(&self) -> usize {
        FIRST_FIELD + self.vocabulary.fields.len()
    }

    fn finish(self, title: &str) -> Recording {
        let (slots, slot_words) = (self.slots, self.slot_words());
        let first_global = 1 + slots * (1 + slot_words);
        let index = |place| match place {
            Place::Order(position) => position as usize,
            Place::Slot { slot, word } => {
                1 + slots + usize::from(slot) * slot_words + word as usize
            }
            Place::Global(number) => first_global + number as usize,
        };
        let Vocabulary { fields, globals, kinds, events, texts, .. } = self.vocabulary;
        let words = first_global + globals.len();
        let describe = |names: IndexSet<String>, first: usize| {
            let describe =
                |(word, name)| json!({ "name": name, "type": TYPE, "word": word, "words": 1 });
            Vec::from_iter((first..).zip(names).map(describe))
        };
        let events = events.into_iter().map(|(name, parameters)| {
            let parameters = parameters.iter().map(|name| json!({ "name": name, "type": TYPE }));
            json!({ "name": name, "parameters": Vec::from_iter(parameters) })
        });
        let unlisted = self.lines.iter().enumerate().filter(|(_, line)| !line.has_entities);
        let header = json!({
            "title": title,
            "firstFrame": 0,
            "inputs": [],
            "trace": {
                "frames": Vec::from_iter(self.lines.iter().map(|line| line.number)),
                "withoutEntities": Vec::from_iter(unlisted.map(|(index, _)| index)),
                "key": self.key_field,
            },
            "game": "",
            "outcome": "",
            "slots": slots,
            "slotWords": slot_words,
            "words": words,
            "fields": describe(fields, FIRST_FIELD),
            "globals": describe(globals, first_global),
            "controllers": BTreeMap::from_iter((1..).map(|number| NO_KIND - number).zip(kinds)),
            "groups": [],
            "states": [],
            "files": [],
            "events": Vec::from_iter(events),
            "findings": [],
            "backdrop": [],
            "sceneryWord": words,
            "tables": [],
        });
        let frames = self.lines.into_iter().map(|line| {
            let changes = line.changes.into_iter().map(|(place, change)| (index(place), change));
            Frame(encode_changes(changes), line.events, Vec::new())
        });
        Recording {
            header,
            threads: Vec::new(),
            scripts: Default::default(),
            texts: Vec::from_iter(texts),
            frames: frames.collect(),
        }
    }
}

/// What to add to `old` to make `new`. Both are in order.
fn differences(old: &[(Place, i32)], new: &[(Place, i32)]) -> Vec<(Place, i32)> {
    let mut sums = Vec::from_iter(old.iter().map(|&(place, word)| (place, word.wrapping_neg())));
    sums.extend(new);
    // This sort merges two runs in one pass.
    sums.sort_by_key(|&(place, _)| place);
    let sum = |same: &[(Place, i32)]| {
        (same[0].0, same.iter().fold(0, |sum, (_, word)| word.wrapping_add(sum)))
    };
    sums.chunk_by(|one, other| one.0 == other.0)
        .map(sum)
        .filter(|&(_, change)| change != 0)
        .collect()
}
