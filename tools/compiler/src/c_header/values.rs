//! Constants, enums, flag sets, kinds and states. They are macros, so that `switch` and `#if` take them.
//! Only an enum that is a type of its own is one of C's, so that the compiler notices a `switch` that misses a member.

use std::collections::{HashMap, HashSet};

use camwheel_vm::{ValueType, image::Checksum};

use super::text::{comment, literal};
use super::{Generator, plain_type};
use crate::bindings::by_precedence;
use crate::limits::MAX_EXPANDED_WORDS;
use crate::tree::{Constant, Scalar};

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
        let groups = &self.program.groups;
        self.group_types = vec![String::new(); groups.len()];
        let last_of_name: HashMap<_, _> = groups.iter().map(|it| &it.name).zip(0..).collect();
        for (index, group) in groups.iter().enumerate() {
            // What a module keeps to itself must not take a name from the host.
            let written =
                format!("{}{}", if group.is_hidden { "private." } else { "" }, group.name);
            let name = self.names.item(&[&written]);
            if group.is_own_type {
                self.enumeration(index, &written, &name);
            } else {
                let base = plain_type(group.stored_as);
                self.item(&group.documentation, &format!("typedef {base} {name};"));
                group.members.iter().for_each(|it| self.define(&[&written, &it.name], it));
            }
            self.group_types[index] = name;
            // The tools take a name to mean the last group that has it.
            for member in group.members.iter().filter(|_| last_of_name[&group.name] == index) {
                let name = format!("{}.{}", group.name, member.name);
                self.bind("MEMBER", &name, "", member.value, "NULL");
            }
        }
    }

    fn enumeration(&mut self, index: usize, written: &str, name: &str) {
        let group = &self.program.groups[index];
        let members = Vec::from_iter(group.members.iter().map(|member| {
            let name = self.names.constant(&[written, &member.name]);
            self.enumerators.entry((index, member.value)).or_insert_with(|| name.clone());
            let value = literal(ValueType::I32, member.value);
            let lines = format!("{}{name} = {value}", comment(&member.documentation));
            format!("    {}", lines.replace('\n', "\n    "))
        }));
        let code = format!("typedef enum {{\n{}\n}} {name};", members.join(",\n"));
        self.item(&group.documentation, &code);
    }

    /// C++ takes no number for an enum.
    fn enumerator(&self, scalar: Scalar, word: i32) -> Option<String> {
        self.enumerators.get(&(scalar.group?, word)).cloned()
    }

    pub(super) fn constants(&mut self) {
        self.heading = Some("Constants");
        let kinds = self.program.controllers.iter().map(|controller| &controller.name);
        let kinds: HashSet<_> = kinds.collect();
        let constants = self.program.constants.iter().filter(|it| !kinds.contains(&it.name));
        for constant in by_precedence(constants, |it| it.name.contains('.')) {
            self.define(&[&constant.name], constant);
            self.bind("CONSTANT", &constant.name, "", constant.value, "NULL");
        }
        // A short source can give one long array many names, so those past a limit are left out.
        let mut words_left = MAX_EXPANDED_WORDS;
        // Of two that have one name, the later is an importer's.
        let declared = &self.program.declared_constants;
        let last_of_name: HashMap<_, _> =
            declared.iter().map(|(it, _)| (&it.name, it.span)).collect();
        let arrays = declared
            .iter()
            .filter(|(it, _)| !it.dimensions.is_empty() && last_of_name[&it.name] == it.span);
        for (array, words) in by_precedence(arrays, |(it, _)| it.name.contains('.')) {
            let Some(left) = words_left.checked_sub(words.len()) else { continue };
            words_left = left;
            self.bind("CONSTANT", &array.name, "", constant_digest(words), "NULL");
            let (name, type_name) =
                (self.names.constant(&[&array.name]), self.type_of(array.scalar));
            let lengths: String =
                array.dimensions.iter().map(|length| format!("[{length}]")).collect();
            let words = words.iter().map(|&word| {
                self.enumerator(array.scalar, word)
                    .unwrap_or_else(|| literal(array.scalar.stored_as, word))
            });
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
        let value = self.enumerator(constant.scalar, word).unwrap_or(value);
        self.item(&constant.documentation, &format!("#define {name} {value}"));
    }
}
