//! Holding the words that C hands to bytecode to their types.
//!
//! Bytecode trusts them. It would store a `bool` of 4 as it is, and a snapshot of that state could not be restored.

use camwheel_runtime::{ExportId, SymbolClass, ValueType};
use camwheel_vm::MAX_ARGUMENTS;

use crate::{Handle, Item, Values};

/// The types of an intrinsic's results or of an export's parameters, read from its signature once.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(crate) struct Types([Option<ValueType>; MAX_ARGUMENTS as usize]);

impl Types {
    pub fn new(mut types: impl Iterator<Item = ValueType>) -> Self {
        Self(core::array::from_fn(|_| types.next()))
    }

    /// The first value that is outside its type.
    pub fn misfit(self, values: &Values) -> Option<i32> {
        let mut typed = self.0.into_iter().flatten().zip(values);
        typed.find(|&(value_type, &value)| value_type.wrap(value) != value).map(|(_, &value)| value)
    }
}

impl Handle {
    /// The export that an item names, if it can take these arguments.
    pub fn export_for(&self, function: Item, arguments: &Values) -> Option<ExportId> {
        let number = self.number_of(function, SymbolClass::Export)?;
        match self.parameters.get(usize::from(number)).and_then(|types| types.misfit(arguments)) {
            None => Some(ExportId(number)),
            Some(value) => {
                self.refuse_use_of(function, format_args!("{value} is outside its type"))
            }
        }
    }
}
