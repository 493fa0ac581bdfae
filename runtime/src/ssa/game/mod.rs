//! The game as a host: its data, its state and the order of its frame.

mod animation;
mod checks;
mod group_members;
mod intrinsics;
mod lines;
mod markers;
mod particles;
mod pickups;
mod scripts;
mod senses;
mod state;
mod things;

pub use animation::Animations;
pub(super) use animation::FIRST_EVENT;
pub use state::State;

use super::bindings::{self, Fields, Globals};
use super::kinds::{has_handler, is_player};
use super::map::Map;
use super::math::Trigonometry;
use super::movers::{Mover, MoverError, Switches};
use super::space::{Cells, Space};
use crate::{
    Context, Entity, Failure, Fault, Frame, Game, Interface, IntrinsicId, Observer, Role, World,
};
use camwheel_vm::level_script::{Address, Memory, Scripts};
use pickups::Touched;

/// Everything about a level that never changes. All of it is borrowed, so it can stay in flash.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stage<'a> {
    /// The walls and sectors.
    pub map: Map<'a>,
    /// The cartridge's tables, or the formula's.
    pub trigonometry: Trigonometry<'a>,
    /// The records of the doors and lifts.
    pub movers: &'a [[u8; Mover::SIZE]],
    /// The two textures by which a switch is on from the start.
    pub switch_on_textures: [&'a [u8]; 2],
    /// The level scripts and the spawn types.
    pub scripts: Scripts<'a>,
    /// The cartridge's animations, or stand-ins.
    pub animations: Animations<'a>,
    /// The map's place among the cartridge's, from 0. A hazard and the place of two objects depend on it.
    pub map_index: u8,
    /// Whether the map's things and the players are placed before the program's `start`, as in a real level.
    pub places_things: bool,
    /// Types that the scheduler passes over, although the original has a handler for them.
    pub passive: &'a [u16],
}

impl<'a> Stage<'a> {
    /// A map with no movers and no scripts, the formula's trigonometry and stand-in animations.
    pub const fn new(map: Map<'a>) -> Self {
        let scripts = Scripts::new(Memory::new(Address(0), &[]), &[], &[]);
        Self {
            map,
            trigonometry: Trigonometry::FORMULA,
            movers: &[],
            switch_on_textures: Switches::AUTHORED_ON,
            scripts,
            animations: Animations::STAND_IN,
            map_index: 0,
            places_things: false,
            passive: &[],
        }
    }
}

/// Serious Sam Advance, as the host of programs that `use ssa;`.
#[derive(Clone, Debug)]
pub struct Ssa<'a> {
    stage: Stage<'a>,
    state: State,
    touched: Touched,
    /// The stage's, which reads the whole map.
    fingerprint: u32,
}

impl<'a> Ssa<'a> {
    /// A level with its doors, lifts and switches as they begin, and nothing in it yet.
    pub fn new(stage: Stage<'a>) -> Result<Self, MoverError> {
        let (state, fingerprint) = (State::of(&stage)?, stage.fingerprint());
        Ok(Self { state, stage, touched: Touched::default(), fingerprint })
    }

    /// Its data.
    pub const fn stage(&self) -> &Stage<'a> {
        &self.stage
    }

    /// What it keeps beside the world.
    pub const fn state(&self) -> &State {
        &self.state
    }

    /// The same, to change between frames.
    pub const fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    /// The map, with the bodies that are in it.
    #[doc(hidden)]
    pub fn space<'s>(&'s mut self, world: &'s World<'s>) -> Space<'s> {
        self.for_a_move(world).0
    }

    /// The map, and the list of what a move in it touches.
    fn for_a_move<'s>(&'s mut self, world: &'s World<'s>) -> (Space<'s>, &'s mut Touched) {
        let (map, trigonometry) = (&self.stage.map, self.stage.trigonometry);
        let State { heights, cells, .. } = &mut self.state;
        (Space { map, trigonometry, heights, cells, world }, &mut self.touched)
    }

    /// Puts a body that the host has spawned and filled in into the map. A player takes the index that its type gives.
    pub fn place(&mut self, context: &mut Context<'_>, body: Entity<'_>) -> Result<(), Fault> {
        if is_player(body.kind()) {
            let index = body.kind() - bindings::Type::PLAYER_1;
            body.set_player_index(index as u8);
            context.world().player_bodies().set(index.into(), body.id());
        }
        self.space(context.world()).insert(body)
    }
}

impl Game for Ssa<'_> {
    fn interface(&self) -> Interface<'static> {
        bindings::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        bindings::dispatch(self, intrinsic, context)
    }

    fn role(&self, kind: u16) -> Role {
        match kind {
            _ if self.stage.passive.contains(&kind) => Role::Passive,
            _ if has_handler(kind) => Role::Required,
            _ => Role::Optional,
        }
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        if usize::from(frame.world().pool().capacity()) > Cells::MAX_BODIES {
            return Err(Fault::host_value(
                "the pool is larger than this game's limit",
                Cells::MAX_BODIES as i32,
            )
            .into());
        }
        if self.stage.places_things {
            self.place_things(&mut frame.context())?;
        }
        if frame.defines(bindings::ENTER_LEVEL_EXPORT) {
            bindings::enter_level(self, frame)?;
        }
        frame.run_start(self)
    }

    /// The original's order (recovered). So a script started by an entity runs in this frame, while what a script or a
    /// weapon spawns first runs in the next.
    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.touched.clear();
        frame.run_entities(self)?;
        self.step_movers(&mut frame.context());
        self.run_scripts(&mut frame.context())?;
        let is_match = frame.world().players() > 1;
        if is_match && frame.defines(bindings::RESPAWN_PICKUPS_EXPORT) {
            bindings::respawn_pickups(self, frame)?;
        }
        self.stage.animations.advance_all(frame.world());
        if frame.defines(bindings::RUN_WEAPONS_EXPORT) {
            bindings::run_weapons(self, frame)?;
        }
        if is_match && frame.defines(bindings::RUN_LINK_EXPORT) {
            bindings::run_link(self, frame)?;
        }
        if self.state.scripts.exit_requested() && frame.defines(bindings::FINISH_LEVEL_EXPORT) {
            bindings::finish_level(self, frame)?;
        }
        Ok(())
    }

    fn outcome(&self) -> Option<&'static str> {
        self.state.scripts.exit_requested().then_some("exit")
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        self.state.encode(write);
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        State::decode(words, &self.stage).map(|state| self.state = state).is_some()
    }

    fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    fn check(&self, world: &World<'_>) -> Result<(), &'static str> {
        self.check_level(world)
    }
}
