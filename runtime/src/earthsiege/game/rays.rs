//! Handing a ray to the ground and to the HERCs.

use super::{Earthsiege, Entrant, Herc};
use crate::earthsiege::bindings::Event;
use crate::earthsiege::{Event as Effect, Ray, Shot, Side};
use crate::{Context, Fault, Ref};

const SEVERAL_VICTIMS: &str = "one shot struck several HERCs";

/// What a ray carries, and whose it is.
pub struct Attack {
    pub shooter: Ref,
    pub side: Side,
    pub shot: Shot,
}

impl<'a, L: AsRef<[Entrant<'a>]>> Earthsiege<'a, L> {
    /// Offers a ray to every other HERC, and ends it at the last that it struck. Gives that one, or none.
    pub(super) fn cast(
        &mut self,
        context: &mut Context<'_>,
        Attack { shooter, side, shot }: &Attack,
        ray: &mut Ray,
    ) -> Result<Ref, Fault> {
        let pool = context.pool();
        let (mut struck, mut result) = (Ref::NONE, Ok(()));
        let pairs = self.entrants.as_ref().iter().zip(&mut self.units);
        let others = pairs.filter(|(_, unit)| unit.body != *shooter && pool.is_alive(unit.body));
        let impact = ray.visit(others, |(entrant, unit), ray| {
            let (body, battlefield) = (pool.entity(unit.body).ok()?, &mut self.battlefield);
            let impact = Herc { entrant, body, actor: &mut unit.actor, battlefield }
                .suffer(context, |victim| victim.ray(ray, shot, *side))
                .inspect_err(|&fault| result = Err(fault))
                .ok()??;
            if !core::mem::replace(&mut struck, unit.body).is_none() {
                context.quirk(SEVERAL_VICTIMS, unit.body);
            }
            Some(impact)
        });
        ray.reach = impact.map_or(ray.reach, |impact| impact.distance);
        result.map(|()| struck)
    }

    /// Ends a ray at the ground or at a HERC. Gives whether it met either, and the HERC (0x1f1d0).
    pub(super) fn hand_over(
        &mut self,
        context: &mut Context<'_>,
        attack: &Attack,
        ray: &mut Ray,
    ) -> Result<(bool, Ref), Fault> {
        let meets_ground = ray.meet_ground();
        let victim = self.cast(context, attack, ray)?;
        if meets_ground && victim.is_none() {
            let ([x, y, z], field) = (ray.end(), &mut self.battlefield);
            let choice = field.primary.below(4) as usize;
            if let Some(&id) = attack.shot.ground_effects.get(choice) {
                field.explode(id, [x, y, z.max(0)], &mut |effect| {
                    if let Effect::Explosion { id, at: [x, y, z], .. } = effect {
                        Event::Explosion { id, x, y, z }.emit(context);
                    }
                });
            }
        }
        Ok((meets_ground || !victim.is_none(), victim))
    }
}

/// Sends the event `shot`.
pub fn report_shot(context: &mut Context<'_>, shooter: Ref, victim: Ref, ray: &Ray) {
    let ([from_x, from_y, from_z], [to_x, to_y, to_z]) = (ray.frame.origin, ray.end());
    Event::Shot { shooter, victim, from_x, from_y, from_z, to_x, to_y, to_z }.emit(context);
}
