//! What a level is entered with, lives, and the bonuses.

use camwheel_runtime::ssa::bindings::{Body, Fields, Globals};
use camwheel_runtime::ssa::{Cartridge, Level, LevelError, Param};
use camwheel_tests::{
    Result,
    cartridge::{BASE, CartridgeImage, WEAPONS},
    ssa,
};
use serde_json::{Value, json};

use super::{Play, START};

fn holdings(settings: &[(&str, &[i32])]) -> Result<(u8, Vec<u8>, Vec<u16>)> {
    let play = Play::with(1, &[START], settings)?;
    Ok((play.in_hand()?, play.owned(), play.engine.world().ammunition().iter().take(10).collect()))
}

#[test]
fn the_stand_in_loadout_has_what_lies_in_earlier_levels() -> Result {
    for (level, owned) in [
        (1, &[1][..]),
        (2, &[1, 2, 3]),
        (5, &[1, 2, 3, 4, 6]),
        (12, &[1, 2, 3, 4, 5, 6, 7, 9, 10]),
        (13, &[1]),
    ] {
        let (in_hand, found, _) = holdings(&[("level_number", &[level])])?;
        assert_eq!((Some(&in_hand), &found[..]), (owned.last(), owned));
    }
    assert_eq!(holdings(&[("level_number", &[4])])?.2, [999, 499, 50, 150, 0, 12, 0, 0, 0, 0]);
    Ok(())
}

#[test]
fn a_loadout_goes_by_difficulty_and_stops_at_the_capacity() -> Result {
    let rows = [[1; 9], [2; 9], [0, 7, 0, 0, 500, 0, 0, 0, 0]];
    assert_eq!(
        holdings(&[
            ("loadout", rows.as_flattened()),
            ("difficulty", &[2]),
            ("level_number", &[9])
        ])?,
        (6, vec![1, 3, 6], vec![999, 0, 7, 0, 0, 25, 0, 0, 0, 0])
    );
    assert_eq!(holdings(&[("god_mode", &[1])])?, (10, Vec::from_iter(1..=10), vec![999; 10]));
    Ok(())
}

#[test]
fn what_is_carried_over_replaces_the_loadout() -> Result {
    let carried: [(&str, &[i32]); 6] = [
        ("level_number", &[12]),
        ("carried_weapon", &[3]),
        ("carried_weapons_owned", &[0b100_1010]),
        ("carried_ammunition", &[999, 0, 9, 0, 0, 4, 0, 0, 0, 0]),
        ("carried_score", &[6000]),
        ("carried_lives", &[4]),
    ];
    assert_eq!(holdings(&carried)?, (3, vec![1, 3, 6], vec![999, 0, 9, 0, 0, 4, 0, 0, 0, 0]));
    let play = Play::with(1, &[START], &carried)?;
    assert_eq!((play.get("score")?, play.get("lives")?), (6000, 4));
    Ok(())
}

#[test]
fn a_death_costs_a_life_and_the_last_ends_sooner_and_in_silence() -> Result {
    for (setting, value, lives, frames, sounds, notices) in [
        ("difficulty", 0, 4, 31, &[0x11][..], &[0xB5][..]),
        ("difficulty", 1, 2, 31, &[0x11], &[0xB5]),
        ("difficulty", 2, 1, 31, &[0x11], &[0xB5]),
        ("carried_lives", 1, 0, 10, &[], &[0xB5, 0xB4]),
    ] {
        let mut play = Play::with(10, &[START], &[(setting, &[value])])?;
        play.player().set_health(0);
        play.step(frames - 1)?;
        assert_eq!((play.engine.outcome(), play.get("weapon_drop")?), (None, 18));
        assert!(play.player().flags().contains(Body::FADING));
        play.step(1)?;
        assert_eq!((play.engine.outcome(), play.get("lives")?), (Some("dead"), lives));
        assert_eq!((&play.sounds()[..], &play.notices()[..]), (sounds, notices));
    }
    Ok(())
}

#[test]
fn the_exit_earns_bonuses_for_time_and_for_rounds() -> Result {
    let exit = "{ type = 'ankh', x = 40, y = 40, tag = 0x102 }";
    let mut play = Play::with(10, &[START, exit], &[("level_number", &[4]), ("difficulty", &[2])])?;
    play.step(60)?;
    assert_eq!((play.get("time_bonus")?, play.get("ammunition_bonus")?), (0, 0));
    play.set("move", 1)?;
    while play.engine.outcome().is_none() && play.engine.world().frame() < 65 {
        play.step(1)?;
    }
    assert_eq!((play.engine.outcome(), play.get("elapsed_ticks")? / 60), (Some("exit"), 10));
    assert_eq!(play.get("time_bonus")?, (420 - 10) * 1000 * 3);
    assert_eq!(play.get("ammunition_bonus")?, 100 * 9 * (50 + 150 + 12));
    Ok(())
}

fn as_json(params: impl Iterator<Item = Param>) -> Value {
    params.map(|param| (param.name(), param.words().to_vec())).collect()
}

#[test]
fn a_cartridge_gives_cadences_par_and_particles() -> Result {
    let (words, pointers) = (BASE.plus(0x44_AF4C), BASE.plus(0x44_B36C));
    let mut image = CartridgeImage::new(&[[]]);
    // Five pictures, an event, and two more before the hold.
    let sequence = [1, 2, 3, 4, 5, 0xFFFA, 6, 7, 0xFFFE_u16].map(u16::to_le_bytes);
    image.put(words, sequence.as_flattened());
    for (animation, first) in [(0x01, 4), (0x0B, 0), (0x0C, 1), (0x16, 6)] {
        image.put_pointer(pointers.plus(4 * animation), words.plus(2 * first));
    }
    image
        .put(WEAPONS, &[1, 0, 0, 0, 2, 0, 0, 0, 80, 0])
        .put(WEAPONS.plus(12 + 4), &[6])
        .put(WEAPONS.plus(24 + 4), &[7]);
    for (offset, value) in [(0x44_C07C, 0x96), (0x44_C0BC, 0x70), (0x44_C0FC, 0x105)] {
        image.put(BASE.plus(offset + 4 * 15), &u32::to_le_bytes(value));
    }
    for width in [2, 4] {
        image.put(BASE.plus(0x44_A610), &[0; 48]);
        for level in 0..12 {
            image.put(BASE.plus(0x44_A610 + width * level), &[level as u8, 1]);
        }
        let params = as_json(Cartridge::new(&image.bytes)?.params());
        assert_eq!(params["par_seconds"], json!(Vec::from_iter(256..268)));
    }
    let params = as_json(Cartridge::new(&image.bytes)?.params());
    assert_eq!(params["weapon_cadence"], json!([0, 30, 28, 0, 0, 45, 40, 54, 45, 70]));
    assert_eq!(params["weapon_is_continuous"], json!([1, 0, 0, 0, 0, 0, 0, 0, 0, 0]));
    assert_eq!(
        [
            &params["last_shell_cadence"][0],
            &params["weapon_idle_ticks"][1],
            &params["weapon_range"][0]
        ],
        [14, 3, 80]
    );
    let last_particle =
        ["types", "animations", "periods"].map(|name| &params[format!("particle_{name}")][15]);
    assert_eq!(last_particle, [0x96, 0x70, 5]);

    let play = Play::new(1, &[START])?;
    for (name, words) in params.as_object().ok_or("no params")? {
        assert_eq!(
            ssa::global(&play.engine, name)?.iter().count(),
            words.as_array().map_or(0, Vec::len),
            "{name}"
        );
    }
    Ok(())
}

#[test]
fn a_cartridges_loadouts_go_by_level_and_difficulty_but_level_1_is_a_new_game() -> Result {
    let mut image = CartridgeImage::new(&[[]]);
    for setting in 1..=36 {
        image.put(BASE.plus(0x44_BCF0 + 20 * setting), &[setting as u8, 0].repeat(9));
    }
    let cartridge = Cartridge::new(&image.bytes)?;
    let params = |number| as_json(cartridge.level_params(Level::new(number).unwrap()));
    assert_eq!(
        params(12),
        json!({ "level_number": [12], "loadout": ([[12; 9], [24; 9], [36; 9]].concat()) })
    );
    assert_eq!(
        [params(1), params(13)],
        [json!({ "level_number": [1] }), json!({ "level_number": [13] })]
    );
    Ok(())
}

#[test]
fn a_weapons_animation_that_leads_nowhere_is_refused() -> Result {
    let demo = camwheel_lab::scenario::Scenario::bundled(
        camwheel_games::lab(),
        "demo",
        &mut camwheel_lab::console::Transcript::default(),
    )?;
    let mut image = CartridgeImage::of_plan(&demo.plan)?;
    image.put_pointer(BASE.plus(0x44_B36C + 4 * 0x0B), BASE);
    let mut buffer = vec![0; Cartridge::MAX_MAP_SIZE];
    let refusal = Cartridge::new(&image.bytes)?.stage(Level::FIRST, &mut buffer).err();
    assert_eq!(
        refusal,
        Some(LevelError::WeaponAnimationOutside { animation: 0x0B, pointer: BASE })
    );
    Ok(())
}
