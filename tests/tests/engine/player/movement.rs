//! Keys, knockback, lines, hazards and death.

use camwheel_runtime::ssa::bindings::{Body, Fields, Globals};
use camwheel_runtime::ssa::map::SectorId;
use camwheel_tests::Result;

use super::{Play, START};

fn place(play: &Play) -> Result<(f64, f64)> {
    Ok((play.player().x().to_num(), play.player().y().to_num()))
}

#[test]
fn a_key_accelerates_to_the_limit_and_the_speed_decays_to_rest() -> Result {
    // At 3 ticks the speeds are 3, 6, 8, 8, and then 5, 2, 0, 0.
    let travelled = [9.0, 27.0, 51.0, 75.0, 90.0, 96.0, 96.0, 96.0];
    for (input, key, x, y) in [
        ("move", 1, 0.0, 1.0),
        ("move", -1, 0.0, -1.0),
        ("strafe", 1, 1.0, 0.0),
        ("strafe", -1, -1.0, 0.0),
    ] {
        let mut play = Play::new(3, &[START])?;
        play.set(input, key)?;
        let mut places = play.watch(4, place)?;
        play.set(input, 0)?;
        places.extend(play.watch(4, place)?);
        assert_eq!(places, travelled.map(|far| (x * far, y * far)), "{input} {key}");
    }
    Ok(())
}

#[test]
fn a_left_turn_is_faster_than_a_right_one_and_takes_longer_to_stop() -> Result {
    // The heading gains 0, 64, 128, 192, 256, 320, 384 and 400, and is rounded down to 256 each time.
    for (key, facings, last_speeds) in [
        (1, [0, 0, 0, 0, 1, 2, 3, 4], [112, 64, 40, 16, 0, 0]),
        (-1, [0, -1, -2, -3, -4, -6, -8, -10], [-112, -64, -48, -32, -16, 0]),
    ] {
        let mut play = Play::new(1, &[START])?;
        play.set("turn", key)?;
        assert_eq!(play.watch(8, |play| Ok(play.player().facing().cast_signed()))?, facings);
        assert_eq!(play.speed("turn_speed")?, 400.0 * key as f64);
        play.set("turn", 0)?;
        play.step(5)?;
        assert_eq!(play.watch(6, |play| play.speed("turn_speed"))?, last_speeds.map(f64::from));
    }
    Ok(())
}

#[test]
fn knockback_replaces_the_strafe_until_it_has_decayed() -> Result {
    let mut play = Play::new(4, &[START])?;
    play.set("strafe", -1)?;
    play.set("knockback", 0xC000)?;
    play.set("knockback_heading", 0x8000)?;
    // 0.75 loses 0.25 a frame, so the speeds are 1.5 and 1.25. The strafe has reached 8 meanwhile.
    assert_eq!(play.watch(3, place)?, [(0.0, -6.0), (0.0, -11.0), (-32.0, -11.0)]);
    Ok(())
}

#[test]
fn a_door_opens_without_a_key_and_the_sector_beyond_starts_its_script_once() -> Result {
    let opening = |play: &Play| Ok(play.engine.game().state().heights.ceiling(SectorId(1)));
    let mut afar = Play::new(3, &["{ type = 1, x = 0, y = 900 }"])?;
    assert_eq!(afar.watch(2, opening)?, [0, 0]);

    let mut play = Play::new(3, &["{ type = 1, x = 0, y = 980 }"])?;
    assert_eq!(play.watch(2, opening)?, [12, 24]);
    play.step(20)?;
    assert_eq!((opening(&play)?, play.script_starts()), (224, 0));
    play.set("move", 1)?;
    play.step(20)?;
    assert_eq!((play.player().sector(), play.script_starts()), (2, 1));
    Ok(())
}

#[test]
fn a_switch_needs_a_fresh_press_with_the_weapon_lowered() -> Result {
    let mut play = Play::new(6, &["{ type = 1, x = 0, y = -980, heading = 0x8000 }"])?;
    play.set("fire", 1)?;
    assert_eq!(play.watch(4, |play| play.get("weapon_drop"))?, [16, 18, 18, 18]);
    for starts in [0, 1, 1] {
        play.step(6)?;
        assert_eq!(play.script_starts(), starts);
        play.set("fire", 0)?;
        play.step(1)?;
        play.set("fire", 1)?;
    }
    play.set("fire", 0)?;
    play.player().set_heading(0);
    assert_eq!(play.watch(3, |play| play.get("weapon_drop"))?, [12, 6, 0]);
    Ok(())
}

#[test]
fn a_deadly_floor_takes_everything_and_the_run_ends_301_ticks_after_death() -> Result {
    let mut play = Play::new(7, &["{ type = 1, x = 1280, y = 0 }"])?;
    play.player().set_armor_outer(50);
    play.player().set_armor_inner(50);
    play.step(1)?;
    let player = play.player();
    assert_eq!([player.health(), player.armor_outer(), player.armor_inner()], [0; 3]);
    assert!(!player.flags().contains(Body::GONE));

    play.set("move", 1)?;
    play.step(42)?;
    assert!(play.player().flags().contains(Body::GONE));
    assert_eq!((place(&play)?, play.engine.outcome()), ((1280.0, 0.0), None));
    play.step(1)?;
    assert_eq!(play.engine.outcome(), Some("dead"));
    Ok(())
}

#[test]
fn the_shield_after_a_hit_runs_out() -> Result {
    let mut play = Play::new(7, &[START])?;
    play.player().set_timer(15);
    play.player().set_flags(play.player().flags() | Body::HIT);
    let shield =
        |play: &Play| Ok((play.player().timer(), play.player().flags().contains(Body::HIT)));
    assert_eq!(play.watch(3, shield)?, [(8, true), (1, true), (0, false)]);
    Ok(())
}

#[test]
fn the_b_key_stops_the_strafe_and_makes_walking_a_creep_and_turning_fine() -> Result {
    let mut play = Play::new(4, &[START])?;
    for input in ["select", "move", "turn"] {
        play.set(input, 1)?;
    }
    play.set("strafe_speed", 0x8_0000)?;
    play.set("turn_speed", -400 << 16)?;
    let speeds = |play: &Play| {
        Ok([play.speed("forward_speed")?, play.speed("strafe_speed")?, play.speed("turn_speed")?])
    };
    // The count passes 8 in the third frame.
    assert_eq!(
        play.watch(3, speeds)?,
        [[0.125, 0.0, -144.0], [0.25, 0.0, 112.0], [0.375, 0.0, 144.0]]
    );
    play.set("forward_speed", 0x7_E000)?;
    assert_eq!(play.watch(2, |play| play.speed("forward_speed"))?, [8.0, 1.0]);
    Ok(())
}

#[test]
fn only_with_its_option_does_a_press_of_jump_leave_the_floor_once() -> Result {
    for (option, peak) in [(0, 0), (1, 52)] {
        let mut play = Play::with(1, &[START], &[("jumping", &[option])])?;
        play.set("jump", 1)?;
        let heights = play.watch(80, |play| Ok(play.player().z().to_num::<i32>()))?;
        assert_eq!(heights.iter().max(), Some(&peak));
        assert_eq!(heights[45..], [0; 35]);
    }
    Ok(())
}

#[test]
fn each_player_has_keys_and_weapons_of_its_own() -> Result {
    let others =
        "{ type = 2, x = 200, y = 0 }, { type = 3, x = 400, y = 0 }, { type = 4, x = 600, y = 0 }";
    let mut play = Play::with(6, &[START, others], &[("players", &[4]), ("god_mode", &[1])])?;
    for (index, suffix) in (1_u8..).zip(["_2", "_3", "_4"]) {
        let body = play.engine.world().player_bodies().get(index.into()).ok_or("no such player")?;
        play.set(&format!("weapon{suffix}"), (index + 2).into())?;
        play.set(&format!("move{suffix}"), 1)?;
        play.step(1)?;
        play.set(&format!("move{suffix}"), 0)?;
        play.step(8)?;
        assert_eq!(play.engine.world().pool().entity(body)?.y(), 36);
    }
    assert_eq!(place(&play)?, (0.0, 0.0));
    assert_eq!(Vec::from_iter(play.engine.world().weapon_in_hand().iter()), [10, 3, 4, 5]);
    Ok(())
}
