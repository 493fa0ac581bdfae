//! The revenge queue, teams, the Runner's multiplier and the resets.

use camwheel_runtime::Ref;
use camwheel_runtime::red_planet::bindings::{Damage, Globals, Points, Reset, Role};

use super::*;

/// Has a shooter land a rivet, worth 40, on a victim at rest.
fn shoot(field: &mut Field, shooter: Vehicle, victim: Vehicle) {
    let home = (shooter.x(), shooter.z());
    victim.set_vz(Fixed::ZERO);
    shooter.set_x(victim.x());
    shooter.set_z(victim.z() - fixed(10));
    tap(field, shooter, RIVET_GUN);
    shooter.set_x(home.0);
    shooter.set_z(home.1);
}

fn three_players() -> (Field, [Vehicle; 3]) {
    field([(0, Role::RUNNER, 0, 100), (1, Role::BLOCKER, 40, 100), (0, Role::BLOCKER, -40, 100)])
}

#[test]
fn an_attacker_has_the_points_and_the_kill_for_two_seconds() {
    for (frames, score, kills) in [(64, 40.0 + 500.0 + 100.0, 1), (65, 40.0, 0)] {
        let (mut field, [victim, enemy, _]) = three_players();
        shoot(&mut field, enemy, victim);
        field.play(frames).unwrap();
        field.impact(victim, 100.0, 0.0).unwrap();
        assert_near(victim.score(), -540.0);
        assert_near(enemy.score(), score);
        assert_eq!(enemy.kills(), kills);
        let killer = if kills == 1 { enemy.id() } else { Ref::NONE };
        assert!(field.events.contains(&Event::Died { vehicle: victim.id(), killer }));
    }
}

#[test]
fn only_the_most_recent_attacker_counts_and_a_team_mate_loses() {
    let (mut field, [victim, enemy, mate]) = three_players();
    shoot(&mut field, enemy, victim);
    shoot(&mut field, mate, victim);
    field.impact(victim, 20.0, 0.0).unwrap();
    assert_near(enemy.score(), 40.0);
    assert_near(mate.score(), -40.0 - 20.0);
}

#[test]
fn a_hit_just_after_the_drop_is_a_penalty() {
    let (mut field, [victim, enemy, _]) = three_players();
    field.world().set_frame(0);
    shoot(&mut field, enemy, victim);
    let (player, points) = (enemy.id(), fixed(-40));
    assert_eq!(enemy.score(), points);
    assert!(field.events.ends_with(&[
        Event::Scored { player, reason: Points::DROP_ZONE_HIT, points },
        Event::Credited {
            attacker: player,
            victim: victim.id(),
            damage: Damage::BALLISTIC,
            points
        },
    ]));
}

#[test]
fn the_death_bonus_prices_a_kill_and_gives_the_damage_its_sign() {
    for (bonus, by_enemy, by_mate) in
        [(250, 790.0, -790.0), (0, 540.0, -540.0), (-30, -570.0, -570.0)]
    {
        for (attacker, score) in [(1, by_enemy), (2, by_mate)] {
            let (mut field, players) = three_players();
            field.world().set_death_bonus(fixed(bonus));
            shoot(&mut field, players[attacker], players[0]);
            field.impact(players[0], 100.0, 0.0).unwrap();
            assert_near(players[attacker].score(), score);
        }
    }
}

#[test]
fn a_ram_that_is_not_closing_still_enters_the_revenge_queue() {
    let (mut field, [victim, rammer, _]) = three_players();
    rammer.normal().fill_from([0, 0, -1].map(fixed));
    victim.set_vz(fixed(10));
    field.call("hit_other", &[rammer.id().to_word(), victim.id().to_word()]).unwrap();
    assert_eq!((victim.level(), rammer.score()), (Fixed::ZERO, Fixed::ZERO));
    field.impact(victim, 100.0, 0.0).unwrap();
    assert_near(rammer.score(), 500.0 + 100.0);
    assert_eq!(rammer.kills(), 1);
}

#[test]
fn the_multiplier_doubles_at_each_pass_and_resets_on_death() {
    let (mut field, [runner, crusher]) =
        field([(0, Role::RUNNER, 0, 0), (0, Role::CRUSHER, 10, 200)]);
    for z in [200, -200, 200] {
        runner.set_z(fixed(z));
        field.play(3).unwrap();
    }
    assert_eq!((runner.multiplier(), runner.score()), (8, fixed(250 + 500 + 1000)));
    assert_eq!(crusher.score(), 0);
    tap(&mut field, runner, SUICIDE);
    assert_eq!(runner.multiplier(), 1);
}

#[test]
fn each_role_has_its_reset_at_the_drop_zone() {
    for (role, reset, rivets) in [
        (Role::RUNNER, Reset::REGULAR, 40),
        (Role::CRUSHER, Reset::FOOTBALL, 39),
        (Role::BLOCKER, Reset::FOOTBALL, 39),
    ] {
        let (mut field, [vehicle]) = field([(1, role, 0, -100)]);
        tap(&mut field, vehicle, RIVET_GUN);
        tap(&mut field, vehicle, SUICIDE);
        field.play(96).unwrap();
        assert_eq!(vehicle.level(), 1);
        field.play(1).unwrap();
        assert_eq!(field.events.last(), Some(&Event::Respawned { vehicle: vehicle.id(), reset }));
        assert_eq!((vehicle.level(), vehicle.z(), vehicle.deaths()), (Fixed::ZERO, fixed(120), 1));
        assert_eq!(field.call("rivets", &[vehicle.id().to_word()]).unwrap(), rivets);
    }
}

#[test]
fn a_score_stops_short_of_overflow() {
    let (mut field, [runner]) = field([(0, Role::RUNNER, 0, 100)]);
    for _ in 0..3 {
        field.impact(runner, 1000.0, 0.0).unwrap();
    }
    assert_eq!(runner.score(), -32000);
}
