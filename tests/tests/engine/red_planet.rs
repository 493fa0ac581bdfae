//! Red Planet's rules, each with a number worked from its formula.
//!
//! With the default params, 1 − e² is 15/16. A Runner's collision budget is ½ × 1000 × 100² × 15/16 / 1000 = 4687.5 kJ,
//! and spending it costs 500 points. Drag leaves 31/32 of a speed before each move.

mod collisions;
mod football;
mod score;
mod weapons;

use camwheel_runtime::red_planet::bindings::{Event, Fields};
use camwheel_runtime::{Entity, Fixed};
use camwheel_tests::red_planet::Field;

type Vehicle = Entity<'static>;

const FRONT_LASER: i32 = 1;
const REAR_LASER: i32 = 2;
const RIVET_GUN: i32 = 4;
const DEMO_PACK: i32 = 8;
const SUICIDE: i32 = 16;

/// Two whole periods of the doors, which then stand open for 256 frames.
const DOORS_OPEN: u32 = 1024;

/// Players, each a team, a role, an x and a z, facing +z, past their penalty window.
fn field<const N: usize>(players: [(u8, u8, i32, i32); N]) -> (Field, [Vehicle; N]) {
    let mut field = Field::new(|_| {}).unwrap();
    let vehicles = players.map(|(team, role, x, z)| {
        let vehicle = field.add(team, role).unwrap();
        vehicle.set_x(fixed(x));
        vehicle.set_z(fixed(z));
        vehicle.set_heading(0);
        vehicle
    });
    field.world().set_frame(DOORS_OPEN);
    (field, vehicles)
}

fn fixed(number: impl Into<f64>) -> Fixed {
    Fixed::from_num(number.into())
}

/// Presses buttons for one frame.
fn tap(field: &mut Field, vehicle: Vehicle, buttons: i32) {
    field.call("press", &[vehicle.id().to_word(), buttons]).unwrap();
    field.play(1).unwrap();
    field.call("press", &[vehicle.id().to_word(), 0]).unwrap();
}

/// What has done damage so far.
fn causes(field: &Field) -> Vec<u8> {
    let cause = |event: &Event| match *event {
        Event::Damaged { cause, .. } => Some(cause),
        _ => None,
    };
    field.events.iter().filter_map(cause).collect()
}

#[track_caller]
fn assert_near(found: Fixed, expected: f64) {
    let error = (found.to_num::<f64>() - expected).abs();
    assert!(error <= 3e-5 + expected.abs() * 1e-4, "found {found}, expected {expected}");
}
