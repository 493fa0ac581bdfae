//! Damage zones, and the routing of a record to one. Recovered.

use super::{Damage, DamageType, Wide};
use crate::Fixed;

/// A pool of armour. Its arithmetic rounds up, so hits that add up to its whole budget always destroy it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Zone {
    level: Wide,
    scales: [Wide; DamageType::ALL.len()],
}

impl Zone {
    /// An undamaged zone, with a scale for each of [`DamageType::ALL`].
    pub const fn new(scales: [Wide; DamageType::ALL.len()]) -> Self {
        Self { level: Wide::ZERO, scales }
    }

    /// The scale at which `budget` destroys a zone. Without a positive budget it is 0, and the zone is immune.
    pub fn scale_for(budget: Wide) -> Wide {
        let Ok(bits @ 1..) = u64::try_from(budget.to_bits()) else { return Wide::ZERO };
        // ⌈2⁶⁴ / bits⌉, without leaving 64 bits.
        Wide::from_bits(i64::try_from(u64::MAX / bits).unwrap_or(i64::MAX).saturating_add(1))
    }

    /// The same zone at a level, which is clamped to 0..=1.
    #[must_use]
    pub fn at_level(self, level: Wide) -> Self {
        Self { level: level.clamp(Wide::ZERO, Wide::ONE), ..self }
    }

    /// From 0, undamaged, to 1.
    pub const fn level(&self) -> Wide {
        self.level
    }

    /// The level as a program's number. It is 1 only if the zone is destroyed.
    pub fn narrow_level(&self) -> Fixed {
        Fixed::saturating_from_num(self.level)
    }

    /// Whether it has reached level 1, and burns.
    pub fn is_destroyed(&self) -> bool {
        self.level >= Wide::ONE
    }

    /// What one point of a type adds to the level.
    pub fn scale(&self, kind: DamageType) -> Wide {
        self.scales.get(kind as usize).copied().unwrap_or_default()
    }

    /// Adds `amount × scale` to the level.
    pub fn take(&mut self, damage: &Damage) {
        // A product rounds down, so its negative rounds up.
        let fall = damage.amount.saturating_neg().saturating_mul(self.scale(damage.kind));
        *self = self.at_level(self.level.saturating_sub(fall));
    }
}

/// What became of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// It named no zone, with -1, or one that the entity lacks.
    Dropped,
    /// The zone took it, and either stands or was destroyed before.
    Taken,
    /// It took the zone to level 1.
    Destroyed,
}

/// Gives a record to the zone that it names.
pub fn route(zones: &mut [Zone], zone: i32, damage: &Damage) -> Routing {
    let Some(zone) = usize::try_from(zone).ok().and_then(|index| zones.get_mut(index)) else {
        return Routing::Dropped;
    };
    let stood = !zone.is_destroyed();
    zone.take(damage);
    if stood && zone.is_destroyed() { Routing::Destroyed } else { Routing::Taken }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn zone() -> Zone {
        Zone::new([0.5, 0.25, 0.125, 0.0625, 0.0].map(Wide::from_num))
    }

    fn hit(kind: DamageType, amount: i32) -> Damage {
        Damage::new(kind, Wide::from_num(amount))
    }

    #[test]
    fn each_type_has_its_own_scale() {
        for (kind, level) in DamageType::ALL.into_iter().zip([0.5, 0.25, 0.125, 0.0625, 0.0]) {
            let mut zone = zone();
            zone.take(&hit(kind, 1));
            assert_eq!(zone.level(), level);
        }
    }

    #[test]
    fn the_level_is_clamped_and_destruction_is_told_once() {
        let mut zones = [zone(), zone()];
        assert_eq!(route(&mut zones, 0, &hit(DamageType::Laser, -3)), Routing::Taken);
        assert_eq!(route(&mut zones, 1, &hit(DamageType::Collision, 3)), Routing::Destroyed);
        assert_eq!(route(&mut zones, 1, &hit(DamageType::Collision, 3)), Routing::Taken);
        assert_eq!(zones.map(|zone| zone.level()), [0, 1]);
    }

    #[test]
    fn a_record_with_no_zone_is_dropped() {
        let mut zones = [zone()];
        for missing in [-1, 1] {
            assert_eq!(route(&mut zones, missing, &hit(DamageType::Laser, 9)), Routing::Dropped);
        }
        assert_eq!(zones, [zone()]);
    }

    #[test]
    fn the_whole_budget_survives_rounding() {
        for points in (1..100_000).step_by(7).map(Wide::from_num) {
            let fresh = Zone::new([Zone::scale_for(points); 5]);
            let damage = Damage::new(DamageType::Explosive, points);
            assert_eq!(route(&mut [fresh], 0, &damage), Routing::Destroyed, "{points}");
        }
    }
}
