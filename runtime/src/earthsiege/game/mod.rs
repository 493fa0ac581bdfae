//! The game as a host: its HERCs, their state and the order of its frame.

mod aftermath;
mod behaviour;
mod entrant;
mod gunnery;
mod herc;
mod intrinsics;
mod rays;
mod relay;

pub use entrant::Entrant;

use camwheel_vm::image::Checksum;

use super::bindings::{self, Fields, Globals};
use super::{Actor, Battlefield};
use crate::{
    Context, Failure, Fault, Frame, Game, Interface, IntrinsicId, Observer, Ref, Word, World,
};
use herc::Herc;

/// The most HERCs in a battle.
pub const MAX_HERCS: usize = 16;
/// The shortest and the longest frame, to which the game clamps `ratio`.
pub const RATIO_RANGE: core::ops::RangeInclusive<i16> = 64..=450;

/// The native state of an entrant that has been placed.
#[derive(Clone, Copy, Debug)]
struct Unit {
    body: Ref,
    actor: Actor,
}

/// Earthsiege, as the host of programs that `use earthsiege;`.
///
/// The entrants are a borrowed slice, or any other list. They and the files behind them are only read, so they can stay
/// in flash.
#[derive(Clone, Debug)]
pub struct Earthsiege<'a, L = &'a [Entrant<'a>]> {
    entrants: L,
    battlefield: Battlefield<'a>,
    /// One for each entrant, in the same order, from `start` on.
    units: heapless::Vec<Unit, MAX_HERCS>,
}

impl<'a, L: AsRef<[Entrant<'a>]>> Earthsiege<'a, L> {
    /// A battle whose HERCs are yet to be placed. Starting it with more than [`MAX_HERCS`] is a fault.
    pub fn new(entrants: L, battlefield: Battlefield<'a>) -> Self {
        Self { entrants, battlefield, units: heapless::Vec::new() }
    }

    /// Each HERC that has been placed, in stored order, with its entity and its state.
    pub fn hercs(&self) -> impl Iterator<Item = (&Entrant<'a>, Ref, &Actor)> {
        let pairs = self.entrants.as_ref().iter().zip(&self.units);
        pairs.map(|(entrant, unit)| (entrant, unit.body, &unit.actor))
    }

    /// The HERC that a ref names.
    fn herc<'h, 'c>(
        &'h mut self,
        context: &Context<'c>,
        body: Ref,
    ) -> Result<Herc<'h, 'a, 'c>, Fault> {
        let entity = context.entity(body)?;
        let mut pairs = self.entrants.as_ref().iter().zip(&mut self.units);
        let (entrant, unit) = pairs
            .find(|(_, unit)| unit.body == body && context.pool().is_alive(body))
            .ok_or(Fault::host("this entity is not one of the scenario's HERCs"))?;
        let battlefield = &mut self.battlefield;
        Ok(Herc { entrant, body: entity, actor: &mut unit.actor, battlefield })
    }

    fn place_entrants(&mut self, context: &mut Context<'_>) -> Result<(), Fault> {
        self.units.clear();
        self.choose_effects(context.world());
        for entrant in self.entrants.as_ref() {
            let body = context
                .spawn(bindings::Type::HERC)
                .ok_or(Fault::host("the pool has no slot for one of the HERCs"))?;
            let mut actor = Actor::new(&entrant.chassis);
            Herc { entrant, body, actor: &mut actor, battlefield: &mut self.battlefield }
                .place(context)?;
            self.units.push(Unit { body: body.id(), actor }).map_err(|_| {
                Fault::host_value("there are more HERCs than the limit", MAX_HERCS as i32)
            })?;
        }
        Ok(())
    }

    /// Runs the sensors' timers.
    fn pass_time(&mut self, world: &World<'_>) {
        for Unit { body, actor } in &mut self.units {
            actor.ecm_timer = actor.ecm_timer.saturating_sub(world.ratio()).max(0);
            if world.pool().entity(*body).is_ok_and(|body| body.is_player()) {
                actor.rearm_warning();
            }
        }
    }

    fn decoded(&mut self, words: &mut impl Iterator<Item = i32>) -> Option<()> {
        let battlefield = self.battlefield.decode(words)?;
        let placed = self.entrants.as_ref().get(..usize::try_from(words.next()?).ok()?)?;
        let mut units = heapless::Vec::new();
        for entrant in placed {
            let body = Word::from_word(words.next()?);
            units.push(Unit { body, actor: Actor::decode(words, &entrant.chassis)? }).ok()?;
        }
        words.next().is_none().then(|| (self.battlefield, self.units) = (battlefield, units))
    }
}

impl<'a, L: AsRef<[Entrant<'a>]>> Game for Earthsiege<'a, L> {
    fn interface(&self) -> Interface<'static> {
        bindings::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        bindings::dispatch(self, intrinsic, context)
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        self.place_entrants(&mut frame.context())?;
        frame.run_start(self)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        let world = frame.world();
        world.set_ratio(world.ratio().clamp(*RATIO_RANGE.start(), *RATIO_RANGE.end()));
        self.pass_time(world);
        self.run_effects(&mut frame.context());
        frame.run_entities(self)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        self.battlefield.encode(write);
        write(self.units.len() as i32);
        for Unit { body, actor } in &self.units {
            write(body.to_word());
            actor.encode(write);
        }
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        self.decoded(words).is_some()
    }

    fn can_follow_moves(&self) -> bool {
        true
    }

    fn follow_moves(&mut self, moved: &dyn Fn(Ref) -> Ref) {
        self.units.iter_mut().for_each(|unit| unit.body = moved(unit.body));
        if let Some(effects) = self.battlefield.effects_mut() {
            effects.follow_moves(moved);
        }
    }

    fn fingerprint(&self) -> u32 {
        let entrants = self.entrants.as_ref().iter();
        entrants.fold(Checksum::of(&[]), |sum, entrant| entrant.add_to(sum)).0
    }

    fn check(&self, _: &World<'_>) -> Result<(), &'static str> {
        self.hercs().try_for_each(|(entrant, _, actor)| actor.check(&entrant.chassis))
    }
}
