//! What is known of one word: its range, the entities that it may name, and where it came from.

use std::collections::HashMap;

use super::range::Range;

/// A word that has grown this often is taken to go on growing.
const MOST_GROWTHS: u8 = 3;

/// One living entity, or all the entities of one kind that are yet to be spawned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub usize);

/// A set of actors, by its number among the [`Casts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cast(u32);

impl Cast {
    pub const NOBODY: Self = Self(0);
    pub const EVERYONE: Self = Self(u32::MAX);
}

/// Each set of actors once, so that a value stays small.
pub struct Casts {
    members: Vec<Vec<ActorId>>,
    numbers: HashMap<Vec<ActorId>, Cast>,
}

impl Casts {
    pub fn new() -> Self {
        Self { members: vec![Vec::new()], numbers: HashMap::from([(Vec::new(), Cast::NOBODY)]) }
    }

    /// They must be in order.
    pub fn of(&mut self, actors: Vec<ActorId>) -> Cast {
        *self.numbers.entry(actors).or_insert_with_key(|actors| {
            self.members.push(actors.clone());
            Cast(self.members.len() as u32 - 1)
        })
    }

    /// `None` for everyone.
    pub fn members(&self, cast: Cast) -> Option<&[ActorId]> {
        self.members.get(cast.0 as usize).map(Vec::as_slice)
    }

    pub fn union(&mut self, one: Cast, other: Cast) -> Cast {
        match self.members(one).zip(self.members(other)) {
            None => Cast::EVERYONE,
            Some((_, [])) => one,
            Some(([], _)) => other,
            Some(_) if one == other => one,
            Some((these, those)) => {
                let mut all = [these, those].concat();
                all.sort();
                all.dedup();
                self.of(all)
            }
        }
    }

    pub fn join(&mut self, one: Value, other: Value) -> Value {
        Value {
            range: one.range.join(other.range),
            cast: self.union(one.cast, other.cast),
            is_self: one.is_self && other.is_self,
            source: one.source.or(other.source),
        }
    }
}

/// A part of the state on which a wait can depend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// A word of the globals.
    Global(u16),
    /// A word of an entity.
    Field {
        kind: u16,
        field: u8,
    },
    /// How many entities of some kinds there are.
    Count,
    /// Whether one entity lives.
    Alive,
    Frame,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub range: Range,
    /// Whom it may name, if it is a ref.
    pub cast: Cast,
    /// Whether it is sure to name the entity that is being updated.
    pub is_self: bool,
    /// The first thing that it was worked out from, with the values that that may have.
    pub source: Option<(Source, Range)>,
}

impl Value {
    pub const ANY: Self = Self { cast: Cast::EVERYONE, ..Self::number(Range::ANY) };
    pub const ZERO: Self = Self::exactly(0);

    pub const fn number(range: Range) -> Self {
        Self { range, cast: Cast::NOBODY, is_self: false, source: None }
    }

    pub const fn exactly(word: i32) -> Self {
        Self::number(Range::exactly(word))
    }

    pub fn read_from(self, source: Source) -> Self {
        Self { source: Some((source, self.range)), ..self }
    }

    /// As it is kept from one update to another.
    pub fn stored(self) -> Self {
        Self { is_self: false, source: None, ..self }
    }
}

/// All the values that a word has been found to take.
#[derive(Clone, Copy)]
pub struct Growing {
    pub value: Value,
    growths: u8,
}

impl Growing {
    pub fn new(value: Value) -> Self {
        Self { value, growths: 0 }
    }

    /// Adds to them, and says whether that is news.
    pub fn admit(&mut self, value: Value, casts: &mut Casts) -> bool {
        let mut grown = casts.join(self.value, value);
        if grown.range != self.value.range {
            self.growths = self.growths.saturating_add(1);
            if self.growths > MOST_GROWTHS {
                grown.range = self.value.range.widen(grown.range);
            }
        }
        std::mem::replace(&mut self.value, grown) != grown
    }
}
