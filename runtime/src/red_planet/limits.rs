//! The params that the game refuses.

use super::armour::Physics;
use super::bindings::Globals;
use crate::tesla::Wide;
use crate::tesla::params::{Problem, Result, param, require_ranges};
use crate::{Fixed, World};

/// In kilojoules. Outside these, a collision scale or a death constant overflows or loses its precision.
const ENERGIES: core::ops::RangeInclusive<Wide> = Wide::lit("0.001")..=Wide::lit("500000");

/// Gives the first of a world's params that is refused. Call it once they are set, for the reason that `start` omits.
pub fn check_params(world: &World<'_>) -> Result {
    require_ranges! { world:
        mass_kg, crusher_mass_kg in 1 to 30000;
        max_impact_kmh, death_speed_kmh in 1 to 3600;
        death_score_loss, concussive_force in 0 to 30000;
        death_bonus in -30000 to 30000;
        bottom_armor_scale in 0 to 1;
        ballistic_armor, explosive_armor, laser_armor, energy_armor in 1 to 30000;
        laser_damage in 0 to 1000;
        laser_duration in 0.0625 to 10;
        pulse_duration in 0 to 10;
        rivet_damage in 0 to 300;
        blast_damage in 0 to 30000;
        splash_damage in 0 to 100;
        blast_radius, splash_radius in 0 to 4000;
        arena_width in 60 to 4000;
        arena_length in 240 to 4000;
        wall_height, arena_height in 10 to 4000;
        gate_width in 10 to 4000;
        door_period in 1 to 1000;
    }
    param!(world.elasticity).require(
        (Fixed::ZERO..Fixed::ONE).contains(&world.elasticity()),
        Problem::Breaks("it must be at least 0 and less than 1"),
    )?;
    param!(world.gate_width).not_above(param!(world.arena_width))?;
    param!(world.wall_height).not_above(param!(world.arena_height))?;
    [world.mass_kg(), world.crusher_mass_kg()].into_iter().try_for_each(|mass| {
        check_calibration(
            world,
            Physics { mass: mass.into(), elasticity: world.elasticity().into() },
        )
    })
}

fn check_calibration(world: &World<'_>, physics: Physics) -> Result {
    const IMPACT: Problem = Problem::Breaks(
        "an impact at it must lose 0.001 to 500000 kJ, with this `elasticity`, `mass_kg` and `crusher_mass_kg`",
    );
    param!(world.max_impact_kmh).require(ENERGIES.contains(&physics.budget(world)), IMPACT)?;
    param!(world.death_speed_kmh)
        .require(ENERGIES.contains(&physics.death_energy(world)), IMPACT)?;
    param!(world.death_score_loss).require(
        physics.budget(world).saturating_mul(physics.death_constant(world)) <= 32000,
        Problem::Breaks("times (`max_impact_kmh` / `death_speed_kmh`)², it must not exceed 32000"),
    )
}
