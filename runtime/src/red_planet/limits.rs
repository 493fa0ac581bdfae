//! The params that the game refuses.

use super::armour::Physics;
use super::bindings::Globals;
use crate::tesla::Wide;
use crate::{Fixed, World};

/// In kilojoules. Outside these, a collision scale or a death constant overflows or loses its precision.
const ENERGIES: core::ops::RangeInclusive<Wide> = Wide::lit("0.001")..=Wide::lit("500000");

macro_rules! require_ranges {
    ($world:ident: $($($param:ident),+ in $least:literal to $most:literal;)*) => {$($(
        require(
            (const { Fixed::lit(stringify!($least)) }..=const { Fixed::lit(stringify!($most)) })
                .contains(&$world.$param()),
            concat!("`", stringify!($param), "` must be from ", $least, " to ", $most),
        )?;
    )+)*};
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Checks a world's params, as starting the game does.
///
/// # Errors
/// A phrase that names the first param at fault, and says what it must be.
pub fn check_params(world: &World<'_>) -> Result<(), &'static str> {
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
    require(
        (Fixed::ZERO..Fixed::ONE).contains(&world.elasticity()),
        "`elasticity` must be at least 0 and less than 1",
    )?;
    require(
        world.gate_width() <= world.arena_width(),
        "`gate_width` must not exceed `arena_width`",
    )?;
    require(
        world.wall_height() <= world.arena_height(),
        "`wall_height` must not exceed `arena_height`",
    )?;
    [world.mass_kg(), world.crusher_mass_kg()].into_iter().try_for_each(|mass| {
        check_calibration(
            world,
            Physics { mass: mass.into(), elasticity: world.elasticity().into() },
        )
    })
}

fn check_calibration(world: &World<'_>, physics: Physics) -> Result<(), &'static str> {
    require(
        ENERGIES.contains(&physics.budget(world)),
        "an impact at `max_impact_kmh` must lose 0.001 to 500000 kJ, with this `elasticity`, `mass_kg` and `crusher_mass_kg`",
    )?;
    require(
        ENERGIES.contains(&physics.death_energy(world)),
        "an impact at `death_speed_kmh` must lose 0.001 to 500000 kJ, with this `elasticity`, `mass_kg` and `crusher_mass_kg`",
    )?;
    require(
        physics.budget(world).saturating_mul(physics.death_constant(world)) <= 32000,
        "`death_score_loss` × (`max_impact_kmh` / `death_speed_kmh`)² must not exceed 32000",
    )
}
