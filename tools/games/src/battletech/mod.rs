//! BattleTech's kit.

use camwheel_runtime::{
    Entity, Fixed, World,
    battletech::{
        BattleTech, DT_RANGE, INTERFACE_TEXT, USUAL_DT,
        bindings::{Class, Fields, Instance, Type},
        check_params,
    },
};
use serde_json::{Value, json};

use camwheel_lab::{
    Error, Kit, Result,
    kit::{Clock, Profile, Setting, Table},
};

const PROFILE: Profile = Profile::new("battletech")
    .with_interface(INTERFACE_TEXT)
    .with_program("battletech_game")
    .with_resumable(true)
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

fn condition(mech: Entity<'_>, world: &World<'_>) -> [Value; 7] {
    let is_copy = mech.instance().intersects(Instance::REPLICANT | Instance::OTHER);
    let lost = parts_of(mech, world).filter(|part| part.destroyed());
    [
        json!(if is_copy { "replicant" } else { "master" }),
        json!(mech.destroyed()),
        rounded(mech.twist()),
        rounded(mech.temperature()),
        rounded(mech.charge()),
        rounded(mech.coolant()),
        lost.map(|part| json!(part.roster_slot())).collect(),
    ]
}

/// The tables `mechs` and `zones`, and `notes` if a roster has the unresolved class.
fn report(world: &World<'_>) -> Vec<Table> {
    let (mut mechs, mut zones, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    for (number, mech) in (1..).zip(world.pool().live().filter(|one| one.kind() == Type::MECH)) {
        let number = || std::iter::once(json!(number));
        mechs.push(number().chain(condition(mech, world)).collect());
        zones.push(number().chain(mech.zone_levels().iter().map(rounded)).collect());
        for part in parts_of(mech, world).filter(|part| part.class() == Class::UNRESOLVED) {
            notes.push(
                number().chain([json!(part.roster_slot()), json!(UNRESOLVED_NOTE)]).collect(),
            );
        }
    }
    let mut tables = vec![
        Table { title: "mechs", columns: MECH_COLUMNS, rows: mechs },
        Table { title: "zones", columns: ZONE_COLUMNS, rows: zones },
    ];
    if !notes.is_empty() {
        tables.push(Table { title: "notes", columns: &["mech", "slot", "note"], rows: notes });
    }
    tables
}
