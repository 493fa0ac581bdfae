//! A whole run, in the form that the viewer's `types.js` describes.
//!
//! The state is one array of words, and a frame is what to add to it. So the page steps back as cheaply as forward.

mod events;
mod threads;
mod trace;
mod vocabulary;

use std::collections::{BTreeMap, HashMap};

use camwheel_runtime::{
    CodeIndex, Entity, Event, LogPoints, Observer, Quirk, Schedule, Shape, Slot, SymbolClass,
    ValueType, World,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    kit::Table,
    program::{Legend, Variable},
    replay::Divergence,
    run::{Checker, Class, Ending, Plan, Run, Signature, Storage},
};
use events::Events;
use threads::{Listings, Threads};
pub use trace::{is_trace, record_trace};

/// The most numbers in all frames together, which a browser can hold with ease.
const MAX_NUMBERS: usize = 40_000_000;
/// An empty frame costs a browser about as much as this many numbers.
const FRAME_COST: usize = 16;
/// A slot's words begin with its occupant's serial number (0 if free), its kind and its state, as an entity's own do.
const SERIAL: usize = 0;
const KIND: usize = camwheel_vm::KIND_FIELD as usize;
const STATE: usize = camwheel_vm::STATE_FIELD as usize;
const FIRST_FIELD: usize = camwheel_vm::FIRST_FIELD as usize;

/// The events that the page adds to the program's, which are numbered after them.
#[derive(Clone, Copy)]
enum Happening {
    /// A slot and its kind.
    Spawn,
    /// A slot, its kind, and the slot that takes its position or -1.
    Release,
    /// A slot and its kind.
    SkippedTurn,
    /// A text.
    Quirk,
    /// A text.
    Log,
    /// The first of the program's own.
    Declared,
}

/// Everything that the viewer shows.
#[derive(Serialize)]
pub struct Recording {
    #[serde(flatten)]
    header: Value,
    #[serde(flatten)]
    listings: Listings,
    texts: Vec<String>,
    frames: Vec<Frame>,
}

/// Pairs of a distance from the last changed word and what to add; then events; then the threads, as numbers of rows.
#[derive(Default, Serialize)]
struct Frame(Vec<i32>, Events, Vec<i32>);

/// A frame's changes, from the index of each word that changed, rising, and what to add to it.
fn encode_changes(changes: impl Iterator<Item = (usize, i32)>) -> Vec<i32> {
    let mut last = 0;
    changes
        .flat_map(|(index, change)| [(index - std::mem::replace(&mut last, index)) as i32, change])
        .collect()
}

/// Plays a plan. The viewer opens at `divergence`, or else at the finding that is `wanted` if that shows.
pub fn record(
    title: &str,
    plan: &Plan,
    wanted: Option<&Signature>,
    divergence: Option<&Divergence>,
    progress: impl Fn(u32),
) -> Result<Recording> {
    let mut storage = Storage::default();
    let mut run = Run::new(plan, &mut storage)?;
    let program = *run.program();
    let legend = Legend::of(&program)?;
    let globals = [legend.variables(SymbolClass::Input), legend.globals.clone()].concat();
    let mut observers =
        (Camera::new(&legend, &globals, program.shape()), Checker::new(&legend, program));
    let ending = loop {
        let ending = run.advance(&mut observers);
        run.check_limit()?;
        observers.1.end_frame(&run);
        observers.0.end_frame(&run, !matches!(ending, Some(Ending::Failed(_))))?;
        progress(run.world().frame());
        if let Some(ending) = ending {
            break ending;
        }
    };

    let (camera, mut checker) = observers;
    checker.end_run(&run, wanted);
    let describe = |variable: &Variable<'_>, word: usize| {
        let symbol = variable.symbol;
        json!({ "name": variable.name(), "type": symbol.value_type.name(), "group": variable.group_id(), "word": word, "words": symbol.words })
    };
    // The page has a word for every value, packed or not.
    let describe_all = |variables: &[Variable<'_>], first: usize| {
        let starts = variables.iter().scan(first, |word, it| {
            Some(std::mem::replace(word, *word + usize::from(it.symbol.words)))
        });
        Vec::from_iter(variables.iter().zip(starts).map(|(it, word)| describe(it, word)))
    };
    let own_fields = legend.own_fields.iter().map(|(controller, fields)| {
        (controller, describe_all(fields, FIRST_FIELD + values_in(&legend.fields)))
    });
    let controllers =
        program.image().symbols().filter(|symbol| symbol.class == SymbolClass::Controller);
    let events = legend.events.iter().map(|event| {
        let parameters = event.parameters.iter().zip(&event.groups).map(|((name, value_type), group)| {
            json!({ "name": name, "type": value_type.name(), "group": group })
        });
        json!({ "name": event.name, "parameters": Vec::from_iter(parameters) })
    });
    let mut findings = checker.findings().to_vec();
    findings.retain(|finding| {
        finding.signature.class != Class::Quirk || Some(&finding.signature) == wanted
    });
    findings.sort_by_key(|finding| Some(&finding.signature) != wanted);
    let divergence = divergence.map(|divergence| {
        let text = divergence.to_string();
        json!({ "text": text, "incident": { "message": text, "frame": divergence.frame } })
    });
    let findings = findings
        .iter()
        .map(|finding| json!({ "text": finding.to_string(), "incident": finding.incident }));
    let header = json!({
        "title": title,
        "game": plan.kit.profile().name,
        "outcome": ending.outcome(),
        "slots": camera.serials.len(),
        "pools": Vec::from_iter(legend.pools.iter().map(|pool| json!({ "name": pool.name, "first": pool.slots.start, "slots": pool.slots.len() }))),
        "slotWords": camera.slot_words,
        "words": camera.state.len(),
        "fields": describe_all(&legend.fields, FIRST_FIELD),
        "ownFields": BTreeMap::from_iter(own_fields),
        "globals": describe_all(&globals, camera.first_global),
        "controllers": BTreeMap::from_iter(controllers.map(|symbol| (symbol.index, symbol.name()))),
        "groups": legend.debug.vocabulary.groups,
        "states": legend.debug.states,
        "files": legend.debug.files,
        "events": Vec::from_iter(events),
        "findings": Vec::from_iter(divergence.into_iter().chain(findings)),
        "backdrop": run.session().backdrop().words,
        "sceneryWord": camera.first_global + values_in(&globals),
        "tables": Vec::from_iter(run.session().tables().iter().map(Table::as_text)),
    });
    let mut texts = Vec::from_iter(camera.texts);
    texts.sort_by_key(|&(_, number)| number);
    Ok(Recording {
        header,
        listings: camera.threads.finish(&legend),
        texts: texts.into_iter().map(|(text, _)| text).collect(),
        frames: camera.frames,
    })
}

fn values_in(variables: &[Variable<'_>]) -> usize {
    variables.iter().map(|variable| usize::from(variable.symbol.words)).sum()
}

/// A word as the page reads it. There a ref is its slot plus one, with no generation.
fn for_the_page(legend: &Legend<'_>, value_type: ValueType, word: i32) -> i32 {
    match value_type {
        ValueType::Ref => {
            legend.scalar(value_type, word).slot().map_or(0, |slot| i32::from(slot.0) + 1)
        }
        _ => word,
    }
}

/// The observer that takes the frames. The state is the live count, the order, the slots, the globals, then the scenery.
struct Camera<'a> {
    legend: &'a Legend<'a>,
    globals: &'a [Variable<'a>],
    slot_words: usize,
    first_global: usize,
    /// Whether a release moves the last entity of the live list.
    moves_last: bool,
    state: Vec<i32>,
    /// For each slot, which spawn its occupant was, from 1.
    serials: Vec<i32>,
    spawns: i32,
    /// For each slot, whether its occupant was there when the frame began and has yet to be reached.
    is_due: Vec<bool>,
    events: Events,
    logs: LogPoints<'a>,
    texts: HashMap<String, i32>,
    threads: Threads,
    frames: Vec<Frame>,
    numbers: usize,
}

impl<'a> Camera<'a> {
    fn new(legend: &'a Legend<'a>, globals: &'a [Variable<'a>], shape: Shape) -> Self {
        let most_own = legend.own_fields.values().map(|fields| values_in(fields)).max();
        let slot_words = FIRST_FIELD + values_in(&legend.fields) + most_own.unwrap_or(0);
        let slots = usize::from(shape.capacity);
        Self {
            legend,
            globals,
            slot_words,
            moves_last: matches!(shape.schedule, Schedule::Fair | Schedule::SwapLast),
            first_global: 1 + slots * (1 + slot_words),
            state: Vec::new(),
            serials: vec![0; slots],
            spawns: 0,
            is_due: vec![false; slots],
            events: Events::default(),
            logs: LogPoints::new(&legend.program),
            texts: HashMap::new(),
            threads: Threads::default(),
            frames: Vec::new(),
            numbers: 0,
        }
    }

    fn text(&mut self, text: String) -> i32 {
        let next = self.texts.len() as i32;
        *self.texts.entry(text).or_insert(next)
    }

    /// Past the limit it keeps nothing, and the frame is refused when it ends.
    fn log(&mut self, what: i32, details: &[i32]) {
        if self.numbers + self.events.numbers() <= MAX_NUMBERS {
            self.events.push(what, details);
        }
    }

    fn note(&mut self, happening: Happening, entity: Entity<'_>, more: &[i32]) {
        let details = [&[entity.slot().0.into(), entity.kind().into()], more].concat();
        self.log(happening as i32, &details);
    }

    fn end_frame(&mut self, run: &Run<'_>, is_whole: bool) -> Result {
        let (world, pool) = (run.world(), run.world().pool());
        for entity in pool.live() {
            if std::mem::replace(&mut self.is_due[usize::from(entity.slot().0)], true) && is_whole {
                self.note(Happening::SkippedTurn, entity, &[]);
            }
        }
        let order = pool.live().map(Entity::slot).chain(pool.free());
        let mut state = Vec::from_iter(
            [pool.live_count()].into_iter().chain(order.map(|Slot(slot)| slot)).map(i32::from),
        );
        state.resize(self.first_global, 0);
        for entity in pool.live() {
            let slot = usize::from(entity.slot().0);
            let words =
                &mut state[1 + self.serials.len() + slot * self.slot_words..][..self.slot_words];
            (words[SERIAL], words[KIND], words[STATE]) =
                (self.serials[slot], entity.kind().into(), entity.state().into());
            let values = self.legend.fields_of(entity.kind()).flat_map(|field| {
                field
                    .values(entity)
                    .map(|word| for_the_page(self.legend, field.symbol.value_type, word))
            });
            words[FIRST_FIELD..].iter_mut().zip(values).for_each(|(word, value)| *word = value);
        }
        for global in self.globals {
            let shown = |word| for_the_page(self.legend, global.symbol.value_type, word);
            state.extend(global.words(world).iter().map(shown));
        }
        state.extend(run.session().scenery().words);

        // The scenery may grow or shrink, and ends at a zero.
        state.resize(state.len().max(self.state.len()), 0);
        self.state.resize(state.len(), 0);
        let changes = state.iter().zip(&self.state).map(|(new, old)| new.wrapping_sub(*old));
        let changes = encode_changes(changes.enumerate().filter(|&(_, change)| change != 0));
        self.state = state;
        let threads = self.threads.take(run, self.legend);
        let frame = Frame(changes, std::mem::take(&mut self.events), threads);
        self.numbers += FRAME_COST + frame.0.len() + frame.1.numbers() + frame.2.len();
        self.frames.push(frame);
        if self.numbers + self.threads.numbers() > MAX_NUMBERS {
            let advice = match world.frame() {
                0 => "`start` alone passes it".to_owned(),
                frame => format!("end it before frame {frame} with --frames"),
            };
            return Err(Error::unable(format_args!(
                "the run is too long for a page, whose limit is {MAX_NUMBERS} numbers; {advice}"
            )));
        }
        Ok(())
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
            // A browser keeps two bytes for a character, and eight for a number.
            self.numbers += if self.texts.contains_key(&text) { 0 } else { 16 + text.len() / 4 };
            if self.numbers <= MAX_NUMBERS {
                let text = self.text(text);
                self.log(Happening::Log as i32, &[text]);
            }
        }
    }

    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        let declared = self.legend.events.get(usize::from(event.id.0));
        let mut arguments = event.arguments.to_vec();
        for (word, &(_, value_type)) in
            arguments.iter_mut().zip(declared.iter().flat_map(|it| &it.parameters))
        {
            *word = for_the_page(self.legend, value_type, *word);
        }
        self.log(Happening::Declared as i32 + i32::from(event.id.0), &arguments);
    }

    fn spawned(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.spawns = self.spawns.wrapping_add(1).max(1);
        self.serials[usize::from(entity.slot().0)] = self.spawns;
        self.note(Happening::Spawn, entity, &[]);
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.is_due[usize::from(entity.slot().0)] = false;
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
        let text = self.text(self.legend.quirk(quirk).to_owned());
        self.log(Happening::Quirk as i32, &[text]);
    }
}
