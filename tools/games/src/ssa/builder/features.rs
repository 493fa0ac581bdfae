//! Turns doors, lifts, triggers and switches into the cartridge's flags and records.

use camwheel_runtime::ssa::{
    map::{Line, SectorId, layout},
    movers::{Mover, MoverFlags, Switches},
};

use super::{Result, geometry::Segment, plan::Plan};
use crate::ssa::map_source::{self, AuthoredMap, Door, Lift, Sector};

/// Gives lines the `special` that doors, usable lifts and switches call for.
pub(super) fn mark_lines(source: &AuthoredMap, plan: &mut Plan) -> Result {
    if source.switches.len() > Switches::MAX {
        refuse!(
            "the map has {} switches, and the limit is {}",
            source.switches.len(),
            Switches::MAX
        );
    }
    for (number, switch) in source.switches.iter().enumerate() {
        let stretch = Segment { from: switch.from, to: switch.to };
        let Some(line) =
            plan.segments().position(|line| [stretch, stretch.reversed()].contains(&line))
        else {
            refuse!(
                "switch {number}, {stretch}, must lie along one edge, with no corner between its ends"
            );
        };
        let line = &mut plan.lines[line];
        if line.special != 0 {
            refuse!("switch {number}, {stretch}, is on a line that already has a use");
        }
        if switch.script == 0 {
            refuse!("switch {number} starts script 0, and scripts are counted from 1");
        }
        (line.special, line.tag, line.starts_on) = (Line::SWITCH, switch.script.into(), switch.on);
    }
    let is_usable = |sector: u16| {
        let sector = &source.sectors[usize::from(sector)];
        sector.door.is_some() || sector.lift.is_some_and(|lift| lift.usable)
    };
    for line in plan.lines.iter_mut().filter(|line| line.special == 0) {
        if line.back.is_some_and(|back| is_usable(back) || is_usable(line.front)) {
            line.special = Line::DOOR;
        }
    }
    Ok(())
}

/// The records of `movers`, then of the sectors' doors and lifts in order.
pub(super) fn movers(source: &AuthoredMap) -> Result<Vec<[u8; Mover::SIZE]>> {
    let listed =
        source.movers.iter().map(|&map_source::Mover { sector, flags, lower, upper, speed }| {
            Mover {
                sector: SectorId(sector),
                flags: MoverFlags::from_bits_retain(flags),
                lower,
                upper,
                speed,
            }
        });
    let mut movers: Vec<Mover> = listed.collect();
    let when = |is_set: bool, flag: MoverFlags| if is_set { flag } else { MoverFlags::empty() };
    for (number, settings) in (0..).zip(&source.sectors) {
        let sector = SectorId(number);
        movers.push(match (settings.door, settings.lift) {
            (None, None) => continue,
            (Some(_), Some(_)) => refuse!("sector {number} is both a door and a lift"),
            (Some(Door { speed, locked }), None) => {
                Mover { sector, speed, flags: when(locked, MoverFlags::LOCKED), ..Mover::default() }
            }
            (None, Some(Lift { lower, upper, .. })) if lower > upper => {
                refuse!("the lift in sector {number} has its `lower` above its `upper`")
            }
            (None, Some(Lift { lower, upper, speed, raised, locked, .. })) => {
                let flags = when(raised, MoverFlags::OPENING) | when(locked, MoverFlags::LOCKED);
                Mover { sector, lower, upper, speed, flags: flags | MoverFlags::LIFT }
            }
        });
    }
    Ok(movers.into_iter().map(Mover::to_bytes).collect())
}

pub(super) fn ceiling(number: usize, sector: &Sector) -> Result<i16> {
    match (sector.ceiling, sector.door) {
        (Some(ceiling), _) => Ok(ceiling),
        (None, Some(_)) => Ok(sector.floor),
        (None, None) => refuse!("sector {number} has no `ceiling`"),
    }
}

pub(super) fn flags(number: usize, sector: &Sector) -> Result<u16> {
    let [old_script, _] = sector.flags.to_le_bytes();
    match sector.script {
        None => Ok(sector.flags),
        Some(0) => refuse!("sector {number} starts script 0, and scripts are counted from 1"),
        Some(_) if old_script != 0 => {
            refuse!("sector {number} names a script in both `flags` and `script`")
        }
        Some(script) => Ok(sector.flags | layout::sector::TRIGGER | u16::from(script)),
    }
}
