//! Who won, and the damage and salvage report.

use camwheel_lab::kit::{Cell, Table};
use camwheel_runtime::{
    Ref, World,
    earthsiege::{Actor, Chassis, Entrant, Flags, SectionId, bindings::Fields},
};
use serde_json::{Value, json};

use super::Game;
use crate::sides;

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

/// As the log and the gauges have it. In JSON a weapon is `slot 0`, but to the viewer a slot is an entity's.
fn shown_name(section: SectionId) -> String {
    section.slot().map_or_else(|| section_name(section), |slot| format!("weapon {}", slot.index()))
}

fn working_weapons(chassis: &Chassis<'_>, actor: &Actor) -> usize {
    chassis.weapons().filter(|one| !actor.is_weapon_disabled(chassis, one.slot)).count()
}

fn is_wrecked(actor: &Actor) -> bool {
    actor.flags.intersects(Flags::DEAD | Flags::DISABLED)
}

fn side_of(entrant: &Entrant<'_>, body: Ref, world: &World<'_>) -> u8 {
    let pool = world.pool();
    pool.entity(body).ok().filter(|_| pool.is_alive(body)).map_or(entrant.side, Fields::side)
}

/// Such as `red badger 2`.
pub fn name(game: &Game<'_>, world: &World<'_>, herc: Ref) -> Option<String> {
    let (number, (entrant, ..)) =
        (1..).zip(game.hercs()).find(|(_, (_, body, _))| *body == herc)?;
    let chassis = String::from_utf8_lossy(entrant.chassis.profile().name);
    Some(format!("{} {chassis} {number}", sides::name(side_of(entrant, herc, world))))
}

/// The side that alone has a HERC in action. If the program has stopped the fight with both standing, one that has lost
/// its weapons is out of action too.
pub fn result(game: &Game<'_>, world: &World<'_>) -> Option<String> {
    let by = |needs_weapons: bool| {
        let fighters = game.hercs().map(|(entrant, body, actor)| {
            let is_armed = !needs_weapons || working_weapons(&entrant.chassis, actor) > 0;
            (sides::name(side_of(entrant, body, world)), is_armed && !is_wrecked(actor))
        });
        sides::last_standing(&Vec::from_iter(fighters), "HERC")
    };
    by(false).or_else(|| world.outcome().and_then(|_| by(true)))
}

fn damage(chassis: &Chassis<'_>, actor: &Actor) -> [Cell; 6] {
    let injuries: Vec<_> = actor.flags.iter_names().map(|(name, _)| name.to_lowercase()).collect();
    let lost = || chassis.present_when_fresh().iter().filter(|&id| !actor.present.contains(id));
    let shown = lost().map(shown_name).reduce(|all, next| format!("{all}, {next}"));
    [
        Cell::new(injuries),
        Cell::new(actor.shields.front),
        Cell::new(actor.shields.rear),
        Cell::new(actor.received),
        Cell::new(working_weapons(chassis, actor)),
        Cell::new(Value::from_iter(lost().map(section_name))).shown_as(shown.unwrap_or("-".into())),
    ]
}

/// The tables `damage` and `salvage`.
pub fn report(game: &Game<'_>, world: &World<'_>) -> Vec<Table> {
    let (mut damaged, mut salvaged) = (Vec::new(), Vec::new());
    for (number, (entrant, body, actor)) in (1..).zip(game.hercs()) {
        let chassis = &entrant.chassis;
        let who = [
            Cell::new(number).linked_to(body),
            Cell::new(String::from_utf8_lossy(chassis.profile().name)),
            sides::cell(side_of(entrant, body, world)),
        ];
        damaged.push(who.iter().cloned().chain(damage(chassis, actor)).collect());
        if is_wrecked(actor) {
            let (weapons, percents): (Vec<_>, Vec<_>) =
                actor.salvaged_weapons(chassis).map(|(id, percent)| (id.index(), percent)).unzip();
            let worth = [json!(actor.hull_value(chassis)), json!(weapons), json!(percents)];
            salvaged.push(who.into_iter().chain(worth.map(Cell::new)).collect());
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
