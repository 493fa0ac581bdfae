//! What a map places, and picking it up.

use camwheel_runtime::ssa::bindings::{Fields, Item, Type, Weapon};
use camwheel_tests::{Result, ssa};

use super::{Play, START};

const PICKUP: &str = "{ type = 'ankh', x = 40, y = 40 }";

/// Makes the first pickup this item, and moves for a frame. Gives whether it was taken.
fn touch(play: &mut Play, item: u16) -> Result<bool> {
    let before = play.all(Type::PICKUP);
    let count = before.len();
    before[0].set_animation(item);
    play.set("move", 1)?;
    play.step(1)?;
    Ok(play.all(Type::PICKUP).len() < count)
}

#[test]
fn things_are_placed_by_type_then_in_the_files_order_and_the_player_last() -> Result {
    let play = Play::new(
        1,
        &[
            "{ type = 'player_start', x = 1, y = 0, heading = 0x4000 }",
            "{ type = 'ankh', x = 2, y = 200 }",
            "{ type = 'Pistol', x = 3, y = 300 }",
            "{ type = 2, x = 4, y = 400 }",
            "{ type = 'kamikaze', x = 5, y = 500 }",
            "{ type = 26, x = 6, y = 600 }",
        ],
    )?;
    let placed = Vec::from_iter(play.engine.world().pool().live().map(|body| body.x()));
    assert_eq!(placed, [5, 3, 6, 2, 1]);
    let player = play.player();
    assert_eq!((player.health(), player.armor_inner(), player.heading()), (100, 0, 0x4000));
    Ok(())
}

#[test]
fn health_and_armour_are_taken_below_their_limits_and_only_the_largest_go_past_100() -> Result {
    let mut cases = vec![
        ("health", Item::HEALTH_25, [(1, 26), (99, 100), (100, 100)]),
        ("health", Item::HEALTH_50, [(1, 51), (99, 100), (150, 150)]),
        ("health", Item::HEALTH_100, [(1, 101), (199, 299), (200, 200)]),
    ];
    for (field, first) in [("armor_outer", 0x2A), ("armor_inner", 0x2D)] {
        cases.push((field, first, [(0, 25), (99, 100), (100, 100)]));
        cases.push((field, first + 1, [(0, 50), (99, 100), (100, 100)]));
        cases.push((field, first + 2, [(0, 100), (99, 199), (100, 100)]));
    }
    let mut play = Play::new(1, &[&[START][..], &[PICKUP; 19]].concat())?;
    for (field, item, amounts) in cases {
        for (before, after) in amounts {
            ssa::set_field(&play.engine, play.player(), field, before.into())?;
            // The others are for a weapon that is not owned, and stay.
            play.all(Type::PICKUP).iter().for_each(|pickup| pickup.set_animation(Item::SHELLS));
            // So that the player barely moves, and stays in reach.
            play.set("forward_speed", -0xFFFF)?;
            assert_eq!(touch(&mut play, item)?, after != before, "{item:#X} at {before}");
            assert_eq!(ssa::field(&play.engine, play.player(), field)?, after, "{item:#X}");
        }
    }
    Ok(())
}

/// With one pickup in reach, once `prepare` has run. Gives whether it was taken.
fn meet(item: u16, prepare: impl Fn(&Play)) -> Result<(Play, bool)> {
    let mut play = Play::new(1, &[START, PICKUP])?;
    prepare(&play);
    let is_taken = touch(&mut play, item)?;
    assert_eq!(play.get("pickups_taken")?, i32::from(is_taken));
    Ok((play, is_taken))
}

/// Each weapon's number, capacity, item, box and rounds in a box.
const ARSENAL: [(u8, u16, u16, u16, u16); 9] = [
    (2, 999, 0x20, 0x34, 10),
    (3, 100, 0x21, 0x35, 10),
    (4, 300, 0x22, 0x3A, 50),
    (5, 300, 0x25, 0x3B, 50),
    (6, 25, 0x23, 0x38, 5),
    (7, 10, 0x29, 0x3D, 5),
    (8, 3, 0x27, 0x36, 1),
    (9, 10, 0x28, 0x3C, 5),
    (10, 10, 0x26, 0x39, 5),
];

#[test]
fn a_weapon_comes_half_full_and_one_that_is_owned_is_left() -> Result {
    for (weapon, capacity, item, ..) in ARSENAL {
        let (play, is_taken) = meet(item, |_| ())?;
        assert_eq!(
            (is_taken, play.owned(), play.rounds(weapon)),
            (true, vec![1, weapon], Some(capacity / 2))
        );
        assert_eq!(play.sounds(), [if weapon == Weapon::UMT { 0x1D } else { 0x35 }]);
        assert_eq!(play.notices(), [0x8B + weapon]);

        let (play, is_taken) = meet(item, |play| play.give(weapon, 1))?;
        assert_eq!((is_taken, play.rounds(weapon), play.sounds()), (false, Some(1), vec![]));
    }
    Ok(())
}

#[test]
fn a_box_needs_its_weapon_and_room_and_fills_up_to_the_capacity() -> Result {
    for (weapon, capacity, _, item, rounds) in ARSENAL {
        assert!(!meet(item, |_| ())?.1);
        for (before, after) in [(0, rounds), (capacity - 1, capacity), (capacity, capacity)] {
            let (play, is_taken) = meet(item, |play| play.give(weapon, before))?;
            assert_eq!(
                (is_taken, play.rounds(weapon)),
                (before != after, Some(after)),
                "{item:#X}"
            );
            if is_taken {
                assert_eq!(play.sounds(), [if weapon <= 3 { 0x2A } else { 0x35 }]);
                assert_eq!(play.notices(), [0xA1 + (item - 0x34) as u8]);
            }
        }
    }
    Ok(())
}

#[test]
fn a_backpack_fills_what_is_owned_and_the_serious_pack_adds_health_without_a_cap() -> Result {
    for (item, health) in [(Item::BACKPACK, 250), (Item::SERIOUS_PACK, 350)] {
        let (play, is_taken) = meet(item, |play| {
            play.give(Weapon::CANNON, 1);
            play.player().set_health(250);
        })?;
        let rounds = [Weapon::CANNON, Weapon::PRION_GUN].map(|weapon| play.rounds(weapon));
        assert_eq!((is_taken, rounds, play.player().health()), (true, [Some(10), Some(0)], health));
    }
    Ok(())
}

#[test]
fn every_other_item_is_taken_with_its_sound_and_message() -> Result {
    for (item, sound, notice) in [
        (0x2A, 0x35, Some(0x97)),
        (0x2F, 0x35, Some(0x9C)),
        (0x30, 0x32, Some(0x9D)),
        (0x31, 0x33, Some(0x9E)),
        (0x32, 0x34, Some(0xA0)),
        (0x33, 0x35, Some(0x96)),
        (0x37, 0x35, Some(0xA4)),
        (0x3F, 0x35, None),
        (0x24, 0x06, Some(0xAB)),
        (0x3E, 0x06, Some(0xAB)),
        (0x01, 0x06, Some(0xAB)),
    ] {
        let (play, is_taken) = meet(item, |play| play.player().set_health(1))?;
        assert_eq!(
            (is_taken, play.sounds(), play.notices()),
            (true, vec![sound], Vec::from_iter(notice)),
            "{item:#X}"
        );
    }
    Ok(())
}

#[test]
fn each_tick_of_a_move_takes_one_pickup_of_a_cell() -> Result {
    let next_cell = "{ type = 'ankh', x = -40, y = 40 }";
    for (ticks, left) in [(1, [4, 3]), (2, [3, 1]), (7, [0, 0])] {
        let mut play = Play::new(ticks, &[&[START, next_cell][..], &[PICKUP; 5]].concat())?;
        play.set("move", 1)?;
        assert_eq!(play.watch(2, |play| Ok(play.all(Type::PICKUP).len()))?, left);
    }
    Ok(())
}

#[test]
fn a_move_spends_a_trigger_once_even_if_the_item_is_refused() -> Result {
    let mut play = Play::new(1, &[START, "{ type = 'health_25', x = 40, y = 40, tag = 0x101 }"])?;
    play.step(6)?;
    assert_eq!((play.script_starts(), play.all(Type::PICKUP)[0].tag()), (0, 0x101));
    play.set("move", 1)?;
    play.step(8)?;
    assert_eq!((play.script_starts(), play.all(Type::PICKUP)[0].tag()), (1, 1));
    Ok(())
}
