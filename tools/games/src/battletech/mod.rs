//! BattleTech's kit.

use camwheel_lab::{
    Error, Kit, Result,
    kit::{Cell, Clock, Profile, Setting, Table, View},
    program::Variable,
};
use camwheel_runtime::{
    Entity, Fixed, Program, SymbolClass, World,
    battletech::{
        BattleTech, DT_RANGE, INTERFACE_TEXT, USUAL_DT,
        bindings::{Class, Fields, Instance, Type},
        check_params,
    },
};
use serde_json::{Value, json};

use crate::sides;

const PROFILE: Profile = Profile::new("battletech")
    .with_interface(INTERFACE_TEXT)
    .with_program("battletech_game")
    .with_resumable(true)
    .with_view(View::new().with_ticks_a_second(1.0))
    .with_panel(include_str!("panel.js"))
    .with_clock(Clock {
        input: "dt",
        usual: USUAL_DT.to_bits(),
        range: DT_RANGE.start().to_bits()..=DT_RANGE.end().to_bits(),
    });

/// Its data is all params.
pub struct BattleTechKit;

impl Kit for BattleTechKit {
    type Game<'a> = BattleTech;

    fn profile(&self) -> &Profile {
        &PROFILE
    }

    fn game(&self, _: Setting<'_>) -> Result<BattleTech> {
        Ok(BattleTech)
    }

    fn result(&self, _: &BattleTech, program: &Program<'_>, world: &World<'_>) -> Option<String> {
        let fighters = mechs(world).filter(|&(_, mech)| !is_copy(mech)).map(|(number, mech)| {
            (side(program, mech).unwrap_or_else(|| format!("mech {number}")), !mech.destroyed())
        });
        sides::last_standing(&Vec::from_iter(fighters), "mech")
    }

    fn name(
        &self,
        _: &BattleTech,
        program: &Program<'_>,
        world: &World<'_>,
        entity: Entity<'_>,
    ) -> Option<String> {
        (entity.kind() == Type::MECH).then_some(())?;
        let (number, mech) = mechs(world).find(|(_, mech)| mech.id() == entity.id())?;
        Some(match side(program, mech) {
            _ if is_copy(mech) => format!("replicant {number}"),
            Some(side) => format!("{side} mech {number}"),
            None => format!("mech {number}"),
        })
    }

    fn tables(&self, _: &BattleTech, world: &World<'_>) -> Vec<Table> {
        report(world)
    }

    fn check_params(&self, _: &Self::Game<'_>, world: &World<'_>) -> Result {
        check_params(world).map_err(Error::unable)
    }
}

const MECH_COLUMNS: &[&str] =
    &["mech", "instance", "destroyed", "twist", "temperature", "charge", "coolant", "slots_lost"];
#[rustfmt::skip]
const ZONE_COLUMNS: &[&str] = &[
    "mech", "head", "centre_torso", "left_torso", "right_torso", "left_arm", "right_arm", "left_leg", "right_leg",
];

#[rustfmt::skip]
const CLASS_NAMES: &[(u16, &str)] = &[
    (Class::CONDENSER, "condenser"), (Class::HEAT_SINK_BANK, "heat sink bank"), (Class::RESERVOIR, "reservoir"),
    (Class::GENERATOR, "generator"), (Class::SENSOR, "sensor"), (Class::GYROSCOPE, "gyroscope"),
    (Class::TORSO, "torso"), (Class::MYOMERS, "myomers"), (Class::EMITTER, "emitter"),
    (Class::AMMO_BIN, "ammo bin"), (Class::PROJECTILE_WEAPON, "projectile weapon"), (Class::MISSILE_LAUNCHER, "missile launcher"),
    (Class::MESSAGE_MANAGER, "message manager"), (Class::PPC, "PPC"), (Class::HUD, "HUD"),
    (Class::SEARCHLIGHT, "searchlight"), (Class::MECH_TECH, "mech tech"), (Class::THERMAL_SIGHT, "thermal sight"),
];

const UNRESOLVED_NOTE: &str =
    "class 0xBCE is unresolved in the original: it counts as a weapon, and does nothing";

/// To three decimal places.
fn rounded(value: Fixed) -> Value {
    json!(f64::from((value.to_num::<f64>() * 1000.0).round() as i32) / 1000.0)
}

fn parts_of<'a>(mech: Entity<'_>, world: &World<'a>) -> impl Iterator<Item = Entity<'a>> {
    let mech = mech.id();
    world.pool().live().filter(move |part| part.owner() == mech)
}

/// Each with its number, from 1.
fn mechs<'a>(world: &World<'a>) -> impl Iterator<Item = (u32, Entity<'a>)> {
    (1..).zip(world.pool().live().filter(|one| one.kind() == Type::MECH))
}

fn is_copy(mech: Entity<'_>) -> bool {
    mech.instance().intersects(Instance::REPLICANT | Instance::OTHER)
}

/// The game knows no sides, but a program may give every entity a field `side`.
fn side(program: &Program<'_>, mech: Entity<'_>) -> Option<String> {
    let field = Variable::all(program, SymbolClass::Field).find(|field| field.name() == "side")?;
    Some(sides::name(field.values(mech).next()?.try_into().ok()?))
}

/// The subsystems that a mech has lost: their slots in the roster, which a person sees with their names.
fn losses(mech: Entity<'_>, world: &World<'_>) -> Cell {
    let lost = Vec::from_iter(parts_of(mech, world).filter(|part| part.destroyed()));
    let slots = Cell::new(Value::from_iter(lost.iter().map(|part| part.roster_slot())));
    let names = lost.iter().map(|part| {
        let name = CLASS_NAMES.iter().find(|(class, _)| *class == part.class());
        format!("{} {}", name.map_or("subsystem", |(_, name)| name), part.roster_slot())
    });
    if lost.is_empty() { slots } else { slots.shown_as(Vec::from_iter(names).join(", ")) }
}

fn condition(mech: Entity<'_>) -> [Value; 6] {
    [
        json!(if is_copy(mech) { "replicant" } else { "master" }),
        json!(mech.destroyed()),
        rounded(mech.twist()),
        rounded(mech.temperature()),
        rounded(mech.charge()),
        rounded(mech.coolant()),
    ]
}

/// The tables `mechs` and `zones`, and `notes` if a roster has the unresolved class.
fn report(world: &World<'_>) -> Vec<Table> {
    let (mut conditions, mut zones, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (number, mech) in mechs(world) {
        let row = |values: Vec<Value>| -> Vec<Cell> {
            let who = Cell::new(number).linked_to(mech.id());
            std::iter::once(who).chain(values.into_iter().map(Cell::new)).collect()
        };
        conditions.push([row(condition(mech).into()), vec![losses(mech, world)]].concat());
        zones.push(row(mech.zone_levels().iter().map(rounded).collect()));
        for part in parts_of(mech, world).filter(|part| part.class() == Class::UNRESOLVED) {
            notes.push(row(vec![json!(part.roster_slot()), json!(UNRESOLVED_NOTE)]));
        }
    }
    let mut tables = vec![
        Table { title: "mechs", columns: MECH_COLUMNS, rows: conditions },
        Table { title: "zones", columns: ZONE_COLUMNS, rows: zones },
    ];
    if !notes.is_empty() {
        tables.push(Table { title: "notes", columns: &["mech", "slot", "note"], rows: notes });
    }
    tables
}
