//! What lets the runtime link a host to a program by name: the interface's symbols, and a link for each.

use std::collections::HashMap;

use camwheel_vm::image::SymbolClass;

use super::Generator;
use super::names::{Case, Scope};
use crate::object::OwnedSymbol;
use crate::symbols::interface_symbols;
use crate::tree::Program;

pub(super) struct Links {
    symbols: Vec<OwnedSymbol>,
    /// Each symbol's entry in the runtime's table, by its class and index.
    entries: HashMap<(SymbolClass, u16), u32>,
}

impl Links {
    /// Counts as the runtime's `link.rs` does: an entry for each symbol, and a second for an array.
    pub fn of(program: &Program) -> Self {
        let (symbols, mut entries, mut next) = (interface_symbols(program), HashMap::new(), 0);
        for symbol in &symbols {
            entries.insert((symbol.class, symbol.index), next);
            next += 1 + u32::from(symbol.words > 1);
        }
        Self { symbols, entries }
    }

    /// The Rust for a symbol's link.
    pub fn to(&self, class: SymbolClass, index: u16) -> String {
        format!("runtime::Link::at({})", self.entries[&(class, index)])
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
            self.out.line(&if class == SymbolClass::Field || class.is_global() {
                format!(
                    "Symbol::variable({common}, Type::{:?}, {}),",
                    symbol.value_type, symbol.words
                )
            } else {
                format!("Symbol::item({common}),")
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
        let symbols = self.links.symbols.iter();
        for symbol in symbols.filter(|symbol| symbol.class != SymbolClass::Intrinsic) {
            self.out.lines(&format!(
                "/// The {} `{}`.\npub const {}: runtime::Link = {};",
                symbol.class.name(),
                symbol.name,
                members.claim(&symbol.name, Case::Constant),
                self.links.to(symbol.class, symbol.index),
            ));
        }
        self.out.close("}");
    }
}
