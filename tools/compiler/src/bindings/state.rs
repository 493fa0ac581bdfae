//! The traits that read and write fields and globals.

use super::Generator;
use super::names::{Case, ENTITY_METHODS, Methods, Scope, WORLD_METHODS};
use crate::tree::{GlobalRole, Variable};

/// A trait of accessors.
struct Accessors {
    name: &'static str,
    documentation: &'static str,
    /// The runtime's type that it extends, and that type's own methods.
    owner: &'static str,
    methods: Methods,
    /// The runtime's type that says where a variable is.
    handle: &'static str,
}

const FIELDS: Accessors = Accessors {
    name: "Fields",
    documentation: "The fields of an entity.",
    owner: "Entity",
    methods: ENTITY_METHODS,
    handle: "Field",
};

const GLOBALS: Accessors = Accessors {
    name: "Globals",
    documentation: "The globals, inputs, options and params of a world.",
    owner: "World",
    methods: WORLD_METHODS,
    handle: "Global",
};

impl Generator<'_> {
    pub(super) fn fields(&mut self) {
        let fields = self.program.fields.iter().map(|field| (field, "field", ""));
        let aliases = self.program.aliases.iter().map(|alias| (alias, "alias", ""));
        self.accessors(&FIELDS, &fields.chain(aliases).collect::<Vec<_>>());
    }

    pub(super) fn globals(&mut self) {
        let globals = self.program.globals.iter().map(|global| match global.role {
            GlobalRole::Global => (&global.variable, "global", ""),
            GlobalRole::Input => (&global.variable, "input", ", before a frame"),
            GlobalRole::Option => (&global.variable, "option", ", before `start`"),
            GlobalRole::Param(_) => (&global.variable, "param", ", before `start`"),
        });
        self.accessors(&GLOBALS, &globals.collect::<Vec<_>>());
    }

    /// Each variable comes with what it is, and when it may be set.
    fn accessors(&mut self, accessors: &Accessors, variables: &[(&Variable, &str, &str)]) {
        let Accessors { name: trait_name, owner, handle, .. } = accessors;
        let mut methods = Scope::beside(&accessors.methods, self.is_inside_runtime);
        // Getters choose first, so that a variable named `set_x` keeps its name.
        let getters: Vec<_> = variables
            .iter()
            .map(|(variable, ..)| methods.claim(&variable.name, Case::Value))
            .collect();
        self.out.item("", accessors.documentation);
        self.out.open(&format!("pub trait {trait_name}<'a>: Into<{owner}<'a>> {{"));
        for (&(variable, noun, when), getter) in variables.iter().zip(getters) {
            let (name, type_name) = (&variable.name, self.type_of(variable.scalar));
            let place = format!("runtime::{handle}::at({})", variable.offset);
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
        self.out.lines(&format!("#[inline]\nfn {signature} {{\n    self.into().{call}\n}}"));
    }
}
