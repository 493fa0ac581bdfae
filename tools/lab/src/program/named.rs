//! Words of an enum or a flag set, shown and read by their members' names.

use std::{fmt, sync::Arc};

use camwheel_compiler::vocabulary::Group;
use camwheel_runtime::ValueType;

use super::Scalar;
use crate::suggestion;

/// A word as a person reads it: `RAM`, `SOLID | 0x40`, or as its [`Scalar`] where no name fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    /// The word and its type.
    pub scalar: Scalar,
    /// The enum or flag set that it is of.
    pub group: Option<Arc<Group>>,
}

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = self.scalar.word;
        let Some(group) = &self.group else { return self.scalar.fmt(out) };
        match group.members.iter().find(|&&(_, value)| value == word) {
            Some((name, _)) => out.write_str(name),
            None if group.is_flags && word != 0 => out.write_str(&flags(group, word).join(" | ")),
            None => self.scalar.fmt(out),
        }
    }
}

/// Each member that the word holds and that adds a bit, then the bits that no member names.
fn flags(group: &Group, word: i32) -> Vec<String> {
    let (mut parts, mut unnamed) = (Vec::new(), word);
    for (name, bits) in &group.members {
        if bits & !word == 0 && bits & unnamed != 0 {
            parts.push(name.clone());
            unnamed &= !bits;
        }
    }
    let unnamed = unsigned(group.value_type).wrap(unnamed);
    parts.extend((unnamed != 0).then(|| format!("{unnamed:#X}")));
    parts
}

fn unsigned(value_type: ValueType) -> ValueType {
    match value_type {
        ValueType::I8 => ValueType::U8,
        ValueType::I16 => ValueType::U16,
        ValueType::I32 => ValueType::U32,
        other => other,
    }
}

/// Reads what [`Named`] shows. A member may follow its type's name and a dot, and its case is free.
pub fn parse_named(group: &Group, value_type: ValueType, text: &str) -> Result<i32, String> {
    let parts: Vec<&str> = text.split('|').map(str::trim).collect();
    if parts.len() > 1 && !group.is_flags {
        return Err(format!("`{}` is an enum, so `|` cannot join its members", group.name));
    }
    let number = |text: &str| {
        let as_bits = |problem| match Scalar::parse(unsigned(value_type), text) {
            Ok(bits) if group.is_flags => Ok(value_type.wrap(bits.word)),
            _ => Err(problem),
        };
        let word = Scalar::parse(value_type, text).map(|scalar| scalar.word).or_else(as_bits)?;
        check_member(group, word)
    };
    parts.into_iter().try_fold(0, |word, part| {
        let is_name = part.starts_with(|first: char| first.is_alphabetic() || first == '_');
        Ok(word | if is_name { member(group, part) } else { number(part) }?)
    })
}

/// Reads a word of a type, which may be of an enum or a flag set.
pub(crate) fn parse_word(
    group: Option<&Group>,
    value_type: ValueType,
    text: &str,
) -> Result<i32, String> {
    match group {
        Some(group) => parse_named(group, value_type, text),
        None => Scalar::parse(value_type, text).map(|scalar| scalar.word),
    }
}

/// Refuses a number that an enum which is a type of its own cannot hold.
fn check_member(group: &Group, word: i32) -> Result<i32, String> {
    let is_held = !group.is_own_type || group.members.iter().any(|&(_, member)| member == word);
    is_held.then_some(word).ok_or_else(|| no_member(group, &word.to_string()))
}

fn member(group: &Group, text: &str) -> Result<i32, String> {
    let own = text.split_once('.').filter(|(owner, _)| owner.eq_ignore_ascii_case(&group.name));
    let (name, members) = (own.map_or(text, |(_, name)| name), || group.members.iter());
    let found = members()
        .find(|(known, _)| known == name)
        .or_else(|| members().find(|(known, _)| known.eq_ignore_ascii_case(name)));
    found.map(|&(_, word)| word).ok_or_else(|| no_member(group, name))
}

/// What to say of a name that is none of a group's.
pub fn no_member(group: &Group, name: &str) -> String {
    let hint = suggestion::hint(name, group.members.iter().map(|(known, _)| known.as_str()));
    let hint = hint.unwrap_or_else(|| "it has none".to_owned());
    format!("`{}` has no member `{name}`; {hint}", group.name)
}

#[cfg(test)]
mod tests {
    use camwheel_vm::SlotMask;
    use serde_json::json;

    use super::*;

    fn group(is_flags: bool) -> Arc<Group> {
        let members = json!([["A", 1], ["B", 2], ["BOTH", 3], ["C", 8]]);
        let group = json!({ "name": "G", "is_flags": is_flags, "type": "i8", "members": members });
        Arc::new(serde_json::from_value(group).unwrap())
    }

    fn show(group: &Arc<Group>, word: i32) -> String {
        let scalar = Scalar { value_type: ValueType::I8, word, slot_mask: SlotMask::WIDEST };
        Named { scalar, group: Some(group.clone()) }.to_string()
    }

    #[test]
    fn what_has_no_name_stays_a_number() {
        let shown = |is_flags| [0, 3, 11, 4, -127].map(|word| show(&group(is_flags), word));
        assert_eq!(shown(true), ["0", "BOTH", "A | B | C", "0x4", "A | 0x80"]);
        assert_eq!(shown(false), ["0", "BOTH", "11", "4", "-127"]);
    }

    #[test]
    fn every_word_reads_back_as_it_is_shown() {
        for group in [group(true), group(false)] {
            for word in -128..=127 {
                assert_eq!(parse_named(&group, ValueType::I8, &show(&group, word)), Ok(word));
            }
        }
    }
}
