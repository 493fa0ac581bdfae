//! Lasers, rivets and demo packs.

use camwheel_runtime::Ref;
use camwheel_runtime::red_planet::bindings::{Cause, Globals, Role};

use super::*;

#[test]
fn a_laser_delivers_one_quantum_a_completed_cycle() {
    for (button, direction) in [(FRONT_LASER, 1), (REAR_LASER, -1)] {
        let (mut field, [shooter, victim]) =
            field([(0, Role::RUNNER, 0, 100), (1, Role::RUNNER, 0, 100 + 50 * direction)]);
        tap(&mut field, shooter, button);
        field.play(14).unwrap();
        assert_eq!(field.events, []);
        field.play(1).unwrap();
        // 40 a second for half a second, of 400; and 500 N·s on 1000 kg.
        assert_near(victim.level(), 0.05);
        assert_eq!((shooter.score(), victim.score()), (fixed(20), fixed(-20)));
        assert_near(victim.vz(), f64::from(direction) * 0.5 * 31.0 / 32.0);
        let Event::Beam { from_z, to_z, .. } = field.events[0] else { panic!("no beam") };
        assert_near(to_z - from_z, f64::from(direction) * 47.0);
    }
}

#[test]
fn a_laser_stops_at_a_wall_and_drains_its_charge() {
    let (mut field, [shooter, _]) = field([(0, Role::RUNNER, 50, -40), (1, Role::RUNNER, 50, 40)]);
    field.call("press", &[shooter.id().to_word(), FRONT_LASER]).unwrap();
    field.play(6 * 16).unwrap();
    // Five cycles use 5/4 of the charge, while 5/16 of it comes back.
    assert_eq!(field.events.len(), 5);
    let Event::Beam { victim, to_z, .. } = field.events[0] else { panic!("no beam") };
    assert_eq!(victim, Ref::NONE);
    assert_near(to_z, -10.0);
}

#[test]
fn a_rivet_on_a_mover_goes_by_the_square_of_the_closing_speed() {
    for (speed, closing) in [(0, 350.0), (-64, 412.0), (64, 288.0)] {
        let (mut field, [shooter, victim]) =
            field([(0, Role::BLOCKER, 0, 100), (1, Role::RUNNER, 0, 111)]);
        victim.set_vz(fixed(speed));
        tap(&mut field, shooter, RIVET_GUN);
        assert_eq!(causes(&field), [Cause::RIVET]);
        assert_near(shooter.score(), 40.0 * (closing / 350.0_f64).powi(2));
        assert_near(victim.vz(), 350.0 - closing + 2.0);
    }
}

#[test]
fn a_rivet_on_the_world_has_the_authored_amount() {
    let (mut field, [shooter]) = field([(0, Role::BLOCKER, 0, 200)]);
    shooter.set_vz(fixed(20));
    tap(&mut field, shooter, RIVET_GUN);
    field.play(5).unwrap();
    let [Event::RivetStruck { victim, amount, .. }] = field.events[..] else { panic!("no hit") };
    assert_eq!((victim, amount), (Ref::NONE, fixed(40)));
}

#[test]
fn a_demo_pack_has_no_falloff() {
    let (mut field, [heavy, light, outside, owner]) = field([
        (1, Role::CRUSHER, 8, 100),
        (1, Role::RUNNER, -18, 124),
        (1, Role::BLOCKER, 0, 69),
        (0, Role::RUNNER, 0, 100),
    ]);
    tap(&mut field, owner, DEMO_PACK);
    owner.set_z(fixed(-100));
    field.play(32).unwrap();
    assert_near(heavy.level(), 0.3);
    assert_near(light.level(), 0.3);
    assert_eq!((outside.level(), owner.score()), (Fixed::ZERO, fixed(180)));
    assert_near(heavy.vx(), 20000.0 / 2500.0);
    assert_near(light.vx(), -0.6 * 20.0);
    assert_near(light.vz(), 0.8 * 20.0);
}

#[test]
fn an_explosion_at_the_impact_point_splashes_by_its_burst_count() {
    // The beam ends on the hull at z = 147, and the rivet a quarter of a metre short of that.
    for (button, z, burst_count) in [(FRONT_LASER, 147.0, 1.0), (RIVET_GUN, 146.75, 4.0)] {
        let (mut field, [shooter, _, near, far]) = field([
            (0, Role::BLOCKER, 0, 100),
            (1, Role::RUNNER, 0, 150),
            (1, Role::CRUSHER, 8, 0),
            (1, Role::BLOCKER, -13, 147),
        ]);
        field.world().set_splash_damage(fixed(10));
        near.set_z(fixed(z));
        tap(&mut field, shooter, button);
        field.play(17).unwrap();
        assert_eq!(causes(&field)[1..], [Cause::SPLASH]);
        assert_near(near.score(), -10.0 * burst_count / 8_f64.powf(1.2));
        assert_eq!(far.score(), 0);
    }
}
