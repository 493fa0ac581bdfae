//! A level's script threads, as text.

use camwheel_runtime::{
    World,
    ssa::{Ssa, bindings::Fields, is_enemy},
};
use camwheel_vm::level_script::{Address, Group, Mode, Opcode, Record, ScriptId, Scripts, Tag};

use crate::ssa::level_text::record_line;

/// The script that a record is in, and the record's number in it, from 1.
pub(crate) fn script_of(scripts: &Scripts<'_>, record: Address) -> Option<(ScriptId, usize)> {
    let (id, start) =
        scripts.iter().filter(|&(_, start)| start <= record).max_by_key(|&(_, start)| start)?;
    Some((id, (record.0 - start.0) as usize / Record::SIZE + 1))
}

fn place_of(scripts: &Scripts<'_>, record: Address) -> String {
    let found = script_of(scripts, record);
    found.map_or(record.to_string(), |(id, number)| format!("script {id}, record {number}"))
}

/// The place of each thread that can never go on, and why.
pub(crate) fn stuck_threads(game: &Ssa<'_>, world: &World<'_>) -> Vec<(String, String)> {
    let (scripts, machine) = (&game.stage().scripts, &game.state().scripts);
    let stuck = machine.threads().iter().filter_map(|thread| {
        let record = scripts.memory().record(thread.record).ok()?;
        let reason = match record.opcode {
            Opcode::Wait => {
                // Only an enemy's defeat lowers a counter, and a later spawn raises it by as much first.
                let group = Group::new(record.argument)?;
                let bodies = world.pool().live();
                let members =
                    bodies.filter(|it| is_enemy(it.kind()) && Tag(it.tag()).group() == Some(group));
                let (counted, alive) = (machine.group(group), members.count());
                (counted > 0 && alive == 0).then(|| {
                    format!(
                        "group {} stays at {counted}, with no enemy left to defeat",
                        record.argument
                    )
                })?
            }
            Opcode::Unknown(_) => "its opcode is unknown, so it never finishes".to_owned(),
            _ => return None,
        };
        Some((place_of(scripts, thread.record), reason))
    });
    stuck.collect()
}

/// A line for each running thread: its script, its current record, and what that still needs.
pub(crate) fn describe_threads(game: &Ssa<'_>) -> Vec<String> {
    let (scripts, machine) = (&game.stage().scripts, &game.state().scripts);
    let lines = machine.threads().iter().map(|thread| {
        let place = place_of(scripts, thread.record);
        let record = match scripts.memory().record(thread.record) {
            Ok(record) => record,
            Err(fault) => return format!("{place}: {fault}"),
        };
        let progress = match (record.opcode, thread.mode) {
            (Opcode::Wait, _) => Group::new(record.argument)
                .map(|group| format!(" ({} to defeat)", machine.group(group))),
            (Opcode::Delay, Mode::Delaying) => Some(format!(" ({} ticks left)", thread.delay)),
            (Opcode::Spawn, Mode::Spawning) => {
                Some(format!(" (next in {} ticks)", thread.countdown))
            }
            _ => None,
        };
        format!("{place}: {}{}", record_line(record), progress.unwrap_or_default())
    });
    lines.collect()
}
