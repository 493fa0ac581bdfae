//! Writing one record or list entry.

use camwheel_vm::level_script::{Address, Group, Opcode, Record, SpawnEntry, SpawnType, Tag};

use super::TypeNames;

/// A record as text, such as `wait group 3`. A spawn's list is left for the caller to add.
pub fn record_line(record: Record) -> String {
    let Record { opcode, pointer, argument, unused, interval } = record;
    let stray_argument =
        if argument == 0 { String::new() } else { format!(" argument {argument}") };
    let mut line = match opcode {
        Opcode::Spawn => {
            match (u8::try_from(argument), u8::try_from(argument ^ u32::from(Tag::TRIGGER))) {
                (Ok(group), _) => format!("spawn group {group}"),
                (_, Ok(script)) => format!("spawn trigger {script}"),
                _ => format!("spawn argument {argument:#X}"),
            }
        }
        Opcode::Wait if Group::new(argument).is_some() => format!("wait group {argument}"),
        Opcode::Wait => format!("wait argument {argument}"),
        Opcode::Mover(command) => format!("{} door {argument}", command.name()),
        Opcode::Delay => format!("delay {argument}"),
        Opcode::Nothing => format!("nothing{stray_argument}"),
        Opcode::Exit => format!("exit{stray_argument}"),
        Opcode::End => format!("end{stray_argument}"),
        Opcode::Unknown(word) => format!("opcode {word}{stray_argument}"),
    };
    let is_spawn = opcode == Opcode::Spawn;
    if interval != 0 {
        line += &format!(" {} {interval}", if is_spawn { "every" } else { "interval" });
    }
    if unused != 0 {
        line += &format!(" unused {unused:#X}");
    }
    if pointer != Address(0) && !is_spawn {
        line += &format!(" pointer {pointer}");
    }
    line
}

/// A spawn list's entry as text, such as `kamikaze at 10, -20 heading 0x4000`.
pub fn entry_line(entry: SpawnEntry, names: &TypeNames) -> String {
    let SpawnEntry { x, y, type_index, heading } = entry;
    let name = match names.name(type_index) {
        Some(name) => name.to_owned(),
        None if usize::from(type_index) < SpawnType::COUNT => format!("type {type_index}"),
        None => format!("stray type {type_index}"),
    };
    format!("{name} at {x}, {y} heading {heading:#06X}")
}
