//! The player's weapons, and enemies' shots in a full pool.

use camwheel_runtime::Fixed;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Type, Weapon};
use camwheel_tests::{Result, ssa};

use super::{Play, START};

/// At 6 ticks, with a weapon raised and a target this far ahead.
fn armed(weapon: u8, distance: i32) -> Result<Play> {
    let target = format!("{{ type = 'crabuloid', x = 0, y = {distance} }}");
    let mut play = Play::new(6, &[START, &target])?;
    let target = play.all(Type::HERMIT_CRABULOID)[0];
    target.set_radius(Fixed::from_num(32));
    target.set_height(Fixed::from_num(120));
    target.set_health(25);
    target.set_flags(Body::TARGETABLE);
    play.set("weapons_owned", 1 << weapon)?;
    play.set("weapon", weapon.into())?;
    // 18 ticks down, and 18 up.
    play.step(6)?;
    assert_eq!((play.get("weapon_in_hand")?, play.get("weapon_drop")?), (weapon.into(), 0));
    play.set("fire", 1)?;
    Ok(play)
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
    assert_eq!(armed(Weapon::CHAINSAW, 140)?.watch(3, wounds)?, [25; 3]);
    Ok(())
}

#[test]
fn the_pistol_deals_10_and_may_start_again_in_the_frame_after_its_attack() -> Result {
    let mut play = armed(Weapon::PISTOL, 600)?;
    assert_eq!(play.watch(10, wounds)?, [25, 15, 15, 15, 15, 5, 5, 5, 5, 0]);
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
        assert_eq!((play.rounds(weapon), play.get("is_attacking")?), (Some(0), 0));
    }
    Ok(())
}

#[test]
fn a_weapon_that_is_not_owned_is_not_taken_up() -> Result {
    let mut play = Play::new(6, &[START])?;
    play.set("weapon", Weapon::CANNON.into())?;
    assert_eq!(play.watch(6, |play| play.get("weapon_in_hand"))?, [i32::from(Weapon::CHAINSAW); 6]);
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
