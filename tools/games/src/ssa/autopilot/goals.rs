//! What there is to do in a level, and how much each thing can wait.

use camwheel_runtime::{
    Entity, Ref,
    ssa::{
        Stage,
        bindings::{Fields, Globals, Item, Type, Weapon},
        is_enemy,
        map::{Line, LineId, SectorId},
        math::Heading,
    },
};
use camwheel_vm::level_script::{Opcode, Record, ScriptId, Tag};

use super::{View, combat, place::Place, stall};

/// In units of walking: a goal is chosen over another that is this much nearer.
const AT_ONCE: i32 = 0;
const SOON: i32 = 1024;
const AFTER_THE_FIGHT: i32 = 4096;
const FAILING_THAT: i32 = 1 << 16;
pub const LAST: i32 = 1 << 24;

/// An enemy that holds nothing up is sought only from this near.
const NEARBY: i32 = 640;
/// How far in front of a switch the player stands.
const SWITCH_DISTANCE: i32 = 56;
const FULL: i16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Sector(SectorId),
    Switch(LineId),
    Pickup(Ref),
    Enemy(Ref),
    /// A place from which to shoot an enemy that cannot be reached.
    Vantage(Ref),
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub goal: Goal,
    /// Unused for a sector.
    pub place: Place,
    pub delay: i32,
}

/// The parts of a map that start scripts.
#[derive(Debug)]
pub struct Triggers {
    sectors: Vec<(SectorId, ScriptId)>,
    switches: Vec<Line>,
    exits: Vec<ScriptId>,
}

impl Triggers {
    pub fn new(stage: &Stage<'_>) -> Self {
        let sectors = stage.map.sectors().zip(0..);
        let exits = stage.scripts.iter().filter(|&(_, start)| {
            let memory = stage.scripts.memory();
            let records =
                (0..).map_while(|index| memory.record(start.plus(index * Record::SIZE)).ok());
            records.map(|record| record.opcode).find(|opcode| opcode.ends_script())
                == Some(Opcode::Exit)
        });
        Self {
            sectors: sectors
                .filter_map(|(sector, id)| Some((SectorId(id), Tag(sector.flags).script()?)))
                .collect(),
            switches: stage.map.lines().filter(|line| line.special == Line::SWITCH).collect(),
            exits: exits.map(|(id, _)| id).collect(),
        }
    }

    /// Everything that is worth going to now, whether or not it can be reached.
    pub fn errands(&self, view: &View<'_>) -> Vec<Errand> {
        let state = view.game.state();
        let delay = |script| if self.exits.contains(&script) { LAST } else { AFTER_THE_FIGHT };
        let mut errands = Vec::new();
        let mut add = |goal, place, delay| errands.push(Errand { goal, place, delay });
        for &(sector, script) in &self.sectors {
            if !state.scripts.has_visited(sector.0) {
                add(Goal::Sector(sector), view.place, delay(script));
            }
        }
        for line in self.switches.iter().filter(|line| state.switches.is_off(line.id)) {
            let (middle, inward) = face_of(line);
            let stand = middle - Place::along(inward, SWITCH_DISTANCE);
            add(Goal::Switch(line.id), stand, delay(ScriptId(line.tag)));
        }
        let awaited: Vec<_> = stall::waits(view.game).map(|(_, _, group)| group).collect();
        for body in view.world.pool().live() {
            let (id, place, tag) = (body.id(), Place::of(body), Tag(body.tag()));
            if body.kind() == Type::PICKUP {
                match tag.script() {
                    Some(script) => add(Goal::Pickup(id), place, delay(script)),
                    None if is_useful(view, body) => add(Goal::Pickup(id), place, SOON),
                    None => {}
                }
            } else if is_enemy(body.kind()) && stall::is_undefeated(body) {
                if combat::is_boss(body) || tag.group().is_some_and(|own| awaited.contains(&own)) {
                    add(Goal::Enemy(id), place, SOON);
                    if combat::has_gun(view) {
                        add(Goal::Vantage(id), place, FAILING_THAT);
                    }
                } else if combat::is_hostile(body) && place.is_near(view.place, NEARBY) {
                    add(Goal::Enemy(id), place, AT_ONCE);
                }
            }
        }
        errands
    }
}

/// The middle of a line, and the heading of one who faces its front.
pub fn face_of(line: &Line) -> (Place, Heading) {
    let (first, second) = (Place::from(line.v1), Place::from(line.v2));
    ((first + second).scaled(1, 2), first.bearing(second) - Heading::QUARTER)
}

fn is_useful(view: &View<'_>, pickup: Entity<'_>) -> bool {
    let player = view.player;
    let has_room = |weapon: u8| {
        let capacity = view.world.weapon_capacity().get(usize::from(weapon - 1));
        combat::rounds(view, weapon) < capacity.unwrap_or(0)
    };
    let wants = |weapon| !combat::owns(view, weapon) || has_room(weapon);
    match pickup.animation() {
        Item::OUTER_ARMOR_25..=Item::OUTER_ARMOR_100 => player.armor_outer() < FULL,
        Item::INNER_ARMOR_25..=Item::INNER_ARMOR_100 => player.armor_inner() < FULL,
        Item::HEALTH_25..=Item::HEALTH_100 => player.health() < FULL,
        Item::PISTOL => !combat::owns(view, Weapon::PISTOL),
        Item::ROCKET_LAUNCHER => wants(Weapon::ROCKET_LAUNCHER),
        Item::PRION_GUN => wants(Weapon::PRION_GUN),
        Item::CANNON => wants(Weapon::CANNON),
        Item::ROCKETS => has_room(Weapon::ROCKET_LAUNCHER),
        Item::PRION_CELL => has_room(Weapon::PRION_GUN),
        Item::CANNON_BALLS => has_room(Weapon::CANNON),
        item => item == Item::BACKPACK,
    }
}
