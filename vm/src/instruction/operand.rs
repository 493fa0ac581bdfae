//! What the bytes of an instruction can mean.

/// Declares each operand with its name in the reference, its first byte and its width in bytes.
macro_rules! operands {
    ($(#[doc = $meaning:literal] $variant:ident = $name:literal, $start:literal, $width:literal;)*) => {
        /// A kind of operand. Each has one place in the instruction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operand { $(#[doc = $meaning] $variant,)* }

        impl Operand {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in the reference.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// A sentence on what it means.
            pub const fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning.trim_ascii(),)* }
            }

            /// The first of its bytes.
            #[inline(always)]
            pub const fn start(self) -> u8 {
                match self { $(Self::$variant => $start,)* }
            }

            /// How many bytes it has, lowest first.
            #[inline(always)]
            pub const fn width(self) -> u8 {
                match self { $(Self::$variant => $width,)* }
            }
        }

        impl Operands {
            /// As [`find`](Self::find), for the set whose bits are `SET`. It is written out for each of them, so that its
            /// place in the instruction is folded in.
            #[inline(always)]
            pub fn find_among<const SET: u32>(test: impl Fn(Operand) -> bool) -> Option<Operand> {
                $(if const { Self(SET).has(Operand::$variant) } && test(Operand::$variant) { return Some(Operand::$variant); })*
                None
            }
        }
    };
}

operands! {
    /// A place that is written.
    Out = "out", 2, 1;
    /// A place that is read.
    A = "a", 2, 1;
    /// A place that is read.
    B = "b", 3, 1;
    /// A place that is read.
    C = "c", 4, 1;
    /// A 32-bit constant.
    Word = "word", 4, 4;
    /// A signed 24-bit constant.
    Short = "short", 3, 3;
    /// The low 16 bits of a constant.
    Addend = "addend", 4, 2;
    /// Which of a result's low 16 bits are kept.
    Mask = "mask", 6, 2;
    /// An unsigned 16-bit multiplier.
    Factor = "factor", 6, 2;
    /// A number of bits, modulo 32.
    Shift = "shift", 5, 1;
    /// A later instruction of the same routine, as a distance.
    Target = "target", 6, 2;
    /// The first instruction inside the loop, as a distance back.
    Head = "head", 6, 2;
    /// The first instruction of an earlier routine.
    Routine = "routine", 6, 2;
    /// A control register: a routine's link or a loop's counter.
    Control = "control", 3, 1;
    /// A loop's most turns, from 1.
    Turns = "turns", 4, 4;
    /// How many cases a switch has.
    Cases = "count", 6, 2;
    /// One of the program's lists of refs.
    List = "list", 5, 1;
    /// An entity kind.
    Kind = "kind", 6, 2;
    /// Elements in an array. An index past it is a fault.
    Length = "length", 4, 2;
    /// Elements in an array field. An index past it is a fault.
    Width = "width", 5, 1;
    /// A register, or from 192 a word of the globals.
    Address = "address", 6, 2;
    /// A word of the image's tables.
    Table = "table", 6, 2;
    /// A word of an entity.
    Field = "field", 6, 2;
    /// An intrinsic's number.
    Intrinsic = "intrinsic", 6, 2;
    /// How many arguments an event has.
    Arguments = "arguments", 5, 1;
    /// An event's number.
    Event = "event", 6, 2;
    /// A message's number.
    Message = "message", 6, 2;
    /// How many bytes, or 0 for the length; plus 8 if they have a sign, and 16 if the highest is first.
    Reading = "reading", 4, 1;
    /// A number of bytes.
    Offset = "offset", 5, 1;
}

impl Operand {
    /// For a place, the bit of the instruction's second byte that makes it a field of `self`. Otherwise 0.
    #[inline(always)]
    pub const fn field_bit(self) -> u8 {
        match self {
            Self::Out | Self::A => 1,
            Self::B => 2,
            Self::C => 4,
            _ => 0,
        }
    }

    /// Its value in an instruction, read with one load of just its own bytes.
    #[inline(always)]
    pub(crate) const fn read(self, encoded: &super::Encoded) -> i32 {
        match (self.width(), encoded.split_at_checked(self.start() as usize)) {
            (1, Some((_, &[byte, ..]))) => byte as i32,
            (2, Some((_, &[low, high, ..]))) => u16::from_le_bytes([low, high]) as i32,
            (3, _) => word_at(encoded, 2) >> 8,
            _ => word_at(encoded, 4),
        }
    }
}

/// Some kinds of operand, as a bit for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operands(pub u32);

impl Operands {
    pub const fn of(mut listed: &[Operand]) -> Self {
        let mut bits = 0;
        while let [operand, rest @ ..] = listed {
            (bits, listed) = (bits | 1 << *operand as u32, rest);
        }
        Self(bits)
    }

    /// Those that have a bit in this byte of an instruction, among `bits`.
    pub const fn using(byte: u8, bits: u8) -> Self {
        let (mut found, mut unseen) = (0, Operand::ALL);
        while let [operand, rest @ ..] = unseen {
            let is_own = operand.start() <= byte && byte < operand.start() + operand.width();
            let uses_it = is_own || byte == 1 && operand.field_bit() & bits != 0;
            (found, unseen) = (found | (uses_it as u32) << *operand as u32, rest);
        }
        Self(found)
    }

    #[inline(always)]
    pub const fn has(self, operand: Operand) -> bool {
        self.0 >> operand as u32 & 1 != 0
    }

    #[inline(always)]
    pub const fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// The first of them for which `test` holds.
    #[inline(always)]
    pub fn find(self, test: impl Fn(Operand) -> bool) -> Option<Operand> {
        Operand::ALL.iter().copied().find(|&operand| self.has(operand) && test(operand))
    }
}

/// Taken as one array, because the optimiser does not always join loads of single bytes.
#[inline(always)]
const fn word_at(encoded: &super::Encoded, start: usize) -> i32 {
    match encoded.split_at(start).1.first_chunk() {
        Some(&bytes) => i32::from_le_bytes(bytes),
        None => 0,
    }
}

/// What the operands `Out`, `A`, `B` and `C` name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A register, or from [`FIRST_GLOBAL`](crate::FIRST_GLOBAL) one of the first globals.
    Register(u8),
    /// A word of `self`.
    Field(u8),
}
