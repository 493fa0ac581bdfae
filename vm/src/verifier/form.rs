//! What the verifier asks about an opcode, packed for flash. Opcodes are many, and their forms are few.

use crate::instruction::{Encoded, Opcode, Operand, Operands};

/// An opcode's operands, and above their bits how it flows.
#[derive(Clone, Copy)]
pub(super) struct Form(u32);

const ENDS: u32 = 1 << 31;
const WALKS_THE_POOL: u32 = 1 << 30;
const _: () = assert!(Operand::ALL.len() <= WALKS_THE_POOL.ilog2() as usize);

impl Form {
    /// `None` if the first byte is no opcode.
    #[cfg_attr(ample_flash, inline(always))]
    #[cfg_attr(not(ample_flash), inline(never))]
    pub fn of(&[opcode, ..]: &Encoded) -> Option<Self> {
        FORMS.get(usize::from(*FORM_NUMBERS.get(usize::from(opcode))?)).copied()
    }

    #[inline(always)]
    pub fn operands(self) -> Operands {
        Operands(self.0 & !(ENDS | WALKS_THE_POOL))
    }

    #[inline(always)]
    pub fn has(self, operand: Operand) -> bool {
        self.operands().has(operand)
    }

    #[inline(always)]
    pub fn continues(self) -> bool {
        self.0 & ENDS == 0
    }

    #[inline(always)]
    pub fn walks_the_pool(self) -> bool {
        self.0 & WALKS_THE_POOL != 0
    }

    /// Whether it loops, calls, returns, switches or walks the pool, as few instructions do.
    #[inline(always)]
    pub fn is_intricate(self) -> bool {
        use Operand::{Cases, Control, Head};
        self.0 & const { WALKS_THE_POOL | Operands::of(&[Head, Control, Cases]).0 } != 0
    }
}

/// For each byte up to the last opcode, its place in [`FORMS`]. That of a gap is past the end.
static FORM_NUMBERS: [u8; TABLES.opcodes] = *TABLES.numbers.first_chunk().unwrap();
static FORMS: [Form; TABLES.distinct] = *TABLES.forms.first_chunk().unwrap();

/// The two tables at their largest, and how much of each is used.
struct Tables {
    numbers: [u8; 256],
    opcodes: usize,
    forms: [Form; u8::MAX as usize],
    distinct: usize,
}

#[allow(clippy::indexing_slicing, reason = "it is worked out while compiling")]
const TABLES: Tables = {
    let mut tables = Tables { numbers: [u8::MAX; _], opcodes: 0, forms: [Form(0); _], distinct: 0 };
    let mut unseen = Opcode::ALL;
    while let &[opcode, ref later @ ..] = unseen {
        let bits = Operands::of(opcode.operands()).0
            | if opcode.continues() { 0 } else { ENDS }
            | if opcode.walks_the_pool() { WALKS_THE_POOL } else { 0 };
        let mut number = 0;
        while number < tables.distinct && tables.forms[number].0 != bits {
            number += 1;
        }
        if number == tables.distinct {
            (tables.forms[number], tables.distinct) = (Form(bits), number + 1);
        }
        tables.numbers[opcode as usize] = number as u8;
        (tables.opcodes, unseen) = (opcode as usize + 1, later);
    }
    tables
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_byte_has_the_form_of_its_opcode_or_none() {
        for byte in 0..=u8::MAX {
            let form = Form::of(&[byte; _]);
            assert_eq!(
                form.map(|form| (form.operands().0, form.continues(), form.walks_the_pool())),
                Opcode::from_byte(byte).map(|opcode| {
                    (Operands::of(opcode.operands()).0, opcode.continues(), opcode.walks_the_pool())
                }),
            );
        }
    }
}
