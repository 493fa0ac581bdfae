//! The globals and the entities, with every value that they have been found to take.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_runtime::{CodeIndex, Field, Global, Ref, Symbol, SymbolClass, ValueType, World};
use camwheel_vm::{FIRST_FIELD, KIND_FIELD, STATE_FIELD, image::Occasion};

use super::{
    Host, TooHard,
    actor::{Actor, Stance},
    range::Range,
    value::{ActorId, Cast, Casts, Growing, Source, Value},
    walk::Walk,
};
use crate::program::Legend;

/// Roughly in instructions. A count and not a time, so that the answer is the same everywhere.
const MOST_WORK: usize = 2_000_000;
/// The most kinds or states that one value may stand for.
const MOST_CHOICES: i64 = 256;

pub struct Future<'a> {
    pub legend: &'a Legend<'a>,
    pub world: World<'a>,
    pub actors: Vec<Actor>,
    pub casts: Casts,
    pub has_host: bool,
    /// By kind.
    pub unborn: BTreeMap<i32, ActorId>,
    pub spawners: BTreeSet<CodeIndex>,
    /// By slot.
    living: Vec<Option<ActorId>>,
    globals: Vec<Growing>,
    /// For each word of the globals, whether it is a `global`, and so no input or setting.
    is_variable: Vec<bool>,
    /// For each word of an entity, whether the host may write it.
    is_hosts: Vec<bool>,
    /// The fields after these are one controller's, or the compiler's own.
    declared_words: usize,
    /// For each kind whose controller has fields of its own, their words.
    own_words: BTreeMap<u16, std::ops::Range<usize>>,
    controllers: BTreeMap<i32, usize>,
    exports: BTreeSet<usize>,
    has_grown: bool,
    work: usize,
}

fn words_of(symbol: &Symbol<'_>) -> std::ops::Range<usize> {
    symbol.index.into()..usize::from(symbol.index) + symbol.words_spanned() as usize
}

/// Each value of a range that names kinds or states.
pub fn choices(range: Range) -> Result<impl Iterator<Item = i32> + Clone, TooHard> {
    let is_few = i64::from(range.high) - i64::from(range.low) < MOST_CHOICES;
    is_few.then_some(range.low..=range.high).ok_or(TooHard)
}

impl<'a> Future<'a> {
    pub fn new(
        legend: &'a Legend<'a>,
        world: &World<'a>,
        host: &Host<'_>,
    ) -> Result<Self, TooHard> {
        let (image, shape) = (legend.program.image(), legend.program.shape());
        let entries = |occasion| image.entries().filter(move |entry| entry.occasion == occasion);
        let mut future = Self {
            legend,
            world: *world,
            actors: Vec::new(),
            casts: Casts::new(),
            has_host: !host.interface.is_empty(),
            unborn: BTreeMap::new(),
            spawners: BTreeSet::new(),
            living: vec![None; shape.capacity.into()],
            globals: vec![Growing::new(Value::ANY); shape.global_words.into()],
            is_variable: vec![false; shape.global_words.into()],
            is_hosts: vec![false; shape.slot_words.into()],
            declared_words: legend.declared_words(),
            own_words: entries(Occasion::Controller)
                .filter_map(|entry| Some((entry.key, legend.own_words(entry.key)?)))
                .collect(),
            controllers: entries(Occasion::Controller)
                .map(|entry| (entry.key.into(), entry.start.0.into()))
                .collect(),
            exports: entries(Occasion::Export).map(|entry| entry.start.0.into()).collect(),
            has_grown: false,
            work: 0,
        };
        future.spend(usize::from(world.pool().live_count()) * usize::from(shape.slot_words) / 8)?;
        future.read_state(host);
        for &kind in &host.spawns {
            let id = future.spawn(kind.into());
            let states = legend.debug.states.iter();
            let own = states.filter(|state| Some(&*state.controller) == legend.controller(kind));
            for state in own.filter_map(|state| state.number) {
                future.write_foreign(id, STATE_FIELD, Value::exactly(state.into()));
            }
        }
        Ok(future)
    }

    fn read_state(&mut self, host: &Host<'_>) {
        let world = self.world;
        for (entity, id) in world.pool().live().zip(0..) {
            self.living[usize::from(entity.slot().0)] = Some(ActorId(id));
        }
        // What is kept across a wait has no declared type, so it may be a ref.
        let mut is_ref = vec![true; self.is_hosts.len()];
        is_ref[..self.declared_words].fill(false);
        for symbol in self.legend.program.symbols() {
            let is_hosts = || {
                host.interface.iter().any(|it| (it.class, it.name) == (symbol.class, symbol.name))
            };
            let holds_refs = symbol.value_type == ValueType::Ref;
            if symbol.class.is_field() {
                // Packed fields share their words, and so do the fields of different controllers.
                is_ref[words_of(&symbol)].iter_mut().for_each(|word| *word |= holds_refs);
                self.is_hosts[words_of(&symbol)].iter_mut().for_each(|word| *word |= is_hosts());
            } else if symbol.class.is_global() {
                let is_variable = symbol.class == SymbolClass::Global;
                let is_open = symbol.class == SymbolClass::Input || (is_variable && is_hosts());
                self.is_variable[words_of(&symbol)].fill(is_variable);
                for word in words_of(&symbol).filter(|_| !is_open) {
                    self.globals[word].value =
                        self.known(world.get(Global::at(word as u16)), holds_refs);
                }
            }
        }
        for entity in world.pool().live() {
            let slot_words = usize::from(world.pool().slot_words(entity.slot()));
            let words = Vec::from_iter(is_ref.iter().enumerate().map(|(word, &is_ref)| {
                if self.is_hosts[word] {
                    Value::ANY
                } else if word >= slot_words {
                    Value::ZERO
                } else {
                    self.known(entity.get(Field::at(word as u8)), is_ref)
                }
            }));
            let name = self.known(entity.id().to_word(), true);
            self.actors.push(Actor::new(entity.id(), name, &words));
        }
    }

    fn known(&mut self, word: i32, is_ref: bool) -> Value {
        let occupant = self.occupant(Ref::from_word(word)).filter(|_| is_ref);
        Value {
            cast: occupant.map_or(Cast::NOBODY, |id| self.casts.of(vec![id])),
            ..Value::exactly(word)
        }
    }

    pub fn occupant(&self, entity: Ref) -> Option<ActorId> {
        *self.living.get(usize::from(self.world.pool().slot_of(entity)?.0))?
    }

    pub fn actor_of(&self, entity: Ref) -> Option<&Actor> {
        self.occupant(entity).map(|id| &self.actors[id.0]).filter(|actor| actor.entity == entity)
    }

    pub fn spend(&mut self, work: usize) -> Result<(), TooHard> {
        self.work += work;
        if self.work > MOST_WORK { Err(TooHard) } else { Ok(()) }
    }

    /// Plays each export, and each actor in each of its stances. Says whether anything new was found.
    pub fn play_round(&mut self) -> Result<bool, TooHard> {
        for start in self.exports.clone() {
            Walk::export(self, start)?;
        }
        let (mut id, mut stance) = (ActorId(0), 0);
        while let Some(actor) = self.actors.get(id.0) {
            if stance < actor.stances.len() {
                self.play_stance(id, stance)?;
                stance += 1;
            } else {
                (id, stance) = (ActorId(id.0 + 1), 0);
            }
        }
        Ok(std::mem::take(&mut self.has_grown))
    }

    pub fn play_stance(&mut self, id: ActorId, stance: usize) -> Result<(), TooHard> {
        let actor = &self.actors[id.0];
        let Stance { kind, words, .. } = &actor.stances[stance];
        let words = Vec::from_iter(words.iter().zip(&actor.foreign).map(|(own, foreign)| {
            foreign.map_or(own.value, |foreign| self.casts.join(own.value, foreign.value))
        }));
        let start = self.controllers.get(kind).copied();
        for (field, range) in actor.imposed.clone() {
            let mut changed = words.clone();
            changed[usize::from(field)] = Value::number(range);
            self.settle(id, changed)?;
        }
        start.map_or(Ok(()), |start| Walk::update(self, id, words, start))
    }

    /// Takes the words with which an update may leave an actor.
    pub fn settle(&mut self, id: ActorId, mut words: Vec<Value>) -> Result<(), TooHard> {
        let [kinds, states] =
            [KIND_FIELD, STATE_FIELD].map(|field| words[usize::from(field)].range);
        for kind in choices(kinds)? {
            for state_word in choices(states)? {
                self.spend(self.actors[id.0].stances.len() / 8 + words.len() / 4)?;
                words[usize::from(KIND_FIELD)] = Value::exactly(kind);
                words[usize::from(STATE_FIELD)] = Value::exactly(state_word);
                let Actor { stances, words: seen, .. } = &mut self.actors[id.0];
                let found =
                    stances.iter_mut().find(|it| (it.kind, it.state_word) == (kind, state_word));
                let is_new = found.is_none();
                for all in found.map(|stance| &mut stance.words).into_iter().chain([seen]) {
                    for (word, value) in all.iter_mut().zip(&words) {
                        self.has_grown |= word.admit(value.stored(), &mut self.casts);
                    }
                }
                stances.extend(is_new.then(|| Stance::new(&words)));
                self.has_grown |= is_new;
            }
        }
        Ok(())
    }

    pub fn spawn(&mut self, kind: i32) -> ActorId {
        *self.unborn.entry(kind).or_insert_with(|| {
            let id = ActorId(self.actors.len());
            let fresh = |&is_hosts: &bool| if is_hosts { Value::ANY } else { Value::ZERO };
            let mut words = Vec::from_iter(self.is_hosts.iter().map(fresh));
            words[usize::from(KIND_FIELD)] = Value::exactly(kind);
            let name = Value { cast: self.casts.of(vec![id]), ..Value::ANY };
            self.actors.push(Actor::new(Ref::NONE, name, &words));
            self.has_grown = true;
            id
        })
    }

    /// Those whom a ref may name.
    pub fn members(&mut self, name: Value) -> Result<Vec<ActorId>, TooHard> {
        let everyone = || (0..self.actors.len()).map(ActorId).collect();
        let members = self.casts.members(name.cast).map_or_else(everyone, Vec::from);
        self.spend(members.len() / 2).map(|()| members)
    }

    pub fn release(&mut self, id: ActorId) {
        self.has_grown |= !std::mem::replace(&mut self.actors[id.0].may_be_released, true);
    }

    /// How many entities of some kinds there may be, and who those may be.
    pub fn census(&mut self, is_wanted: impl Fn(i32) -> bool) -> Result<(Range, Cast), TooHard> {
        self.spend(self.actors.len() / 2)?;
        let (mut count, mut members) = (Range::exactly(0), Vec::new());
        for (actor, id) in
            self.actors.iter().zip(0..).filter(|(actor, _)| actor.may_have_kind(&is_wanted))
        {
            let stays = actor.is_sure_to_live() && !actor.may_have_kind(|kind| !is_wanted(kind));
            count.low += i32::from(stays);
            count.high =
                count.high.saturating_add(if actor.entity.is_none() { i32::MAX } else { 1 });
            members.push(ActorId(id));
        }
        Ok((if self.has_host { Range::NATURAL } else { count }, self.casts.of(members)))
    }

    pub fn global(&self, word: usize) -> Value {
        let value = self.globals[word].value;
        if self.is_variable[word] { value.read_from(Source::Global(word as u16)) } else { value }
    }

    pub fn write_global(&mut self, word: usize, value: Value) {
        self.has_grown |= self.globals[word].admit(value.stored(), &mut self.casts);
    }

    /// Marks a value as read from a field of an entity of some kind, if the source has a name for that.
    pub fn as_field(&self, value: Value, kind: u16, field: u8) -> Value {
        let word = usize::from(field);
        let is_common = field >= FIRST_FIELD && word < self.declared_words;
        let is_own = || self.own_words.get(&kind).is_some_and(|own| own.contains(&word));
        if is_common || is_own() { value.read_from(Source::Field { kind, field }) } else { value }
    }

    /// The words that a change of controller makes zero.
    pub fn controllers_words(&self) -> std::ops::Range<usize> {
        let table = self.legend.program.image().pool_table();
        if table.kinds.is_empty() { 0..0 } else { table.common_words.into()..self.is_hosts.len() }
    }

    /// Whether the host may change a field at any call.
    pub fn is_hosts(&self, field: u8) -> bool {
        self.is_hosts[usize::from(field)]
    }

    /// A write by anyone but the actor's own update.
    pub fn write_foreign(&mut self, id: ActorId, field: u8, value: Value) {
        let (actor, value) = (&mut self.actors[id.0], value.stored());
        if field >= FIRST_FIELD {
            let foreign = &mut actor.foreign[usize::from(field)];
            self.has_grown |= foreign.is_none();
            self.has_grown |=
                foreign.get_or_insert(Growing::new(value)).admit(value, &mut self.casts);
        } else if !actor.imposed.contains(&(field, value.range)) {
            actor.imposed.push((field, value.range));
            self.has_grown = true;
        }
        self.has_grown |= actor.words[usize::from(field)].admit(value, &mut self.casts);
    }
}
