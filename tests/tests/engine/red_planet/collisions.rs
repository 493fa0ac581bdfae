//! Armour, bounces, rams, doors and the arena's edge.

use camwheel_runtime::red_planet::bindings::{Cause, Globals, Role};

use super::*;

#[test]
fn a_wall_takes_the_lost_energy_and_returns_the_elastic_share() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 76, 100)]);
    runner.set_vx(fixed(64));
    field.play(1).unwrap();
    assert_eq!(causes(&field), [Cause::WALL]);
    assert_near(runner.level(), 0.62 * 0.62);
    assert_near(runner.score(), -500.0 * 0.62 * 0.62);
    assert_near(runner.vx(), -0.25 * 62.0);
}

#[test]
fn the_maximum_speed_spends_exactly_the_budget_and_the_death_speed_costs_the_death_loss() {
    for kmh in (50..900).step_by(37) {
        let mut field = Field::new(|world| {
            world.set_max_impact_kmh(fixed(kmh));
            world.set_death_speed_kmh(fixed(kmh));
            world.set_mass_kg(fixed(7 * kmh));
            world.set_elasticity(fixed(0.3));
        })
        .unwrap();
        let [exact, slower] = [0, 1].map(|team| field.add(team, Role::RUNNER).unwrap());
        field.impact(exact, f64::from(kmh) / 3.6, 0.0).unwrap();
        field.impact(slower, f64::from(kmh) / 3.6 * 0.999, 0.0).unwrap();
        assert_eq!((exact.level(), exact.deaths(), slower.deaths()), (Fixed::ONE, 1, 0), "{kmh}");
        assert_near(exact.score(), -500.0);
    }
}

#[test]
fn impacts_that_add_up_to_the_budget_destroy() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 0, 100)]);
    for _ in 0..100 {
        assert_eq!(runner.deaths(), 0);
        field.impact(runner, 10.0, 0.0).unwrap();
    }
    assert_eq!(runner.level(), 1);
}

#[test]
fn the_keel_has_grace_only_above_seven_tenths() {
    for (normal_y, level) in [(0.7, 0.25), (0.701, 0.025), (-1.0, 0.25)] {
        let (mut field, [runner]) = field([(0, Role::RUNNER, 0, 100)]);
        field.impact(runner, 50.0, normal_y).unwrap();
        assert_near(runner.level(), level);
    }
}

#[test]
fn each_side_of_a_ram_uses_its_own_elasticity() {
    let (mut field, [rammer, victim]) =
        field([(0, Role::RUNNER, 0, 100), (1, Role::RUNNER, 0, 107)]);
    victim.set_elasticity(fixed(0.5));
    rammer.set_vz(fixed(64));
    field.play(1).unwrap();
    assert_eq!(causes(&field), [Cause::RAM; 2]);
    // The reduced mass is half of either's.
    assert_near(victim.level(), 0.62 * 0.62 / 2.0);
    assert_near(rammer.vz(), 62.0 - 1.25 * 31.0);
    assert_near(victim.vz(), 1.5 * 31.0 * 31.0 / 32.0);
    // Each is in the other's revenge queue, so each has won back what it lost.
    assert_near(rammer.level(), 0.62 * 0.62 / 2.0);
    assert!(rammer.score().abs() < 0.001 && victim.score().abs() < 0.001);
}

#[test]
fn a_victim_ignores_a_ram_that_is_not_closing() {
    let (mut field, [rammer, victim]) =
        field([(0, Role::RUNNER, 0, 100), (1, Role::RUNNER, 0, 105)]);
    rammer.normal().fill_from([0, 0, -1].map(fixed));
    rammer.set_vz(fixed(10));
    victim.set_vz(fixed(30));
    field.call("hit_other", &[rammer.id().to_word(), victim.id().to_word()]).unwrap();
    assert_eq!((victim.level(), victim.vz()), (Fixed::ZERO, fixed(30)));
    let is_told =
        |event: &Event| matches!(event, Event::Damaged { victim: hit, .. } if *hit == victim.id());
    assert!(!field.events.iter().any(is_told));
}

#[test]
fn a_wreck_turns_force_into_torque_up_to_twenty() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 0, 100)]);
    field.impact(runner, 100.0, 0.0).unwrap();
    assert_eq!(runner.tumble().get(0), Some(Fixed::ZERO));
    field.impact(runner, 8.0, 0.0).unwrap();
    assert_eq!(runner.tumble().get(0), Some(fixed(1.25 * 8.0)));
    field.impact(runner, 80.0, 0.0).unwrap();
    assert_eq!((runner.tumble().get(0), runner.deaths()), (Some(fixed(20)), 1));
}

#[test]
fn a_fast_hull_does_not_pass_through_a_wall() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 70, 100)]);
    runner.set_vx(fixed(960));
    field.play(1).unwrap();
    assert_eq!(causes(&field), [Cause::WALL]);
    assert_near(runner.x(), 77.0);
}

#[test]
fn a_closing_door_adds_its_own_speed_and_two_of_them_crush() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 26, 0)]);
    while causes(&field).is_empty() {
        field.play(1).unwrap();
    }
    // A door crosses 30 m in 4 s.
    assert_eq!(causes(&field), [Cause::DOOR]);
    assert_near(runner.vx(), -1.25 * 7.5);
    assert_near(runner.level(), 0.075 * 0.075);
    field.play(128).unwrap();
    assert_eq!((causes(&field).last(), runner.level()), (Some(&Cause::CRUSH), Fixed::ONE));
}

#[test]
fn a_closed_door_is_only_a_wall_from_outside() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 0, -13)]);
    field.world().set_frame(DOORS_OPEN + 383);
    runner.set_vz(fixed(32));
    field.play(1).unwrap();
    assert_eq!((causes(&field), runner.deaths()), (vec![Cause::DOOR], 0));
}

#[test]
fn suicide_and_leaving_the_arena_spend_the_explosive_budget() {
    let (mut field, [high, weary]) = field([(0, Role::RUNNER, 0, 100), (1, Role::RUNNER, 0, -100)]);
    high.set_y(fixed(41));
    tap(&mut field, weary, SUICIDE);
    assert_eq!(causes(&field), [Cause::OUT_OF_WORLD, Cause::SUICIDE]);
    for vehicle in [high, weary] {
        assert_eq!((vehicle.level(), vehicle.score()), (Fixed::ONE, fixed(-300)));
    }
    assert!(high.tumble().iter().any(|torque| torque != 0));
}
