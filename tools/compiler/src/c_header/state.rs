//! The functions that read and write fields and globals.

use std::collections::HashMap;

use camwheel_vm::ValueType;

use super::Generator;
use super::text::function;
use crate::bindings::by_precedence;
use crate::symbols::{own_field_name, variable_signature};
use crate::tree::{KIND_FIELD, STATE_FIELD, Scalar, Variable};

impl Generator<'_> {
    pub(super) fn fields(&mut self) {
        self.heading = Some("Fields");
        let built_in =
            [("kind", ValueType::U16, KIND_FIELD), ("state", ValueType::U8, STATE_FIELD)];
        let built_in = built_in.map(|(name, stored_as, offset)| Variable {
            name: name.to_owned(),
            documentation: String::new(),
            scalar: Scalar { stored_as, group: None },
            first_bit: None,
            dimensions: Vec::new(),
            offset,
            span: Default::default(),
        });
        let mut bound = HashMap::new();
        for field in by_precedence(built_in.iter().chain(&self.program.fields), is_of_struct) {
            let binding = self.bind("FIELD", &field.name, &variable_signature(field), 0, "NULL");
            self.accessors(field, &field.name, &binding, true);
            bound.insert((field.offset, field.first_bit), binding);
        }
        // An image has no aliases, so each goes by its field's name.
        for alias in &self.program.aliases {
            if let Some(binding) = bound.get(&(alias.offset, alias.first_bit)) {
                self.accessors(alias, &alias.name, binding, true);
            }
        }
    }

    pub(super) fn globals(&mut self) {
        self.heading = Some("Globals, inputs, options and params");
        let globals = self.program.globals.iter().map(|global| &global.variable);
        for global in by_precedence(globals, is_of_struct) {
            let binding = self.bind("GLOBAL", &global.name, &variable_signature(global), 0, "NULL");
            self.accessors(global, &global.name, &binding, false);
        }
    }

    pub(super) fn own_fields(&mut self) {
        self.heading = Some("The fields of one controller. An entity of another is refused");
        for controller in &self.program.controllers {
            for field in by_precedence(&controller.fields, is_of_struct) {
                let name = own_field_name(controller, field);
                let binding = self.bind("FIELD", &name, &variable_signature(field), 0, "NULL");
                self.accessors(field, &name, &binding, true);
            }
        }
    }

    fn accessors(&mut self, variable: &Variable, written: &str, binding: &str, is_field: bool) {
        let mut parameters = Vec::from_iter(is_field.then(|| "camwheel_ref entity".to_owned()));
        parameters
            .extend((0..variable.dimensions.len()).map(|depth| format!("size_t index{depth}")));
        let entity = if is_field { "entity" } else { "CAMWHEEL_NONE" };
        let place = format!("{binding}, {entity}, {}", element(&variable.dimensions));
        let type_name = self.type_of(variable.scalar);

        let name = self.names.item(&["get", written]);
        let body = [format!("return ({type_name})camwheel_get_bound({place});")];
        self.item(&variable.documentation, &function(&type_name, &name, &parameters, &body));

        let name = self.names.item(&["set", written]);
        parameters.push(format!("{type_name} value"));
        let body = [format!("return camwheel_set_bound({place}, (int32_t)value);")];
        self.item("", &function("bool", &name, &parameters, &body));
    }
}

fn is_of_struct(variable: &&Variable) -> bool {
    variable.name.contains('.')
}

/// The element that the indices name. One that is past its own dimension must not reach into the next row.
fn element(dimensions: &[u32]) -> String {
    if dimensions.len() < 2 {
        return if dimensions.is_empty() { "0" } else { "index0" }.to_owned();
    }
    let indexed = || dimensions.iter().enumerate();
    let tests = Vec::from_iter(indexed().map(|(depth, length)| format!("index{depth} < {length}")));
    let flat = indexed().skip(1).fold("index0".to_owned(), |outer, (depth, length)| {
        format!("({outer} * {length} + index{depth})")
    });
    format!("{} ? {flat} : SIZE_MAX", tests.join(" && "))
}
