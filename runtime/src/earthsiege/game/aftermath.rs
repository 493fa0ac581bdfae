//! The effects' part of a frame.

use super::herc::bare_pose;
use super::{Earthsiege, Entrant};
use crate::earthsiege::bindings::{Declared, Event, Globals};
use crate::earthsiege::math::Vector;
use crate::earthsiege::{Effects, EjectedWeapon, Pose, Sight, Smoke};
use crate::{Context, Ref, World};

/// Where effects are not timed, one smoke ends in every so many frames, and one explosion in each.
const SMOKE_PERIOD: u32 = 64;

fn locate<'e, 'a: 'e>(
    mut hercs: impl Iterator<Item = (&'e Entrant<'a>, Ref)>,
    world: &World<'_>,
    smoke: &Smoke,
) -> Option<Vector> {
    let (entrant, body) =
        hercs.find(|&(_, body)| body == smoke.owner && world.pool().is_alive(body))?;
    let pose = Pose { parts: entrant.pose.parts, ..bare_pose(world.pool().entity(body).ok()?) };
    Some(pose.locate(smoke.part, smoke.offset))
}

impl<'a, L: AsRef<[Entrant<'a>]>> Earthsiege<'a, L> {
    /// The smoke and the weapons in the air. None before `start`, and for an image that was built before they were kept.
    pub fn effects(&self) -> Option<&Effects> {
        self.battlefield.effects()
    }

    /// Where smoke rises now, unless its HERC has been released.
    pub fn locate_smoke(&self, world: &World<'_>, smoke: &Smoke) -> Option<Vector> {
        locate(self.hercs().map(|(entrant, body, _)| (entrant, body)), world, smoke)
    }

    /// An older image keeps the state, and so the hashes, that its replays hold.
    pub(super) fn choose_effects(&mut self, world: &World<'_>) {
        if Declared::SMOKE_PUFF.is_in(world) {
            self.battlefield.time_effects();
        }
    }

    pub(super) fn run_effects(&mut self, context: &mut Context<'_>) {
        let world = context.world();
        self.choose_effects(world);
        let (field, units) = (&mut self.battlefield, &self.units);
        if field.effects().is_none() {
            field.set_free_explosions(field.free_explosions() + 1);
            field.set_free_smoke(
                field.free_smoke() + u8::from(world.frame().is_multiple_of(SMOKE_PERIOD)),
            );
        }
        let hercs = self.entrants.as_ref().iter().zip(units.iter().map(|unit| unit.body));
        field.pass_time(world.ratio(), |sight| match sight {
            Sight::Puff(smoke) => {
                if let Some([x, y, z]) = locate(hercs.clone(), world, &smoke) {
                    Event::SmokePuff { herc: smoke.owner, x, y, z }.emit(context);
                }
            }
            Sight::Flying(EjectedWeapon { weapon, position: [x, y, z], pitch, .. }) => {
                Event::WeaponTumbled { weapon: weapon.index() as u8, x, y, z, pitch: pitch.0 }
                    .emit(context);
            }
            Sight::Landed(EjectedWeapon { weapon, position: [x, y, _], .. }) => {
                Event::WeaponLanded { weapon: weapon.index() as u8, x, y }.emit(context);
            }
        });
    }
}
