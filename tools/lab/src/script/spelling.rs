//! Operands as text: `name=value`, which the assembler reads back.

use std::fmt::Write;

use camwheel_compiler::script_format::{Layout, Number, Op, Storage};
use camwheel_compiler::vocabulary::Group;

use super::record::{Found, Record, has_target};
use super::{Instruction, number};

/// The most elements of a list in a one-line description.
const BRIEF_ELEMENTS: usize = 8;
const BRIEF_CHARACTERS: usize = 64;
/// How many plain numbers of a long list share a line.
const NUMBERS_A_LINE: usize = 16;

/// How to spell a record.
#[derive(Clone, Copy)]
pub struct Spelling<'s> {
    /// Writes an address.
    pub address: &'s dyn Fn(&mut String, u32),
    /// Whether long lists are cut, so that it all fits on a line.
    pub is_brief: bool,
}

/// An instruction on one line, with plain addresses.
pub fn brief(instruction: &Instruction<'_>) -> String {
    let address = |text: &mut String, address: u32| _ = write!(text, "{address:#06x}");
    let mut text = String::new();
    Spelling { address: &address, is_brief: true }.instruction(&mut text, instruction);
    text
}

/// The opcode that an op's name stands for when none is given.
pub fn usual_opcode(op: &Op) -> i64 {
    op.opcodes.first().map_or(0, |&(first, _)| first)
}

/// The operand whose own bytes hold this one's bits, and the lowest of those bits.
pub fn holder(record: &Record<'_>, mut index: usize) -> (usize, u32) {
    let mut lowest = 0;
    while let Some(Layout::Single(number, _)) = record.operand(index).map(|it| &it.layout)
        && let Storage::Bits { of, first, .. } = number.storage
        && of < index
    {
        (index, lowest) = (of, lowest + u32::from(first));
    }
    (index, lowest.min(u32::BITS))
}

/// Whether other operands are bits of this one.
pub fn is_divided(record: &Record<'_>, index: usize) -> bool {
    record.operands().any(|operand| {
        matches!(operand.layout,
            Layout::Single(Number { storage: Storage::Bits { of, .. }, .. }, _) if of == index)
    })
}

impl Spelling<'_> {
    pub fn instruction(&self, text: &mut String, instruction: &Instruction<'_>) {
        text.push_str(&instruction.op.name);
        self.operands(text, &instruction.record, Some(instruction.op));
    }

    /// Leaves out what the op's name and the other operands already say.
    pub fn operands(&self, text: &mut String, record: &Record<'_>, op: Option<&Op>) {
        let is_namesake = |op: &Op| {
            let mut ops = record.decoder.format().ops.iter();
            ops.find(|it| it.name.eq_ignore_ascii_case(&op.name))
                .is_some_and(|it| !std::ptr::eq(it, op))
        };
        for (index, operand) in record.operands().enumerate() {
            match (&operand.layout, record.found[index]) {
                (Layout::Single(number, _), Found::Single { at, stored }) => {
                    let is_opcode = op.is_some() && index == record.decoder.format().opcode;
                    let is_bits = is_opcode || is_divided(record, index);
                    let is_needed = is_opcode && !self.is_brief && op.is_some_and(is_namesake);
                    if is_bits
                        && !is_needed
                        && number.target.is_none()
                        && is_implied(record, op, index)
                    {
                        continue;
                    }
                    _ = write!(text, " {}=", operand.name);
                    self.number(text, record, index, (number, at, stored), is_bits);
                }
                (Layout::List { at: None, .. }, _) => {
                    _ = write!(text, " {}=", operand.name);
                    self.list(text, record, index);
                }
                _ => {}
            }
        }
    }

    pub fn list(&self, text: &mut String, record: &Record<'_>, index: usize) {
        let (Some(Layout::List { members, .. }), Found::List { at, count }) =
            (record.operand(index).map(|operand| &operand.layout), record.found[index])
        else {
            return;
        };
        let is_record = members.iter().any(|(name, _)| !name.is_empty());
        let shown = (count as usize).min(if self.is_brief { BRIEF_CHARACTERS } else { usize::MAX });
        if let [(_, only)] = &members[..]
            && !is_record
            && is_plain_byte(only)
            && let Some(bytes) = record.decoder.slice(at, count)
            && is_text(&bytes[..shown])
        {
            let more = if shown < bytes.len() { "..." } else { "" };
            _ = write!(text, "{}{more}", quoted(&bytes[..shown]));
            return;
        }
        let is_wide = is_record || record.operand(index).is_some_and(has_target);
        let (a_line, fitting) = if is_wide { (1, 3) } else { (NUMBERS_A_LINE, NUMBERS_A_LINE) };
        let is_broken = !self.is_brief && count as usize > fitting;
        text.push('[');
        for (place, number) in record.numbers(index).enumerate() {
            let (element, member) = (place / members.len(), place % members.len());
            text.push_str(if place == 0 { "" } else { "," });
            if self.is_brief && element == BRIEF_ELEMENTS {
                text.push_str(" ...");
                break;
            }
            if is_broken && member == 0 && element % a_line == 0 {
                text.push_str("\n        ");
            } else if place > 0 {
                text.push(' ');
            }
            text.push_str(if is_record && member == 0 { "(" } else { "" });
            self.number(text, record, index, number, false);
            text.push_str(if is_record && member + 1 == members.len() { ")" } else { "" });
        }
        text.push_str(if is_broken { "\n    ]" } else { "]" });
    }

    fn number(
        &self,
        text: &mut String,
        record: &Record<'_>,
        index: usize,
        (number, at, stored): (&Number, u32, i64),
        is_bits: bool,
    ) {
        let scaled = number::scaled(number, stored);
        let is_exact = number::unscaled(number, scaled) == Some(stored);
        let group = number.group.and_then(|id| record.decoder.vocabulary.groups.get(id.0));
        match record.value_of(index, number, at, stored) {
            Some(value) if number.target.is_some() => {
                let origin = record.origin(index, number, at).unwrap_or(0);
                if self.is_brief || number::aimed(number, origin, value as u32) == Some(stored) {
                    (self.address)(text, value as u32);
                } else {
                    _ = write!(text, "raw({stored})");
                }
            }
            Some(value) if is_exact || self.is_brief => {
                _ = match group.and_then(|group| member_names(group, value)) {
                    Some(names) => write!(text, "{names}"),
                    None if number.is_fixed => write!(text, "{}", number::shown(number, value)),
                    None if (is_bits && value >= 0) || value > 0xF_FFFF => {
                        write!(text, "{value:#04x}")
                    }
                    None => write!(text, "{value}"),
                }
            }
            _ => _ = write!(text, "raw({stored})"),
        }
    }
}

/// Bytes as the assembler reads them between quotes.
pub fn quoted(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b'\'' => "'".to_owned(),
        _ => byte.escape_ascii().to_string(),
    };
    format!("\"{}\"", String::from_iter(bytes.iter().map(escaped)))
}

/// Whether the assembler would come to this operand's bits from the op's name and the operands that are parts of it.
fn is_implied(record: &Record<'_>, op: Option<&Op>, index: usize) -> bool {
    let placed = |index: usize| {
        let (Layout::Single(number, _), Found::Single { stored, .. }) =
            (&record.operand(index)?.layout, *record.found.get(index)?)
        else {
            return None;
        };
        let (root, lowest) = holder(record, index);
        Some((root, lowest, ((1_u64 << number::width(number)) - 1) << lowest, stored, number))
    };
    let Some((root, lowest, mask, stored, _)) = placed(index) else { return false };
    let opcode = op.map(|_| record.decoder.format().opcode);
    let (mut told, mut usual) = (0, 0);
    for other in 0..record.found.len() {
        match placed(other) {
            Some((its_root, lowest, mask, _, number)) if its_root == root => {
                if let Some(op) = op.filter(|_| Some(other) == opcode) {
                    let bits = number::unscaled(number, usual_opcode(op)).unwrap_or(0);
                    usual = (bits as u64) << lowest & mask;
                    // A later opcode is spelt out itself if it is not the usual one.
                    told |= if other > index { mask } else { 0 };
                } else if other != index && !is_divided(record, other) {
                    told |= mask;
                }
            }
            _ => {}
        }
    }
    let is_one_of_many = |op: &Op| op.opcodes.first().is_none_or(|(first, last)| first != last);
    let is_only_word = Some(index) == opcode && told & mask == 0 && op.is_some_and(is_one_of_many);
    !is_only_word && ((stored as u64) << lowest ^ usual) & mask & !told == 0
}

fn member_names(group: &Group, value: i64) -> Option<String> {
    let value_of = |word: i32| number::member(group, word);
    if let Some((name, _)) = group.members.iter().find(|&&(_, word)| value_of(word) == value) {
        return Some(name.clone());
    }
    let mut rest = Some(value).filter(|&value| group.is_flags && value > 0)?;
    let mut names = Vec::new();
    for (name, word) in &group.members {
        let bits = value_of(*word);
        if bits > 0 && rest & bits == bits {
            rest &= !bits;
            names.push(name.clone());
        }
    }
    names.extend((rest != 0).then(|| format!("{rest:#x}")));
    Some(names.join("|"))
}

/// Whether a list of these may be written as text.
fn is_plain_byte(number: &Number) -> bool {
    number::bytes(number) == 1
        && (number.multiplier, number.divisor) == (1, 1)
        && number.target.is_none()
        && number.group.is_none()
}

/// Words, as against small numbers that happen to be printable.
fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == b'\n' || (b' '..=b'~').contains(&byte))
        && bytes.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}
