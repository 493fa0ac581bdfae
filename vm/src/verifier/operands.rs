//! The checks that concern one instruction alone.

use super::Flaw;
use crate::image::Shape;
use crate::instruction::{Instruction, Operand, Place};
use crate::{FIRST_GLOBAL, KIND_FIELD, MAX_ARGUMENTS};

/// How much there is of everything that an operand can name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extents {
    pub shape: Shape,
    pub table_words: usize,
    pub events: u32,
    pub intrinsics: u32,
    pub messages: u32,
}

impl Extents {
    /// Checks that every operand is in range and that no other bit is set. Control flow is not its business.
    pub fn check(&self, instruction: Instruction) -> Result<(), Flaw> {
        let opcode = instruction.opcode().ok_or(Flaw::UnknownOpcode)?;
        let size = |operand: Operand| {
            if opcode.has(operand) { instruction.get(operand) as u32 } else { 1 }
        };
        let elements = size(Operand::Length) * size(Operand::Width);
        // A bit for each byte that an operand takes, and the field bits that none explains.
        let (mut used, mut stray) = (0b11u32, instruction.field_bits());
        for &operand in Operand::ALL.iter().filter(|&&operand| opcode.has(operand)) {
            if !self.allows(instruction, operand, elements) {
                return Err(Flaw::BadOperand(operand));
            }
            used |= ((1 << operand.width()) - 1) << operand.start();
            stray &= !operand.field_bit();
        }
        for (at, &byte) in instruction.0.iter().enumerate() {
            stray |= if used >> at & 1 == 0 { byte } else { 0 };
        }
        if stray == 0 { Ok(()) } else { Err(Flaw::StrayBits) }
    }

    fn allows(&self, instruction: Instruction, operand: Operand, elements: u32) -> bool {
        let value = instruction.get(operand) as u32;
        match operand {
            Operand::Out | Operand::A | Operand::B | Operand::C => match instruction.place(operand)
            {
                Place::Register(_) => self.has_addresses(value, 1),
                Place::Field(_) => self.has_fields(value, 1),
            },
            Operand::Address => self.has_addresses(value, elements),
            Operand::Field => self.has_fields(value, elements),
            Operand::Table => (value + elements) as usize <= self.table_words,
            Operand::Control => (self.shape.registers..FIRST_GLOBAL).contains(&(value as u8)),
            Operand::Turns => value as i32 > 0,
            Operand::List => value < self.shape.lists.into(),
            Operand::Arguments => value <= MAX_ARGUMENTS.into(),
            Operand::Event => value < self.events,
            Operand::Intrinsic => value < self.intrinsics,
            Operand::Message => value < self.messages,
            Operand::Word | Operand::Short | Operand::Kind | Operand::Length | Operand::Width => {
                true
            }
            Operand::Addend | Operand::Mask | Operand::Factor | Operand::Shift => true,
            Operand::Target | Operand::Head | Operand::Routine | Operand::Cases => true,
        }
    }

    /// The gap between the registers and the globals is what keeps the control registers out of reach.
    fn has_addresses(&self, first: u32, count: u32) -> bool {
        let globals = u32::from(FIRST_GLOBAL);
        let end = if first < globals {
            self.shape.registers.into()
        } else {
            globals + u32::from(self.shape.global_words)
        };
        first + count <= end
    }

    pub fn has_fields(&self, first: u32, count: u32) -> bool {
        first >= KIND_FIELD.into() && first + count <= self.shape.slot_words.into()
    }
}
