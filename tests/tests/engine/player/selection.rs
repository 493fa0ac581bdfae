//! Which weapon is in hand.

use camwheel_runtime::ssa::bindings::Weapon;
use camwheel_tests::Result;

use super::{Play, START};

/// At 6 ticks, with the chainsaw raised, a loaded shotgun and cannon, and an empty minigun.
fn equipped(things: &[&str]) -> Result<Play> {
    let mut play = Play::new(6, &[&[START], things].concat())?;
    play.give(Weapon::SHOTGUN, 10);
    play.give(Weapon::MINIGUN, 0);
    play.give(Weapon::CANNON, 1);
    play.step(2)?;
    Ok(play)
}

/// Holds keys for some frames, lets go, and gives the weapon that ends up in hand.
fn press(play: &mut Play, keys: &[(&str, i64)], frames: usize) -> Result<u8> {
    keys.iter().try_for_each(|&(key, value)| play.set(key, value))?;
    play.step(frames)?;
    keys.iter().try_for_each(|&(key, _)| play.set(key, 0))?;
    play.step(20)?;
    play.in_hand()
}

#[test]
fn the_first_raise_takes_10_ticks_and_a_change_18_each_way() -> Result {
    let mut play = Play::new(1, &[START])?;
    assert_eq!(play.watch(10, |play| play.get("weapon_drop"))?, Vec::from_iter((0..10).rev()));
    let mut play = equipped(&[])?;
    play.set("weapon", 3)?;
    let seen = play.watch(6, |play| Ok((play.get("weapon_drop")?, play.in_hand()?)))?;
    assert_eq!(seen, [(6, 1), (12, 1), (18, 3), (12, 3), (6, 3), (0, 3)]);
    Ok(())
}

#[test]
fn a_number_takes_up_only_a_weapon_that_is_owned_and_loaded() -> Result {
    for (number, in_hand) in [(10, 10), (5, 1), (6, 1), (11, 1), (33, 1)] {
        assert_eq!(press(&mut equipped(&[])?, &[("weapon", number)], 1)?, in_hand);
    }
    Ok(())
}

#[test]
fn a_tap_of_b_takes_the_next_loaded_weapon_and_a_long_press_none() -> Result {
    let mut play = equipped(&[])?;
    for (frames, in_hand) in [(1, 3), (2, 10), (3, 10), (2, 1)] {
        assert_eq!(press(&mut play, &[("select", 1)], frames)?, in_hand);
    }
    Ok(())
}

#[test]
fn with_b_held_each_press_of_a_strafe_key_steps_once() -> Result {
    let mut play = equipped(&[])?;
    for (strafe, in_hand) in [(-1, 10), (-1, 3), (1, 10), (1, 1)] {
        assert_eq!(press(&mut play, &[("select", 1), ("strafe", strafe)], 20)?, in_hand);
    }
    Ok(())
}

#[test]
fn an_attack_bars_a_change_and_an_empty_weapon_gives_way_to_a_lower() -> Result {
    let mut play = equipped(&[])?;
    play.set("fire", 1)?;
    play.step(1)?;
    assert_eq!(press(&mut play, &[("select", 1)], 1)?, Weapon::CHAINSAW);
    assert_eq!(press(&mut play, &[("fire", 0)], 1)?, Weapon::SHOTGUN);
    assert_eq!(press(&mut play, &[("weapon", 10)], 1)?, Weapon::CANNON);
    assert_eq!(press(&mut play, &[("fire", 1)], 1)?, Weapon::SHOTGUN);
    Ok(())
}

#[test]
fn a_new_weapon_is_taken_up_only_if_it_outranks_all() -> Result {
    let tommygun = "{ type = 'tommygun', x = 40, y = 40 }";
    let mut play = equipped(&[tommygun])?;
    assert_eq!((press(&mut play, &[("move", 1)], 1)?, play.owned()), (1, vec![1, 3, 4, 5, 10]));
    assert_eq!(press(&mut Play::new(6, &[START, tommygun])?, &[("move", 1)], 1)?, 4);
    Ok(())
}
