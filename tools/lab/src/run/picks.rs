//! Refs that are chosen as a run goes, so that each names a living entity, even once the program has been edited.

use camwheel_runtime::{
    Array, CodeIndex, Entity, Global, Program, Ref, Slot, SymbolClass, ValueType, World,
};
use camwheel_vm::image::Occasion;
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    program::Variable,
    suggestion,
};

/// A way to choose a living entity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pick {
    /// The one in this slot, if it will do. Otherwise this counts round those that will, in the live order.
    pub slot: u16,
    /// Only an entity of this controller will do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controller: Option<String>,
}

/// A word of an input that names an entity from a frame on. Between frames, it becomes none if that has been released.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefInput {
    /// The first frame that sees it, from 1.
    pub frame: u32,
    /// The input.
    pub name: String,
    /// Which of its words.
    pub element: u16,
    /// `None` for none.
    pub pick: Option<Pick>,
}

/// A pick, with its controller looked up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picker {
    slot: Slot,
    /// A controller may have several kinds, which all lead here.
    routine: Option<CodeIndex>,
}

fn routine_of(program: &Program<'_>, kind: u16) -> Option<CodeIndex> {
    program.entry(Occasion::Controller, kind).map(|entry| entry.start(program))
}

impl Pick {
    pub(crate) fn picker(&self, program: &Program<'_>) -> Result<Picker> {
        let all = || program.symbols().filter(|symbol| symbol.class == SymbolClass::Controller);
        let routine = self.controller.as_deref().map(|name| {
            let found = all().find(|symbol| symbol.name() == name);
            found.and_then(|symbol| routine_of(program, symbol.index)).ok_or_else(|| {
                let hint = suggestion::hint(name, all().map(|symbol| symbol.name()));
                Error::unable(format_args!(
                    "the program has no controller `{}`; {}",
                    name.escape_debug(),
                    hint.as_deref().unwrap_or("it has none")
                ))
            })
        });
        Ok(Picker { slot: Slot(self.slot), routine: routine.transpose()? })
    }
}

impl Picker {
    /// `None` if no living entity will do.
    pub(super) fn pick(self, program: &Program<'_>, world: &World<'_>) -> Option<Ref> {
        let will_do = |entity: &Entity<'_>| {
            self.routine.is_none() || routine_of(program, entity.kind()) == self.routine
        };
        let others = || world.pool().live().filter(will_do);
        let counted = || others().nth(usize::from(self.slot.0).checked_rem(others().count())?);
        world.pool().occupant(self.slot).filter(will_do).or_else(counted).map(Entity::id)
    }
}

/// A plan's ref inputs, as a run sets them.
pub(super) struct RefInputs<'a> {
    /// Those still to come, the soonest last, each with its frame and its word among the globals.
    pending: Vec<(u32, u16, Option<Picker>)>,
    places: Vec<Array<'a, i32>>,
}

impl<'a> RefInputs<'a> {
    pub fn new(inputs: &[RefInput], program: &Program<'_>, world: &World<'a>) -> Result<Self> {
        let looked_up = inputs.iter().rev().map(|RefInput { frame, name, element, pick }| {
            let symbol = Variable::find(program, SymbolClass::Input, name)?.symbol;
            if symbol.value_type != ValueType::Ref || *element >= symbol.words {
                return Err(Error::unable(format_args!("{symbol}: the run's ref does not fit")));
            }
            let picker = pick.as_ref().map(|pick| pick.picker(program)).transpose()?;
            Ok((*frame, symbol.index + element, picker))
        });
        let pending: Vec<_> = looked_up.collect::<Result<_>>()?;
        let mut words = Vec::from_iter(pending.iter().map(|&(_, word, _)| word));
        words.sort_unstable();
        words.dedup();
        let places = words.into_iter().map(|word| world.array(Global::at(word), 1)).collect();
        Ok(Self { pending, places })
    }

    /// Sets those that are due by a frame.
    pub fn set_for(&mut self, frame: u32, program: &Program<'_>, world: &World<'_>) {
        while let Some((_, word, picker)) = self.pending.pop_if(|&mut (due, ..)| due <= frame) {
            let picked = picker.and_then(|picker| picker.pick(program, world));
            world.set(Global::at(word), picked.unwrap_or(Ref::NONE));
        }
        self.forget_released(world);
    }

    /// A host that keeps a ref does this too, so a program is not to blame if it is left undone.
    pub fn forget_released(&self, world: &World<'_>) {
        for place in &self.places {
            if !place.iter().all(|word| world.pool().is_alive(Ref::from_word(word))) {
                place.fill_from([Ref::NONE.to_word()]);
            }
        }
    }

    /// Passes over those up to a frame.
    pub fn catch_up(&mut self, frame: u32) {
        self.pending.retain(|&(due, ..)| due > frame);
    }
}
