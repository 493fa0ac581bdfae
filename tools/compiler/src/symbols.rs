//! The symbols of a program's declarations. An image and its host's bindings must agree on every byte of them.

use crate::object::OwnedSymbol;
use crate::tree::{Controller, GlobalRole, Program, Scalar, Signature, Variable};
use camwheel_vm::image::SymbolClass;

/// Fields, globals, events, intrinsics and exports, in an image's order.
pub(crate) fn interface_symbols(program: &Program) -> Vec<OwnedSymbol> {
    let fields = program.fields.iter().map(|field| variable(SymbolClass::Field, field));
    let globals =
        program.globals.iter().map(|global| variable(class_of(&global.role), &global.variable));
    let mut symbols: Vec<OwnedSymbol> = fields
        .chain(globals)
        .chain(numbered(SymbolClass::Event, &program.events))
        .chain(numbered(SymbolClass::Intrinsic, &program.intrinsics))
        .chain(numbered(
            SymbolClass::Export,
            program.exports.iter().map(|export| &export.signature),
        ))
        .collect();
    symbols.sort_by_key(|symbol| (symbol.class, symbol.index));
    symbols
}

/// Those, then the kinds and the fields of each controller that has fields of its own: all that a host links by name.
pub(crate) fn linked_symbols(program: &Program) -> Vec<OwnedSymbol> {
    let owners = program.controllers.iter().filter(|controller| !controller.fields.is_empty());
    let kinds = owners.flat_map(|Controller { name, kinds, .. }| {
        kinds
            .iter()
            .map(|&kind| OwnedSymbol::item(SymbolClass::Controller, kind, name, String::new()))
    });
    let mut symbols = interface_symbols(program);
    symbols.extend(kinds.chain(own_field_symbols(program)));
    symbols.sort_by_key(|symbol| (symbol.class, symbol.index, symbol.first_bit));
    symbols
}

/// The name of a controller's own field, in an image.
pub(crate) fn own_field_name(controller: &Controller, field: &Variable) -> String {
    format!("{}.{}", controller.name, field.name)
}

pub(crate) fn class_of(role: &GlobalRole) -> SymbolClass {
    match role {
        GlobalRole::Global => SymbolClass::Global,
        GlobalRole::Input => SymbolClass::Input,
        GlobalRole::Option => SymbolClass::Option,
        GlobalRole::Param(_) => SymbolClass::Param,
    }
}

fn type_name(scalar: Scalar) -> &'static str {
    scalar.stored_as.name()
}

/// A variable's type, as a symbol spells it.
pub(crate) fn variable_signature(variable: &Variable) -> String {
    let element = type_name(variable.scalar).to_owned();
    variable.dimensions.iter().rev().fold(element, |inner, length| format!("[{inner}; {length}]"))
}

/// An event's or a function's parameters and results, as a symbol spells them.
pub(crate) fn function_signature(signature: &Signature) -> String {
    let parameters =
        signature.parameters.iter().map(|(name, scalar)| format!("{name}: {}", type_name(*scalar)));
    let mut text = format!("({})", parameters.collect::<Vec<_>>().join(", "));
    if !signature.results.is_empty() {
        let results: Vec<&str> = signature.results.iter().copied().map(type_name).collect();
        text += &format!(" -> ({})", results.join(", "));
    }
    text
}

fn variable(class: SymbolClass, variable: &Variable) -> OwnedSymbol {
    let signature = variable_signature(variable);
    let item = OwnedSymbol::item(class, variable.offset as u16, &variable.name, signature);
    let (value_type, words) = (variable.scalar.stored_as, variable.words() as u16);
    OwnedSymbol { value_type, words, first_bit: variable.first_bit, ..item }
}

/// The fields that controllers have of their own.
pub(crate) fn own_field_symbols(program: &Program) -> impl Iterator<Item = OwnedSymbol> {
    program.controllers.iter().flat_map(|controller| {
        controller.fields.iter().map(|field| OwnedSymbol {
            name: own_field_name(controller, field),
            ..variable(SymbolClass::OwnField, field)
        })
    })
}

fn numbered<'a>(
    class: SymbolClass,
    signatures: impl IntoIterator<Item = &'a Signature>,
) -> impl Iterator<Item = OwnedSymbol> {
    (0..=u16::MAX).zip(signatures).map(move |(index, signature)| {
        OwnedSymbol::item(class, index, &signature.name, function_signature(signature))
    })
}
