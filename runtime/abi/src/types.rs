//! Holding the words that C hands to bytecode to their types.
//!
//! Bytecode trusts them. It would store a `bool` of 4 or a `ref` of -1 as it is, and a snapshot of that state could not
//! be restored.

use camwheel_runtime::{ExportId, Ref, Shape, SymbolClass, ValueType};
use camwheel_vm::MAX_ARGUMENTS;

use crate::{Handle, Item, Values};

/// Whether a word is a value of a type. A ref is none or names a slot, whoever holds that now.
pub(crate) fn fits(shape: Shape, value_type: ValueType, value: i32) -> bool {
    if value_type != ValueType::Ref {
        return value_type.wrap(value) == value;
    }
    let slot = shape.slot_mask().slot(Ref::from_word(value));
    slot.map_or(value == Ref::NONE.to_word(), |slot| slot.0 < shape.capacity)
}

/// The types of an intrinsic's results or of an export's parameters, read from its signature once.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Types([Option<ValueType>; MAX_ARGUMENTS as usize]);

impl Types {
    pub fn new(mut types: impl Iterator<Item = ValueType>) -> Self {
        Self(core::array::from_fn(|_| types.next()))
    }

    /// The first value that is outside its type.
    pub fn misfit(self, shape: Shape, values: &Values) -> Option<i32> {
        let mut typed = self.0.into_iter().flatten().zip(values);
        typed.find(|&(value_type, &value)| !fits(shape, value_type, value)).map(|(_, &value)| value)
    }
}

impl Handle {
    /// The export that an item names, if it can take these arguments.
    pub fn export_for(&self, function: Item, arguments: &Values) -> Option<ExportId> {
        let number = self.number_of(function, SymbolClass::Export)?;
        let types = self.parameters.get(usize::from(number));
        match types.and_then(|types| types.misfit(self.program.shape(), arguments)) {
            None => Some(ExportId(number)),
            Some(value) => {
                self.refuse_use_of(function, format_args!("{value} is outside its type"))
            }
        }
    }
}
