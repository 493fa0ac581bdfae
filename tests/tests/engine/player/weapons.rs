//! The player's weapons, and enemies' shots in a full pool.

use camwheel_runtime::ssa::bindings::{Body, Event, Fields, Globals, Type, Weapon};
use camwheel_runtime::{Entity, Fixed};
use camwheel_tests::{Result, ssa};

use super::{Play, START};

/// At 6 ticks, with a weapon raised, Fire held, and a target this far ahead.
fn armed(weapon: u8, distance: i32) -> Result<Play> {
    armed_with(weapon, distance, &[], &[])
}

fn armed_with(
    weapon: u8,
    distance: i32,
    things: &[&str],
    settings: &[(&str, &[i32])],
) -> Result<Play> {
    let target = format!("{{ type = 'crabuloid', x = 0, y = {distance} }}");
    let mut play = Play::with(6, &[&[START, &target], things].concat(), settings)?;
    let target = play.all(Type::HERMIT_CRABULOID)[0];
    target.set_radius(Fixed::from_num(32));
    target.set_height(Fixed::from_num(120));
    target.set_health(25);
    target.set_flags(Body::TARGETABLE);
    play.give(weapon, 3);
    play.set("weapon", weapon.into())?;
    play.step(6)?;
    assert_eq!((play.in_hand()?, play.get("weapon_drop")?), (weapon, 0));
    play.set("fire", 1)?;
    Ok(play)
}

fn target(play: &Play) -> Entity<'_> {
    play.all(Type::HERMIT_CRABULOID)[0]
}

/// The frames, from 1, in which the weapon took rounds.
fn firing_frames(play: &mut Play, weapon: u8, frames: usize) -> Result<Vec<usize>> {
    let fired =
        |play: &Play| Ok(ssa::global(&play.engine, "shots_fired")?.get(usize::from(weapon - 1)));
    let counts = [vec![fired(play)?], play.watch(frames, fired)?].concat();
    Ok((1..=frames).filter(|&frame| counts[frame] != counts[frame - 1]).collect())
}

/// The target's health. It also lowers its shield, as its controller would.
fn wounds(play: &Play) -> Result<i16> {
    let target = play.all(Type::HERMIT_CRABULOID)[0];
    target.set_flags(Body::TARGETABLE);
    Ok(target.health())
}

fn credit(play: &Play, weapon: u8) -> (Option<u32>, u32) {
    let world = play.engine.world();
    (world.weapon_hits().get(usize::from(weapon - 1)), world.score())
}

#[test]
fn the_chainsaw_starts_a_frame_late_and_then_deals_the_ticks_each_frame() -> Result {
    let mut play = armed(Weapon::CHAINSAW, 90)?;
    assert_eq!(play.watch(8, wounds)?, [25, 19, 13, 7, 1, 0, 0, 0]);
    assert_eq!(credit(&play, Weapon::CHAINSAW), (Some(5), 2000));
    assert_eq!((play.rounds(Weapon::CHAINSAW), play.particles()), (Some(999), vec![6; 7]));
    assert_eq!(armed(Weapon::CHAINSAW, 140)?.watch(3, wounds)?, [25; 3]);
    let mut longer = armed_with(Weapon::CHAINSAW, 140, &[], &[("weapon_range", &[200])])?;
    assert_eq!(longer.watch(2, wounds)?, [25, 19]);
    Ok(())
}

#[test]
fn the_pistol_deals_10_and_may_start_again_in_the_frame_after_its_attack() -> Result {
    let mut play = armed(Weapon::PISTOL, 600)?;
    // Its 27 ticks take 5 frames.
    assert_eq!(play.watch(14, wounds)?, [&[25][..], &[15; 6], &[5; 6], &[0]].concat());
    assert_eq!((play.rounds(Weapon::PISTOL), play.sounds()), (Some(999), vec![0x14; 3]));
    assert_eq!(play.particles(), [8, 2].repeat(3));
    assert_eq!(credit(&play, Weapon::PISTOL), (Some(3), 2000));
    Ok(())
}

#[test]
fn each_launcher_fires_its_shot_for_a_round_until_it_is_empty() -> Result {
    for (weapon, shot) in [
        (Weapon::ROCKET_LAUNCHER, Type::ROCKET),
        (Weapon::PRION_GUN, Type::PRION),
        (Weapon::CANNON, Type::CANNONBALL),
    ] {
        let mut play = armed(weapon, -600)?;
        play.engine.world().ammunition().set(usize::from(weapon - 1), 2);
        let look = |play: &Play| Ok((play.all(shot).len(), play.rounds(weapon)));
        assert_eq!(play.watch(2, look)?, [(0, Some(2)), (1, Some(1))]);
        assert_eq!(play.all(shot)[0].owner(), 1);
        play.step(40)?;
        assert_eq!((play.rounds(weapon), play.in_hand()?), (Some(0), Weapon::CHAINSAW));
    }
    Ok(())
}

#[test]
fn an_attack_lasts_its_cadence() -> Result {
    for (ticks, frames) in [(6, [2, 4, 6]), (7, [2, 5, 8]), (30, [2, 8, 14])] {
        let mut play = armed_with(Weapon::PISTOL, 600, &[], &[("weapon_cadence", &[0, ticks])])?;
        assert_eq!(firing_frames(&mut play, Weapon::PISTOL, 14)?[..3], frames);
    }
    Ok(())
}

#[test]
fn the_shotgun_takes_two_shells_and_its_last_one_has_a_shorter_animation() -> Result {
    let mut play = armed(Weapon::SHOTGUN, 200)?;
    target(&play).set_health(500);
    // The first hit's shield cancels both pellets.
    assert_eq!(play.watch(2, wounds)?, [500, 460]);
    assert_eq!(
        (play.rounds(Weapon::SHOTGUN), play.get("weapon_animation_left")?),
        (Some(1), 51 - 12)
    );
    play.step(10)?;
    assert_eq!(
        (play.rounds(Weapon::SHOTGUN), play.get("weapon_animation_left")?),
        (Some(0), 18 - 12)
    );
    Ok(())
}

#[test]
fn the_machine_guns_deal_by_ticks_and_take_a_round_a_frame() -> Result {
    for (weapon, healths, sounds) in [
        (Weapon::TOMMYGUN, [100, 82, 64, 46, 46], vec![0x16]),
        (Weapon::MINIGUN, [100, 76, 52, 28, 28], vec![0x19, 0x1A]),
    ] {
        let mut play = armed(weapon, 600)?;
        target(&play).set_health(100);
        assert_eq!(play.watch(5, wounds)?, healths);
        // Frame 8 is among them.
        assert_eq!(play.particles(), [2, 5 + weapon, 2, 2]);
        assert_eq!((play.rounds(weapon), play.sounds()), (Some(0), sounds));
    }
    Ok(())
}

#[test]
fn in_multiplayer_damage_is_flat_and_pellets_count_within_a_quarter_of_the_range() -> Result {
    for (weapon, distance, damage) in [
        (Weapon::CHAINSAW, 90, 2),
        (Weapon::TOMMYGUN, 90, 3),
        (Weapon::MINIGUN, 90, 4),
        (Weapon::SHOTGUN, 200, 60),
        (Weapon::SHOTGUN, 400, 40),
    ] {
        let second = "{ type = 'player_2_start', x = 0, y = -512 }";
        let mut play =
            armed_with(weapon, distance, &[second], &[("players", &[2]), ("local_player", &[1])])?;
        target(&play).set_health(100);
        assert_eq!(play.watch(2, wounds)?, [100, 100 - damage]);
        assert_eq!((play.sounds(), play.particles()), (vec![], vec![]));
    }
    Ok(())
}

#[test]
fn a_bullet_that_misses_marks_the_wall() -> Result {
    let mut play = armed_with(Weapon::PISTOL, -600, &[], &[("weapon_range", &[96, 4096])])?;
    play.player().set_heading(0xC000);
    play.step(2)?;
    let marks = play.heard(|event| match *event {
        Event::Particle { number: 0, x, y, z } => {
            Some([x, y, z].map(|at| at.round().to_num::<i32>()))
        }
        _ => None,
    });
    assert_eq!(marks, [[-1024, 0, 96]]);
    Ok(())
}

#[test]
fn the_umt_kills_what_is_behind_spares_a_boss_and_cools_for_120_ticks() -> Result {
    let mut play = armed_with(
        Weapon::UMT,
        -900,
        &["{ type = 'sphinx', x = 900, y = -900 }"],
        &[("god_mode", &[1])],
    )?;
    play.all(Type::SIRIAN_SPHINX)[0].set_health(700);
    let before = play.all(Type::SIRIAN_SPHINX)[0].health();
    play.step(2)?;
    assert_eq!((target(&play).health(), play.all(Type::SIRIAN_SPHINX)[0].health()), (0, before));
    assert_eq!((play.engine.world().hurt_flash(), play.player().health()), (0x8000_0009, 100));
    assert_eq!(firing_frames(&mut play, Weapon::UMT, 25)?, [21]);
    Ok(())
}

#[test]
fn the_timestrike_holds_its_target_and_drops_on_it_for_nobodys_credit() -> Result {
    for (x, animation, radius) in [(0, 0x60, 128), (4, 0x62, 64), (8, 0x60, 128), (12, 0x61, 48)] {
        let mut play = armed(Weapon::TIMESTRIKE, 600)?;
        target(&play).set_x(Fixed::from_num(x));
        play.step(2)?;
        let object = play.all(Type::FALLING_OBJECT)[0];
        assert_eq!([object.x(), object.y(), object.z(), object.radius()], [x, 600, 520, radius]);
        assert_eq!((object.animation(), object.source()), (animation, target(&play).id()));
        assert!(target(&play).flags().contains(Body::HELD));
        play.set("fire", 0)?;
        play.step(12)?;
        assert_eq!((target(&play).health(), play.engine.world().score()), (0, 0));
    }
    let mut play = armed(Weapon::TIMESTRIKE, -600)?;
    play.step(2)?;
    assert_eq!(
        (play.all(Type::FALLING_OBJECT).len(), play.rounds(Weapon::TIMESTRIKE)),
        (0, Some(2))
    );
    Ok(())
}

#[test]
fn a_players_shot_that_finds_no_slot_is_reported() -> Result {
    let filler = ["{ type = 'ankh', x = -800, y = -800 }"; 98];
    for (weapon, rounds) in [(6, 3), (7, 3), (10, 3), (Weapon::TIMESTRIKE, 2)] {
        let mut play = armed_with(weapon, 600, &filler, &[])?;
        play.step(4)?;
        let dropped = play.heard(|event| match *event {
            Event::ShotDropped { player, weapon } => Some((player, weapon)),
            _ => None,
        });
        assert_eq!((dropped, play.get("shots_dropped")?), (vec![(0, weapon)], 1));
        assert_eq!(play.rounds(weapon), Some(rounds));
    }
    Ok(())
}

#[test]
fn the_ballistic_prion_starts_at_the_live_eye_and_follows_the_view() -> Result {
    let options: [(&str, &[i32]); 2] = [("ballistic_player_prion", &[1]), ("vertical_aim", &[1])];
    // 32 degrees: the cosine is 0.848 and the slope 0.625.
    for (options, look, eye, [y, z, vz]) in [
        (&options[..1], 1, 96, [192, 96, 0]),
        (&options[..], 0, 50, [192, 50, 0]),
        (&options[..], 1, 96, [163, 198, 10]),
        (&options[..], -1, 96, [163, -6, -10]),
    ] {
        let mut play = armed_with(Weapon::PRION_GUN, -600, &[], options)?;
        play.set("fire", 0)?;
        play.set("look", look)?;
        play.set("eye_offset", eye << 16)?;
        play.step(10)?;
        play.set("fire", 1)?;
        play.step(2)?;
        let shot = play.all(Type::PRION)[0];
        assert_eq!([shot.x(), shot.y(), shot.z(), shot.vz()].map(Fixed::round), [0, y, z, vz]);
    }
    Ok(())
}

#[test]
fn a_pooled_particle_plays_what_its_table_says() -> Result {
    let mut types = [0; 16];
    types[8] = Type::PARTICLE.into();
    let tables: [(&str, &[i32]); 4] = [
        ("pooled_particles", &[1]),
        ("particle_types", &types),
        ("particle_animations", &[0x50; 16]),
        ("particle_periods", &[9; 16]),
    ];
    let mut play = armed_with(Weapon::PISTOL, 600, &[], &tables)?;
    play.step(2)?;
    let played =
        play.all(Type::PARTICLE).into_iter().map(|it| (it.animation(), it.animation_period()));
    assert_eq!(Vec::from_iter(played), [(0x50, 9), (0x1C, 2)]);
    Ok(())
}

/// An enemy that faces the player, in a pool with this many slots to spare.
fn facing(enemy: &str, spare: usize) -> Result<Play> {
    let enemy = format!("{{ type = '{enemy}', x = 0, y = 500, heading = 0x8000 }}");
    let mut things = vec!["{ type = 'ankh', x = -800, y = -800 }"; 98 - spare];
    things.extend([START, &enemy]);
    Play::new(2, &things)
}

#[test]
fn with_a_full_pool_a_soldier_attacks_and_its_shot_is_dropped() -> Result {
    const ATTACKING: u8 = 2;
    for spare in [0, 1] {
        let mut play = facing("soldier", spare)?;
        let look = |play: &Play| {
            Ok((play.all(Type::METHUG_SOLDIER)[0].state(), play.all(Type::BOLT).len()))
        };
        let first = play.watch(40, look)?.into_iter().find(|&(state, _)| state == ATTACKING);
        assert_eq!(first, Some((ATTACKING, spare)));
    }
    Ok(())
}

#[test]
fn with_a_full_pool_a_boss_still_counts_its_shots() -> Result {
    let mut play = facing("sphinx", 0)?;
    let mut shots_left = play.watch(450, |play| {
        assert!(play.all(Type::SPLITTER).is_empty());
        ssa::field(&play.engine, play.all(Type::SIRIAN_SPHINX)[0], "shots_left")
    })?;
    shots_left.dedup();
    assert_eq!(shots_left[..6], [5, 4, 3, 2, 1, 0]);
    Ok(())
}
