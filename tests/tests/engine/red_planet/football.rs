//! The bundled match.

use std::collections::{BTreeSet, HashMap};

use camwheel_lab::console::Transcript;
use camwheel_lab::run::{Run, Storage};
use camwheel_lab::scenario::Scenario;
use camwheel_runtime::red_planet::bindings::{Cause, Damage, Points, Type};
use camwheel_runtime::{Events, Ref};

use super::*;

#[test]
fn every_kind_of_damage_occurs_and_the_events_add_up_to_the_scoreboard() {
    let plan = Scenario::bundled(camwheel_games::lab(), "football", &mut Transcript::default())
        .unwrap()
        .plan;
    let (mut storage, mut events) = (Storage::default(), Vec::new());
    let mut run = Run::new(&plan, &mut storage).unwrap();
    let mut log = Events(|event: camwheel_runtime::Event<'_>| events.extend(Event::decode(event)));
    while run.advance(&mut log).is_none() {}
    assert_eq!(run.ending().unwrap().outcome(), "full_time");

    let [mut types, mut causes, mut reasons] = [const { BTreeSet::new() }; 3];
    let mut ledgers: HashMap<Ref, (Fixed, u16)> = HashMap::new();
    for event in events {
        match event {
            Event::Damaged { damage, cause, points, .. } if points > 0 => {
                types.insert(damage);
                causes.insert(cause);
            }
            Event::Scored { player, reason, points } => {
                reasons.insert(reason);
                ledgers.entry(player).or_default().0 += points;
            }
            Event::Died { vehicle, .. } => ledgers.entry(vehicle).or_default().1 += 1,
            _ => {}
        }
    }
    assert_eq!(types, (Damage::COLLISION..=Damage::ENERGY).collect());
    assert_eq!(causes, (Cause::WALL..=Cause::SPLASH).collect());
    assert_eq!(reasons, (Points::DAMAGE_LOSS..=Points::DROP_ZONE_HIT).collect());
    let players = run.world().pool().live().filter(|body| body.kind() == Type::VEHICLE);
    assert_eq!(ledgers, players.map(|one| (one.id(), (one.score(), one.deaths()))).collect());
}
