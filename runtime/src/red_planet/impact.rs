//! What a hit does to a vehicle: bounce, knockback, tumble and damage. Recovered from `VTV.cpp` and `MOVER.CPP`.

use super::armour::Physics;
use super::bindings::{Fields, Globals};
use super::body::{physics, set_velocity, stored, velocity};
use crate::tesla::{Damage, DamageType, Vector, Wide, Zone, route};
use crate::{Entity, Fixed, World};

/// A normal that points further up than this strikes the keel.
const KEEL_NORMAL_Y: Fixed = Fixed::lit("0.7");
const MAX_TORQUE: Fixed = Fixed::lit("20");
/// Every hit lands on this zone.
const HULL_ZONE: i32 = 0;
const REMAINDER_BITS: u32 = Wide::FRAC_NBITS - Fixed::FRAC_NBITS;

/// A vehicle that is being hit. Each hit gives the points that it is worth.
#[derive(Clone, Copy)]
pub struct Victim<'a> {
    pub world: &'a World<'a>,
    pub body: Entity<'a>,
}

impl Victim<'_> {
    /// Bounces off its last contact.
    pub fn static_bounce(self) -> Fixed {
        let normal = stored(self.body.normal());
        let speed = Wide::from(self.body.closing_speed().max(Fixed::ZERO));
        let mut damage = self.bounce(physics(self.body).mass, speed, normal);
        if normal.y > KEEL_NORMAL_Y {
            damage.amount = damage.amount.saturating_mul(self.world.bottom_armor_scale().into());
        }
        self.take(&damage)
    }

    /// Bounces off a vehicle that has this velocity. `None` if their motion does not oppose the normal.
    pub fn dynamic_bounce(self, other_mass: Fixed, other: Vector, normal: Vector) -> Option<Fixed> {
        let speed = (other - velocity(self.body)).dot(normal);
        let (mass, other_mass) = (physics(self.body).mass, Wide::from(other_mass));
        // Using the reduced mass is modelled.
        let reduced = (mass * other_mass).checked_div(mass + other_mass).unwrap_or_default();
        speed.is_positive().then(|| self.take(&self.bounce(reduced, speed, normal)))
    }

    /// Takes the whole budget of a type.
    pub fn spend_budget(self, kind: DamageType) -> Fixed {
        let budgets = physics(self.body).budgets(self.world);
        self.take(&Damage::new(kind, budgets.get(kind as usize).copied().unwrap_or_default()))
    }

    /// Takes a record's force, then its amount.
    pub fn take(self, damage: &Damage) -> Fixed {
        let (body, mut zones) = (self.body, [self.hull()]);
        let shove = damage.force / physics(body).mass;
        set_velocity(body, velocity(body) + shove);
        let is_collision = damage.kind == DamageType::Collision;
        if is_collision && body.level() >= Fixed::ONE {
            let torque = (stored(body.tumble()) + shove).narrow();
            body.tumble().fill_from(torque.map(|part| part.clamp(-MAX_TORQUE, MAX_TORQUE)));
        }

        route(&mut zones, HULL_ZONE, damage);
        let [hull] = zones;
        body.set_level(hull.narrow_level());
        body.set_level_remainder(hull.level().to_bits() as u16);

        let rate = if is_collision { physics(body).death_constant(self.world) } else { Wide::ONE };
        nearest(damage.amount.saturating_mul(rate))
    }

    /// The record of a collision in which this much mass closes at this speed.
    fn bounce(self, mass: Wide, speed: Wide, normal: Vector) -> Damage {
        let elasticity = physics(self.body).elasticity;
        let amount = Physics { mass, elasticity }.lost_energy(speed);
        let force = normal * speed * (Wide::ONE + elasticity) * mass;
        Damage { force, normal, ..Damage::new(DamageType::Collision, amount) }
    }

    fn hull(self) -> Zone {
        let level = i64::from(self.body.level().to_bits()) << REMAINDER_BITS;
        let level = Wide::from_bits(level | i64::from(self.body.level_remainder()));
        Zone::new(physics(self.body).budgets(self.world).map(Zone::scale_for)).at_level(level)
    }
}

fn nearest(number: Wide) -> Fixed {
    Fixed::saturating_from_num(number.saturating_add(Wide::from(Fixed::DELTA) / 2))
}
