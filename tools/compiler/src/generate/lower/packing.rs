//! Values that share a word: packed fields and narrow tables.

use super::Lowering;
use super::places::{Address, has_plain_index};
use crate::generate::code::Value;
use crate::tree::{BinaryOperator, Packing, Place};
use camwheel_vm::ValueType;

const WORD_BITS: i32 = i32::BITS as i32;

/// Which bits of a word a value takes.
#[derive(Clone, Copy)]
pub(super) struct Bits {
    stored_as: ValueType,
    /// Its lowest bit. Shifts count modulo 32, so one that is known only at run time may be higher.
    lowest: Value,
}

impl Bits {
    fn width(self) -> i32 {
        self.stored_as.bits().into()
    }

    /// As many low bits as it has.
    fn ones(self) -> i32 {
        (1 << self.width()) - 1
    }

    fn is_signed(self) -> bool {
        matches!(self.stored_as, ValueType::I8 | ValueType::I16)
    }

    fn is_topmost(self) -> bool {
        self.lowest == Value::Constant(WORD_BITS - self.width())
    }

    /// The type that has the same bits and no sign. A value of it is ready to be packed.
    pub(super) fn without_sign(self) -> Self {
        let stored_as = match self.stored_as {
            ValueType::I8 => ValueType::U8,
            ValueType::I16 => ValueType::U16,
            other => other,
        };
        Self { stored_as, ..self }
    }

    pub(super) fn stored_as(self) -> ValueType {
        self.stored_as
    }
}

impl Lowering<'_, '_> {
    /// `index` counts values. It is the source's own, and has still to be checked, unless the place has several.
    pub(super) fn packed_address(
        &mut self,
        place: &Place,
        Packing { stored_as, first_bit }: Packing,
        entity: Value,
        index: Option<(Value, u32)>,
    ) -> Address {
        let (mut lowest, mut word_index) = (Value::Constant(first_bit.into()), None);
        if let Some((index, length)) = index {
            let width = Value::Constant(stored_as.bits().into());
            let distance = self.binary(BinaryOperator::Multiply, index, width);
            lowest = self.binary(BinaryOperator::Add, distance, lowest);
            let words = stored_as.words_spanned(Some(first_bit), length);
            if words > 1 {
                let bits_to_words = Value::Constant(WORD_BITS.ilog2() as i32);
                let word = self.binary(BinaryOperator::ShiftRightUnsigned, lowest, bits_to_words);
                word_index = Some((word, words));
            }
        }
        Address::Packed {
            word: Box::new(self.word_address(place, entity, word_index)),
            bits: Bits { stored_as, lowest },
            unchecked: index.filter(|_| has_plain_index(place)),
        }
    }

    pub(super) fn unpack(&mut self, word: Value, bits: Bits) -> Value {
        use BinaryOperator::{ShiftLeft, ShiftRight, ShiftRightUnsigned};
        let spare = WORD_BITS - bits.width();
        match bits.lowest {
            _ if bits.is_topmost() => {
                let shift = if bits.is_signed() { ShiftRight } else { ShiftRightUnsigned };
                self.binary(shift, word, bits.lowest)
            }
            // These two may fuse into one instruction.
            Value::Constant(lowest @ 1..) if bits.is_signed() => {
                let at_top = self.binary(ShiftLeft, word, Value::Constant(spare - lowest));
                self.binary(ShiftRight, at_top, Value::Constant(spare))
            }
            lowest => {
                let at_bottom = self.binary(ShiftRightUnsigned, word, lowest);
                match bits.stored_as {
                    ValueType::Bool => {
                        self.binary(BinaryOperator::And, at_bottom, Value::Constant(1))
                    }
                    narrow => self.wrap(narrow, at_bottom),
                }
            }
        }
    }

    /// The word with a value in place of the one that it holds.
    pub(super) fn pack(&mut self, word: Value, bits: Bits, value: Value) -> Value {
        use BinaryOperator::{Add, And, Or, ShiftLeft, Xor};
        let ones = Value::Constant(bits.ones());
        let mask = self.binary(ShiftLeft, ones, bits.lowest);
        if value.constant().is_some_and(|constant| constant & bits.ones() == bits.ones()) {
            return self.binary(Or, word, mask);
        }
        let has_sign_to_cut = bits.is_signed() && !bits.is_topmost();
        let value = if has_sign_to_cut { self.binary(And, value, ones) } else { value };
        let others = self.binary(Xor, mask, Value::Constant(-1));
        let cleared = self.binary(And, word, others);
        // Unlike an `or`, an `add` may fuse with the shift.
        let placed = self.binary(ShiftLeft, value, bits.lowest);
        self.binary(Add, placed, cleared)
    }

    /// A word that is zero just if the value is, and which a branch can often test in one instruction.
    pub(super) fn isolate(&mut self, word: Value, bits: Bits) -> Value {
        if bits.lowest.constant().is_none() {
            return self.unpack(word, bits);
        }
        let mask =
            self.binary(BinaryOperator::ShiftLeft, Value::Constant(bits.ones()), bits.lowest);
        self.binary(BinaryOperator::And, word, mask)
    }
}
