//! What scripts do in a run: their instructions and the events, in order.

use camwheel_runtime::{CodeIndex, Event, Observer, World};
use serde::Serialize;

use super::Decoder;
use crate::{
    error::{Error, Result},
    program::{Legend, ScriptAddress},
};

/// The most that is kept between two calls of [`Journal::take`].
const MOST_MOMENTS: usize = 1 << 20;

/// An observer that keeps a [`Moment`] for each instruction of some formats, and for each event.
#[derive(Debug)]
pub struct Journal<'a> {
    legend: &'a Legend<'a>,
    decoders: Vec<Decoder<'a>>,
    keeps_instructions: bool,
    instructions: u64,
    moments: Vec<Moment>,
}

/// One thing that happened.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// 0 for `start`.
    pub frame: u32,
    /// That of `self`, if there is one.
    pub slot: Option<u16>,
    /// Its controller's name.
    pub controller: Option<String>,
    /// What it was.
    #[serde(flatten)]
    pub deed: Deed,
    /// The instruction, or the event with its arguments.
    pub text: String,
}

/// What a [`Moment`] is.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Deed {
    /// A script's instruction was begun.
    Instruction {
        /// Its format's name.
        format: String,
        /// Where it is.
        address: u32,
    },
    /// An event was emitted.
    Event {
        /// Its name.
        event: String,
    },
}

impl<'a> Journal<'a> {
    /// For the formats of these decoders. Without `keeps_instructions`, it only counts those.
    pub fn new(
        legend: &'a Legend<'a>,
        decoders: Vec<Decoder<'a>>,
        keeps_instructions: bool,
    ) -> Self {
        Self { legend, decoders, keeps_instructions, instructions: 0, moments: Vec::new() }
    }

    /// What has happened since the last call. Make one after each frame.
    pub fn take(&mut self) -> Result<Vec<Moment>> {
        match self.moments.get(MOST_MOMENTS) {
            Some(Moment { frame, .. }) => Err(Error::unable(format_args!(
                "frame {frame} has more than {MOST_MOMENTS} instructions and events, which is too many to print"
            ))),
            None => Ok(std::mem::take(&mut self.moments)),
        }
    }

    /// How many instructions there have been in all.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    fn note(&mut self, world: &World<'_>, what: impl FnOnce() -> (Deed, String)) {
        if self.moments.len() <= MOST_MOMENTS {
            let (entity, (deed, text)) = (world.pool().entity(world.this()).ok(), what());
            let controller =
                entity.and_then(|it| self.legend.controller(it.kind())).map(str::to_owned);
            let slot = entity.map(|entity| entity.slot().0);
            self.moments.push(Moment { frame: world.frame(), slot, controller, deed, text });
        }
    }
}

impl Observer for Journal<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        let Some(ScriptAddress { format, address }) = self.legend.fetched(world, at) else {
            return;
        };
        let name = &self.legend.format(format).name;
        let Some(&decoder) = self.decoders.iter().find(|it| it.format().name == *name) else {
            return;
        };
        self.instructions += 1;
        if self.keeps_instructions {
            self.note(world, || {
                (Deed::Instruction { format: name.clone(), address }, decoder.describe(address))
            });
        }
    }

    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        let legend = self.legend;
        let Some(declared) = legend.events.get(usize::from(event.id.0)) else { return };
        self.note(world, || {
            let given = declared.parameters.iter().zip(&declared.groups).zip(event.arguments);
            let shown = given.map(|((&(name, value_type), &group), &word)| {
                format!("{name}: {}", legend.named(value_type, group, word))
            });
            let text = format!("{}({})", declared.name, Vec::from_iter(shown).join(", "));
            (Deed::Event { event: declared.name.to_owned() }, text)
        });
    }
}
