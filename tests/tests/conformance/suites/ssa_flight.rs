//! Whole flights, through the compiled controllers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use camwheel_runtime::ssa::INTERFACE_SHAPE;
use camwheel_runtime::ssa::bindings::{self, Body, Fields, Globals, Type};
use camwheel_runtime::ssa::{Animations, Ssa, Stage, has_handler, map::Map};
use camwheel_runtime::{Engine, Entity, Event, Fixed, Observer, Program, Ref, Slot, World};
use camwheel_tests::ssa::{self, call, field, set_field, set_global};
use camwheel_tests::{Result, maps};
use serde::Deserialize;
use serde_json::{Map as Object, Value, json};

use crate::Case;

pub static PROGRAM: LazyLock<Program<'static>> =
    LazyLock::new(|| ssa::program(include_str!("ssa_flight.ctl")).unwrap());

const COMPARED: &str = "type x y z vx vy vz radius height flags health timer state facing speed owner weapon source \
    animation animation_period animation_done drain_period drain_countdown armor_outer armor_inner heading";
const FILLER: u16 = 1;

type Numbers = BTreeMap<String, i64>;

#[derive(Deserialize)]
struct Input {
    map: String,
    options: Vec<String>,
    bodies: Vec<Numbers>,
    filler: usize,
    ops: Vec<Object<String, Value>>,
    #[serde(flatten)]
    settings: Numbers,
}

#[derive(Default)]
pub struct Log(Vec<Value>);

impl Observer for Log {
    fn event(&mut self, _: &World<'_>, event: Event<'_>) {
        self.0.extend(describe(event));
    }
}

/// An event as the vectors write it.
pub fn describe(event: Event<'_>) -> Option<Value> {
    Some(match bindings::Event::decode(event)? {
        bindings::Event::Damaged { target, amount } => json!(["damage", slot_of(target), amount]),
        bindings::Event::Particle { number, x, y, z } => {
            json!(["particle", number, x.to_bits(), y.to_bits(), z.to_bits()])
        }
        bindings::Event::Sound { id } => json!(["sound", id]),
        bindings::Event::NetworkDamage { player, amount } => json!(["network", player, amount]),
        bindings::Event::StopSound { id } => json!(["stop_sound", id]),
        bindings::Event::ScriptRequested { id } => json!(["queue_script", id]),
        bindings::Event::Music { id } => json!(["music", id]),
        bindings::Event::Notice { id } => json!(["notice", id]),
        bindings::Event::KnockBack { strength, heading } => {
            json!(["knock_back", strength.to_bits(), heading])
        }
        bindings::Event::PickedUp { item } => json!(["picked_up", item]),
        // The vectors show this as a `slot` of null.
        bindings::Event::ShotDropped { .. } => return None,
    })
}

fn slot_of(entity: Ref) -> Value {
    json!(INTERFACE_SHAPE.slot_mask().slot(entity).map(|slot| slot.0))
}

fn our_name(name: &str) -> &str {
    match name {
        "type" => "kind",
        "animation_done" => "cue",
        same => same,
    }
}

struct Flight<'a> {
    engine: Engine<'a, Ssa<'a>>,
    log: Log,
    seen: View,
    steps: Vec<Value>,
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let map =
        Map::new(maps::decoded(&case.file.with_file_name("maps").join(input.map + ".json"))?)?;
    let is_body =
        |kind: &u16| has_handler(*kind) && (Type::PLAYER_1..=Type::WOLFIATOR).contains(kind);
    let passive: Vec<u16> = (0..=u8::MAX.into()).filter(is_body).collect();
    let mut stage = Stage::new(map);
    (stage.passive, stage.animations) = (&passive, Animations::NONE);
    let mut engine = ssa::engine(*PROGRAM, stage)?;
    let options = input.options.iter().map(|name| (name.as_str(), 1));
    let settings = input.settings.iter().map(|(name, &value)| (name.as_str(), value));
    for (name, value) in
        settings.chain(options).chain([("particle_animation", 0), ("particle_period", 0)])
    {
        set_global(&engine, name, value)?;
    }
    let mut log = Log::default();
    engine.start(&mut log)?;
    let mut flight = Flight { engine, log, seen: View::default(), steps: Vec::new() };
    input.bodies.iter().try_for_each(|body| flight.add(body).map(drop))?;
    let mut filler =
        Numbers::from([("type".into(), FILLER.into()), ("flags".into(), Body::GONE.bits().into())]);
    filler.extend(
        input
            .bodies
            .iter()
            .take(1)
            .flatten()
            .filter(|(name, _)| ["x", "y"].contains(&name.as_str()))
            .map(|(name, &value)| (name.clone(), value)),
    );
    (0..input.filler).try_for_each(|_| flight.add(&filler).map(drop))?;
    flight.seen = View::of(&flight.engine)?;
    input.ops.iter().try_for_each(|op| flight.perform(op))?;
    Ok(json!({ "steps": flight.steps }))
}

impl<'a> Flight<'a> {
    fn add(&mut self, fields: &Numbers) -> Result<Ref> {
        let Some(id) =
            self.engine.act(&mut self.log, |_, frame| frame.context().spawn(0).map(Entity::id))
        else {
            return Ok(Ref::NONE);
        };
        let body = self.engine.world().pool().entity(id)?;
        fields
            .iter()
            .try_for_each(|(name, &value)| set_field(&self.engine, body, our_name(name), value))?;
        self.engine.act(&mut self.log, |game, frame| game.place(&mut frame.context(), body))?;
        Ok(id)
    }

    fn perform(&mut self, op: &Object<String, Value>) -> Result {
        let number = |key: &str| op.get(key).and_then(Value::as_i64);
        let word = |key: &str| number(key).unwrap_or(0) as i32;
        let world = *self.engine.world();
        let entity = |key: &str| {
            number(key).map_or(Ref::NONE, |slot| {
                world
                    .pool()
                    .occupant(Slot(slot as u16))
                    .map_or(Ref::new(Slot(slot as u16), 0), Entity::id)
            })
        };
        let mut made = None;
        match op["op"].as_str().unwrap_or_default() {
            "fire" => {
                world.look_pitch().set(word("player") as usize, word("pitch") as i16);
                world
                    .eye_offset()
                    .set(word("player") as usize, Fixed::from_bits(word("eye_height")));
                let player =
                    world.player_bodies().get(word("player") as usize).ok_or("no such player")?;
                let (probe, is_stopped) =
                    (number("probe").unwrap_or(2) as i32, number("fraction").is_some());
                let arguments = [
                    player.to_word(),
                    word("weapon"),
                    probe,
                    word("range"),
                    word("slope"),
                    is_stopped.into(),
                    word("fraction"),
                ];
                made = Some(Ref::from_word(call(
                    &mut self.engine,
                    &mut self.log,
                    "fire",
                    &arguments,
                )?));
            }
            "shoot" => {
                let source = entity("source").to_word();
                let arguments = [
                    source,
                    word("type"),
                    word("heading"),
                    word("forward"),
                    word("side"),
                    word("up"),
                ];
                let shot = call(&mut self.engine, &mut self.log, "create", &arguments)?;
                if op.contains_key("target") && shot != 0 {
                    call(
                        &mut self.engine,
                        &mut self.log,
                        "tilt",
                        &[source, shot, entity("target").to_word()],
                    )?;
                }
                made = Some(Ref::from_word(shot));
            }
            name @ ("run" | "skip") => {
                world.set_ticks(word("ticks") as u8);
                for _ in 0..word("frames") {
                    self.engine.step(&mut self.log)?;
                    if name == "run" {
                        self.record(None)?;
                    }
                }
                if name == "run" {
                    return Ok(());
                }
            }
            name @ ("set" | "place") => {
                let body = world.pool().entity(entity("slot"))?;
                for key in op.keys().filter(|key| !["op", "slot"].contains(&key.as_str())) {
                    set_field(
                        &self.engine,
                        body,
                        our_name(key),
                        number(key).ok_or("not a number")?,
                    )?;
                }
                if name == "place" {
                    let mut space = self.engine.game_mut().space(&world);
                    space.remove(body);
                    space.insert(body)?;
                }
            }
            "spawn" => made = Some(self.add(&Numbers::deserialize(&op["body"])?)?),
            "remove" => {
                _ = call(&mut self.engine, &mut self.log, "discard", &[entity("slot").to_word()])?
            }
            "credit" => {
                world.set_credited_player(word("player") as u8);
                world.set_credited_weapon(word("weapon") as u8);
            }
            other => return Err(format!("unknown op {other}").into()),
        }
        self.record(made)
    }

    fn record(&mut self, made: Option<Ref>) -> Result {
        let now = View::of(&self.engine)?;
        let mut step = now.changes_from(&self.seen);
        step.extend(made.map(|made| ("slot".to_owned(), slot_of(made))));
        if !self.log.0.is_empty() {
            step.insert("events".to_owned(), std::mem::take(&mut self.log.0).into());
        }
        self.steps.push(step.into());
        self.seen = now;
        Ok(())
    }
}

/// What the vectors compare from step to step.
#[derive(Default)]
struct View {
    bodies: BTreeMap<u16, Object<String, Value>>,
    order: Vec<u16>,
    counters: Object<String, Value>,
}

impl View {
    fn of(engine: &Engine<'_, Ssa<'_>>) -> Result<Self> {
        let (world, mut view) = (engine.world(), Self::default());
        for body in world.pool().live() {
            let value = |name: &str| -> Result<Value> {
                Ok(match name {
                    "source" => slot_of(body.source()),
                    "timer" => json!(body.timer().cast_unsigned()),
                    _ => json!(field(engine, body, our_name(name))?),
                })
            };
            let fields =
                COMPARED.split_whitespace().map(|name| Ok((name.to_owned(), value(name)?)));
            view.bodies.insert(body.slot().0, fields.collect::<Result<_>>()?);
            view.order.push(body.slot().0);
        }
        let mut count = |name: String, value: u32| view.counters.insert(name, value.into());
        count("score".into(), world.score());
        count("winner".into(), world.winner().into());
        count("hurt_flash".into(), world.hurt_flash());
        (0..)
            .zip(world.kills().iter())
            .for_each(|(index, kills)| _ = count(format!("kills.{index}"), kills.into()));
        (0..).zip(world.weapon_hits().iter()).for_each(|(at, hits)| {
            _ = count(format!("weapon_hits.{}.{}", at / 10, at % 10 + 1), hits)
        });
        (Type::KAMIKAZE..)
            .zip(world.hits_taken().iter())
            .for_each(|(kind, hits)| _ = count(format!("hits_taken.{kind}"), hits));
        (Type::KAMIKAZE..)
            .zip(world.deaths().iter())
            .for_each(|(kind, deaths)| _ = count(format!("deaths.{kind}"), deaths));
        Ok(view)
    }

    fn changes_from(&self, before: &Self) -> Object<String, Value> {
        let changed = |now: &Object<String, Value>,
                       before: Option<&Object<String, Value>>|
         -> Object<String, Value> {
            let is_same = |name: &String, value: &Value| {
                before.map_or(value.is_null() || *value == 0 && name != "source", |before| {
                    before[name] == *value
                })
            };
            now.clone().into_iter().filter(|(name, value)| !is_same(name, value)).collect()
        };
        let gone = before
            .bodies
            .keys()
            .filter(|slot| !self.bodies.contains_key(slot))
            .map(|slot| (slot.to_string(), Value::Null));
        let altered = self
            .bodies
            .iter()
            .map(|(slot, body)| (slot.to_string(), changed(body, before.bodies.get(slot))));
        let bodies = altered
            .filter(|(_, fields)| !fields.is_empty())
            .map(|(slot, fields)| (slot, fields.into()))
            .chain(gone)
            .collect();
        let parts =
            [("bodies", bodies), ("counters", changed(&self.counters, Some(&before.counters)))];
        let mut step: Object<String, Value> = parts
            .into_iter()
            .filter(|(_, part)| !part.is_empty())
            .map(|(name, part)| (name.to_owned(), part.into()))
            .collect();
        if self.order != before.order {
            step.insert("order".to_owned(), json!(self.order));
        }
        step
    }
}
