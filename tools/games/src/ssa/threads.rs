//! A level's script threads, as text.

use crate::ssa::level_text::record_line;
use camwheel_runtime::ssa::Ssa;
use camwheel_vm::level_script::{Address, Group, Mode, Opcode, Record, ScriptId, Scripts};

/// The script that a record is in, and the record's place in it, from 0.
pub(crate) fn script_of(scripts: &Scripts<'_>, record: Address) -> Option<(ScriptId, usize)> {
    let (id, start) =
        scripts.iter().filter(|&(_, start)| start <= record).max_by_key(|&(_, start)| start)?;
    Some((id, (record.0 - start.0) as usize / Record::SIZE))
}

/// A line for each running thread: its script, its current record, and what that still needs.
pub(crate) fn describe_threads(game: &Ssa<'_>) -> Vec<String> {
    let (scripts, machine) = (&game.stage().scripts, &game.state().scripts);
    let lines = machine.threads().iter().map(|thread| {
        let place = script_of(scripts, thread.record)
            .map_or(thread.record.to_string(), |(id, index)| {
                format!("script {id}, record {index}")
            });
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
