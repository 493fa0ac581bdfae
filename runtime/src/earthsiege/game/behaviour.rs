//! Entering a behaviour, which both the dispatcher and a hit do.

use crate::earthsiege::bindings::{Behaviour, Event, Fields, Globals};
use crate::{Context, Entity, Fault};

const STAGGER_STEP: u16 = 13;
/// The bits of the stagger that are added to a period.
const STAGGER_MASK: u16 = 15;

/// How long a behaviour runs before it is reconsidered, in the units of `ratio`.
fn period(behaviour: u8) -> Option<i32> {
    use Behaviour as Is;
    Some(match behaviour {
        Is::DECIDING | Is::DEAD | Is::DISABLED | Is::FLYER_DECIDING => 0,
        Is::PLAYER | Is::PATROLLING..=Is::GUARDING | Is::RAMMING | Is::IN_LIMBO => 10,
        Is::FLYER_SLEEPING | Is::FLYER_DEAD => 500,
        Is::FLYER_PATROLLING | Is::FLYER_SEARCH_AND_DESTROY | Is::FLYER_SCOUTING => 5000,
        Is::FLEEING => 30_000,
        Is::ATTACKING..=Is::ATTACKING_FLYER | Is::DRIVING_OFF | Is::FLYER_ATTACKING => 50_000,
        _ => return None,
    })
}

pub fn enter(context: &mut Context<'_>, actor: Entity<'_>, behaviour: u8) -> Result<(), Fault> {
    let period = period(behaviour)
        .ok_or(Fault::host_value("there is no such behaviour", behaviour.into()))?;
    let stagger = context.world().stagger().wrapping_add(STAGGER_STEP);
    context.world().set_stagger(stagger);
    actor.set_has_behaviour(true);
    actor.set_behaviour(behaviour);
    actor.set_countdown(period + i32::from(stagger & STAGGER_MASK));
    actor.set_ticks(0);
    actor.set_updated(false);
    actor.set_first_entry(true);
    actor.scratch().fill_from(core::iter::repeat(0));
    Event::Entered { actor: actor.id(), behaviour }.emit(context);
    Ok(())
}
