//! TOML values as a program's words.

use camwheel_compiler::{
    tree::{self, Program},
    vocabulary::Group,
};
use camwheel_runtime::ValueType;
use toml::de::DeValue;

use super::reader::{self, Item, Reader};
use crate::program::{Scalar, parse_named};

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

/// The type of each word of a variable.
#[derive(Clone, Copy)]
struct Element<'a> {
    value_type: ValueType,
    group: Option<&'a Group>,
}

impl Reader<'_, '_> {
    /// A number or a truth value that must fit its type.
    pub fn word(&mut self, item: &Item<'_>, value_type: ValueType) -> Option<i32> {
        let text = match item.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or_else(|_| whole.to_string(), |value| value.to_string()),
            DeValue::Float(number) => number.as_str().to_owned(),
            DeValue::Boolean(truth) => truth.to_string(),
            _ if value_type == ValueType::Bool => return self.mismatch(item, "`true` or `false`"),
            _ => return self.mismatch(item, "a number"),
        };
        match Scalar::parse(value_type, &text) {
            Ok(scalar) => Some(scalar.word),
            Err(problem) => self.refuse(item.span(), problem, ""),
        }
    }

    /// The number under a key, if the table has it.
    pub fn number(&mut self, table: &Item<'_>, key: &str, value_type: ValueType) -> Option<u32> {
        self.word(reader::get(table, key)?, value_type).map(i32::cast_unsigned)
    }

    /// The truth value under a key, if the table has it.
    pub fn truth(&mut self, table: &Item<'_>, key: &str) -> Option<bool> {
        self.number(table, key, ValueType::Bool).map(|word| word != 0)
    }

    /// A variable's value, in natural units.
    pub(super) fn words(
        &mut self,
        item: &Item<'_>,
        variable: &tree::Variable,
        scope: Scope<'_>,
    ) -> Option<Vec<i32>> {
        let group = scope.program.group(variable).map(Group::from);
        let element = Element { value_type: variable.scalar.stored_as, group: group.as_ref() };
        self.array(item, element, &variable.dimensions, scope)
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
        let Some(text) = item.get_ref().as_str() else { return self.word(item, value_type) };
        let word = parse_named(group, value_type, text);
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
