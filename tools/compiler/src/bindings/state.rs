//! The traits that read and write fields and globals, and the type that does so for each controller's own fields.

use camwheel_vm::image::SymbolClass;

use super::Generator;
use super::names::{
    Case, ENTITY_METHODS, Methods, Scope, VIEW_METHODS, WORLD_METHODS, by_precedence,
};
use crate::symbols::{class_of, own_field_name};
use crate::tree::{Controller, Global, GlobalRole, Variable};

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
    /// The Rust for what has the methods `get`, `set` and `array`.
    holder: &'static str,
    /// The Rust that tells those where it is.
    place: String,
    /// Whether that gives its length too.
    is_placement: bool,
}

impl<'a> Accessed<'a> {
    fn plain(
        variable: &'a Variable,
        noun: &'static str,
        when: &'static str,
        place: String,
    ) -> Self {
        Self { variable, noun, when, holder: "self.into()", place, is_placement: false }
    }

    fn placed(
        variable: &'a Variable,
        noun: &'static str,
        holder: &'static str,
        link: &str,
    ) -> Self {
        let Variable { offset, first_bit, scalar, .. } = variable;
        let place = format!(
            "runtime::Placement {{ word: {offset}, first_bit: {first_bit:?}, \
             stored_as: runtime::ValueType::{:?}, values: {}, link: {link} }}",
            scalar.stored_as,
            variable.words()
        );
        Self { variable, noun, when: "", holder, place, is_placement: true }
    }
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
            let Some(field) = self.program.field_of(variable) else {
                return Accessed::plain(
                    variable,
                    noun,
                    "",
                    format!("runtime::Field::at({offset})"),
                );
            };
            let link = self.links.to(SymbolClass::Field, offset as u16, &field.name);
            if variable.first_bit.is_some() {
                return Accessed::placed(
                    variable,
                    noun,
                    "runtime::Placed::common(self.into())",
                    &link,
                );
            }
            Accessed::plain(variable, noun, "", format!("runtime::Field::linked({offset}, {link})"))
        });
        self.accessor_trait(&FIELDS, accessed.collect());
    }

    /// A type for each controller that has fields of its own.
    pub(super) fn views(&mut self) {
        for (controller, name) in std::mem::take(&mut self.view_names) {
            self.view(&self.program.controllers[controller], &name);
        }
    }

    fn view(&mut self, controller: &Controller, name: &str) {
        let written = &controller.name;
        self.out.item("", &format!("A `{written}`, with the fields that it has of its own."));
        self.out.lines(&format!(
            "#[derive(Clone, Copy, Debug)]\npub struct {name}<'a> {{\n    placed: runtime::Placed<'a>,\n}}\n\n"
        ));
        self.out.open(&format!("impl<'a> {name}<'a> {{"));
        self.out.item("", &format!("The entity as a `{written}`, if it is one."));
        self.out.line("#[inline]");
        self.out.open("pub fn of(world: &World<'a>, entity: Entity<'a>) -> Option<Self> {");
        let kinds = Vec::from_iter(controller.kinds.iter().map(|&kind| {
            format!("({kind}, {})", self.links.to(SymbolClass::Controller, kind, written))
        }));
        self.out.list("let kinds = const { &[", &kinds, "] };");
        self.out.line("runtime::Placed::own(world, entity, kinds).map(|placed| Self { placed })");
        self.out.close("}");
        self.out.item("", "The entity, for the fields that all have.");
        self.method("pub fn entity(self) -> Entity<'a>", "self.placed.entity()");
        let accessed = controller.fields.iter().map(|field| {
            let name = own_field_name(controller, field);
            let link = self.links.to(SymbolClass::OwnField, field.offset as u16, &name);
            Accessed::placed(field, "field", "self.placed", &link)
        });
        self.accessors("pub fn", &VIEW_METHODS, accessed.collect());
        self.out.close("}");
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
            let link = self.links.to(class, offset as u16, &variable.name);
            let place = format!("runtime::Global::linked({offset}, {link}, &{defaults:?})");
            Accessed::plain(variable, class.name(), when, place)
        });
        self.accessor_trait(&GLOBALS, accessed.collect());
    }

    fn accessor_trait(&mut self, accessors: &Accessors, variables: Vec<Accessed<'_>>) {
        let Accessors { name, owner, .. } = accessors;
        self.out.item("", accessors.documentation);
        self.out.open(&format!("pub trait {name}<'a>: Into<{owner}<'a>> {{"));
        self.accessors("fn", &accessors.methods, variables);
        self.out.close("}");
        self.out.lines(&format!("\nimpl<'a> {name}<'a> for {owner}<'a> {{}}"));
    }

    /// `keyword` begins each method, and `taken` are the methods that the type has already.
    fn accessors(&mut self, keyword: &str, taken: &Methods, variables: Vec<Accessed<'_>>) {
        let variables = by_precedence(variables, |it| it.variable.name.contains('.'));
        let mut methods = Scope::beside(taken, self.is_inside_runtime);
        // Getters choose first, so that a variable named `set_x` keeps its name.
        let getters: Vec<_> = variables
            .iter()
            .map(|Accessed { variable, .. }| methods.claim(&variable.name, Case::Value))
            .collect();
        for (accessed, getter) in variables.iter().zip(getters) {
            let Accessed { variable, noun, when, holder, place, is_placement } = accessed;
            let (name, type_name) = (&variable.name, self.type_of(variable.scalar));
            self.out.item(&variable.documentation, &format!("The {noun} `{name}`."));
            if !variable.dimensions.is_empty() {
                let length =
                    if *is_placement { String::new() } else { format!(", {}", variable.words()) };
                self.method(
                    &format!("{keyword} {getter}(self) -> runtime::Array<'a, {type_name}>"),
                    &format!("{holder}.array({place}{length})"),
                );
                continue;
            }
            self.method(
                &format!("{keyword} {getter}(self) -> {type_name}"),
                &format!("{holder}.get({place})"),
            );
            let setter = methods.claim(&format!("set_{name}"), Case::Value);
            self.out.item("", &format!("Sets the {noun} `{name}`{when}."));
            self.method(
                &format!("{keyword} {setter}(self, value: {type_name})"),
                &format!("{holder}.set({place}, value);"),
            );
        }
    }

    fn method(&mut self, signature: &str, body: &str) {
        self.out.lines(&format!("#[inline(always)]\n{signature} {{\n    {body}\n}}"));
    }
}
