//! What lets the runtime link a host to a program by name: the interface's symbols, and a link for each.

use std::collections::HashMap;

use camwheel_vm::image::SymbolClass;

use super::Generator;
use super::names::{Case, Scope, by_precedence};
use crate::object::OwnedSymbol;
use crate::symbols::linked_symbols;
use crate::tree::Program;

pub(super) struct Links {
    symbols: Vec<OwnedSymbol>,
    /// Each symbol's entry in the runtime's table, by its class, index and name.
    entries: HashMap<(SymbolClass, u16, String), u32>,
    /// How many of them the fields of every entity take.
    pub field_entries: u32,
}

impl Links {
    /// Counts as the runtime's `link.rs` does: an entry for each symbol, and a second for an array.
    pub fn of(program: &Program) -> Self {
        let (symbols, mut entries) = (linked_symbols(program), HashMap::new());
        let (mut next, mut field_entries) = (0, 0);
        for symbol in &symbols {
            entries.insert((symbol.class, symbol.index, symbol.name.clone()), next);
            next += 1 + u32::from(symbol.words > 1);
            if symbol.class == SymbolClass::Field {
                field_entries = next;
            }
        }
        Self { symbols, entries, field_entries }
    }

    /// The Rust for a symbol's link.
    pub fn to(&self, class: SymbolClass, index: u16, name: &str) -> String {
        format!("runtime::Link::at({})", self.entries[&(class, index, name.to_owned())])
    }
}

impl Generator<'_> {
    pub(super) fn interface(&mut self) {
        self.out.item("", "What the host knows of a program. `Game::interface` returns it.");
        self.out.open("pub const INTERFACE: runtime::Interface<'static> = {");
        self.out.line("use runtime::{Symbol, SymbolClass as Class, ValueType as Type};");
        self.out.open("runtime::Interface(&[");
        for symbol in &self.links.symbols {
            let (class, index, name) = (symbol.class, symbol.index, &symbol.name);
            let common = format!("Class::{class:?}, {index}, {name:?}, {:?}", symbol.signature);
            let (value_type, words) = (symbol.value_type, symbol.words);
            let variable = format!("Symbol::variable({common}, Type::{value_type:?}, {words})");
            self.out.line(&match symbol.first_bit {
                Some(bit) => format!("Symbol {{ first_bit: Some({bit}), ..{variable} }},"),
                None if words > 0 => format!("{variable},"),
                None => format!("Symbol::item({common}),"),
            });
        }
        if !self.links.symbols.is_empty() {
            self.out.line("runtime::Interface::BY_NAME,");
        }
        self.out.close("])");
        self.out.close("};");
    }

    /// It chooses its name last, so that it takes none of the interface's.
    pub(super) fn declared(&mut self) {
        let name = self.items.claim("Declared", Case::Type);
        self.out.item(
            "",
            "What a program may lack. `is_in(world)` says whether the running one has it.",
        );
        self.out.lines(&format!("pub enum {name} {{}}\n\n"));
        self.out.open(&format!("impl {name} {{"));
        let mut members = Scope::default();
        let is_listed = |symbol: &&OwnedSymbol| {
            !matches!(symbol.class, SymbolClass::Intrinsic | SymbolClass::Controller)
        };
        let symbols = self.links.symbols.iter().filter(is_listed);
        for symbol in by_precedence(symbols, |symbol| symbol.name.contains('.')) {
            self.out.lines(&format!(
                "/// The {} `{}`.\npub const {}: runtime::Link = {};",
                symbol.class.name(),
                symbol.name,
                members.claim(&symbol.name, Case::Constant),
                self.links.to(symbol.class, symbol.index, &symbol.name),
            ));
        }
        self.out.close("}");
    }
}
