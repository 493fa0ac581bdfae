//! What there is to do in a level, and how much each thing can wait.

use camwheel_runtime::{
    Entity, Ref,
    ssa::{
        Stage,
        bindings::{Fields, Item, Type, Weapon},
        is_enemy,
        map::{Line, LineId, SectorId},
        math::Heading,
    },
};
use camwheel_vm::level_script::{MoverCommand, Opcode, ScriptId, Tag};

use super::{View, combat, place::Place, stall, weapons};
use crate::ssa::scripts::stored;

/// In units of walking: a goal is chosen over another that is this much nearer.
const AT_ONCE: i32 = 0;
const SOON: i32 = 1024;
const FAILING_THAT: i32 = 1 << 14;
/// A goal that starts a script.
pub const AFTER_THE_FIGHT: i32 = 1 << 17;
/// The exit.
pub const LAST: i32 = 1 << 18;
/// A script that locks a door for good. It comes after the exit, which it might cut off.
const SEALING: i32 = 1 << 19;
/// Added for each drop on the way, since there may be no way back up.
pub const POINT_OF_NO_RETURN: i32 = 1 << 20;
const LAST_RESORT: i32 = 1 << 26;
/// More failures than this put an errand off no further.
const MAX_FAILURES: usize = 16;

/// How far the player walks for supplies: in a fight, as a rule, and in need.
const DASH: i32 = 1500;
const DETOUR: i32 = 6000;
const TREK: i32 = 16_000;
/// The range at which the player would rather shoot.
const VANTAGE_RANGE: i32 = 768;
/// With less health than this, the player thinks first of health, and takes an exit as soon as it can.
const HURT: i16 = 50;
/// An enemy that holds nothing up is sought only from this near.
const NEARBY: i32 = 640;
/// How far in front of a switch the player stands.
const SWITCH_DISTANCE: i32 = 56;
/// A move touches pickups from as far as this, even through a wall.
pub const TOUCHING_DISTANCE: i32 = 208;
const FULL: i16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Sector(SectorId),
    Switch(LineId),
    /// One that starts a script.
    Pickup(Ref),
    /// Health, armour, a weapon or ammunition.
    Supply(Ref),
    Enemy(Ref),
    /// A place from which to shoot an enemy, within a range.
    Vantage(Ref, i32),
    /// A last resort: a place from which to touch a pickup that is out of reach, since a touch passes through walls.
    Grazing(Ref),
    /// A last resort: a place from which a blast would reach an enemy that cannot be seen.
    Siege(Ref),
    /// A last resort: a sector that the player has not been in, from which an enemy may be lured.
    Exploring(SectorId),
}

impl Goal {
    pub fn is_a_hunt(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Vantage(..) | Self::Siege(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub goal: Goal,
    /// Unused for a sector.
    pub place: Place,
    pub delay: i32,
    pub longest_walk: i32,
    /// Whether it is worth running in the middle of a fight.
    pub is_urgent: bool,
}

impl Errand {
    pub fn new(goal: Goal, place: Place, delay: i32) -> Self {
        Self { goal, place, delay, longest_walk: LAST_RESORT, is_urgent: false }
    }

    pub fn exploring(sector: SectorId) -> Self {
        Self::new(Goal::Exploring(sector), Place::new(0, 0), LAST_RESORT + SEALING)
    }

    pub fn is_last_resort(self) -> bool {
        self.delay >= LAST_RESORT
    }

    /// One failure puts it after the other errands of a fight, and more among the last resorts.
    pub fn after_failures(self, failures: usize) -> Self {
        let delay = match failures.min(MAX_FAILURES) as i32 {
            0 => 0,
            1 => AFTER_THE_FIGHT / 2,
            more => (more - 1) * LAST_RESORT,
        };
        // Supplies can be done without.
        let is_dropped = failures > 0 && matches!(self.goal, Goal::Supply(_));
        Self {
            delay: self.delay + delay,
            longest_walk: if is_dropped { -1 } else { self.longest_walk },
            ..self
        }
    }

    /// In a fight, only a short way is worth it.
    pub fn in_a_fight(self) -> Self {
        Self { longest_walk: self.longest_walk.min(DASH), ..self }
    }
}

/// The parts of a map that start scripts.
#[derive(Debug)]
pub struct Triggers {
    sectors: Vec<(SectorId, ScriptId)>,
    switches: Vec<Line>,
    exits: Vec<ScriptId>,
    /// The scripts that leave a door locked.
    seals: Vec<ScriptId>,
}

impl Triggers {
    pub fn new(stage: &Stage<'_>) -> Self {
        let sectors = stage.map.sectors().zip(0..);
        let (mut exits, mut seals) = (Vec::new(), Vec::new());
        for (id, start) in stage.scripts.iter() {
            let mut locked = Vec::new();
            for record in stored::records(stage.scripts, start) {
                match record.opcode {
                    Opcode::Mover(MoverCommand::Lock) => locked.push(record.argument),
                    Opcode::Mover(MoverCommand::Unlock | MoverCommand::Open) => {
                        locked.retain(|&mover| mover != record.argument)
                    }
                    Opcode::Exit => exits.push(id),
                    _ => {}
                }
            }
            seals.extend((!locked.is_empty()).then_some(id));
        }
        Self {
            sectors: sectors
                .filter_map(|(sector, id)| Some((SectorId(id), Tag(sector.flags).script()?)))
                .collect(),
            switches: stage.map.lines().filter(|line| line.special == Line::SWITCH).collect(),
            exits,
            seals,
        }
    }

    /// The sectors that a route must not pass through: the exits, and if asked, any that would start a script.
    pub fn barred(&self, view: &View<'_>, starts_nothing: bool) -> Vec<SectorId> {
        let barred = self.sectors.iter().filter(|(sector, script)| {
            (starts_nothing || self.exits.contains(script))
                && !view.game.state().scripts.has_visited(sector.0)
        });
        barred.map(|&(sector, _)| sector).collect()
    }

    /// Everything that is worth going to now, whether or not it can be reached.
    pub fn errands(&self, view: &View<'_>) -> Vec<Errand> {
        let state = view.game.state();
        let mut errands = Vec::new();
        for &(sector, script) in &self.sectors {
            if !state.scripts.has_visited(sector.0) {
                errands.push(Errand::new(
                    Goal::Sector(sector),
                    view.place,
                    self.delay(view, script),
                ));
            }
        }
        for line in self.switches.iter().filter(|line| state.switches.is_off(line.id)) {
            let (middle, inward) = face_of(line);
            let stand = middle - Place::along(inward, SWITCH_DISTANCE);
            errands.push(Errand::new(
                Goal::Switch(line.id),
                stand,
                self.delay(view, ScriptId(line.tag)),
            ));
        }
        let awaited: Vec<_> = stall::waits(view.game).map(|(_, _, group)| group).collect();
        for body in view.world.pool().live() {
            let (id, place, tag) = (body.id(), Place::of(body), Tag(body.tag()));
            if body.kind() == Type::PICKUP {
                match tag.script() {
                    Some(script) => errands.extend([
                        Errand::new(Goal::Pickup(id), place, self.delay(view, script)),
                        Errand::new(Goal::Grazing(id), place, LAST_RESORT),
                    ]),
                    None => errands.extend(supply(view, body)),
                }
            } else if is_enemy(body.kind())
                && stall::is_undefeated(body)
                && !stall::is_dormant(body)
                && (stall::is_burrowed(body) || !combat::is_dying(body))
            {
                if combat::is_boss(body) || tag.group().is_some_and(|own| awaited.contains(&own)) {
                    errands.extend(hunt(view, body));
                } else if !weapons::has_gun(view)
                    && combat::is_hostile(body)
                    && place.is_near(view.place, NEARBY)
                {
                    errands.push(Errand {
                        longest_walk: DASH,
                        ..Errand::new(Goal::Enemy(id), place, AT_ONCE)
                    });
                }
            }
        }
        errands
    }

    /// That of a goal which starts a script.
    fn delay(&self, view: &View<'_>, script: ScriptId) -> i32 {
        match (self.exits.contains(&script), self.seals.contains(&script)) {
            (true, _) if view.player.health() < HURT => SOON,
            (true, _) => LAST,
            (false, true) => SEALING,
            (false, false) => AFTER_THE_FIGHT,
        }
    }
}

/// The ways of getting at an enemy that must be defeated.
fn hunt(view: &View<'_>, enemy: Entity<'_>) -> impl Iterator<Item = Errand> {
    let (id, place, range) = (enemy.id(), Place::of(enemy), weapons::longest_range(view));
    let can_shoot = weapons::has_gun(view) && combat::is_target(enemy);
    let ways = [
        (can_shoot, Goal::Vantage(id, VANTAGE_RANGE.min(range * 3 / 4)), SOON),
        (true, Goal::Enemy(id), if can_shoot { FAILING_THAT } else { SOON }),
        (can_shoot, Goal::Vantage(id, range * 15 / 16), 2 * FAILING_THAT),
        (weapons::has_explosives(view), Goal::Siege(id), LAST_RESORT),
    ];
    ways.into_iter()
        .filter(|way| way.0)
        .map(move |(_, goal, delay)| Errand::new(goal, place, delay))
}

/// Where the pickups are that would start a script.
pub fn traps(view: &View<'_>) -> impl Iterator<Item = Place> {
    let is_trap =
        |body: &Entity<'_>| body.kind() == Type::PICKUP && Tag(body.tag()).script().is_some();
    view.world.pool().live().filter(is_trap).map(Place::of)
}

/// The middle of a line, and the heading of one who faces its front.
pub fn face_of(line: &Line) -> (Place, Heading) {
    let (first, second) = (Place::from(line.v1), Place::from(line.v2));
    ((first + second).scaled(1, 2), first.bearing(second) - Heading::QUARTER)
}

/// The errand that fetches a pickup, if the player has a use for it.
fn supply(view: &View<'_>, pickup: Entity<'_>) -> Option<Errand> {
    let (player, item) = (view.player, pickup.animation());
    let is_hurt = player.health() < HURT;
    let is_ill_armed = weapons::is_down_to_the_pistol(view);
    let is_low = |weapon| weapons::needs_rounds(view, weapon);
    let (is_useful, is_needed) = match item {
        Item::OUTER_ARMOR_25..=Item::OUTER_ARMOR_100 => (player.armor_outer() < FULL, is_hurt),
        Item::INNER_ARMOR_25..=Item::INNER_ARMOR_100 => (player.armor_inner() < FULL, is_hurt),
        Item::HEALTH_25 | Item::HEALTH_50 => (player.health() < FULL, is_hurt),
        Item::HEALTH_100 => (player.health() < 2 * FULL, is_hurt),
        Item::SERIOUS_PACK => (true, is_hurt),
        Item::BACKPACK => ((Weapon::PISTOL..=Weapon::CANNON).any(is_low), is_ill_armed),
        _ => match weapons::served_by(item)? {
            (weapon, true) => (!weapons::owns(view, weapon), true),
            (weapon, false) => (is_low(weapon), is_ill_armed),
        },
    };
    let delay = if is_needed { AT_ONCE } else { SOON };
    is_useful.then(|| Errand {
        longest_walk: if is_needed { TREK } else { DETOUR },
        is_urgent: is_needed,
        ..Errand::new(Goal::Supply(pickup.id()), Place::of(pickup), delay)
    })
}
