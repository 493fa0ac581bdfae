//! What a comparison looked at, and what it could not.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{json::MAX_NAMES, refs::Refs};

/// The most unmatched names for which the nearest is sought, and the most characters that are weighed.
const MOST_UNMATCHED: usize = 12;
const LONGEST_NAME: usize = 80;

/// The sort of thing that a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// A key of the line itself, such as `hash` or `entities`.
    Key,
    /// A field of an entity.
    Field,
    /// A global.
    Global,
    /// An event.
    Event,
    /// An event's argument, as `event.argument`.
    Argument,
}

impl Group {
    const ALL: [Self; 5] = [Self::Key, Self::Field, Self::Global, Self::Event, Self::Argument];

    /// What one is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Key => "key",
            Self::Field => "field",
            Self::Global => "global",
            Self::Event => "event",
            Self::Argument => "argument",
        }
    }
}

/// Names in alphabetical order. A group with none is left out.
pub type Names = BTreeMap<Group, Vec<String>>;

/// What was compared, up to and including the frame of the first difference.
#[derive(Clone, Debug, Serialize)]
pub struct Coverage {
    /// The frames that both sides have.
    pub frames_compared: u64,
    /// The frames that only the first has, and only the second.
    pub frames_skipped: [u64; 2],
    /// The pairs of values. Slots and empty lists are not values.
    pub values_compared: u64,
    /// What both sides gave at once.
    pub compared: Names,
    /// What only the first gave.
    pub only_a: Names,
    /// What only the second gave.
    pub only_b: Names,
    /// What either gave, and was left out on request.
    pub ignored: Names,
    /// In a comparison by key, the names whose values were read as refs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refs: Option<Vec<String>>,
    /// The first few names of the sparser side that match nothing. They are likely to be misspelt.
    pub unmatched: Vec<Unmatched>,
}

/// A name of the sparser side that matches nothing.
#[derive(Clone, Debug, Serialize)]
pub struct Unmatched {
    /// 0 for the first trace and 1 for the second.
    pub side: usize,
    /// What it stands for.
    pub what: Group,
    /// The name.
    pub name: String,
    /// The most like it on the other side.
    pub nearest: Option<String>,
}

#[derive(Clone, Copy, Default)]
struct Sighting {
    sides: [bool; 2],
    is_compared: bool,
    is_ignored: bool,
}

/// Keeps count as a comparison goes on.
pub(super) struct Census<'a> {
    ignored: &'a HashSet<String>,
    names: [BTreeMap<String, Sighting>; Group::ALL.len()],
    /// Only in a comparison by key.
    pub refs: Option<Refs<'a>>,
    pub frames: u64,
    pub skipped: [u64; 2],
    pub values: u64,
}

impl<'a> Census<'a> {
    pub fn new(ignored: &'a HashSet<String>, refs: Option<Refs<'a>>) -> Self {
        Self { ignored, refs, names: Default::default(), frames: 0, skipped: [0; 2], values: 0 }
    }

    /// The argument `hit.by` is also known as `by`, and a struct's name stands for its fields.
    pub fn ignores(&self, group: Group, name: &str) -> bool {
        let within_event = name.split_once('.').filter(|_| group == Group::Argument);
        [name].into_iter().chain(within_event.map(|(_, rest)| rest)).any(|name| {
            let wholes = name.match_indices('.').map(|(end, _)| &name[..end]);
            wholes.chain([name]).any(|whole| self.ignored.contains(whole))
        })
    }

    /// Notes which sides give a name here, and says whether its values are to be compared.
    pub fn note(&mut self, group: Group, name: &str, sides: [bool; 2]) -> Result<bool, String> {
        let mut sighting = match self.names[group as usize].get(name) {
            Some(known) => *known,
            None if self.names.iter().map(BTreeMap::len).sum::<usize>() >= MAX_NAMES => {
                return Err(format!("the traces have more than {MAX_NAMES} names"));
            }
            None => {
                // The hash covers the slots and their order, which a comparison by key leaves out.
                let is_of_slots = self.refs.is_some() && (group, name) == (Group::Key, "hash");
                Sighting {
                    is_ignored: is_of_slots || self.ignores(group, name),
                    ..Sighting::default()
                }
            }
        };
        let is_wanted = sides == [true; 2] && !sighting.is_ignored;
        let seen = [0, 1].map(|side| sighting.sides[side] || sides[side]);
        if seen != sighting.sides || is_wanted && !sighting.is_compared {
            (sighting.sides, sighting.is_compared) = (seen, sighting.is_compared || is_wanted);
            self.names[group as usize].insert(name.to_owned(), sighting);
        }
        Ok(is_wanted)
    }

    fn select(&self, is_wanted: impl Fn(&Sighting) -> bool) -> Names {
        let of_group = |group: Group| {
            let names =
                self.names[group as usize].iter().filter(|(_, sighting)| is_wanted(sighting));
            (group, Vec::from_iter(names.map(|(name, _)| name.clone())))
        };
        Group::ALL.map(of_group).into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }

    pub fn finish(self) -> Coverage {
        let only = [0, 1].map(|side| {
            self.select(|name| name.sides[side] && !name.is_compared && !name.is_ignored)
        });
        let compared = self.select(|name| name.is_compared);
        // The sides share the rest, so the sparser has fewer names of its own. Of equals, the second is the newcomer.
        let size = |names: &Names| names.values().map(Vec::len).sum::<usize>();
        let side = usize::from(size(&only[1]) <= size(&only[0]));
        let own =
            only[side].iter().flat_map(|(&what, names)| names.iter().map(move |name| (what, name)));
        let unmatched = own.take(MOST_UNMATCHED).map(|(what, name)| {
            let known = only[1 - side].get(&what).or(compared.get(&what));
            let nearest = known.and_then(|known| nearest(name, known));
            Unmatched { side, what, name: name.clone(), nearest }
        });
        let unmatched = unmatched.collect();
        let [only_a, only_b] = only;
        Coverage {
            frames_compared: self.frames,
            frames_skipped: self.skipped,
            values_compared: self.values,
            compared,
            only_a,
            only_b,
            ignored: self.select(|name| name.is_ignored),
            refs: self.refs.as_ref().map(Refs::names),
            unmatched,
        }
    }
}

fn nearest(name: &str, known: &[String]) -> Option<String> {
    let plain = |name: &str| String::from_iter(name.chars().take(LONGEST_NAME)).to_lowercase();
    let name = plain(name);
    let likeness = |other: &str| strsim::normalized_damerau_levenshtein(&name, &plain(other));
    let scored = known.iter().map(|other| (likeness(other), other));
    scored.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, other)| other.clone())
}
