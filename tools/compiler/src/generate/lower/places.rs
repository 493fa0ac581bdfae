//! Reading and writing variables, fields, globals and tables.

use super::packing::Bits;
use super::{Lowering, STATE_BITS};
use crate::generate::code::Value;
use crate::tree::{Base, BinaryOperator, Expression, Place};
use camwheel_vm::instruction::{Opcode, Operand};
use camwheel_vm::{FIRST_GLOBAL, KIND_FIELD, STATE_FIELD, ValueType};

/// The highest address that an operand can hold. The last globals lie beyond it.
const LAST_ADDRESS: u32 = u16::MAX as u32;

/// A place whose entity and indices have been evaluated.
pub(super) enum Address {
    /// An operand can name it.
    Direct(Value),
    /// It takes an instruction: one of these two, with these operands after the value.
    Indirect { load: Opcode, store: Opcode, inputs: Vec<Value>, settings: Vec<(Operand, i32)> },
    /// Some bits of a word. The word's instruction knows nothing of the source's index and length, which are `unchecked`.
    Packed { word: Box<Address>, bits: Bits, unchecked: Option<(Value, u32)> },
}

/// Whether a place has one index, which needs no scaling. That is checked only when the place is read or written.
pub(super) fn has_plain_index(place: &Place) -> bool {
    matches!(place.indices.as_slice(), [only] if only.stride == 1)
}

impl Address {
    fn indirect([load, store]: [Opcode; 2], inputs: &[Value], settings: &[(Operand, u32)]) -> Self {
        let settings = settings.iter().map(|&(operand, value)| (operand, value as i32)).collect();
        Self::Indirect { load, store, inputs: inputs.to_vec(), settings }
    }

    pub(super) fn field(entity: Value, field: u8) -> Self {
        Self::indirect([Opcode::Get, Opcode::Set], &[entity], &[(Operand::Field, field.into())])
    }

    /// Where to write once this has been read, and the type to wrap a value of `value_type` to first.
    pub(super) fn for_rewriting(self, value_type: ValueType) -> (Self, ValueType) {
        let Self::Packed { word, bits, .. } = self else { return (self, value_type) };
        let bits = bits.without_sign();
        (Self::Packed { word, bits, unchecked: None }, bits.stored_as())
    }

    /// The entity, if this is the given field of one.
    fn owner_of(&self, field: u8) -> Option<Value> {
        match self {
            Self::Indirect { load: Opcode::Get, inputs, settings, .. }
                if settings[0].1 == i32::from(field) =>
            {
                Some(inputs[0])
            }
            _ => None,
        }
    }
}

impl<'p> Lowering<'_, 'p> {
    pub(super) fn address(&mut self, place: &'p Place) -> Address {
        let entity = match &place.base {
            // `self` is the same throughout a body, so it needs no copy.
            Base::Entity(entity) if matches!(**entity, Expression::This) => Value::THIS,
            Base::Entity(entity) => self.value(entity),
            _ => Value::Constant(0),
        };
        let index = self.index(place);
        match place.packing {
            Some(packing) => self.packed_address(place, packing, entity, index),
            None => self.word_address(place, entity, index),
        }
    }

    /// `index` is a count of words from the place's offset, and the bound of that count.
    pub(super) fn word_address(
        &mut self,
        place: &Place,
        entity: Value,
        index: Option<(Value, u32)>,
    ) -> Address {
        let element = |address: u32, (index, length): (Value, u32)| {
            let settings = [(Operand::Length, length), (Operand::Address, address)];
            Address::indirect([Opcode::LoadElement, Opcode::StoreElement], &[index], &settings)
        };
        let (offset, global) = (place.offset, u32::from(FIRST_GLOBAL) + place.offset);
        match (&place.base, index) {
            (Base::Local(local), index) => match (self.locals[local.0], index) {
                (Value::Array(first), Some(index)) => element(first + offset, index),
                (Value::Array(first), None) => Address::Direct(Value::Array(first + offset)),
                (scalar, _) => Address::Direct(scalar),
            },
            (Base::Globals, index) if global > LAST_ADDRESS => {
                element(LAST_ADDRESS, self.index_beyond(global - LAST_ADDRESS, index))
            }
            (Base::Globals, Some(index)) => element(global, index),
            (Base::Globals, None) => match u8::try_from(global) {
                Ok(in_window) => Address::Direct(Value::Register(in_window)),
                Err(_) => Address::indirect(
                    [Opcode::Load, Opcode::Store],
                    &[],
                    &[(Operand::Address, global)],
                ),
            },
            (Base::Entity(_), None) => Address::field(entity, offset as u8),
            (Base::Entity(_), Some((index, length))) => {
                let settings = [(Operand::Width, length), (Operand::Field, offset)];
                Address::indirect(
                    [Opcode::GetElement, Opcode::SetElement],
                    &[entity, index],
                    &settings,
                )
            }
            (Base::Tables, None) => {
                Address::Direct(Value::Constant(self.unit.program.tables[offset as usize]))
            }
            (Base::Tables, Some((index, length))) => Address::indirect(
                [Opcode::LoadTable; 2],
                &[index],
                &[(Operand::Length, length), (Operand::Table, offset)],
            ),
        }
    }

    /// The same index and bound, for an array that is taken to begin `distance` words sooner.
    fn index_beyond(&mut self, distance: u32, index: Option<(Value, u32)>) -> (Value, u32) {
        let skipped = Value::Constant(distance as i32);
        let Some((index, length)) = index else { return (skipped, distance + 1) };
        self.check_index(index, length);
        (self.binary(BinaryOperator::Add, index, skipped), distance + length)
    }

    /// The place's indices as one count of words, or of packed values, and the bound of that count.
    fn index(&mut self, place: &'p Place) -> Option<(Value, u32)> {
        match place.indices.as_slice() {
            [] => None,
            [only] if has_plain_index(place) => Some((self.value(&only.value), only.length)),
            indices => Some(indices.iter().fold((Value::Constant(0), 1), |(sum, bound), index| {
                let value = self.value(&index.value);
                self.check_index(value, index.length);
                let words = self.binary(
                    BinaryOperator::Multiply,
                    value,
                    Value::Constant(index.stride as i32),
                );
                (
                    self.binary(BinaryOperator::Add, sum, words),
                    bound + (index.length - 1) * index.stride,
                )
            })),
        }
    }

    fn check_index(&mut self, index: Value, length: u32) {
        self.code.add(Opcode::CheckIndex, &[index]).with(Operand::Word, length as i32);
    }

    /// The word that holds a packed value.
    fn read_around(&mut self, word: &Address, unchecked: Option<(Value, u32)>) -> Value {
        unchecked.into_iter().for_each(|(index, length)| self.check_index(index, length));
        self.read(word)
    }

    /// A word that is zero just if the value is.
    pub(super) fn read_to_test(&mut self, address: &Address) -> Value {
        let Address::Packed { word, bits, unchecked } = address else { return self.read(address) };
        let word = self.read_around(word, *unchecked);
        self.isolate(word, *bits)
    }

    pub(super) fn read(&mut self, address: &Address) -> Value {
        let word = match address {
            Address::Packed { word, bits, unchecked } => {
                let word = self.read_around(word, *unchecked);
                self.unpack(word, *bits)
            }
            Address::Direct(value) => self.code.snapshot(*value),
            Address::Indirect { load, inputs, settings, .. } => {
                self.code.compute(*load, inputs, settings)
            }
        };
        if self.unit.has_waits && address.owner_of(STATE_FIELD).is_some() {
            return self.binary(BinaryOperator::And, word, Value::Constant(STATE_BITS));
        }
        word
    }

    pub(super) fn write(&mut self, address: &Address, value: Value) {
        if let Some(entity) = address.owner_of(KIND_FIELD)
            && self.unit.homes.has_directory()
        {
            self.code.add(Opcode::SetKind, &[value, entity]);
            return;
        }
        match address {
            Address::Direct(place) => self.code.copy(*place, value),
            // The word is read only now, since working out the value may have changed its other bits.
            Address::Packed { word, bits, unchecked } => {
                let old = self.read_around(word, *unchecked);
                let new = self.pack(old, *bits, value);
                self.write(word, new);
            }
            Address::Indirect { store, inputs, settings, .. } => {
                self.code
                    .add(*store, &[&[value], inputs.as_slice()].concat())
                    .settings
                    .extend(settings);
            }
        }
        // Where an entity waits means nothing to the controller of another kind.
        if let Some(entity) = address.owner_of(KIND_FIELD).filter(|_| self.unit.has_waits) {
            let state = Address::field(entity, STATE_FIELD);
            let without_wait = self.read(&state);
            self.write(&state, without_wait);
        }
    }
}
