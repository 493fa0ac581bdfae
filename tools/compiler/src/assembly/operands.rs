//! How each kind of operand is written and read. A kind that is not named here is a plain number.

use camwheel_vm::image::SymbolClass;
use camwheel_vm::instruction::{Instruction, Opcode, Operand, Place};
use camwheel_vm::{FIRST_GLOBAL, SELF_REGISTER, WINDOW_WORDS};

use super::line::{Line, Mistake, Parsed};
use super::names::{Names, Space, numbered, read_index};

const GLOBALS: usize = FIRST_GLOBAL as usize;
/// The register called `c0`. Control registers count down from it.
pub(super) const TOP_CONTROL: u8 = FIRST_GLOBAL - 1;

/// Where an instruction is.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The first instruction of its routine.
    pub routine: usize,
    pub at: usize,
}

/// What an operand's number stands for, if that can have a name.
pub(super) fn space_of(operand: Operand) -> Option<Space> {
    Some(match operand {
        Operand::Field => Space::FIELD,
        Operand::Kind => Space::KIND,
        Operand::Message => Space::MESSAGE,
        Operand::Intrinsic => Space::Symbol(SymbolClass::Intrinsic),
        Operand::Event => Space::Symbol(SymbolClass::Event),
        Operand::Table => Space::Table,
        Operand::Routine => Space::Routine,
        _ => return None,
    })
}

/// The instruction that an operand leads to, if it is a distance.
pub(super) fn destination(instruction: Instruction, operand: Operand, at: usize) -> Option<usize> {
    let distance = instruction.get(operand) as usize;
    match operand {
        Operand::Target => Some(at + distance),
        Operand::Head => at.checked_sub(distance),
        _ => None,
    }
}

pub(super) fn spell(
    instruction: Instruction,
    operand: Operand,
    position: Position,
    names: &Names,
) -> String {
    let value = instruction.get(operand);
    if let Some(destination) = destination(instruction, operand, position.at) {
        return names.spell_or_number(Space::Label(position.routine), destination);
    }
    if let Some(space) = space_of(operand) {
        return names.spell_or_number(space, value as usize);
    }
    if instruction.field_bits() & operand.field_bit() != 0 {
        let field = names.spell(Space::FIELD, value as usize);
        return field.map_or_else(|| format!("self[{value}]"), |name| format!("self.{name}"));
    }
    match operand {
        Operand::Control => spell_control(value as u8),
        _ if operand == Operand::Address || operand.field_bit() != 0 => {
            spell_address(value as usize, names)
        }
        // A large constant is a 16.16 number or a mask, and either is plainer in hexadecimal.
        _ if value > 0xFFF && operand != Operand::Turns => format!("{value:#X}"),
        _ => value.to_string(),
    }
}

pub(super) fn spell_control(register: u8) -> String {
    format!("c{}", TOP_CONTROL.wrapping_sub(register))
}

fn spell_address(address: usize, names: &Names) -> String {
    match address.checked_sub(GLOBALS) {
        Some(word) => spell_global(word, names),
        None if address == usize::from(SELF_REGISTER) => "self".to_owned(),
        None => format!("r{address}"),
    }
}

pub(super) fn spell_global(word: usize, names: &Names) -> String {
    names.spell(Space::GLOBAL, word).unwrap_or_else(|| format!("globals[{word}]"))
}

/// An instruction's form, such as `add out, b, c`.
pub(super) fn form(opcode: Opcode) -> String {
    let operands: Vec<_> = opcode.operands().iter().map(|operand| operand.name()).collect();
    format!("{} {}", opcode.mnemonic(), operands.join(", ")).trim_end().to_owned()
}

/// Reads an operand into `instruction`.
pub(super) fn read(
    instruction: Instruction,
    operand: Operand,
    position: Position,
    names: &Names,
    line: &mut Line<'_>,
) -> Parsed<Instruction> {
    let first = line.next_span();
    let value = match operand {
        _ if operand.field_bit() != 0 => {
            return Ok(instruction.with_place(operand, read_place(names, line)?));
        }
        Operand::Target | Operand::Head => read_distance(operand, position, names, line)? as i32,
        Operand::Control => read_control(line)?.into(),
        Operand::Address => read_address(names, line)? as i32,
        _ => match space_of(operand) {
            Some(space) => names.read_or_number(space, line)? as i32,
            None if operand.width() == 4 => line.whole_word()?,
            None => read_number(instruction, operand, line)?,
        },
    };
    instruction.with(operand, value).ok_or_else(|| {
        let message = format!("this is too far for operand `{}`", operand.name());
        Mistake::new(first.to(line.last), message, format!("it has {} bytes", operand.width()))
    })
}

fn read_number(instruction: Instruction, operand: Operand, line: &mut Line<'_>) -> Parsed<i32> {
    let values = 1 << (8 * operand.width());
    let least = if instruction.with(operand, -1).is_some() { -values / 2 } else { 0 };
    Ok(line.number(&format!("operand `{}`", operand.name()), least..=least + values - 1)? as i32)
}

fn read_distance(
    operand: Operand,
    position: Position,
    names: &Names,
    line: &mut Line<'_>,
) -> Parsed<usize> {
    let label = names.read(Space::Label(position.routine), line)?;
    match (operand, label.checked_sub(position.at), position.at.checked_sub(label)) {
        (Operand::Target, Some(distance @ 1..), _) | (Operand::Head, _, Some(distance)) => {
            Ok(distance)
        }
        (Operand::Head, ..) => line.refuse(
            "a loop's head must come before its end",
            "put the label just after the instruction that opens the loop",
        ),
        _ => line.refuse(
            "a jump must go forward",
            format!("to go back, open a loop with `{}`", form(Opcode::Loop)),
        ),
    }
}

pub(super) fn read_control(line: &mut Line<'_>) -> Parsed<u8> {
    let register = |word: &str| TOP_CONTROL.checked_sub(numbered(word, 'c')?.try_into().ok()?);
    match line.word_as(register) {
        Some(register) => Ok(register),
        None => line.expected("a control register", "they are written `c0`, `c1` and so on"),
    }
}

fn read_place(names: &Names, line: &mut Line<'_>) -> Parsed<Place> {
    if line.eat_word("self") {
        return Ok(if line.eat(".") {
            Place::Field(names.read(Space::FIELD, line)? as u8)
        } else if line.is_at("[") {
            Place::Field(read_index(line, WINDOW_WORDS)? as u8)
        } else {
            Place::Register(SELF_REGISTER)
        });
    }
    let first = line.next_span();
    u8::try_from(read_address(names, line)?).map(Place::Register).map_err(|_| {
        let message =
            format!("only the first {} words of the globals are places", WINDOW_WORDS - GLOBALS);
        let help = format!("reach it with `{}` or `{}`", form(Opcode::Load), form(Opcode::Store));
        Mistake::new(first.to(line.last), message, help)
    })
}

fn read_address(names: &Names, line: &mut Line<'_>) -> Parsed<usize> {
    if line.eat_word("self") {
        return Ok(SELF_REGISTER.into());
    }
    match line.word_as(|word| numbered(word, 'r')) {
        Some(register) if register < GLOBALS => Ok(register),
        Some(_) => line.refuse("there is no such register", "`.registers` says how many there are"),
        None if line.is_at_number() || line.is_finished() => line.expected(
            "a place",
            "write a register such as `r9`, a field such as `self.x`, or a global's name",
        ),
        None => Ok(GLOBALS + read_global(names, line)?),
    }
}

pub(super) fn read_global(names: &Names, line: &mut Line<'_>) -> Parsed<usize> {
    if line.eat_word("globals") {
        read_index(line, u16::MAX.into())
    } else {
        names.read(Space::GLOBAL, line)
    }
}
