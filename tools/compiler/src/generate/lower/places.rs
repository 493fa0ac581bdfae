//! Reading and writing variables, fields, globals and tables.

use super::{Lowering, STATE_BITS};
use crate::generate::code::Value;
use crate::tree::{Base, BinaryOperator, Expression, Place};
use camwheel_vm::instruction::{Opcode, Operand};
use camwheel_vm::{FIRST_GLOBAL, KIND_FIELD, STATE_FIELD};

/// The highest address that an operand can hold. The last globals lie beyond it.
const LAST_ADDRESS: u32 = u16::MAX as u32;

/// A place whose entity and indices have been evaluated.
pub(super) enum Address {
    /// An operand can name it.
    Direct(Value),
    /// It takes an instruction: one of these two, with these operands after the value.
    Indirect { load: Opcode, store: Opcode, inputs: Vec<Value>, settings: Vec<(Operand, i32)> },
}

impl Address {
    fn indirect([load, store]: [Opcode; 2], inputs: &[Value], settings: &[(Operand, u32)]) -> Self {
        let settings = settings.iter().map(|&(operand, value)| (operand, value as i32)).collect();
        Self::Indirect { load, store, inputs: inputs.to_vec(), settings }
    }

    pub(super) fn field(entity: Value, field: u8) -> Self {
        Self::indirect([Opcode::Get, Opcode::Set], &[entity], &[(Operand::Field, field.into())])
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
        let element = |address: u32, (index, length): (Value, u32)| {
            let settings = [(Operand::Length, length), (Operand::Address, address)];
            Address::indirect([Opcode::LoadElement, Opcode::StoreElement], &[index], &settings)
        };
        let (offset, global) = (place.offset, u32::from(FIRST_GLOBAL) + place.offset);
        match (&place.base, self.index(place)) {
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
        self.code.add(Opcode::CheckIndex, &[index]).with(Operand::Word, length as i32);
        (self.binary(BinaryOperator::Add, index, skipped), distance + length)
    }

    /// The place's indices as one count of words, and the bound of that count.
    fn index(&mut self, place: &'p Place) -> Option<(Value, u32)> {
        match place.indices.as_slice() {
            [] => None,
            [only] if only.stride == 1 => Some((self.value(&only.value), only.length)),
            indices => Some(indices.iter().fold((Value::Constant(0), 1), |(sum, bound), index| {
                let value = self.value(&index.value);
                self.code
                    .add(Opcode::CheckIndex, &[value])
                    .with(Operand::Word, index.length as i32);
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

    pub(super) fn read(&mut self, address: &Address) -> Value {
        let word = match address {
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
        match address {
            Address::Direct(place) => self.code.copy(*place, value),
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
