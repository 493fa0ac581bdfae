//! Instructions: eight bytes each, with the opcode first, then a byte of field bits, then operands.

#[macro_use]
mod table;
mod effect;
mod operand;
pub(crate) mod probe;

pub use effect::{Destination, Effect};
pub(crate) use operand::Operands;
pub use operand::{Operand, Place};

macro_rules! define_opcodes {
    ($(#[doc = $meaning:literal] $variant:ident = $number:literal $mnemonic:ident($($operand:ident),*) $flow:ident [$($effect:ident),*];)*) => {
        /// What an instruction does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Opcode { $(#[doc = $meaning] $variant = $number,)* }

        impl Opcode {
            /// Every opcode, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The opcode that is stored as `byte`.
            #[inline(always)]
            pub const fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($number => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// Its name in assembly text.
            pub const fn mnemonic(self) -> &'static str {
                match self { $(Self::$variant => stringify!($mnemonic),)* }
            }

            /// A sentence on what it does.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning.trim_ascii(),)* }
            }

            /// Its operands, in the order in which they are written.
            pub const fn operands(self) -> &'static [Operand] {
                match self { $(Self::$variant => &[$(Operand::$operand),*],)* }
            }

            /// Whether it has this operand.
            #[inline]
            pub const fn has(self, operand: Operand) -> bool {
                match self { $(Self::$variant => const { Operands::of(Self::$variant.operands()) },)* }.has(operand)
            }

            /// The field bits that it may have.
            pub(crate) const fn field_bits(self) -> u8 {
                match self { $(Self::$variant => 0 $(| Operand::$operand.field_bit())*,)* }
            }

            /// Whether the next instruction can follow it.
            #[inline(always)]
            pub const fn continues(self) -> bool {
                enum Flow { Continues, Ends }
                matches!(match self { $(Self::$variant => Flow::$flow,)* }, Flow::Continues)
            }

            /// Whether it may have this effect.
            #[inline(always)]
            pub const fn may(self, effect: Effect) -> bool {
                self.effect_bits() & effect.bit() != 0
            }

            /// Whether it looks at every live entity, and so takes longer as the pool fills.
            #[inline]
            pub const fn walks_the_pool(self) -> bool {
                self.may(Effect::WalksPool)
            }

            #[inline(always)]
            const fn effect_bits(self) -> u32 {
                match self { $(Self::$variant => const { 0 $(| Effect::$effect.bit())* },)* }
            }
        }
    };
}

instruction_table!(define_opcodes);

/// The bytes of one instruction.
pub type Encoded = [u8; 8];

/// The position of an instruction in a program's code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CodeIndex(pub u16);

/// One instruction, verified or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction(pub Encoded);

impl Instruction {
    /// An instruction whose operands are all zero.
    pub const fn new(opcode: Opcode) -> Self {
        Self([opcode as u8, 0, 0, 0, 0, 0, 0, 0])
    }

    /// `None` if the first byte is no opcode.
    #[inline(always)]
    pub const fn opcode(self) -> Option<Opcode> {
        Opcode::from_byte(self.0[0])
    }

    /// Which of its places are fields of `self`; see [`Operand::field_bit`].
    #[inline(always)]
    pub const fn field_bits(self) -> u8 {
        self.0[1]
    }

    /// An operand's value. Only `Short` and the 32-bit operands can be negative.
    #[inline(always)]
    pub const fn get(self, operand: Operand) -> i32 {
        operand.read(&self.0)
    }

    /// The place that `Out`, `A`, `B` or `C` names.
    #[inline(always)]
    pub const fn place(self, operand: Operand) -> Place {
        let index = self.get(operand) as u8;
        if self.field_bits() & operand.field_bit() == 0 {
            Place::Register(index)
        } else {
            Place::Field(index)
        }
    }

    /// The instruction with one operand replaced, or `None` if `value` does not fit it.
    pub const fn with(self, operand: Operand, value: i32) -> Option<Self> {
        let start = 8 * operand.start();
        let mask = (u64::MAX >> (64 - 8 * operand.width())) << start;
        let bits = u64::from_le_bytes(self.0) & !mask | (value as u64) << start & mask;
        let changed = Self(bits.to_le_bytes());
        if changed.get(operand) == value { Some(changed) } else { None }
    }

    /// The instruction with one of its places replaced.
    pub const fn with_place(self, operand: Operand, place: Place) -> Self {
        let (index, field_bits) = match place {
            Place::Register(index) => (index, self.field_bits() & !operand.field_bit()),
            Place::Field(index) => (index, self.field_bits() | operand.field_bit()),
        };
        let Some(mut changed) = self.with(operand, index as i32) else { return self };
        changed.0[1] = field_bits;
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_instruction_has_overlapping_operands() {
        for opcode in Opcode::ALL {
            let mut used = [false; 8];
            for operand in opcode.operands() {
                for byte in operand.start()..operand.start() + operand.width() {
                    assert!(
                        byte >= 2 && !core::mem::replace(&mut used[usize::from(byte)], true),
                        "{opcode:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn operands_hold_exactly_their_range() {
        let blank = Instruction::new(Opcode::IfLessConstant);
        for fits in [-0x80_0000, -1, 0x7F_FFFF] {
            assert_eq!(blank.with(Operand::Short, fits).unwrap().get(Operand::Short), fits);
        }
        assert_eq!(blank.with(Operand::Short, 0x80_0000), None);
        assert_eq!(blank.with(Operand::Short, -0x80_0001), None);
        assert_eq!(
            blank.with(Operand::Target, 0xFFFF).unwrap().0,
            [0x0D, 0, 0, 0, 0, 0, 0xFF, 0xFF]
        );
        assert_eq!(blank.with(Operand::Target, 0x1_0000), None);
        assert_eq!(blank.with(Operand::Target, -1), None);
    }

    #[test]
    fn a_field_sets_its_bit() {
        let add = Instruction::new(Opcode::Add).with_place(Operand::C, Place::Field(9));
        assert_eq!(add.0, [0x1A, 4, 0, 0, 9, 0, 0, 0]);
        assert_eq!(
            (add.place(Operand::B), add.place(Operand::C)),
            (Place::Register(0), Place::Field(9))
        );
    }
}
