//! The library, as the interface offers it.

use super::gunnery::Load;
use super::herc::{bare_pose, move_to};
use super::rays::{Attack, report_shot};
use super::{Earthsiege, Entrant, Herc, behaviour};
use crate::earthsiege::bindings::{
    Fields, Globals, Intrinsics, NO_PROJECTILE, NO_SECTION, NO_SLOT, WeaponClass as Class,
};
use crate::earthsiege::files::{Condition, Weapon};
use crate::earthsiege::math::{self, Angle, Frame};
use crate::earthsiege::{EquipmentSlot, Pose, Power, Ray, SectionId, Sections, Side, WeaponClass};
use crate::{Context, Fault, Ref};

type Result<T = ()> = core::result::Result<T, Fault>;

fn equipment_slot(slot: u8) -> Result<EquipmentSlot> {
    EquipmentSlot::new(slot).ok_or(Fault::host_value("there is no such slot", slot.into()))
}

fn section_id(section: i32) -> Result<SectionId> {
    SectionId::new(section).ok_or(Fault::host_value("there is no such section", section))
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

    fn angles_toward(&mut self, _: &mut Context<'_>, x: i32, y: i32, z: i32) -> Result<(u16, u16)> {
        let (pitch, heading) = math::toward([x, y, z]);
        Ok((pitch.0, heading.0))
    }

    fn next_draw(&mut self, _: &mut Context<'_>) -> Result<u16> {
        Ok(self.battlefield.primary.draw())
    }

    fn skip_draws(&mut self, _: &mut Context<'_>, draws: i32) -> Result {
        (0..draws.min(u16::MAX.into())).for_each(|_| _ = self.battlefield.primary.draw());
        Ok(())
    }

    fn mounted_slot(&mut self, context: &mut Context<'_>, herc: Ref, place: u8) -> Result<i8> {
        // Several mounts may name one slot, which is still one weapon.
        let mut seen = Sections::default();
        let weapons = self.herc(context, herc)?.entrant.chassis.weapons();
        let found = weapons.filter(|fitted| seen.insert(fitted.slot.section())).nth(place.into());
        Ok(found.map_or(NO_SLOT as i8, |fitted| fitted.slot.index() as i8))
    }

    fn weapon_record(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        slot: u8,
    ) -> Result<(u8, i32, i32, i16, i16, i16, i16, i16)> {
        let (fitted, weapon) = self.herc(context, herc)?.entrant.armament(slot)?;
        let Weapon { minimum_range, range, low, full, magazine, refire, rating, .. } = weapon;
        let class = match fitted.weapon.class() {
            WeaponClass::Rounds => Class::ROUNDS,
            WeaponClass::Energy => Class::ENERGY,
            WeaponClass::Elf => Class::ELF,
            WeaponClass::Grenade => Class::GRENADE,
            WeaponClass::Ecm => Class::ECM,
        };
        Ok((class, minimum_range, range, low, full, magazine, refire, rating))
    }

    fn weapon_load(&mut self, context: &mut Context<'_>, herc: Ref, slot: u8) -> Result<Load> {
        self.herc(context, herc)?.entrant.load(slot)
    }

    fn muzzle_placement(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        slot: u8,
        distance: i32,
        barrel: i8,
    ) -> Result<(i32, i32, i32, u16, u16, u16)> {
        let frame = self.herc(context, herc)?.muzzle(slot, distance, barrel)?;
        let ([x, y, z], [pitch, roll, heading]) = (frame.origin, frame.angles());
        Ok((x, y, z, pitch.0, roll.0, heading.0))
    }

    fn cast_beam(
        &mut self,
        context: &mut Context<'_>,
        herc: Ref,
        slot: u8,
        distance: i32,
        power: i16,
    ) -> Result<(Ref, i32)> {
        self.beam(context, herc, slot, distance, power)
    }

    fn fly_ray(
        &mut self,
        context: &mut Context<'_>,
        projectile: Ref,
        owner: Ref,
        number: i16,
        power: i16,
        reach: i32,
        radius: i16,
    ) -> Result<(bool, Ref)> {
        let body = context.entity(projectile)?;
        let attack = self.attack_of(body, owner, number, power)?;
        let mut ray = Ray { frame: bare_pose(body).placement(), reach, radius };
        let (has_struck, victim) = self.hand_over(context, &attack, &mut ray)?;
        if has_struck {
            report_shot(context, owner, victim, &ray);
        }
        move_to(body, ray.end());
        Ok((has_struck, victim))
    }

    fn section_ahead(&mut self, context: &mut Context<'_>, rocket: Ref, target: Ref) -> Result<i8> {
        let Pose { position, angles: [nose, ..], .. } = bare_pose(context.entity(rocket)?);
        let found = self.herc(context, target).ok().and_then(|herc| {
            herc.entrant.chassis.section_ahead(&herc.pose(), herc.actor.present, position, nose)
        });
        Ok(found.map_or(NO_SECTION as i8, |section| section.index() as i8))
    }

    fn section_position(
        &mut self,
        context: &mut Context<'_>,
        actor: Ref,
        section: i8,
    ) -> Result<(i32, i32, i32)> {
        if section == NO_SECTION as i8 {
            return Ok(bare_pose(context.entity(actor)?).position.into());
        }
        let (herc, section) = (self.herc(context, actor)?, section_id(section.into())?);
        Ok(herc.entrant.chassis.section_position(&herc.pose(), section).into())
    }

    fn switch_radar(&mut self, context: &mut Context<'_>, herc: Ref, on: bool) -> Result {
        let Herc { body, actor, .. } = self.herc(context, herc)?;
        actor.detectable = on && actor.ecm_timer == 0;
        body.set_detectable(actor.detectable);
        Ok(())
    }

    fn power_budget(&mut self, context: &mut Context<'_>, herc: Ref) -> Result<i32> {
        Ok(self.herc(context, herc)?.actor.power_budget(context.world().ratio()))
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
        let herc = self.herc(context, shooter)?;
        let shot = herc.entrant.projectile(projectile)?.into();
        let attack = Attack { shooter, side: Side(herc.body.side().into()), shot };
        let frame = Frame::new([pitch, 0, heading].map(Angle), [x, y, z]);
        let mut ray = Ray { frame, reach, radius: context.world().shot_radius() };
        let victim = self.cast(context, &attack, &mut ray)?;
        report_shot(context, shooter, victim, &ray);
        Ok(victim)
    }

    fn hit(&mut self, context: &mut Context<'_>, herc: Ref, section: u8, amount: i16) -> Result {
        let section = section_id(section.into())?;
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
