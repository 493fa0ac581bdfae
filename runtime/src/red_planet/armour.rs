//! Armour, calibrated from a vehicle's physics. Recovered from the constructor of `VTV__DamageZone`.

use super::bindings::Globals;
use crate::tesla::{DamageType, Wide};
use crate::{Fixed, World};

/// What decides the energy that a collision loses.
#[derive(Clone, Copy, Debug)]
pub struct Physics {
    pub mass: Wide,
    pub elasticity: Wide,
}

impl Physics {
    /// `½ × mass × speed² × (1 − e²)`, in kilojoules. The unit is inferred.
    pub fn lost_energy(self, speed: Wide) -> Wide {
        let lost_share = Wide::ONE.saturating_sub(self.elasticity.saturating_mul(self.elasticity));
        (self.mass.saturating_mul(lost_share) / 2000).saturating_mul(speed.saturating_mul(speed))
    }

    /// The collision damage that destroys a hull.
    pub fn budget(self, world: &World<'_>) -> Wide {
        self.lost_energy(metres_a_second(world.max_impact_kmh()))
    }

    /// The collision damage that costs `death_score_loss`.
    pub fn death_energy(self, world: &World<'_>) -> Wide {
        self.lost_energy(metres_a_second(world.death_speed_kmh()))
    }

    /// The points that a kilojoule of collision damage is worth.
    pub fn death_constant(self, world: &World<'_>) -> Wide {
        let loss = Wide::from(world.death_score_loss());
        loss.checked_div(self.death_energy(world)).unwrap_or_default()
    }

    /// The damage of each type that destroys a hull.
    pub fn budgets(self, world: &World<'_>) -> [Wide; DamageType::ALL.len()] {
        [
            self.budget(world),
            world.ballistic_armor().into(),
            world.explosive_armor().into(),
            world.laser_armor().into(),
            world.energy_armor().into(),
        ]
    }
}

/// Rounded down to a speed that a body can have, so that an impact at the maximum speed is never short of it.
fn metres_a_second(kmh: Fixed) -> Wide {
    Fixed::saturating_from_num(Wide::from(kmh) * 10 / 36).into()
}
