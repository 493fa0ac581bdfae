//! A shot arriving: the shield, the body, and what flies off.

use super::{Side, Victim};
use crate::earthsiege::{
    EquipmentSlot, Event, Listener, Quirk, Ray, SectionId,
    actor::{DESTROYED, percent},
    battlefield::Burst,
    files::Projectile,
    math::{Angle, Vector, displacement, distance, scale, toward},
    select_section,
};

const SPLASH_RADIUS: i16 = 500;
/// A shot that strikes nearer than this visits no more actors.
const POINT_BLANK: i32 = 500;
const JAMMING_TIME: i16 = 6000;
/// A grade without these bits is its band.
const BAND_BITS: u32 = 5;
/// In 4096.
const FRIENDLY_KNOCK_OFF: u16 = 123;
const OTHER_KNOCK_OFF: u16 = 410;
const KNOCK_OFF_DAMAGE: i16 = 10000;
/// How much of its grade counts against a weapon that is knocked off, in 1024ths.
const KNOCK_OFF_GRADE: i16 = 500;

/// What a ray carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shot {
    /// What a shield must absorb to stop it.
    pub shield_damage: i16,
    /// What it does to the body.
    pub armour_damage: i16,
    /// The share of that which becomes a blast, in 1024ths.
    pub splash: i16,
    /// For a rocket: 0 and 1 reveal the victim, and 2 jams it.
    pub missile_subtype: Option<i16>,
    /// Its explosions on a shield.
    pub shield_effects: [i16; 4],
    /// Its explosions where the section stays in its band of damage.
    pub ground_effects: [i16; 4],
    /// Its explosions where the band changes.
    pub armour_effects: [i16; 4],
}

impl From<Projectile> for Shot {
    /// The shot at full charge.
    fn from(projectile: Projectile) -> Self {
        Self {
            shield_damage: projectile.shield_damage,
            armour_damage: projectile.armour_damage,
            splash: projectile.splash,
            missile_subtype: (projectile.kind == Projectile::ROCKET).then_some(projectile.subtype),
            shield_effects: projectile.shield_effects,
            ground_effects: projectile.ground_effects,
            armour_effects: projectile.armour_effects,
        }
    }
}

impl Shot {
    /// With both damages multiplied by a factor in 1024ths, such as a beam's charge.
    pub fn scaled(self, factor: i16) -> Self {
        Self {
            shield_damage: scale(self.shield_damage, factor),
            armour_damage: scale(self.armour_damage, factor),
            ..self
        }
    }
}

/// Where a ray ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impact {
    /// How far along it.
    pub distance: i32,
    /// In the world.
    pub at: Vector,
    /// The section struck. None if the shield stopped it.
    pub section: Option<SectionId>,
}

impl Ray {
    /// Offers the ray to each target in turn. An impact shortens it for the rest, and one at point blank ends it.
    /// Gives the last impact.
    pub fn visit<T>(
        mut self,
        targets: impl IntoIterator<Item = T>,
        mut strike: impl FnMut(T, &Self) -> Option<Impact>,
    ) -> Option<Impact> {
        let mut last = None;
        for target in targets {
            if let Some(impact) = strike(target, &self) {
                (last, self.reach) = (Some(impact), impact.distance);
                if impact.distance < POINT_BLANK {
                    break;
                }
            }
        }
        last
    }

    /// Where it ends.
    pub fn end(&self) -> Vector {
        self.frame.place([0, self.reach, 0])
    }

    /// Shortens it if it ends below the ground, and tells whether it did (0x1f1d0).
    pub fn meet_ground(&mut self) -> bool {
        let (origin @ [_, _, height], end @ [_, _, end_height]) = (self.frame.origin, self.end());
        if end_height >= 0 {
            return false;
        }
        let (pitch, _) = toward(displacement(origin, end));
        let descent = i64::from((Angle(0) - pitch).sin());
        if height < 0 {
            self.reach = 0;
        } else if let Some(reach) = (i64::from(height) << 14).checked_div(descent) {
            self.reach = reach as i32;
        }
        true
    }

    fn impact(&self, depth: i32, section: Option<SectionId>) -> Impact {
        let distance = depth.wrapping_add(1);
        Impact { distance, at: self.frame.place([0, distance, 0]), section }
    }
}

impl<L: Listener> Victim<'_, '_, L> {
    /// Takes a shot. None is a miss, though a near one can still drain the shield or change the sensors (0x13b44).
    pub fn ray(&mut self, ray: &Ray, shot: &Shot, attacker: Side) -> Option<Impact> {
        let shield = self.chassis.profile().shield;
        let range = ray.reach.wrapping_add(i32::from(ray.radius) + i32::from(shield.radius));
        if distance(self.pose.position, ray.frame.origin) > range {
            return None;
        }
        let shot = if attacker == Side::FRIENDLY {
            shot.scaled(self.rules.friendly_factor())
        } else {
            *shot
        };
        if !self.rules.player {
            self.sense(shot.missile_subtype);
        }

        let to_ray = self.pose.placement().then(&ray.frame.inverse());
        let met = self.actor.shields.intercept(shield, &to_ray, ray.reach, shot.shield_damage)?;
        if met.wrapped {
            self.listener.quirk(Quirk::WrappedShieldSide);
        }
        self.actor.received = self.actor.received.wrapping_add(met.absorbed.into());
        if met.left_over == 0 {
            let impact = ray.impact(met.depth, None);
            self.explode_one_of(shot.shield_effects, impact.at);
            return Some(impact);
        }
        if self.rules.player && !self.actor.warned {
            self.listener.event(Event::ShieldWarning);
            self.actor.warned = true;
        }

        let struck = select_section(self.chassis.volumes(), self.actor.present, &self.pose, ray)?;
        let impact = ray.impact(struck.depth, Some(struck.section));
        self.strike_body(struck.section, &shot, impact.at);
        Some(impact)
    }

    fn sense(&mut self, missile_subtype: Option<i16>) {
        match missile_subtype {
            Some(0 | 1) if self.actor.ecm_timer == 0 => self.actor.detectable = true,
            Some(2) => (self.actor.detectable, self.actor.ecm_timer) = (false, JAMMING_TIME),
            _ => {}
        }
    }

    fn strike_body(&mut self, section: SectionId, shot: &Shot, at: Vector) {
        self.actor.received = self.actor.received.wrapping_add(shot.armour_damage.into());
        let band = self.actor.grade(self.chassis, section) >> BAND_BITS;
        let splash = scale(shot.armour_damage, shot.splash);
        self.hit_unless_immune(section, shot.armour_damage.wrapping_sub(splash));
        if splash != 0 {
            self.spread(at, SPLASH_RADIUS, splash, Self::hit_unless_immune);
        }

        let grade = self.actor.grade(self.chassis, section);
        let band_changed = grade >> BAND_BITS != band;
        if band_changed && self.rules.player && SectionId::COCKPIT.contains(&section) {
            self.listener.event(Event::CockpitHit(section));
        }
        if grade == DESTROYED {
            return;
        }
        if band_changed
            && self.chassis.profile().weapons_can_detach
            && let Some(slot) = section.slot()
            && self.chance(if self.rules.side == Side::FRIENDLY {
                FRIENDLY_KNOCK_OFF
            } else {
                OTHER_KNOCK_OFF
            })
        {
            self.knock_off(slot, grade);
        }
        let (effects, burst) = if band_changed {
            (shot.armour_effects, Burst::Armour)
        } else {
            (shot.ground_effects, Burst::Graze)
        };
        self.explode_one_of(effects, at);
        self.battlefield.throw_debris(burst, at, self.listener);
    }

    fn hit_unless_immune(&mut self, section: SectionId, amount: i16) {
        if self.rules.is_immune() {
            self.listener.event(Event::SectionHit { section, amount });
        } else {
            self.hit(section, amount);
        }
    }

    fn knock_off(&mut self, slot: EquipmentSlot, grade: i16) {
        let Some(fitted) = self.chassis.weapons().find(|fitted| fitted.slot == slot) else {
            return;
        };
        if fitted.mount.is_external() && !self.actor.is_weapon_disabled(self.chassis, slot) {
            self.eject(&fitted);
        }
        if self.rules.side == Side::ENEMY {
            let percent = percent(scale(grade, KNOCK_OFF_GRADE).into());
            self.listener.event(Event::Salvage { weapon: fitted.weapon, percent });
        }
        // Being absent already, it starts no cascade, and its children stay.
        self.actor.present.remove(slot.section());
        self.damage(slot.section(), KNOCK_OFF_DAMAGE);
    }

    fn explode_one_of(&mut self, row: [i16; 4], at: Vector) {
        if let Some(&id) = row.get(usize::from(self.battlefield.primary.draw() & 3)) {
            self.battlefield.explode(id, at, self.listener);
        }
    }
}
