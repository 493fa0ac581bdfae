//! The observer that takes a run's frames onto a film.

use camwheel_runtime::{
    CodeIndex, Entity, Event, LogPoints, Observer, Quirk, Ref, Schedule, Slot, ValueType, World,
};

use super::{
    Events, FIRST_FIELD, Film, Happening, KIND, MAX_NUMBERS, SERIAL, STATE, film::shown_globals,
};
use crate::{
    program::{Legend, Variable},
    run::{Ending, Run},
};

pub struct Camera<'a> {
    legend: &'a Legend<'a>,
    film: &'a mut Film,
    globals: Vec<Variable<'a>>,
    /// Whether a release moves the last entity of the live list.
    moves_last: bool,
    /// For each slot, whether its occupant was there when the frame began and has yet to be reached.
    is_due: Vec<bool>,
    events: Events,
    logs: LogPoints<'a>,
}

/// A word as the page reads it. There a ref is its slot plus one, with no generation, and negative if it is stale.
fn for_the_page(world: &World<'_>, value_type: ValueType, word: i32) -> i32 {
    if value_type != ValueType::Ref {
        return word;
    }
    let entity = Ref::from_word(word);
    let number = world.pool().slot_of(entity).map_or(0, |slot| i32::from(slot.0) + 1);
    if world.pool().is_alive(entity) { number } else { -number }
}

impl<'a> Camera<'a> {
    /// It goes on from the film's last frame, if that has any.
    pub fn new(legend: &'a Legend<'a>, film: &'a mut Film) -> Self {
        let is_due = |&serial| serial != 0 && !film.frames.is_empty();
        let schedule = legend.program.shape().schedule;
        Self {
            legend,
            globals: shown_globals(legend),
            moves_last: matches!(schedule, Schedule::Fair | Schedule::SwapLast),
            is_due: film.serials.iter().map(is_due).collect(),
            events: Events::default(),
            logs: LogPoints::new(&legend.program),
            film,
        }
    }

    /// Whether a page could not hold what it has taken. It then keeps no more events.
    pub fn is_overfull(&self) -> bool {
        self.film.numbers() + self.events.numbers() > MAX_NUMBERS
    }

    fn log(&mut self, what: i32, details: &[i32]) {
        if !self.is_overfull() {
            self.events.push(what, details);
        }
    }

    fn note(&mut self, happening: Happening, entity: Entity<'_>, more: &[i32]) {
        let details = [&[entity.slot().0.into(), entity.kind().into()], more].concat();
        self.log(happening as i32, &details);
    }

    /// Takes the frame that has just been played.
    pub fn end_frame(&mut self, run: &Run<'_>) {
        let is_whole = !matches!(run.ending(), Some(Ending::Failed(_)));
        let mut serials = vec![0; self.film.slots()];
        for entity in run.world().pool().live() {
            let slot = usize::from(entity.slot().0);
            if std::mem::replace(&mut self.is_due[slot], true) && is_whole {
                self.note(Happening::SkippedTurn, entity, &[]);
            }
            // Nobody saw the spawns of a saved state.
            if self.film.serials[slot] == 0 {
                self.film.welcome(slot);
            }
            serials[slot] = self.film.serials[slot];
        }
        self.film.serials = serials;
        if self.film.frames.is_empty() {
            self.film.first_frame = run.world().frame();
        }
        let (state, threads) = (self.state(run), self.film.threads.take(run, self.legend));
        self.film.add(state, std::mem::take(&mut self.events), threads);
    }

    fn state(&mut self, run: &Run<'_>) -> Vec<i32> {
        let (film, world, pool) = (&mut *self.film, run.world(), run.world().pool());
        let order = pool.live().map(Entity::slot).chain(pool.free());
        let mut state = Vec::from_iter(
            [pool.live_count()].into_iter().chain(order.map(|Slot(slot)| slot)).map(i32::from),
        );
        state.resize(film.first_global(), 0);
        for entity in pool.live() {
            let slot = usize::from(entity.slot().0);
            let words = &mut state[film.base(slot)..][..film.slot_words];
            (words[SERIAL], words[KIND], words[STATE]) =
                (film.serials[slot], entity.kind().into(), entity.state().into());
            words[film.name_word()] = film.known_name(slot).unwrap_or_else(|| {
                run.session().name(entity).map_or(0, |name| film.text(name) + 1)
            });
            let values = self.legend.fields_of(entity.kind()).flat_map(|field| {
                field.values(entity).map(|word| for_the_page(world, field.symbol.value_type, word))
            });
            words[FIRST_FIELD..].iter_mut().zip(values).for_each(|(word, value)| *word = value);
        }
        for global in &self.globals {
            let shown = |word| for_the_page(world, global.symbol.value_type, word);
            state.extend(global.words(world).iter().map(shown));
        }
        state.extend(run.session().scenery().words);
        state
    }
}

impl Observer for Camera<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        let mut said = Vec::new();
        self.logs.reach(world, at, |message| {
            let slot = message.slot.map(|slot| format!("slot {}, ", slot.0)).unwrap_or_default();
            said.push(format!("{} ({slot}{}:{})", message.text(), message.file, message.line));
        });
        for text in said {
            if !self.is_overfull() {
                let text = self.film.text(text);
                self.log(Happening::Log as i32, &[text]);
            }
        }
    }

    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        let declared = self.legend.events.get(usize::from(event.id.0));
        let mut arguments = event.arguments.to_vec();
        for (word, &(_, value_type)) in
            arguments.iter_mut().zip(declared.iter().flat_map(|it| &it.parameters))
        {
            *word = for_the_page(world, value_type, *word);
        }
        self.log(Happening::Declared as i32 + i32::from(event.id.0), &arguments);
    }

    fn spawned(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.film.welcome(entity.slot().0.into());
        self.note(Happening::Spawn, entity, &[]);
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.is_due[usize::from(entity.slot().0)] = false;
        self.film.serials[usize::from(entity.slot().0)] = 0;
        // Each pool has a live list of its own, and positions count through them in order.
        let so_far = world.pool().parts().filter(|part| part.slots.start <= entity.slot().0);
        let end: u16 = so_far.map(|part| part.live_count).sum();
        let position = self.moves_last.then(|| end.wrapping_sub(1));
        let last = position.and_then(|last| world.pool().at_position(last)).map(Entity::slot);
        self.note(
            Happening::Release,
            entity,
            &[last.filter(|&last| last != entity.slot()).map_or(-1, |last| last.0.into())],
        );
    }

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.is_due[usize::from(entity.slot().0)] = false;
    }

    fn quirk(&mut self, _: &World<'_>, quirk: Quirk) {
        let text = self.film.text(self.legend.quirk(quirk).to_owned());
        self.log(Happening::Quirk as i32, &[text]);
    }
}
