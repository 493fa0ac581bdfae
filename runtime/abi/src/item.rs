//! What C holds of one of a program's symbols.

use camwheel_runtime::{Program, Symbol, SymbolClass, ValueType};
use camwheel_vm::{KIND_FIELD, STATE_FIELD, image::Occasion};

const BUILT_IN: [Symbol<'_>; 2] = [
    Symbol::variable(SymbolClass::Field, KIND_FIELD as u16, "kind", "u16", ValueType::U16, 1),
    Symbol::variable(SymbolClass::Field, STATE_FIELD as u16, "state", "u8", ValueType::U8, 1),
];

/// `camwheel_item`. C may have made it up, so nothing in it is trusted.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Item {
    /// For a field of every entity, its [`position`]. For a controller's own, its number among those.
    pub(crate) index: u16,
    pub(crate) words: u16,
    pub(crate) what: u8,
    pub(crate) value_type: u8,
}

impl Item {
    pub(crate) const NOTHING: Self = Self { index: 0, words: 0, what: u8::MAX, value_type: 0 };
}

/// Each symbol that C can find, with its item.
pub(crate) fn items<'a>(
    program: &Program<'a>,
) -> impl Iterator<Item = (Symbol<'a>, Item)> + use<'a> {
    program.symbols().chain(BUILT_IN).scan(0u16, |own_fields, symbol| {
        let (what, index) = match symbol.class {
            SymbolClass::OwnField => {
                let number = *own_fields;
                *own_fields = number.saturating_add(1);
                (SymbolClass::OwnField, number)
            }
            _ => (class_of(&symbol), position(&symbol)),
        };
        let (what, value_type) = (what as u8, symbol.value_type as u8);
        Some((symbol, Item { index, words: symbol.words, what, value_type }))
    })
}

/// What C asks for it by. Inputs, options and params are all globals to C, and a controller's own field is a field.
pub(crate) fn class_of(symbol: &Symbol<'_>) -> SymbolClass {
    match symbol.class {
        class if class.is_global() => SymbolClass::Global,
        class if class.is_field() => SymbolClass::Field,
        class => class,
    }
}

/// A symbol's index. That of a field is one byte, so if it is packed the other holds its first bit plus one.
fn position(symbol: &Symbol<'_>) -> u16 {
    symbol.index | symbol.first_bit.map_or(0, |bit| u16::from(bit) + 1) << u8::BITS
}

/// The word of an element of the field at a position, and its first bit there if it is packed.
pub(crate) fn locate(position: u16, value_type: ValueType, element: usize) -> (usize, Option<u8>) {
    let [word, packing] = position.to_le_bytes().map(usize::from);
    let Some(first_bit) = packing.checked_sub(1) else { return (word + element, None) };
    let bit = first_bit + element * usize::from(value_type.bits());
    (word + bit / 32, Some((bit % 32) as u8))
}

/// What an item has no room to say of a controller's own field.
#[derive(Clone, Copy)]
#[repr(align(4))] // As every table of a handle, so that the words of state follow with no padding.
pub(crate) struct OwnField {
    pub position: u16,
    /// One of its controller's kinds.
    kind: Option<u16>,
}

/// As many as an item can number.
pub(crate) fn own_fields<'a>(program: &Program<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
    program.symbols().filter(|symbol| symbol.class == SymbolClass::OwnField).take(u16::MAX.into())
}

impl OwnField {
    pub fn of(program: &Program<'_>, field: &Symbol<'_>) -> Self {
        let owner = field.name.split(|&byte| byte == b'.').next();
        let is_owner =
            |it: &Symbol<'_>| it.class == SymbolClass::Controller && Some(it.name) == owner;
        Self {
            position: position(field),
            kind: program.symbols().find(is_owner).map(|it| it.index),
        }
    }

    /// Whether an entity of a kind has it.
    pub fn is_of(self, program: &Program<'_>, kind: u16) -> bool {
        let routine = |kind| program.entry(Occasion::Controller, kind).map(|it| it.start(program));
        self.kind.is_some_and(|own| own == kind || routine(own) == routine(kind))
    }
}
