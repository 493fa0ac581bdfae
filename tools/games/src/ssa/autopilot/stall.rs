//! What a level is waiting for.

use std::{fmt, ops::RangeInclusive};

use camwheel_lab::program::Legend;
use camwheel_runtime::{
    Entity, World,
    ssa::{
        Ssa,
        bindings::{Body, Fields, Type},
        is_enemy,
    },
};
use camwheel_vm::level_script::{Address, Group, Opcode, Tag};
use serde::Serialize;

use super::place::Place;
use crate::ssa::threads::script_of;

/// The state of an enemy that has yet to wake, and so has no health.
const DORMANT: u8 = 0;
/// The states of a crabuloid from burrowing to emerging.
const BURROWED: RangeInclusive<u8> = 3..=5;

/// Why the autopilot could not go on.
#[derive(Clone, Debug, Serialize)]
pub struct Stall {
    /// The threads that wait on a group. With none, nothing within reach leads to an exit.
    pub waiting: Vec<Wait>,
}

/// A thread that waits on a group.
#[derive(Clone, Debug, Serialize)]
pub struct Wait {
    /// Its place among the running threads, from 0.
    pub thread: usize,
    /// The script that it is in.
    pub script: Option<u16>,
    /// The group.
    pub group: u16,
    /// The group's counter, which also counts spawns that can never be defeated.
    pub count: u8,
    /// The group's enemies that have not been defeated.
    pub alive: Vec<Survivor>,
}

/// An enemy that holds a group up.
#[derive(Clone, Debug, Serialize)]
pub struct Survivor {
    /// Its slot.
    pub slot: u16,
    /// Its type.
    #[serde(rename = "type")]
    pub kind: u16,
    /// Its controller's name, if the program has one.
    pub controller: Option<String>,
    /// In whole units.
    pub x: i32,
    /// In whole units.
    pub y: i32,
    /// 0 if it has yet to wake, or lives on until its next hit.
    pub health: i16,
}

impl Stall {
    pub(crate) fn of(game: &Ssa<'_>, world: &World<'_>, legend: &Legend<'_>) -> Self {
        let survivor = |body: Entity<'_>| {
            let Place { x, y } = Place::of(body);
            let controller = legend.controller(body.kind()).map(str::to_owned);
            Survivor {
                slot: body.slot().0,
                kind: body.kind(),
                controller,
                x,
                y,
                health: body.health(),
            }
        };
        let waiting = waits(game).map(|(thread, record, group)| {
            let members = world.pool().live().filter(|&body| {
                is_enemy(body.kind())
                    && is_undefeated(body)
                    && Tag(body.tag()).group() == Some(group)
            });
            Wait {
                thread,
                script: script_of(&game.stage().scripts, record).map(|(id, _)| id.0),
                group: group.number(),
                count: game.state().scripts.group(group),
                alive: members.map(survivor).collect(),
            }
        });
        Self { waiting: waiting.collect() }
    }
}

/// A line for each thread and each survivor, indented.
impl fmt::Display for Stall {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.waiting.is_empty() {
            return writeln!(
                out,
                "  no thread waits on a group, and the autopilot found no way on"
            );
        }
        for Wait { thread, script, group, count, alive } in &self.waiting {
            let script = script.map(|id| format!(" (script {id})")).unwrap_or_default();
            writeln!(
                out,
                "  thread {thread}{script} waits on group {group}, which counts {count}"
            )?;
            if alive.is_empty() {
                writeln!(out, "    no enemy is alive in it")?;
            }
            for Survivor { slot, kind, controller, x, y, health } in alive {
                let name = controller.clone().unwrap_or_else(|| format!("type {kind:#X}"));
                writeln!(out, "    {name} in slot {slot}, at ({x}, {y}), with health {health}")?;
            }
        }
        Ok(())
    }
}

/// Each thread that is held at a wait: its index, its record and the group.
pub(super) fn waits(game: &Ssa<'_>) -> impl Iterator<Item = (usize, Address, Group)> {
    let (memory, machine) = (game.stage().scripts.memory(), &game.state().scripts);
    machine.threads().iter().enumerate().filter_map(move |(index, thread)| {
        let record = memory.record(thread.record).ok().filter(|at| at.opcode == Opcode::Wait)?;
        let group = Group::new(record.argument).filter(|&group| machine.group(group) != 0)?;
        Some((index, thread.record, group))
    })
}

pub(super) fn is_undefeated(enemy: Entity<'_>) -> bool {
    enemy.health() > 0
        || is_dormant(enemy)
        || enemy.flags().contains(Body::TARGETABLE)
        || is_burrowed(enemy)
}

/// A blast can take all the health of a crabuloid in its burrow, but it dies only once it has come out.
pub(super) fn is_burrowed(enemy: Entity<'_>) -> bool {
    enemy.kind() == Type::HERMIT_CRABULOID && BURROWED.contains(&enemy.state())
}

pub(super) fn is_dormant(enemy: Entity<'_>) -> bool {
    enemy.state() == DORMANT
}
