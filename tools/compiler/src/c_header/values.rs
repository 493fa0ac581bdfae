//! Constants, enums, flag sets, kinds and states. They are macros, so that `switch` and `#if` take them.

use std::collections::{HashMap, HashSet};

use camwheel_vm::{ValueType, image::Checksum};

use super::text::literal;
use super::{Generator, plain_type};
use crate::limits::MAX_EXPANDED_WORDS;
use crate::tree::Constant;

/// The value that a header's bindings give a `const`, by which the tools can tell that it has since changed.
pub fn constant_digest(words: &[i32]) -> i32 {
    match words {
        [only] => *only,
        _ => words
            .iter()
            .fold(Checksum::default(), |sum, word| sum.then(&word.to_le_bytes()))
            .0
            .cast_signed(),
    }
}

impl Generator<'_> {
    pub(super) fn groups(&mut self) {
        self.heading = Some("Enums and flag sets");
        for group in &self.program.groups {
            let name = self.names.item(&[&group.name]);
            let base = plain_type(group.stored_as);
            self.item(&group.documentation, &format!("typedef {base} {name};"));
            self.group_types.push(name);
            for member in &group.members {
                self.define(&[&group.name, &member.name], member);
                self.bind(
                    "MEMBER",
                    &format!("{}.{}", group.name, member.name),
                    "",
                    member.value,
                    "NULL",
                );
            }
        }
    }

    pub(super) fn constants(&mut self) {
        self.heading = Some("Constants");
        let kinds = self.program.controllers.iter().map(|controller| &controller.name);
        let kinds: HashSet<_> = kinds.collect();
        for constant in self.program.constants.iter().filter(|it| !kinds.contains(&it.name)) {
            self.define(&[&constant.name], constant);
            self.bind("CONSTANT", &constant.name, "", constant.value, "NULL");
        }
        // A short source can give one long array many names, so those past a limit are left out.
        let mut words_left = MAX_EXPANDED_WORDS;
        let declared = self.program.declared_constants.iter();
        for (array, words) in declared.filter(|(array, _)| !array.dimensions.is_empty()) {
            let Some(left) = words_left.checked_sub(words.len()) else { continue };
            words_left = left;
            self.bind("CONSTANT", &array.name, "", constant_digest(words), "NULL");
            let (name, type_name) =
                (self.names.constant(&[&array.name]), self.type_of(array.scalar));
            let lengths: String =
                array.dimensions.iter().map(|length| format!("[{length}]")).collect();
            let words = words.iter().map(|&word| literal(array.scalar.stored_as, word));
            let braced =
                array.dimensions.iter().rev().fold(words.collect(), |items: Vec<_>, &length| {
                    items
                        .chunks(length as usize)
                        .map(|row| format!("{{{}}}", row.join(", ")))
                        .collect()
                });
            let code = format!("CAMWHEEL_TABLE {type_name} {name}{lengths} = {};", braced.concat());
            self.item(&array.documentation, &code);
        }
    }

    pub(super) fn controllers(&mut self) {
        self.heading = Some("Kinds and states");
        let constants = self.program.constants.iter();
        let documentation: HashMap<_, _> =
            constants.map(|it| (&it.name, &*it.documentation)).collect();
        for controller in &self.program.controllers {
            let name = &controller.name;
            for (position, &kind) in (1..).zip(&controller.kinds) {
                let (constant, documentation) = match position {
                    1 => (self.names.constant(&["kind", name]), documentation.get(name).copied()),
                    _ => (self.names.constant(&["kind", name, &position.to_string()]), None),
                };
                self.item(documentation.unwrap_or_default(), &format!("#define {constant} {kind}"));
                self.bind("CONTROLLER", name, "", kind.into(), "NULL");
            }
            let states = controller.states.iter();
            let mut states = Vec::from_iter(states.filter_map(|it| Some((it.number?, &it.name))));
            states.sort();
            for (number, state) in states {
                let constant = self.names.constant(&["state", name, state]);
                self.item("", &format!("#define {constant} {number}"));
                self.bind("STATE", &format!("{name}.{state}"), "", number.into(), "NULL");
            }
        }
    }

    fn define(&mut self, parts: &[&str], constant: &Constant) {
        let (name, word) = (self.names.constant(parts), constant.value);
        let value = match constant.scalar.stored_as {
            ValueType::Fixed => {
                format!("{} /* {} */", literal(ValueType::Fixed, word), f64::from(word) / 65536.0)
            }
            _ if constant.scalar.group.is_some() && word >= 0 => format!("{word:#04X}"),
            value_type => literal(value_type, word),
        };
        self.item(&constant.documentation, &format!("#define {name} {value}"));
    }
}
