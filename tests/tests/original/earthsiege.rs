//! Captures from Earthsiege's own executable.

use camwheel_games::earthsiege::formats::{self, CollisionGroup, SphereList};
use camwheel_runtime::earthsiege::{
    files::{Debris, Weapons},
    math::{Angle, Frame, bearing},
    *,
};
use camwheel_tests::{
    Result,
    earthsiege::{Fitted, plain_debris},
    original_data,
};
use camwheel_vm::image::Checksum;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

fn capture<T: DeserializeOwned>(name: &str) -> Result<T> {
    original_data::read(&format!("earthsiege/{name}.json"))
}

fn rows(value: &Value) -> &[Value] {
    value.as_array().filter(|rows| !rows.is_empty()).expect("the capture has rows")
}

fn number(value: &Value) -> i16 {
    from_value(value.clone()).expect("a 16-bit number")
}

fn section(value: &Value) -> SectionId {
    SectionId::new(number(value)).expect("a section")
}

/// Does something to a fresh actor, and gives its state and its events.
fn strike(
    fitted: &Fitted,
    warmup: i16,
    blow: impl FnOnce(&mut Victim<'_, '_, Heard>),
) -> Result<(Value, Vec<Event>)> {
    let ((files, equipment), debris) = (fitted.files()?, plain_debris());
    let chassis = &Chassis::fit(&files.design()?, &equipment)?;
    let battlefield = &mut Battlefield::new(Debris::parse(&debris)?)?;
    battlefield.primary = Random::new(warmup);
    let (mut actor, mut heard) = (Actor::new(chassis), Heard(Vec::new()));
    let (pose, rules) = Default::default();
    blow(&mut Victim {
        chassis,
        actor: &mut actor,
        pose,
        rules,
        battlefield,
        listener: &mut heard,
    });
    Ok((fitted.describe(chassis, &actor), heard.0))
}

struct Heard(Vec<Event>);

impl Listener for Heard {
    fn event(&mut self, event: Event) {
        self.0.push(event);
    }
}

pub fn tables_match() -> Result {
    let tables: Value = capture("tables")?;
    assert_eq!(
        json!(Vec::from_iter((0..=1024).map(|step| Angle(16 * step).cos()))),
        tables["cosine"]
    );
    assert_eq!(
        json!(Vec::from_iter((0..=512).map(|rise| bearing(512, rise).0 / 4))),
        tables["arctangent"]
    );
    assert_eq!(json!(Random::new(0).state().0.as_slice()), tables["random_words"]);
    Ok(())
}

pub fn random_streams_match() -> Result {
    let captured: Value = capture("random-streams")?;
    for stream in rows(&captured["streams"]) {
        let mut random = Random::new(number(&stream["warmup"]));
        let bytes = Vec::from_iter(
            (0..number(&captured["draws"])).flat_map(|_| random.draw().to_le_bytes()),
        );
        assert_eq!(format!("{:08x}", Checksum::of(&bytes).0), stream["crc32"], "{stream}");
    }
    Ok(())
}

pub fn samson_hits_match() -> Result {
    let (samson, captured): (Fitted, Value) = (capture("samson")?, capture("damage-states")?);
    for case in rows(&captured["cases"]) {
        for warmup in 0..20 {
            let (mut state, events) = strike(&samson, warmup, |victim| {
                if !case["section"].is_null() {
                    victim.hit(section(&case["section"]), number(&case["amount"]));
                }
            })?;
            let detached = events.iter().filter_map(|event| match event {
                Event::Detached(section) => Some(section.index()),
                _ => None,
            });
            state["detached"] = detached.collect();
            for name in
                ["detached", "armour", "internal", "present", "cells", "flags", "disabled_slots"]
            {
                assert_eq!(state[name], case[name], "{name} of {}", case["name"]);
            }
        }
    }
    Ok(())
}

/// The Samson's geometry is not known, so the section struck is given a sphere of ours, and shot from behind.
pub fn the_shield_gate_matches() -> Result {
    let (mut samson, captured): (Fitted, Value) = (capture("samson")?, capture("shield")?);
    let list =
        SphereList { section: number(&captured["section_struck"]), spheres: vec![[0, 0, 0, 200]] };
    samson.collision = vec![CollisionGroup { part: -1, lists: vec![list] }];
    samson.profile.shield_radius = 1000;
    let ray = Ray {
        frame: Frame::new(Default::default(), [0, -3000, 0]),
        reach: 9000,
        radius: number(&captured["shot_radius"]),
    };
    let [shield_damage, armour_damage, splash] =
        ["shield_damage", "armour_damage", "splash"].map(|name| number(&captured[name]));
    let shot = Shot { shield_damage, armour_damage, splash, ..Shot::default() };
    for row in rows(&captured["rows"]) {
        let [charge, front, rear, body]: [i16; 4] = from_value(row.clone())?;
        strike(&samson, 0, |victim| {
            victim.actor.shields = Shields { front: charge, rear: charge };
            assert!(victim.ray(&ray, &shot, Side(number(&captured["attacker_side"]))).is_some());
            assert_eq!(victim.actor.shields, Shields { front, rear });
            assert_eq!(victim.actor.armour[section(&captured["section_struck"])], body);
        })?;
    }
    Ok(())
}

pub fn the_reactor_latches() -> Result {
    let (samson, captured): (Fitted, Value) = (capture("samson")?, capture("reactor")?);
    for history in rows(&captured["histories"]) {
        strike(&samson, 0, |victim| {
            for step in rows(&history["steps"]) {
                victim.actor.internal[InternalId::ENGINE] = number(&step["damage"]);
                victim.hit(SectionId::COCKPIT[0], 0);
                assert_eq!(
                    victim.actor.flags.contains(Flags::REACTOR_LIGHT),
                    step["reactor_light"]
                );
                assert_eq!(
                    victim.actor.flags.contains(Flags::REACTOR_HEAVY),
                    step["reactor_heavy"]
                );
            }
        })?;
    }
    for (name, flags) in [
        ("healthy", Flags::empty()),
        ("reactor_light", Flags::REACTOR_LIGHT),
        ("reactor_heavy", Flags::REACTOR_HEAVY),
    ] {
        assert_eq!(Power::generation(flags, 256), captured["generation_at_ratio_256"][name]);
    }
    Ok(())
}

pub fn hull_values_match() -> Result {
    let (samson, captured): (Fitted, Value) = (capture("samson")?, capture("salvage")?);
    strike(&samson, 0, |victim| {
        for row in rows(&captured["rows"]) {
            victim.actor.armour[section(&captured["section"])] = number(&row[0]);
            assert_eq!(victim.actor.hull_value(victim.chassis), row[2], "{row}");
        }
    })?;
    Ok(())
}

/// The captures are values and not the file, so they go through our writer.
pub fn weapon_records_make_the_round_trip() -> Result {
    let mut captured: Value = capture("weapons")?;
    let mut weapons = Vec::new();
    for given in rows(&captured["weapons"]) {
        weapons.push(formats::Weapon {
            internal_capacity: number(&given["internal_capacity"]),
            side_offset: from_value(given["side_offset"].clone())?,
            projectile: number(&given["projectile"]),
            ..Default::default()
        });
    }
    for given in captured["projectiles"].as_array_mut().into_iter().flatten() {
        given.as_object_mut().and_then(|fields| fields.remove("index"));
    }
    let projectiles: Vec<formats::Projectile> = from_value(captured["projectiles"].take())?;
    let bytes = formats::weapons(&weapons, &projectiles)?;
    let file = Weapons::parse(&bytes)?;
    assert_eq!(weapons.len(), WeaponId::COUNT);
    for (id, given) in WeaponId::all().zip(weapons) {
        let (read, [x, _, z]) = (file.weapon(id).ok_or("a weapon is missing")?, given.side_offset);
        assert_eq!(
            (read.internal_capacity, read.side_offset),
            (given.internal_capacity, [x, 0, z])
        );
        assert_eq!(
            file.projectile(id).map(|shot| (shot.shield_damage, shot.armour_damage, shot.splash)),
            projectiles.get(given.projectile as usize).map(|shot| (
                shot.shield_damage,
                shot.armour_damage,
                shot.splash
            )),
        );
    }
    Ok(())
}
