//! The checks that concern one instruction alone.

use super::Flaw;
use super::form::Form;
use crate::image::Shape;
use crate::instruction::{Encoded, Operand, Operands};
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
    #[inline(always)]
    pub fn check(&self, encoded: &Encoded) -> Result<(), Flaw> {
        if cfg!(ample_flash) { self.check_by_opcode(encoded) } else { self.check_by_form(encoded) }
    }

    #[inline(always)]
    fn check_by_form(&self, encoded: &Encoded) -> Result<(), Flaw> {
        let operands = Form::of(encoded).ok_or(Flaw::UnknownOpcode)?.operands();
        let bad = operands.find(|operand| !self.allows(encoded, operands, operand));
        verdict(bad, encoded, operands)
    }

    /// The same, compiled for one set of operands.
    #[inline(never)]
    fn check_set<const SET: u32>(&self, encoded: &Encoded) -> Result<(), Flaw> {
        let bad = Operands::find_among::<SET>(
            #[inline(always)]
            |operand| !self.allows(encoded, Operands(SET), operand),
        );
        verdict(bad, encoded, Operands(SET))
    }

    #[inline(always)]
    fn allows(&self, encoded: &Encoded, operands: Operands, operand: Operand) -> bool {
        let value = operand.read(encoded) as u32;
        let size = |size: Operand| if operands.has(size) { size.read(encoded) as u32 } else { 1 };
        let elements = size(Operand::Length) * size(Operand::Width);
        match operand {
            Operand::Out | Operand::A | Operand::B | Operand::C => {
                let is_field = encoded[1] & operand.field_bit() != 0;
                if is_field { self.has_fields(value, 1) } else { self.has_addresses(value, 1) }
            }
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
            Operand::Reading | Operand::Offset => true,
            Operand::Target | Operand::Head | Operand::Routine | Operand::Cases => true,
        }
    }

    /// The gap between the registers and the globals is what keeps the control registers out of reach.
    #[inline(always)]
    fn has_addresses(&self, first: u32, count: u32) -> bool {
        let globals = u32::from(FIRST_GLOBAL);
        let end = if first < globals {
            self.shape.registers.into()
        } else {
            globals + u32::from(self.shape.global_words)
        };
        first + count <= end
    }

    #[inline(always)]
    pub fn has_fields(&self, first: u32, count: u32) -> bool {
        first >= KIND_FIELD.into() && first + count <= self.shape.slot_words.into()
    }
}

macro_rules! define_check_by_opcode {
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $mnemonic:ident($($operand:ident),*) $flow:ident $effects:tt;)*) => {
        impl Extents {
            #[inline(always)]
            fn check_by_opcode(&self, encoded: &Encoded) -> Result<(), Flaw> {
                match encoded[0] {
                    $($number => self.check_set::<{ Operands::of(&[$(Operand::$operand),*]).0 }>(encoded),)*
                    _ => Err(Flaw::UnknownOpcode),
                }
            }
        }
    };
}

instruction_table!(define_check_by_opcode);

#[inline(always)]
fn verdict(bad: Option<Operand>, encoded: &Encoded, operands: Operands) -> Result<(), Flaw> {
    match bad {
        Some(operand) => Err(Flaw::BadOperand(operand)),
        None if has_stray_bits(encoded, operands) => Err(Flaw::StrayBits),
        None => Ok(()),
    }
}

#[inline(always)]
fn has_stray_bits(bytes: &Encoded, operands: Operands) -> bool {
    /// The bits of a byte that are set although no operand uses them.
    macro_rules! unused {
        ($byte:literal, $bits:literal) => {
            if operands.has_any(const { Operands::using($byte, $bits) }) {
                0
            } else {
                bytes[$byte] & $bits
            }
        };
    }
    let field_bits = unused!(1, 1) | unused!(1, 2) | unused!(1, 4) | unused!(1, 0xF8);
    let low = unused!(2, 0xFF) | unused!(3, 0xFF) | unused!(4, 0xFF);
    field_bits | low | unused!(5, 0xFF) | unused!(6, 0xFF) | unused!(7, 0xFF) != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::instruction::Opcode;

    #[test]
    fn the_small_check_agrees_with_the_fast_one() {
        let shape = Shape { registers: 20, lists: 1, ..Shape::new(9, 12, 5) };
        let extents = Extents { shape, table_words: 30, events: 2, intrinsics: 3, messages: 4 };
        let (mut noise, mut sound) = (1_u32, 0);
        for opcode in (0..=u8::MAX).cycle().take(200_000) {
            let mut encoded = [(); 8].map(|()| {
                noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 11, 19, 20, 196, 197][noise as usize >> 28]
            });
            encoded[0] = opcode;
            assert_eq!(extents.check_by_form(&encoded), extents.check_by_opcode(&encoded));
            sound += u32::from(extents.check(&encoded).is_ok());
        }
        assert!(sound > 5_000, "{sound}");
    }

    #[test]
    fn a_bit_is_stray_unless_an_operand_has_it() {
        for &opcode in Opcode::ALL {
            for (byte, bit) in (1..8).flat_map(|byte| (0..8).map(move |bit| (byte, 1 << bit))) {
                let is_used = opcode.operands().iter().any(|operand| {
                    (operand.start()..operand.start() + operand.width()).contains(&byte)
                        || byte == 1 && operand.field_bit() == bit
                });
                let mut bytes = [opcode as u8, 0, 0, 0, 0, 0, 0, 0];
                bytes[usize::from(byte)] = bit;
                assert_eq!(
                    has_stray_bits(&bytes, Operands::of(opcode.operands())),
                    !is_used,
                    "{bytes:?}"
                );
            }
        }
    }
}
