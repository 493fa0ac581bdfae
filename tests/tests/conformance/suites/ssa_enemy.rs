//! Whole runs of enemies against a standing player, through the compiled controllers.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use camwheel_runtime::ssa::INTERFACE_SHAPE;
use camwheel_runtime::ssa::bindings::{Body, Fields, Globals, Type};
use camwheel_runtime::ssa::{Animations, Ssa, Stage, is_enemy, map::Map, movers::Movers};
use camwheel_runtime::{Engine, Entity, Event, Fixed, Observer, Program, Ref, Slot, World};
use camwheel_tests::ssa::{self, call, field, global};
use camwheel_tests::{Result, read_json};
use camwheel_vm::level_script::{Group, Tag};
use serde::Deserialize;
use serde_json::{Value, json};

use super::ssa_flight::describe;
use crate::{Case, hash::fnv_1a};

static PROGRAM: LazyLock<Program<'static>> =
    LazyLock::new(|| ssa::program(include_str!("ssa_enemy.ctl")).unwrap());

const SHOTS: [u16; 4] = [Type::BOLT, Type::CANNONBALL, Type::SPLITTER, Type::HEAVY_BOLT];
const ROW: &str = "state flags health x y z vz facing timer speed nav_phase nav_distance search_angle waypoint_x waypoint_y \
    moved lined_up source retarget_timer drain_countdown animation animation_index cue";
const SHOT_ROW: &str = "kind state x y z vx vy vz";
/// The damage routine's own, which the vectors leave out.
const HURT_SOUNDS: [i64; 2] = [0x0F, 0x10];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Input {
    map: String,
    frames: u32,
    ticks: Vec<u8>,
    level: u8,
    out_of_sight: Vec<[u16; 2]>,
    floor_materials: Vec<(usize, u8)>,
    crushing_sectors: Vec<i32>,
    types: Vec<TypeData>,
    animations: BTreeMap<String, Vec<u16>>,
    player: Placed,
    enemies: Vec<Placed>,
    actions: Vec<Vec<Value>>,
    sample_frames: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TypeData {
    #[serde(rename = "type")]
    kind: u16,
    speed_factor: i32,
    attack_period: u16,
    waves: Vec<Wave>,
}

#[derive(Deserialize)]
struct Wave {
    group: u16,
    script: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Placed {
    #[serde(rename = "type")]
    kind: u16,
    x: i32,
    y: i32,
    health: i16,
    facing: u8,
    animation: i32,
    period: i32,
    lift: i32,
    arriving: bool,
    group: u16,
}

#[derive(Default)]
struct Log {
    slot: u16,
    events: Vec<Value>,
    shots: Vec<Ref>,
}

impl Observer for Log {
    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.slot = entity.slot().0;
    }

    fn spawned(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.shots.extend(SHOTS.contains(&entity.kind()).then_some(entity.id()));
    }

    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        let Some(Value::Array(parts)) = describe(event) else { return };
        if parts[0] != "damage"
            && !(parts[0] == "sound" && HURT_SOUNDS.iter().any(|&sound| parts[1] == sound))
        {
            self.events.push([vec![json!(world.frame()), json!(self.slot)], parts].concat().into());
        }
    }
}

pub fn run(case: &Case) -> Result<Value> {
    let input: Input = case.input()?;
    let mut map: Value =
        read_json(&case.file.with_file_name("maps").join(format!("{}.json", input.map)))?;
    map["reject"] = json!(input.out_of_sight);
    input
        .floor_materials
        .iter()
        .for_each(|&(sector, material)| map["sectors"][sector]["floor_color"] = material.into());
    let map = camwheel_games::ssa::build_as_stored(&serde_json::from_value(map)?)?.decoded;
    let (mut words, mut starts) = (Vec::new(), [u16::MAX; Animations::COUNT]);
    for (number, sequence) in &input.animations {
        starts[number.parse::<usize>()?] = words.len() as u16;
        words.extend(sequence.iter().map(|word| word.to_le_bytes()));
    }
    let mut stage = Stage::new(Map::new(&map)?);
    (stage.animations, stage.map_index, stage.passive) =
        (Animations { words: &words, starts }, input.level, &SHOTS);
    let mut arena = Arena { engine: ssa::engine(*PROGRAM, stage)?, log: Log::default() };
    arena.set_up(&input)?;

    let world = *arena.engine.world();
    let (mut history, mut shots, mut samples) = (Vec::new(), Vec::new(), Vec::new());
    for (frame, &ticks) in (0..input.frames).zip(input.ticks.iter().cycle()) {
        input
            .actions
            .iter()
            .filter(|action| action[0] == frame)
            .try_for_each(|action| arena.act(action))?;
        world.set_ticks(ticks);
        world.set_frame(frame.wrapping_sub(1));
        arena.engine.step(&mut arena.log)?;
        for id in std::mem::take(&mut arena.log.shots) {
            let shot = world.pool().entity(id)?;
            shots.push(
                [vec![frame as i32, slot_number(shot.source())], arena.row(shot, SHOT_ROW)?]
                    .concat(),
            );
            arena.call("discard", &[id.to_word()])?;
        }
        let enemies = world.pool().live().filter(|body| is_enemy(body.kind()));
        let rows = enemies
            .map(|enemy| Ok([vec![enemy.slot().0.into()], arena.row(enemy, ROW)?].concat()))
            .collect::<Result<Vec<_>>>()?;
        let health = i32::from(arena.player()?.health());
        history.extend([health].into_iter().chain(rows.concat()).map(i32::cast_unsigned));
        if input.sample_frames.contains(&frame) {
            let digest = fnv_1a(history.iter().copied());
            samples.push(json!({ "frame": frame, "player_health": health, "digest": digest, "enemies": rows }));
        }
    }
    let scripts = &arena.engine.game().state().scripts;
    let groups: Vec<u8> =
        (1..=8).filter_map(Group::new).map(|group| scripts.group(group)).collect();
    let word = |name: &str| global(&arena.engine, name).map(|words| words.get(0).unwrap_or(0));
    Ok(json!({
        "events": arena.log.events, "shots": shots, "samples": samples, "group_counts": groups,
        "boss": slot_number(Ref::from_word(word("boss")?)), "boss_phase": word("boss_phase")?,
    }))
}

fn slot_number(entity: Ref) -> i32 {
    INTERFACE_SHAPE.slot_mask().slot(entity).map_or(-1, |slot| slot.0.into())
}

struct Arena<'a> {
    engine: Engine<'a, Ssa<'a>>,
    log: Log,
}

impl<'a> Arena<'a> {
    fn call(&mut self, export: &str, arguments: &[i32]) -> Result<i32> {
        call(&mut self.engine, &mut self.log, export, arguments)
    }

    fn player(&self) -> Result<Entity<'a>> {
        Ok(self.engine.world().pool().occupant(Slot(0)).ok_or("no player")?)
    }

    fn row(&self, body: Entity<'_>, names: &str) -> Result<Vec<i32>> {
        let value = |name| {
            if name == "source" {
                Ok(slot_number(body.source()))
            } else {
                field(&self.engine, body, name)
            }
        };
        names.split_whitespace().map(value).collect()
    }

    fn add(&mut self, kind: u16, placed: &Placed) -> Result<Entity<'a>> {
        let id = self.call(
            "add",
            &[kind.into(), placed.x, placed.y, placed.lift, placed.animation, placed.period],
        )?;
        Ok(self.engine.world().pool().entity(Ref::from_word(id))?)
    }

    fn set_up(&mut self, input: &Input) -> Result {
        let world = *self.engine.world();
        for data in &input.types {
            let index = usize::from(data.kind - Type::KAMIKAZE);
            world.speed_factor().set(index, Fixed::from_bits(data.speed_factor));
            world.attack_period().set(index, data.attack_period);
            for (phase, wave) in data.waves.iter().enumerate() {
                let index = 2 * usize::from(data.kind - Type::SIRIAN_SPHINX) + phase;
                world.wave_counters().set(index, (wave.group - 1) as u8);
                world.wave_scripts().set(index, wave.script);
            }
        }
        let no_movers = [0, input.crushing_sectors.len() as i32];
        let movers = Movers::decode(
            &mut no_movers.into_iter().chain(input.crushing_sectors.iter().copied()),
        );
        self.engine.game_mut().state_mut().movers = movers.ok_or("too many crushing sectors")?;
        self.engine.start(&mut self.log)?;

        let player = self.add(Type::PLAYER_1, &input.player)?;
        player.set_flags(Body::PLAYER | Body::SLIDES | Body::TARGETABLE);
        player.set_radius(Fixed::from(32_i16));
        player.set_height(Fixed::from(100_i16));
        player.set_health(input.player.health);
        world.player_bodies().set(0, player.id());
        for placed in &input.enemies {
            let enemy = self.add(placed.kind, placed)?;
            enemy.set_facing(placed.facing);
            enemy.set_tag(placed.group);
            if placed.arriving {
                enemy.set_flags(Body::ARRIVING);
                enemy.set_timer(60);
            }
            self.change_group(placed.group, |count| count + 1)?;
        }
        Ok(())
    }

    /// Outside a script a count can only fall, but it wraps.
    fn change_group(&mut self, number: u16, change: impl Fn(u8) -> u8) -> Result {
        let Some(group) = Group::new(number.into()) else { return Ok(()) };
        let scripts = &mut self.engine.game_mut().state_mut().scripts;
        let now = scripts.group(group);
        Ok((0..now.wrapping_sub(change(now))).try_for_each(|_| scripts.defeat(Tag(number)))?)
    }

    fn act(&mut self, action: &[Value]) -> Result {
        let number = |index: usize| action.get(index).and_then(Value::as_i64).unwrap_or(0) as i32;
        let enemy = self
            .engine
            .world()
            .pool()
            .occupant(Slot(number(2) as u16))
            .filter(|body| is_enemy(body.kind()));
        match (action[1].as_str().unwrap_or_default(), enemy) {
            ("place_player", _) => {
                _ = self.call("put", &[self.player()?.id().to_word(), number(2), number(3), 0])?
            }
            ("set_group_count", _) => self.change_group(number(2) as u16, |_| number(3) as u8)?,
            ("damage", Some(enemy)) => _ = self.call("hurt", &[enemy.id().to_word(), number(3)])?,
            ("hold", Some(enemy)) => enemy.set_flags(enemy.flags() | Body::HELD),
            ("convert", Some(enemy)) => {
                enemy.set_flags(enemy.flags() | Body::CONVERTED);
                enemy.set_drain_period(30);
            }
            ("damage" | "hold" | "convert", None) => {}
            (other, _) => return Err(format!("unknown action {other}").into()),
        }
        Ok(())
    }
}
