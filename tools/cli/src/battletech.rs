//! BattleTech on the command line.

use camwheel_runtime::{
    Entity, Fixed, World,
    battletech::{
        DT_RANGE, INTERFACE_TEXT, USUAL_DT,
        bindings::{Fields, Instance, Type},
    },
};
use serde_json::{Value, json};

use crate::run::{Clock, GameData, Profile, Table};

pub(crate) const PROFILE: Profile = Profile {
    name: "battletech",
    interface: Some(INTERFACE_TEXT),
    program: Some("battletech_game"),
    clock: Some(Clock {
        input: "dt",
        usual: USUAL_DT.to_bits(),
        range: DT_RANGE.start().to_bits()..=DT_RANGE.end().to_bits(),
    }),
    keys: &[],
    stand_in: || Ok(GameData::BattleTech),
};

const MECH_COLUMNS: &[&str] =
    &["mech", "instance", "destroyed", "twist", "temperature", "charge", "coolant", "slots_lost"];
#[rustfmt::skip]
const ZONE_COLUMNS: &[&str] = &[
    "mech", "head", "centre_torso", "left_torso", "right_torso", "left_arm", "right_arm", "left_leg", "right_leg",
];

/// To three decimal places.
fn rounded(value: Fixed) -> Value {
    json!(f64::from((value.to_num::<f64>() * 1000.0).round() as i32) / 1000.0)
}

fn condition(mech: Entity<'_>, world: &World<'_>) -> [Value; 7] {
    let is_copy = mech.instance().intersects(Instance::REPLICANT | Instance::OTHER);
    let lost = world.pool().live().filter(|part| part.owner() == mech.id() && part.destroyed());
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

/// The tables `mechs` and `zones`.
pub(crate) fn report(world: &World<'_>) -> Vec<Table> {
    let (mut mechs, mut zones) = (Vec::new(), Vec::new());
    for (number, mech) in (1..).zip(world.pool().live().filter(|one| one.kind() == Type::MECH)) {
        let number = || std::iter::once(json!(number));
        mechs.push(number().chain(condition(mech, world)).collect());
        zones.push(number().chain(mech.zone_levels().iter().map(rounded)).collect());
    }
    vec![
        Table { title: "mechs", columns: MECH_COLUMNS, rows: mechs },
        Table { title: "zones", columns: ZONE_COLUMNS, rows: zones },
    ]
}
