//! The traits that read and write fields and globals.

use camwheel_vm::image::SymbolClass;

use super::Generator;
use super::names::{Case, ENTITY_METHODS, Methods, Scope, WORLD_METHODS};
use crate::symbols::class_of;
use crate::tree::{FIRST_FIELD, Global, GlobalRole, Variable};

/// A trait of accessors.
struct Accessors {
    name: &'static str,
    documentation: &'static str,
    /// The runtime's type that it extends, and that type's own methods.
    owner: &'static str,
    methods: Methods,
}

/// A variable that has accessors.
struct Accessed<'a> {
    variable: &'a Variable,
    /// What it is.
    noun: &'static str,
    /// When it may be set.
    when: &'static str,
    /// The Rust that says where it is.
    place: String,
}

const FIELDS: Accessors = Accessors {
    name: "Fields",
    documentation: "The fields of an entity.",
    owner: "Entity",
    methods: ENTITY_METHODS,
};

const GLOBALS: Accessors = Accessors {
    name: "Globals",
    documentation: "The globals, inputs, options and params of a world.",
    owner: "World",
    methods: WORLD_METHODS,
};

impl Generator<'_> {
    pub(super) fn fields(&mut self) {
        let fields = self.program.fields.iter().map(|field| (field, "field"));
        let aliases = self.program.aliases.iter().map(|alias| (alias, "alias"));
        let accessed = fields.chain(aliases).map(|(variable, noun)| {
            let offset = variable.offset;
            // An alias may name the kind or the state, which never move.
            let place = if offset < FIRST_FIELD {
                format!("runtime::Field::at({offset})")
            } else {
                let link = self.links.to(SymbolClass::Field, offset as u16);
                format!("runtime::Field::linked({offset}, {link})")
            };
            Accessed { variable, noun, when: "", place }
        });
        self.accessors(&FIELDS, &accessed.collect::<Vec<_>>());
    }

    pub(super) fn globals(&mut self) {
        let accessed = self.program.globals.iter().map(|Global { variable, role, .. }| {
            let (when, mut defaults): (_, &[i32]) = match role {
                GlobalRole::Global => ("", &[]),
                GlobalRole::Input => (", before a frame", &[]),
                GlobalRole::Option => (", before `start`", &[]),
                GlobalRole::Param(defaults) => (", before `start`", defaults),
            };
            while let [rest @ .., 0] = defaults {
                defaults = rest;
            }
            let (class, offset) = (class_of(role), variable.offset);
            let link = self.links.to(class, offset as u16);
            let place = format!("runtime::Global::linked({offset}, {link}, &{defaults:?})");
            Accessed { variable, noun: class.name(), when, place }
        });
        self.accessors(&GLOBALS, &accessed.collect::<Vec<_>>());
    }

    fn accessors(&mut self, accessors: &Accessors, variables: &[Accessed<'_>]) {
        let Accessors { name: trait_name, owner, .. } = accessors;
        let mut methods = Scope::beside(&accessors.methods, self.is_inside_runtime);
        // Getters choose first, so that a variable named `set_x` keeps its name.
        let getters: Vec<_> = variables
            .iter()
            .map(|Accessed { variable, .. }| methods.claim(&variable.name, Case::Value))
            .collect();
        self.out.item("", accessors.documentation);
        self.out.open(&format!("pub trait {trait_name}<'a>: Into<{owner}<'a>> {{"));
        for (Accessed { variable, noun, when, place }, getter) in variables.iter().zip(getters) {
            let (name, type_name) = (&variable.name, self.type_of(variable.scalar));
            self.out.item(&variable.documentation, &format!("The {noun} `{name}`."));
            if !variable.dimensions.is_empty() {
                let signature = format!("{getter}(self) -> runtime::Array<'a, {type_name}>");
                self.method(&signature, &format!("array({place}, {})", variable.words()));
                continue;
            }
            self.method(&format!("{getter}(self) -> {type_name}"), &format!("get({place})"));
            let setter = methods.claim(&format!("set_{name}"), Case::Value);
            self.out.item("", &format!("Sets the {noun} `{name}`{when}."));
            self.method(
                &format!("{setter}(self, value: {type_name})"),
                &format!("set({place}, value);"),
            );
        }
        self.out.close("}");
        self.out.lines(&format!("\nimpl<'a> {trait_name}<'a> for {owner}<'a> {{}}"));
    }

    fn method(&mut self, signature: &str, call: &str) {
        self.out
            .lines(&format!("#[inline(always)]\nfn {signature} {{\n    self.into().{call}\n}}"));
    }
}
