//! What a map places, and picking it up.

use camwheel_runtime::ssa::bindings::{Fields, Globals, Item, Type, Weapon};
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
            // The others are an item that has no effect, and stay.
            play.all(Type::PICKUP).iter().for_each(|pickup| pickup.set_animation(0));
            // So that the player barely moves, and stays in reach.
            play.set("forward_speed", -0xFFFF)?;
            assert_eq!(touch(&mut play, item)?, after != before, "{item:#X} at {before}");
            assert_eq!(ssa::field(&play.engine, play.player(), field)?, after, "{item:#X}");
        }
    }
    Ok(())
}

#[test]
fn a_second_pistol_is_left_and_a_backpack_fills_only_what_is_owned() -> Result {
    let mut play = Play::new(
        1,
        &[
            START,
            PICKUP,
            "{ type = 'pistol', x = 40, y = 40 }",
            "{ type = 'pistol', x = 40, y = 40 }",
        ],
    )?;
    play.set("weapons_owned", 1 << Weapon::CANNON)?;
    // A pickup that is taken ends the search of its cell, so each takes a move.
    assert!(touch(&mut play, Item::PISTOL)?);
    play.step(2)?;
    assert_eq!(
        play.engine.world().weapons_owned().get(0).unwrap(),
        1 << Weapon::PISTOL | 1 << Weapon::CANNON
    );
    assert_eq!(
        Vec::from_iter(play.all(Type::PICKUP).iter().map(|left| left.animation())),
        [Item::PISTOL]
    );
    assert!(touch(&mut play, Item::BACKPACK)?);
    assert_eq!(
        [Weapon::CANNON, Weapon::PRION_GUN].map(|weapon| play.rounds(weapon)),
        [Some(30), Some(0)]
    );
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
