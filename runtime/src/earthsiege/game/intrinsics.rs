//! The library, as the interface offers it.

use super::{Earthsiege, Entrant, Herc, behaviour};
use crate::earthsiege::bindings::{Event, Fields, Globals, Intrinsics, NO_PROJECTILE};
use crate::earthsiege::files::Condition;
use crate::earthsiege::math::{self, Angle, Frame};
use crate::earthsiege::{EquipmentSlot, Power, Ray, SectionId, Shot, Side};
use crate::{Context, Fault, Ref};

type Result<T = ()> = core::result::Result<T, Fault>;

const SEVERAL_VICTIMS: &str = "one shot struck several HERCs";

fn equipment_slot(slot: u8) -> Result<EquipmentSlot> {
    EquipmentSlot::new(slot).ok_or(Fault::host_value("there is no such slot", slot.into()))
}

impl<'a, L: AsRef<[Entrant<'a>]>> Earthsiege<'a, L> {
    /// Offers a ray to every other HERC. Gives the last that it struck, and how far it went.
    fn cast(
        &mut self,
        context: &mut Context<'_>,
        shooter: Ref,
        ray: Ray,
        shot: &Shot,
    ) -> Result<(Ref, i32)> {
        let (pool, side) = (context.pool(), Side(context.entity(shooter)?.side().into()));
        let (mut struck, mut result) = (Ref::NONE, Ok(()));
        let pairs = self.entrants.as_ref().iter().zip(&mut self.units);
        let others = pairs.filter(|(_, unit)| unit.body != shooter && pool.is_alive(unit.body));
        let impact = ray.visit(others, |(entrant, unit), ray| {
            let (body, battlefield) = (pool.entity(unit.body).ok()?, &mut self.battlefield);
            let impact = Herc { entrant, body, actor: &mut unit.actor, battlefield }
                .suffer(context, |victim| victim.ray(ray, shot, side))
                .inspect_err(|&fault| result = Err(fault))
                .ok()??;
            if !core::mem::replace(&mut struck, unit.body).is_none() {
                context.quirk(SEVERAL_VICTIMS, unit.body);
            }
            Some(impact)
        });
        result.map(|()| (struck, impact.map_or(ray.reach, |impact| impact.distance)))
    }
}

impl<'a, L: AsRef<[Entrant<'a>]>> Intrinsics for Earthsiege<'a, L> {
    fn enter(&mut self, context: &mut Context<'_>, actor: Ref, behaviour: u8) -> Result {
        let actor = context.entity(actor)?;
        behaviour::enter(context, actor, behaviour)
    }

    fn heading_of(&mut self, _: &mut Context<'_>, x: i32, y: i32) -> Result<u16> {
        Ok(math::bearing(y, x.wrapping_neg()).0)
    }

    fn length(&mut self, _: &mut Context<'_>, x: i32, y: i32, z: i32) -> Result<i32> {
        Ok(math::length([x, y, z]))
    }

    fn stride(&mut self, _: &mut Context<'_>, heading: u16, length: i32) -> Result<(i32, i32)> {
        let [x, y, _] = Frame::new([0, 0, heading].map(Angle), [0; 3]).rotate([0, length, 0]);
        Ok((x, y))
    }

    fn projectile_of(&mut self, context: &mut Context<'_>, herc: Ref, slot: u8) -> Result<i16> {
        let (Herc { entrant, actor, .. }, slot) =
            (self.herc(context, herc)?, equipment_slot(slot)?);
        let Entrant { chassis, weapons, .. } = entrant;
        let working = chassis.weapon_in(slot).filter(|_| !actor.is_weapon_disabled(chassis, slot));
        let firing = working.filter(|&id| weapons.projectile(id).is_some());
        let weapon = firing.and_then(|id| weapons.weapon(id));
        Ok(weapon.map_or(NO_PROJECTILE as i16, |weapon| weapon.projectile))
    }

    fn muzzle(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        slot: u8,
    ) -> Result<(i32, i32, i32)> {
        let (herc, wanted) = (self.herc(context, herc)?, equipment_slot(slot)?);
        let fitted = herc.entrant.chassis.weapons().find(|fitted| fitted.slot == wanted);
        let mount = fitted.ok_or(Fault::host_value("this slot has no weapon", slot.into()))?.mount;
        Ok(herc.pose().locate(mount.part, mount.position).into())
    }

    fn shoot(
        &mut self,
        context: &mut Context<'_>,
        shooter: Ref,
        projectile: i16,
        x: i32,
        y: i32,
        z: i32,
        pitch: u16,
        heading: u16,
        reach: i32,
    ) -> Result<Ref> {
        let projectiles = self.herc(context, shooter)?.entrant.weapons.projectiles;
        let found = usize::try_from(projectile).ok().and_then(|index| projectiles.get(index));
        let shot =
            found.ok_or(Fault::host_value("there is no such projectile", projectile.into()))?;
        let frame = Frame::new([pitch, 0, heading].map(Angle), [x, y, z]);
        let ray = Ray { frame, reach, radius: context.world().shot_radius() };
        let (victim, distance) = self.cast(context, shooter, ray, &shot.into())?;
        let [to_x, to_y, to_z] = frame.place([0, distance, 0]);
        Event::Shot { shooter, victim, from_x: x, from_y: y, from_z: z, to_x, to_y, to_z }
            .emit(context);
        Ok(victim)
    }

    fn hit(&mut self, context: &mut Context<'_>, herc: Ref, section: u8, amount: i16) -> Result {
        let section = SectionId::new(section)
            .ok_or(Fault::host_value("there is no such section", section.into()))?;
        self.herc(context, herc)?.suffer(context, |victim| victim.hit(section, amount))
    }

    fn blast(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        x: i32,
        y: i32,
        z: i32,
        radius: i16,
        amount: i16,
    ) -> Result {
        self.herc(context, herc)?.suffer(context, |victim| victim.blast([x, y, z], radius, amount))
    }

    fn scatter(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        chance: i16,
        magnitude: i16,
    ) -> Result {
        self.herc(context, herc)?.suffer(context, |victim| victim.scatter(chance, magnitude))
    }

    fn collapse(&mut self, context: &mut Context<'_>, herc: Ref) -> Result {
        self.herc(context, herc)?.suffer(context, |victim| victim.collapse())
    }

    fn run_power(&mut self, context: &mut Context<'_>, herc: Ref, weapon_draw: i16) -> Result {
        let herc = self.herc(context, herc)?;
        herc.actor.power.balance = herc.body.shield_balance().clamp(0, Power::ALL_FRONT);
        herc.actor.update_power(&herc.entrant.chassis, context.world().ratio(), weapon_draw);
        herc.show_power();
        Ok(())
    }

    fn wear_to(&mut self, context: &mut Context<'_>, herc: Ref, condition: i16) -> Result {
        self.herc(context, herc)?.suffer(context, |victim| victim.start(condition))
    }

    fn save_roster(&mut self, context: &mut Context<'_>, herc: Ref) -> Result {
        let Herc { entrant, actor, .. } = self.herc(context, herc)?;
        let Condition { armour, internal, equipment } = actor.save(&entrant.chassis);
        context
            .world()
            .roster_entry()
            .fill_from(armour.into_iter().chain(internal).chain(equipment));
        Ok(())
    }

    fn restore_roster(&mut self, context: &mut Context<'_>, herc: Ref) -> Result {
        let herc = self.herc(context, herc)?;
        let mut stored = context.world().roster_entry().iter();
        let mut next = |_| stored.next().unwrap_or_default();
        let saved = Condition {
            armour: core::array::from_fn(&mut next),
            internal: core::array::from_fn(&mut next),
            equipment: core::array::from_fn(&mut next),
        };
        herc.actor.restore(&herc.entrant.chassis, &saved);
        herc.show_damage();
        Ok(())
    }

    fn appraise(&mut self, context: &mut Context<'_>, herc: Ref) -> Result<(i32, u8)> {
        let Herc { entrant: Entrant { chassis, .. }, actor, .. } = self.herc(context, herc)?;
        Ok((actor.hull_value(chassis), actor.salvaged_weapons(chassis).count() as u8))
    }
}
