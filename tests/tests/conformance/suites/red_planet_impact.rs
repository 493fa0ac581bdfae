//! Impacts on the static world, through the bundled vehicle's own handler.

use camwheel_runtime::{
    Fixed,
    red_planet::bindings::{Event, Fields, Globals, Role},
};
use camwheel_tests::{Result, red_planet::Field};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

#[derive(Deserialize)]
struct Input {
    mass_kg: f64,
    elasticity: f64,
    max_impact_kmh: f64,
    death_speed_kmh: f64,
    death_score_loss: f64,
    bottom_armor_scale: f64,
    impacts: Vec<Impact>,
}

#[derive(Deserialize)]
struct Impact {
    normal_speed: f64,
    normal_y: f64,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let mut field = Field::new(|world| {
        world.set_mass_kg(Fixed::from_num(input.mass_kg));
        world.set_elasticity(Fixed::from_num(input.elasticity));
        world.set_max_impact_kmh(Fixed::from_num(input.max_impact_kmh));
        world.set_death_speed_kmh(Fixed::from_num(input.death_speed_kmh));
        world.set_death_score_loss(Fixed::from_num(input.death_score_loss));
        world.set_bottom_armor_scale(Fixed::from_num(input.bottom_armor_scale));
    })?;
    let vehicle = field.add(0, Role::RUNNER)?;
    for impact in input.impacts {
        field.impact(vehicle, impact.normal_speed, impact.normal_y)?;
    }
    Ok(json!({
        "level": vehicle.level().to_num::<f64>(),
        "burning": field.events.iter().any(|event| matches!(event, Event::Died { .. })),
        "score_loss": -vehicle.score().to_num::<f64>(),
    }))
}
