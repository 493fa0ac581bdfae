//! Refs, when the two sides put an entity in different slots.
//!
//! A trace does not say which numbers are refs. So a name passes only if one reading fits all of its values: they are
//! equal numbers, or they name the same entities.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::value::RawValue;

use super::{
    Subject,
    coverage::Group,
    frame::{Frame, NO_SLOT},
    json::Json,
    key::Key,
    rules::Difference,
    values::agree,
};

/// What the values of one name have shown it to be.
#[derive(Default)]
struct Reading {
    /// The user says that it is a ref.
    is_declared: bool,
    /// Both sides have given null, which in our traces only a ref does.
    has_been_null: bool,
    is_number: bool,
    /// The first unequal numbers that passed as refs, and their frame.
    excused: Option<(u64, Difference)>,
}

/// Decides whether values agree, in a comparison by key.
pub struct Refs<'a> {
    /// The field that entities are matched by.
    pub field: &'a str,
    declared: &'a HashSet<String>,
    readings: HashMap<Group, BTreeMap<String, Reading>>,
    frame: u64,
    /// On each side, from what a ref to a live entity holds to that entity's key.
    live: [HashMap<Key, Box<RawValue>>; 2],
    /// What the two sides hold for one entity: those that are live or referred to in this frame, and in the one before.
    pairs: HashSet<[Key; 2]>,
    earlier_pairs: HashSet<[Key; 2]>,
    /// The key of the entity whose fields are being compared.
    pub holder: Box<RawValue>,
    /// A difference that passed as refs, in a name that has turned out to be a number.
    pub retracted: Option<(u64, Difference)>,
}

impl<'a> Refs<'a> {
    pub fn new(field: &'a str, declared: &'a HashSet<String>) -> Self {
        Self {
            field,
            declared,
            readings: HashMap::new(),
            frame: 0,
            live: Default::default(),
            pairs: HashSet::new(),
            earlier_pairs: HashSet::new(),
            holder: Box::default(),
            retracted: None,
        }
    }

    pub fn key_of<'j>(&self, entity: Json<'j>) -> Json<'j> {
        entity.get(self.field).unwrap_or(Json::NULL)
    }

    /// A ref holds its entity's slot or, in a trace with no slots, its key.
    fn handle(&self, (slot, entity): (u64, Json<'_>)) -> Option<Key> {
        if slot == NO_SLOT { Key::of(self.key_of(entity)) } else { Some(Key::Number(slot.into())) }
    }

    pub fn begin_frame(&mut self, a: &Frame, b: &Frame) {
        self.frame = a.number;
        if a.part("entities").is_none() || b.part("entities").is_none() {
            return;
        }
        self.live = [a, b].map(|frame| {
            let entry = |entity| Some((self.handle(entity)?, self.key_of(entity.1).to_raw()));
            frame.entities().filter_map(entry).collect()
        });
        let pair = |entity: (u64, Json<'_>)| {
            Some([self.handle(entity)?, self.handle(b.partner(a, self.field, entity.1)?)?])
        };
        let pairs = a.entities().filter_map(pair).collect();
        self.earlier_pairs = std::mem::replace(&mut self.pairs, pairs);
    }

    pub fn agree(&mut self, group: Group, name: &str, a: Json<'_>, b: Json<'_>) -> bool {
        let is_equal = agree(a, b);
        if group == Group::Key || group == Group::Field && matches!(name, "kind" | "state") {
            return is_equal;
        }
        let readings = self.readings.entry(group).or_default();
        let reading = match readings.get_mut(name) {
            Some(known) => known,
            None => readings.entry(name.to_owned()).or_insert(Reading {
                is_declared: self.declared.iter().any(|declared| is_called(name, declared)),
                ..Reading::default()
            }),
        };
        if reading.is_number {
            return is_equal;
        }
        let (Some(one), Some(other)) = (Key::of(a), Key::of(b)) else {
            reading.has_been_null |= [a, b] == [Json::NULL; 2];
            return is_equal;
        };
        let is_live = [self.live[0].contains_key(&one), self.live[1].contains_key(&other)];
        let pair = [one, other];
        if self.pairs.contains(&pair) || self.earlier_pairs.contains(&pair) {
            // A ref outlives its entity, so the pair is kept for as long as one holds it.
            self.pairs.insert(pair);
            if !is_equal && reading.excused.is_none() {
                let subject = match group {
                    Group::Field => Subject::keyed(self.field, Json(self.holder.get()), name),
                    Group::Global => Subject::Global { global: name.to_owned() },
                    _ => Subject::Event,
                };
                reading.excused = Some((self.frame, (subject, a.to_raw(), b.to_raw())));
            }
            return true;
        }
        if reading.is_declared || reading.has_been_null {
            return is_live == [false; 2] && (is_equal || reading.is_declared);
        }
        if reading.excused.is_some() && !is_equal && is_live == [true; 2] {
            return false;
        }
        reading.is_number = true;
        let candidates = self.retracted.take().into_iter().chain(reading.excused.take());
        self.retracted = candidates.min_by_key(|(frame, _)| *frame);
        is_equal
    }

    /// The names that were read as refs, in alphabetical order.
    pub fn names(&self) -> Vec<String> {
        let readings = self.readings.values().flatten().filter(|(_, reading)| reading.is_ref());
        let mut names = Vec::from_iter(readings.map(|(name, _)| name.clone()));
        names.sort_unstable();
        names.dedup();
        names
    }

    /// If the difference is in a ref, the key of the entity that each side names, or null.
    pub fn targets(&self, (subject, a, b): &Difference) -> Option<[Box<RawValue>; 2]> {
        let (group, name) = match subject {
            Subject::KeyedEntity { field, .. } => (Group::Field, field),
            Subject::Global { global } => (Group::Global, global),
            _ => return None,
        };
        let reading = self.readings.get(&group)?.get(name.split('[').next()?)?;
        reading.is_ref().then(|| {
            [(&self.live[0], a), (&self.live[1], b)].map(|(live, value)| {
                Key::of(Json(value.get()))
                    .and_then(|handle| live.get(&handle).cloned())
                    .unwrap_or_default()
            })
        })
    }
}

impl Reading {
    fn is_ref(&self) -> bool {
        self.is_declared || self.has_been_null && !self.is_number || self.excused.is_some()
    }
}

/// `hit.by` is also called `by`.
pub fn is_called(name: &str, called: &str) -> bool {
    name == called || name.rsplit_once('.').is_some_and(|(_, last)| last == called)
}
