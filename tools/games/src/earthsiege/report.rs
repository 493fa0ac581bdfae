//! The damage and salvage report.

use camwheel_runtime::{
    World,
    earthsiege::{Actor, Chassis, Flags, SectionId, bindings::Fields},
};
use serde_json::{Value, json};

use super::Game;
use camwheel_lab::kit::Table;

/// The sections before the weapons.
#[rustfmt::skip]
const BODY_SECTIONS: [&str; 19] = [
    "front cockpit", "rear cockpit", "left bracket", "right bracket", "left shoulder", "right shoulder", "torso",
    "left upper leg", "right upper leg", "left lower leg", "right lower leg", "left foot", "right foot",
    "rear left upper leg", "rear right upper leg", "rear left lower leg", "rear right lower leg",
    "rear left foot", "rear right foot",
];

fn section_name(section: SectionId) -> String {
    match section.slot() {
        Some(slot) => format!("slot {}", slot.index()),
        None => BODY_SECTIONS[section.index()].to_owned(),
    }
}

fn damage(chassis: &Chassis<'_>, actor: &Actor) -> [Value; 6] {
    let injuries: Vec<_> = actor.flags.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    let lost = chassis.present_when_fresh().iter().filter(|&id| !actor.present.contains(id));
    let weapons = chassis.weapons().filter(|one| !actor.is_weapon_disabled(chassis, one.slot));
    [
        json!(injuries),
        json!(actor.shields.front),
        json!(actor.shields.rear),
        json!(actor.received),
        json!(weapons.count()),
        lost.map(section_name).collect(),
    ]
}

/// The tables `damage` and `salvage`.
pub fn report(game: &Game<'_>, world: &World<'_>) -> Vec<Table> {
    let (mut damaged, mut salvaged) = (Vec::new(), Vec::new());
    for (number, (entrant, body, actor)) in (1..).zip(game.hercs()) {
        let (chassis, pool) = (&entrant.chassis, world.pool());
        let body = pool.entity(body).ok().filter(|_| pool.is_alive(body));
        let name = String::from_utf8_lossy(chassis.profile().name);
        let who = [json!(number), json!(name), json!(body.map_or(entrant.side, Fields::side))];
        damaged.push(who.iter().cloned().chain(damage(chassis, actor)).collect());
        if actor.flags.intersects(Flags::DEAD | Flags::DISABLED) {
            let (weapons, percents): (Vec<_>, Vec<_>) =
                actor.salvaged_weapons(chassis).map(|(id, percent)| (id.index(), percent)).unzip();
            let worth = [json!(actor.hull_value(chassis)), json!(weapons), json!(percents)];
            salvaged.push(who.into_iter().chain(worth).collect());
        }
    }
    let damage_columns = &[
        "herc",
        "chassis",
        "side",
        "injuries",
        "front_shield",
        "rear_shield",
        "received",
        "weapons",
        "lost",
    ];
    let salvage_columns = &["herc", "chassis", "side", "hull", "weapons", "percent"];
    vec![
        Table { title: "damage", columns: damage_columns, rows: damaged },
        Table { title: "salvage", columns: salvage_columns, rows: salvaged },
    ]
}
