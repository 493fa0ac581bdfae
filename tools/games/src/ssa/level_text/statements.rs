//! Reading one record or list entry.

use camwheel_compiler::suggest;
use camwheel_vm::level_script::{
    Address, Group, MoverCommand, Opcode, Record, SpawnEntry, SpawnType, Tag,
};

use super::{
    TypeNames,
    tokens::{Kind, Token, Tokens},
};

pub const COMMANDS: [&str; 11] = [
    "spawn", "wait", "open", "close", "unlock", "lock", "delay", "exit", "end", "nothing", "opcode",
];

/// A record, and what it refers to.
pub struct Statement<'a> {
    pub record: Record,
    /// The number or name after `trigger`.
    pub trigger: Option<Token<'a>>,
    /// The name after `list`.
    pub label: Option<Token<'a>>,
    pub has_pointer: bool,
}

/// Reads a record, up to the end of its line or the `{` of its list.
pub fn record<'a>(tokens: &mut Tokens<'a>) -> Option<Statement<'a>> {
    let help = format!("a record begins with one of: {}", COMMANDS.join(", "));
    let mut trigger = None;
    let (opcode, argument) = match tokens.keyword(&COMMANDS, "a record", &help)? {
        "spawn" => (Opcode::Spawn, Some(tag(tokens, &mut trigger)?)),
        "wait" => (Opcode::Wait, Some(awaited_group(tokens)?)),
        "open" => mover(tokens, MoverCommand::Open)?,
        "close" => mover(tokens, MoverCommand::Close)?,
        "unlock" => mover(tokens, MoverCommand::Unlock)?,
        "lock" => mover(tokens, MoverCommand::Lock)?,
        "delay" => (Opcode::Delay, Some(tokens.word("a number of seconds")?)),
        "exit" => (Opcode::Exit, None),
        "end" => (Opcode::End, None),
        "nothing" => (Opcode::Nothing, None),
        _ => (unknown_opcode(tokens)?, None),
    };
    let record = Record { argument: argument.unwrap_or(0), ..Record::new(opcode) };
    let mut statement = Statement { record, trigger, label: None, has_pointer: false };

    let mut unread = vec!["pointer", "unused"];
    unread.extend(argument.is_none().then_some("argument"));
    let (others, help): (&[&str], _) = match opcode {
        Opcode::Spawn => (&["every", "list"], "write it like `spawn group 3 every 30 { ... }`"),
        _ => (&["interval"], "write one record a line"),
    };
    unread.extend(others);
    let wanted = if opcode == Opcode::Spawn { "a spawn list" } else { "the end of the line" };
    while !(tokens.is_at_line_end() || tokens.next.kind == Kind::Open) {
        let word = tokens.keyword(&unread, wanted, help)?;
        unread.retain(|&other| other != word);
        match word {
            "list" => statement.label = Some(label(tokens)?),
            "argument" => statement.record.argument = tokens.word("an argument")?,
            "unused" => statement.record.unused = tokens.word("a word")?,
            "pointer" => {
                statement.record.pointer = Address(tokens.word("an address")?);
                statement.has_pointer = true;
            }
            _ => statement.record.interval = tokens.word("a number of ticks")?,
        }
    }
    Some(statement)
}

pub fn label<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    tokens
        .take(Kind::Word)
        .or_else(|| tokens.expected("a list's name", "write it like `list guards`"))
}

fn tag<'a>(tokens: &mut Tokens<'a>, trigger: &mut Option<Token<'a>>) -> Option<u32> {
    let help = "write it like `spawn group 3 { ... }`";
    match tokens.keyword(&["group", "trigger", "argument"], "`group` or `trigger`", help)? {
        "group" => Some(tokens.number("a group", 0..=u8::MAX.into())? as u32),
        "trigger" => {
            *trigger = Some(tokens.next);
            // A name's number is filled in once every script is known.
            let script = match tokens.take(Kind::Word) {
                Some(_) => 0,
                None => tokens.number("a script", 0..=u8::MAX.into())?,
            };
            Some(u32::from(Tag::TRIGGER) | script as u32)
        }
        _ => tokens.word("a tag"),
    }
}

fn awaited_group(tokens: &mut Tokens<'_>) -> Option<u32> {
    match tokens.keyword(&["group", "argument"], "`group`", "write it like `wait group 3`")? {
        "group" => Some(tokens.number("a group", 1..=Group::LAST.into())? as u32),
        _ => tokens.word("an argument"),
    }
}

fn mover(tokens: &mut Tokens<'_>, command: MoverCommand) -> Option<(Opcode, Option<u32>)> {
    let help = format!("write it like `{} door 4`", command.name());
    tokens.keyword(&["door", "lift"], "`door` or `lift`", &help)?;
    Some((Opcode::Mover(command), Some(tokens.word("the number of a door or lift")?)))
}

fn unknown_opcode(tokens: &mut Tokens<'_>) -> Option<Opcode> {
    let span = tokens.next.span;
    match Opcode::from_word(tokens.word("an opcode")?) {
        unknown @ Opcode::Unknown(_) => Some(unknown),
        known => {
            let line = super::record_line(Record::new(known));
            let name = line.split(' ').next().unwrap_or_default();
            tokens.report.fail(
                span,
                format!("opcode {} has a name", known.word()),
                format!("write `{name}`"),
            )
        }
    }
}

/// Reads a spawn list's entry.
pub fn entry(tokens: &mut Tokens<'_>, types: &TypeNames) -> Option<SpawnEntry> {
    const HELP: &str = "write it like `kamikaze at 10, -20 heading 0x4000`";
    let type_index = spawn_type(tokens, types)?;
    tokens.keyword(&["at"], "`at`", HELP)?;
    let coordinates = i16::MIN.into()..=i16::MAX.into();
    let first = tokens.next.span;
    let x = tokens.number("an x coordinate", coordinates.clone())? as i16;
    tokens.take(Kind::Comma).or_else(|| tokens.expected("`,`", HELP))?;
    let position = first.to(tokens.next.span);
    let y = tokens.number("a y coordinate", coordinates)? as i16;
    let mut entry = SpawnEntry { x, y, type_index, heading: 0 };
    if entry.ends_list() {
        let message = "nothing can be spawned at 0, 0: that is the end marker of a list";
        tokens.report.error(position, message, "move it by one unit");
    }
    if !tokens.is_at_line_end() {
        tokens.keyword(&["heading"], "`heading` or the end of the line", HELP)?;
        entry.heading = tokens.number("a heading", i16::MIN.into()..=u16::MAX.into())? as u16;
    }
    Some(entry)
}

fn spawn_type(tokens: &mut Tokens<'_>, types: &TypeNames) -> Option<u16> {
    if tokens.take_word("stray") {
        tokens.keyword(&["type"], "`type`", "write it like `stray type 64`")?;
        let past_any_table = SpawnType::COUNT as i64..=u16::MAX.into();
        return Some(tokens.number("an index past the spawn type table", past_any_table)? as u16);
    }
    if tokens.take_word("type") {
        return Some(
            tokens.number("an index in the spawn type table", 0..=types.count() as i64 - 1)? as u16,
        );
    }
    let name = tokens.next.text;
    if let Some(index) = types.index(name) {
        tokens.advance();
        return Some(index);
    }
    let choices = Vec::from_iter(types.all().chain(["type N"])).join(", ");
    let help = suggest(name, types.all().chain(["type"]), &format!("write one of: {choices}"));
    tokens.expected("a spawn type", help)
}
