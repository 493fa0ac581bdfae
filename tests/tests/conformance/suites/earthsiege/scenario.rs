//! The suites that follow one actor. Its invariants and its encoding are checked after every step.

use camwheel_games::earthsiege::formats::{self, Condition};
use camwheel_runtime::earthsiege::{
    Actor, Battlefield, Chassis, Difficulty, Event, Listener, Pose, Random, Rules, SectionId, Shot,
    Side, Victim, files::Debris,
};
use camwheel_tests::{
    Result,
    earthsiege::{Fitted, flag_names},
};
use serde_json::{Value, json};

use super::{field, geometry};
use crate::Case;

struct Log<'a> {
    fitted: &'a Fitted,
    has_geometry: bool,
    events: Vec<Value>,
}

impl Listener for Log<'_> {
    fn event(&mut self, event: Event) {
        let mut shown = match event {
            Event::SectionHit { section, amount } => {
                json!({ "event": "section_hit", "section": section.index(), "amount": amount })
            }
            Event::Detached(section) => json!({ "event": "detached", "section": section.index() }),
            Event::CockpitHit(section) => {
                json!({ "event": "cockpit_hit", "section": section.index() })
            }
            Event::Smoke { variant, part, offset } => {
                json!({ "event": "smoke", "variant": variant, "part": part.0, "offset": offset })
            }
            Event::Explosion { id, roll, at } => {
                json!({ "event": "explosion", "id": id, "roll": roll.map(|roll| roll.0), "at": at })
            }
            Event::Debris { group, at, .. } => {
                json!({ "event": "debris", "group": group, "models": [], "at": at })
            }
            Event::Particle { model, .. } => {
                let models =
                    self.events.last_mut().and_then(|burst| burst["models"].as_array_mut());
                return models.expect("a particle follows its burst").push(model.into());
            }
            Event::Consequences(raised) => {
                json!({ "event": "consequences", "raised": flag_names(raised) })
            }
            Event::WeaponEjected(slot) => {
                json!({ "event": "weapon_ejected", "slot": slot.index() })
            }
            Event::Salvage { weapon, percent } => {
                json!({ "event": "salvage", "weapon": self.fitted.weapon_number(weapon), "percent": percent })
            }
            Event::ShieldWarning => json!({ "event": "shield_warning" }),
            other => panic!("the vectors have no {other:?}"),
        };
        if let (false, Some(fields)) = (self.has_geometry, shown.as_object_mut()) {
            fields.retain(|name, _| !["at", "part", "offset"].contains(&name.as_str()));
        }
        self.events.push(shown);
    }
}

pub fn run(Case { input, .. }: &Case) -> Result<Value> {
    let mut fitted: Fitted = field(input, "chassis")?;
    fitted.profile.camera_part = -1;
    let (files, equipment) = fitted.files()?;
    let chassis = &Chassis::fit(&files.design()?, &equipment)?;
    chassis.check_cells(fitted.cell_count)?;

    let world = &input["world"];
    let debris = formats::debris(&field::<Vec<_>>(world, "debris_groups")?)?;
    let battlefield = &mut Battlefield::new(Debris::parse(&debris)?)?;
    battlefield.primary = Random::new(field(world, "primary_warmup")?);
    battlefield.secondary = Random::new(field(world, "secondary_warmup")?);
    battlefield.set_free_explosions(field(world, "free_explosions")?);
    battlefield.set_free_smoke(field(world, "free_smoke")?);

    let (mut parts, mut pose) = (Vec::new(), Pose::default());
    let has_geometry = input.get("pose").is_some();
    if has_geometry {
        pose = geometry::pose(&input["pose"], &mut parts)?;
        chassis.check_pose(&pose)?;
    }
    let mut victim = Victim {
        chassis,
        actor: &mut first_state(chassis, &input["initial"])?,
        pose,
        rules: input.get("rules").map_or(Ok(Rules::default()), rules)?,
        battlefield,
        listener: &mut Log { fitted: &fitted, has_geometry, events: Vec::new() },
    };
    let operations: Vec<Value> = field(input, "ops")?;
    let steps: Result<Vec<Value>> =
        operations.iter().map(|operation| step(&mut victim, operation, &input["shots"])).collect();
    Ok(json!({ "steps": steps?, "final": fitted.describe(chassis, victim.actor) }))
}

fn first_state(chassis: &Chassis<'_>, initial: &Value) -> Result<Actor> {
    let mut actor = Actor::new(chassis);
    for name in initial.as_object().into_iter().flat_map(|fields| fields.keys()) {
        match name.as_str() {
            "internal" => actor.internal.0 = field(initial, name)?,
            "front" => actor.shields.front = field(initial, name)?,
            "rear" => actor.shields.rear = field(initial, name)?,
            "detectable" => actor.detectable = field(initial, name)?,
            "ecm_timer" => actor.ecm_timer = field(initial, name)?,
            other => return Err(format!("an actor has no {other}").into()),
        }
    }
    Ok(actor)
}

fn rules(given: &Value) -> Result<Rules> {
    Ok(Rules {
        player: field(given, "player")?,
        side: Side(field(given, "side")?),
        difficulty: Difficulty::from_level(field(given, "difficulty")?)
            .ok_or("no such difficulty")?,
        difficulty_override: field(given, "difficulty_override")?,
        invulnerable: field(given, "invulnerable")?,
    })
}

fn shot(given: &Value) -> Result<Shot> {
    Ok(Shot {
        shield_damage: field(given, "shield_damage")?,
        armour_damage: field(given, "armour_damage")?,
        splash: field(given, "splash")?,
        missile_subtype: field(given, "missile_subtype")?,
        shield_effects: field(given, "shield_effects")?,
        ground_effects: field(given, "ground_effects")?,
        armour_effects: field(given, "armour_effects")?,
    })
}

fn step(victim: &mut Victim<'_, '_, Log<'_>>, operation: &Value, shots: &Value) -> Result<Value> {
    let (earlier, before) = (*victim.actor, victim.battlefield.clone());
    let result = apply(victim, operation, shots)?;
    let (actor, after) = (*victim.actor, &*victim.battlefield);
    actor.check(victim.chassis).and(actor.check_after(&earlier))?;

    let mut words = Vec::new();
    actor.encode(&mut |word| words.push(word));
    after.encode(&mut |word| words.push(word));
    let words = &mut words.into_iter();
    assert_eq!(Actor::decode(words, victim.chassis), Some(actor));
    *victim.battlefield = before.decode(words).ok_or("the battlefield does not decode")?;

    let after = &*victim.battlefield;
    let mut step = json!({
        "events": std::mem::take(&mut victim.listener.events),
        "draws": [draws(before.primary, &after.primary), draws(before.secondary, &after.secondary)],
    });
    if let Some(result) = result {
        step["result"] = result;
    }
    if victim.listener.has_geometry {
        step["exposure"] = json!({
            "front": actor.shields.front, "rear": actor.shields.rear, "received": actor.received,
            "detectable": actor.detectable, "ecm_timer": actor.ecm_timer, "warned": actor.warned,
        });
    }
    Ok(step)
}

/// How many draws lead from one state to the other.
fn draws(mut from: Random, to: &Random) -> Option<u32> {
    (0..1 << 24).find(|_| {
        let arrived = from == *to;
        from.draw();
        arrived
    })
}

fn apply(
    victim: &mut Victim<'_, '_, Log<'_>>,
    given: &Value,
    shots: &Value,
) -> Result<Option<Value>> {
    let chassis = victim.chassis;
    match field::<String>(given, "op")?.as_str() {
        "hit" => {
            let section =
                SectionId::new(field::<u8>(given, "section")?).ok_or("no such section")?;
            victim.hit(section, field(given, "amount")?);
        }
        "start" => victim.start(field(given, "condition")?),
        "scatter" => victim.scatter(field(given, "chance")?, field(given, "magnitude")?),
        "blast" => {
            victim.blast(field(given, "centre")?, field(given, "radius")?, field(given, "amount")?)
        }
        "restore" => {
            let condition = Condition {
                armour: field(given, "armour")?,
                internal: field(given, "internal")?,
                equipment: field(given, "equipment")?,
            };
            victim.actor.restore(chassis, &condition);
        }
        "save" => return Ok(Some(json!(victim.actor.save(chassis)))),
        "appraise" => {
            let weapons = victim.actor.salvaged_weapons(chassis);
            let weapons = Vec::from_iter(
                weapons.map(|(id, percent)| (victim.listener.fitted.weapon_number(id), percent)),
            );
            return Ok(Some(
                json!({ "hull": victim.actor.hull_value(chassis), "weapons": weapons }),
            ));
        }
        "ray" => {
            let shot = shot(&shots[field::<usize>(given, "shot")?])?;
            let impact =
                victim.ray(&geometry::ray(given)?, &shot, Side(field(given, "attacker_side")?));
            return Ok(Some(impact.map_or(Value::Null, |impact| {
                json!({ "distance": impact.distance, "at": impact.at, "section": impact.section.map(SectionId::index) })
            })));
        }
        other => return Err(format!("there is no operation {other}").into()),
    }
    Ok(None)
}
