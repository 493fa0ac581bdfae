//! The most that a program can take, as its verifier has proved.

use std::{cmp::Reverse, collections::HashMap};

use camwheel_runtime::{Budget, MessageId, Program, SymbolClass, slot_bytes, state_words};
use camwheel_vm::{
    CodeIndex,
    image::{Home, Occasion},
};
use serde::Serialize;

use super::{Legend, NamedPool, Path, PoolLayout, WORD_BYTES, path, slots};
use crate::{
    error::{Error, Result},
    suggestion,
};

/// A program's sizes and worst cases. It serialises as `check --json`.
#[derive(Clone, Debug, Serialize)]
pub struct Bounds {
    /// Slots in all the pools.
    pub slots: u16,
    /// The state that each slot of the widest pool costs.
    pub slot_bytes: usize,
    /// What fills the slots of each pool.
    pub pools: Vec<PoolLayout>,
    /// All the state, slots included.
    pub state_bytes: usize,
    /// The image without its debug data.
    pub stripped_image_bytes: usize,
    /// The updates that are counted of each controller, then the invariants.
    pub max_frame_instructions: u64,
    /// One update, by first kind.
    pub controllers: Vec<Bound>,
    /// The `start` block, if there is one.
    pub start: Option<Bound>,
    /// One call.
    pub exports: Vec<Bound>,
    /// One check, over all the entities that it covers. Known quirks come last.
    pub invariants: Vec<Bound>,
}

/// The worst case of one way into a program.
#[derive(Clone, Debug, Serialize)]
pub struct Bound {
    /// As declared.
    pub name: String,
    /// The kinds that a controller runs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<u16>,
    /// Instructions, without the time inside intrinsics.
    pub max_instructions: u32,
    /// Calls of `extern fn`s.
    pub max_intrinsic_calls: u32,
    /// Return addresses and loop counters, which are part of the state.
    pub max_stack_bytes: usize,
    /// For a controller, how many of its updates the frame's bound counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counted_updates: Option<u32>,
    /// Its costliest path and those of the functions on it, if they were asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paths: Vec<Path>,
    #[serde(skip)]
    pub(super) start: CodeIndex,
}

impl Bounds {
    /// Gathers a program's bounds, with its walks of the pool charged whichever version it has.
    pub fn of(stored: &Program<'_>) -> Result<Self> {
        let recounted = camwheel_compiler::recounted(stored).map_err(Error::unable)?;
        let program = &Program::load(&recounted, &Budget::UNLIMITED).map_err(Error::unable)?;
        let legend = Legend::of(program)?;
        let (image, shape) = (program.image(), program.image().shape);
        let exports: HashMap<u16, &str> = image
            .symbols()
            .filter(|symbol| symbol.class == SymbolClass::Export)
            .map(|symbol| (symbol.index, symbol.name()))
            .collect();
        let mut bounds = Self {
            slots: shape.capacity,
            slot_bytes: slot_bytes(shape),
            pools: Vec::new(),
            state_bytes: state_words(shape) * WORD_BYTES,
            stripped_image_bytes: camwheel_compiler::strip(stored).len(),
            max_frame_instructions: program.frame_instructions(),
            controllers: Vec::new(),
            start: None,
            exports: Vec::new(),
            invariants: Vec::new(),
        };
        let mut positions = HashMap::new();
        for entry in image.entries() {
            let Some(routine) = image.routine(entry.start) else { continue };
            let bound = |name: Option<&str>| Bound {
                name: name.map_or_else(|| format!("{:#04X}", entry.key), str::to_owned),
                kinds: Vec::new(),
                max_instructions: routine.cost.instructions,
                max_intrinsic_calls: routine.cost.intrinsic_calls,
                max_stack_bytes: usize::from(routine.stack_words()) * WORD_BYTES,
                counted_updates: None,
                paths: Vec::new(),
                start: entry.start,
            };
            match entry.occasion {
                Occasion::Start => bounds.start = Some(bound(Some("start"))),
                Occasion::Export => bounds.exports.push(bound(exports.get(&entry.key).copied())),
                Occasion::Invariant | Occasion::Quirk => {
                    bounds.invariants.push(bound(Some(legend.message(MessageId(entry.key)))));
                }
                Occasion::Controller => {
                    let name = legend.controller(entry.key);
                    let position = *positions.entry((entry.start.0, name)).or_insert_with(|| {
                        bounds.controllers.push(bound(name));
                        bounds.controllers.len() - 1
                    });
                    bounds.controllers[position].kinds.push(entry.key);
                }
            }
        }
        bounds.pools = slots::pools(&legend, &bounds.controllers);
        count_updates(&legend, &mut bounds.controllers);
        Ok(bounds)
    }

    /// Every bound, with what the source calls it: `controller`, `export`, `invariant`, or nothing for `start`.
    pub fn each(&self) -> impl Iterator<Item = (&'static str, &Bound)> {
        (self.controllers.iter().map(|bound| ("controller", bound)))
            .chain(self.start.iter().map(|bound| ("", bound)))
            .chain(self.exports.iter().map(|bound| ("export", bound)))
            .chain(self.invariants.iter().map(|bound| ("invariant", bound)))
    }

    /// Finds the costliest path of each bound that has this name, or with no name of the costliest controller.
    pub fn explain(&mut self, stored: &Program<'_>, name: Option<&str>) -> Result {
        let costliest = self.controllers.iter().rev().max_by_key(|bound| bound.max_instructions);
        let name = name.or(costliest.or(self.start.as_ref()).map(|bound| &*bound.name));
        let name = name.ok_or_else(|| Error::unable("the program has no controller to explain"))?;
        let (name, known) = (name.to_owned(), || self.each().map(|(_, bound)| &*bound.name));
        if !known().any(|known| known == name) {
            let hint = suggestion::hint(&name, known()).unwrap_or_else(|| "it has none".to_owned());
            return Err(Error::unable(format_args!("the program has no bound `{name}`; {hint}")));
        }
        let recounted = camwheel_compiler::recounted(stored).map_err(Error::unable)?;
        let program = Program::load(&recounted, &Budget::UNLIMITED).map_err(Error::unable)?;
        let debug = Legend::of(&program)?.debug;
        let bounds = (self.controllers.iter_mut().chain(&mut self.start))
            .chain(self.exports.iter_mut().chain(&mut self.invariants));
        for bound in bounds.filter(|bound| bound.name == name) {
            bound.paths = path::paths(program.image(), &debug, bound.start);
        }
        Ok(())
    }
}

/// Each pool's turns go to its costliest controllers first, as many to each as its `max` allows.
fn count_updates(legend: &Legend<'_>, controllers: &mut [Bound]) {
    let image = legend.program.image();
    let turns = |pool: &NamedPool<'_>| image.shape.schedule.most_turns(pool.slots.len() as u16);
    let mut turns_left = Vec::from_iter(legend.pools.iter().map(turns));
    let mut by_cost = Vec::from_iter(controllers);
    by_cost.sort_by_key(|bound| Reverse(bound.max_instructions));
    for bound in by_cost {
        let Home { pool, most } = image.pool_table().home_of(bound.kinds[0]);
        let Some(left) = turns_left.get_mut(usize::from(pool)) else { continue };
        let counted = most.map_or(*left, |most| (*left).min(most.into()));
        *left -= counted;
        bound.counted_updates = Some(counted);
    }
}
