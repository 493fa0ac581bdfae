//! TOML values as a program's words.

use std::collections::{BTreeMap, BTreeSet};

use camwheel_compiler::{
    tree::{self, Program},
    vocabulary::Group,
};
use camwheel_runtime::ValueType;
use toml::de::DeValue;

use super::reader::{self, Entry, Item, Reader};
use crate::program::{Scalar, parse_named, part_of};

/// The values of every element, if none was refused. Unlike `collect`, it visits them all.
pub fn all<T>(values: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    values.collect::<Vec<_>>().into_iter().collect()
}

/// What a value may name.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub program: &'a Program,
    /// How many bodies a ref can choose from.
    pub bodies: usize,
}

/// A variable, and its first words until a scenario gives others. The rest are zero.
pub type Declared<'p> = (&'p tree::Variable, &'p [i32]);

/// What one key has given so far, by position among the variables that it could mean.
struct Assignment<'a, 'p> {
    declared: &'a [Declared<'p>],
    scope: Scope<'a>,
    given: BTreeMap<usize, Vec<i32>>,
}

/// The type of each word of a variable.
#[derive(Clone, Copy)]
struct Element<'a> {
    value_type: ValueType,
    group: Option<&'a Group>,
}

impl Reader<'_, '_> {
    /// A number or a truth value that must fit its type.
    pub fn word(&mut self, item: &Item<'_>, value_type: ValueType) -> Option<i32> {
        let text = self.spelling(item, value_type)?;
        match Scalar::parse(value_type, &text) {
            Ok(scalar) => Some(scalar.word),
            Err(problem) => self.refuse(item.span(), problem, ""),
        }
    }

    /// A number or a truth value, as it would be typed on the command line.
    fn spelling(&mut self, item: &Item<'_>, value_type: ValueType) -> Option<String> {
        Some(match item.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| whole.to_string(), |value| value.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(truth) => truth.to_string(),
            _ if value_type == ValueType::Bool => return self.mismatch(item, "`true` or `false`"),
            _ => return self.mismatch(item, "a number"),
        })
    }

    /// The number under a key, if the table has it.
    pub fn number(&mut self, table: &Item<'_>, key: &str, value_type: ValueType) -> Option<u32> {
        self.word(reader::get(table, key)?, value_type).map(i32::cast_unsigned)
    }

    /// The truth value under a key, if the table has it.
    pub fn truth(&mut self, table: &Item<'_>, key: &str) -> Option<bool> {
        self.number(table, key, ValueType::Bool).map(|word| word != 0)
    }

    /// The variables that a key gives values to, in natural units: one of `declared`, or the fields of a struct. Each
    /// comes with the words that it has until then, and keeps those of any element that is not given.
    pub(super) fn assigned<'p>(
        &mut self,
        entry: &Entry<'_, '_>,
        what: &str,
        declared: &[Declared<'p>],
        scope: Scope<'_>,
    ) -> Vec<(&'p tree::Variable, Vec<i32>)> {
        let mut assignment = Assignment { declared, scope, given: BTreeMap::new() };
        self.member(entry, what, "", &[], &mut assignment);
        assignment.given.into_iter().map(|(at, words)| (declared[at].0, words)).collect()
    }

    /// `prefix` is the dotted name of the struct that has the key, and `indices` choose among the arrays on the way.
    fn member(
        &mut self,
        entry: &Entry<'_, '_>,
        what: &str,
        prefix: &str,
        indices: &[u32],
        assignment: &mut Assignment<'_, '_>,
    ) -> Option<()> {
        let names = assignment.declared.iter().filter_map(|(it, _)| it.name.strip_prefix(prefix));
        let mut choices = Vec::from_iter(names.map(|name| match name == entry.name {
            true => name,
            false => name.split('.').next().unwrap_or(name),
        }));
        choices.dedup();
        self.choose(entry.span.clone(), what, entry.name, choices.into_iter().map(|it| (it, ())))?;
        self.whole(entry.item, &format!("{prefix}{}", entry.name), indices, assignment)
    }

    fn whole(
        &mut self,
        item: &Item<'_>,
        name: &str,
        indices: &[u32],
        assignment: &mut Assignment<'_, '_>,
    ) -> Option<()> {
        let Assignment { declared, scope, .. } = *assignment;
        if let Some(at) = declared.iter().position(|(variable, _)| variable.name == name) {
            let (variable, usual) = declared[at];
            let (outer, inner) = variable.dimensions.split_at(indices.len());
            let group = scope.program.group(variable).map(Group::from);
            let element = Element { value_type: variable.scalar.stored_as, group: group.as_ref() };
            let words = self.array(item, element, inner, scope)?;
            let position = outer.iter().zip(indices).fold(0, |sum, (length, at)| sum * length + at);
            let all = assignment.given.entry(at).or_insert_with(|| usual.to_vec());
            all.resize(variable.words() as usize, 0);
            all[position as usize * words.len()..][..words.len()].copy_from_slice(&words);
            return Some(());
        }
        let Some(list) = item.get_ref().as_array() else {
            let (entries, prefix) = (self.entries(item)?, format!("{name}."));
            let fields =
                entries.iter().map(|it| self.member(it, "field", &prefix, indices, assignment));
            return all(fields).map(drop);
        };
        let leaves = declared.iter().filter(|(leaf, _)| part_of(&leaf.name, name).is_some());
        let lengths =
            BTreeSet::from_iter(leaves.map(|(leaf, _)| leaf.dimensions.get(indices.len())));
        let [Some(&length)] = Vec::from_iter(lengths)[..] else {
            return self.mismatch(item, "a table");
        };
        if list.len() != length as usize {
            return self.refuse(item.span(), format_args!("expected a list of {length}"), "");
        }
        let elements = (0..).zip(list.iter());
        all(elements.map(|(at, it)| self.whole(it, name, &[indices, &[at]].concat(), assignment)))
            .map(drop)
    }

    fn array(
        &mut self,
        item: &Item<'_>,
        scalar: Element<'_>,
        dimensions: &[u32],
        scope: Scope<'_>,
    ) -> Option<Vec<i32>> {
        let Some((&length, inner)) = dimensions.split_first() else {
            return Some(vec![self.scalar(item, scalar, scope)?]);
        };
        let Some(list) = item.get_ref().as_array().filter(|list| list.len() == length as usize)
        else {
            return self.refuse(item.span(), format_args!("expected a list of {length}"), "");
        };
        Some(all(list.iter().map(|element| self.array(element, scalar, inner, scope)))?.concat())
    }

    fn scalar(&mut self, item: &Item<'_>, scalar: Element<'_>, scope: Scope<'_>) -> Option<i32> {
        if scalar.value_type == ValueType::Ref {
            return self.body_number(item, scope.bodies);
        }
        let Some(group) = scalar.group else { return self.word(item, scalar.value_type) };
        if !group.is_flags {
            return self.named(item, group, scalar.value_type);
        }
        let flags = reader::elements(Some(item)).iter();
        let flags = all(flags.map(|flag| self.named(flag, group, scalar.value_type)))?;
        Some(flags.into_iter().fold(0, |set, flag| set | flag))
    }

    /// A number, or a string of members as the tools show them.
    fn named(&mut self, item: &Item<'_>, group: &Group, value_type: ValueType) -> Option<i32> {
        let word = match item.get_ref().as_str() {
            Some(text) => parse_named(group, value_type, text),
            None => parse_named(group, value_type, &self.spelling(item, value_type)?),
        };
        word.map_or_else(|problem| self.refuse(item.span(), problem, ""), Some)
    }

    /// As [`choose`](Self::choose), but a name that differs only in case will do.
    pub fn choose_in_any_case<'n, T>(
        &mut self,
        item: &Item<'_>,
        what: &str,
        name: &'n str,
        choices: impl Iterator<Item = (&'n str, T)> + Clone,
    ) -> Option<T> {
        let known = || choices.clone().map(|(known, _)| known);
        let spelling = known()
            .find(|&known| known == name)
            .or_else(|| known().find(|known| known.eq_ignore_ascii_case(name)));
        self.choose(item.span(), what, spelling.unwrap_or(name), choices)
    }

    /// A ref is a body's number from 1, or 0 for none.
    fn body_number(&mut self, item: &Item<'_>, bodies: usize) -> Option<i32> {
        let number = self.word(item, ValueType::U16)?;
        if number as usize > bodies {
            let help = format!("a ref counts {bodies} bodies from 1, and 0 is none");
            return self.refuse(item.span(), format_args!("there is no body {number}"), &help);
        }
        Some(number)
    }
}
