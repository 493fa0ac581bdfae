//! What the controllers ask about a HERC's weapons, and the rays that those cast.

use super::rays::{Attack, report_shot};
use super::{Earthsiege, Entrant, Herc};
use crate::earthsiege::bindings::{Fields, LoadKind, NO_PROJECTILE};
use crate::earthsiege::files::{Flight, Projectile, Weapon};
use crate::earthsiege::math::{self, Angle, Frame};
use crate::earthsiege::{Aim, FittedWeapon, Ray, Shot, Side};
use crate::{Context, Entity, Fault, Ref};

const BEAM_RADIUS: i16 = 200;
const NO_SUCH_PROJECTILE: &str = "there is no such projectile";

/// The parts of the interface's `Load`.
pub type Load = (i16, i16, i16, i16, i16, i16, i16, i16);

impl<'a> Entrant<'a> {
    /// The weapon in a slot, and its record.
    pub(super) fn armament(&self, slot: u8) -> Result<(FittedWeapon, Weapon<'a>), Fault> {
        self.chassis
            .weapons()
            .find(|fitted| fitted.slot.index() == usize::from(slot))
            .and_then(|fitted| Some((fitted, self.weapons.weapon(fitted.weapon)?)))
            .ok_or(Fault::host_value("this slot has no weapon", slot.into()))
    }

    pub(super) fn projectile(&self, number: i16) -> Result<Projectile, Fault> {
        let found = usize::try_from(number).ok().and_then(|at| self.weapons.projectiles.get(at));
        found.ok_or(Fault::host_value(NO_SUCH_PROJECTILE, number.into()))
    }

    /// What the weapon in a slot fires.
    pub(super) fn load(&self, slot: u8) -> Result<Load, Fault> {
        let (fitted, Weapon { barrels, .. }) = self.armament(slot)?;
        let Some((number, projectile)) = self.loaded(fitted.slot) else {
            return Ok((NO_PROJECTILE as i16, LoadKind::NOTHING, 0, barrels, 0, 0, 0, 0));
        };
        let Projectile { kind, subtype, speed, .. } = projectile;
        let Flight { acceleration, lifetime, radius } =
            self.flights.of(&projectile).unwrap_or_default();
        Ok((number, kind, subtype, barrels, speed, acceleration, lifetime, radius))
    }
}

impl Herc<'_, '_, '_> {
    /// The frame in which a slot's shot starts.
    pub fn muzzle(&self, slot: u8, distance: i32, barrel: i8) -> Result<Frame, Fault> {
        let (fitted, weapon) = self.entrant.armament(slot)?;
        let elevation = Angle(self.body.elevation().cast_unsigned());
        let traverse = Angle(0) - Angle(self.body.torso_angle().cast_unsigned());
        let aim = Aim { distance, elevation, traverse, barrel };
        Ok(self.entrant.chassis.muzzle(&self.pose(), &fitted.mount, &weapon, aim))
    }
}

impl<'a, L: AsRef<[Entrant<'a>]>> Earthsiege<'a, L> {
    /// Casts a slot's beam. Gives the HERC that it struck, and its length.
    pub(super) fn beam(
        &mut self,
        context: &mut Context<'_>,
        shooter: Ref,
        slot: u8,
        distance: i32,
        power: i16,
    ) -> Result<(Ref, i32), Fault> {
        let herc = self.herc(context, shooter)?;
        let ((_, weapon), (number, ..)) = (herc.entrant.armament(slot)?, herc.entrant.load(slot)?);
        let shot = Shot::from(herc.entrant.projectile(number)?).scaled(power);
        let attack = Attack { shooter, side: Side(herc.body.side().into()), shot };
        let frame = herc.muzzle(slot, distance, 1)?;
        let mut ray = Ray { frame, reach: weapon.range, radius: BEAM_RADIUS };
        let (_, victim) = self.hand_over(context, &attack, &mut ray)?;
        report_shot(context, shooter, victim, &ray);
        Ok((victim, math::distance(ray.end(), frame.origin)))
    }

    /// What a projectile carries. Its owner may be gone by now.
    pub(super) fn attack_of(
        &self,
        projectile: Entity<'_>,
        owner: Ref,
        number: i16,
        power: i16,
    ) -> Result<Attack, Fault> {
        let owning = self.hercs().find(|&(_, body, _)| body == owner).map(|(entrant, ..)| entrant);
        let entrant = owning
            .or(self.entrants.as_ref().first())
            .ok_or(Fault::host_value(NO_SUCH_PROJECTILE, number.into()))?;
        let shot = Shot::from(entrant.projectile(number)?).scaled(power);
        Ok(Attack { shooter: owner, side: Side(projectile.side().into()), shot })
    }
}
