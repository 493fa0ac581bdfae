//! Shows a word by its type, with the names that the debug data has for it.

use super::json::{Json, Printable};
use crate::{Fixed, World};
use camwheel_vm::{Ref, ValueType};
use core::fmt;

/// `described` is a type's name and, for an enum or a flag set, its place in the vocabulary.
pub(super) fn write_value(
    debug: Json<'_>,
    world: &World<'_>,
    described: Json<'_>,
    word: i32,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut parts = described.elements();
    let name = parts.next().and_then(Json::text);
    let is_named = |found: &ValueType| name.is_some_and(|name| name.is(found.name()));
    let value_type = ValueType::ALL.iter().copied().find(is_named).unwrap_or(ValueType::I32);
    let group = parts
        .next()
        .and_then(Json::number)
        .and_then(|index| debug.member("vocabulary")?.member("groups")?.elements().nth(index));
    let members = || {
        let listed = group.and_then(|group| group.member("members"));
        listed.into_iter().flat_map(Json::elements).map(Json::elements).map_while(|mut member| {
            Some((Printable(member.next()?.text()?), member.next()?.number::<i32>()?))
        })
    };
    let is_flags = group.and_then(|group| group.member("is_flags")).is_some_and(Json::is_true);
    match (members().find(|&(_, member)| member == word), value_type) {
        (Some((name, _)), _) => write!(out, "{name}"),
        _ if is_flags && word != 0 => write_flags(members(), value_type, word, out),
        (_, ValueType::Bool) => write!(out, "{}", word != 0),
        (_, ValueType::U32) => write!(out, "{}", word.cast_unsigned()),
        (_, ValueType::Fixed) => write!(out, "{}", Fixed::from_bits(word)),
        (_, ValueType::Ref) => match world.pool().slot_of(Ref::from_word(word)) {
            Some(slot) => write!(out, "slot {}", slot.0),
            None => out.write_str("none"),
        },
        _ => write!(out, "{word}"),
    }
}

/// Each member that is wholly set and adds a bit, then the bits that have no name.
fn write_flags<'a>(
    members: impl Iterator<Item = (Printable<'a>, i32)>,
    value_type: ValueType,
    word: i32,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let width = match value_type {
        ValueType::I8 => 0xFF,
        ValueType::I16 => 0xFFFF,
        _ => !0,
    };
    let (mut unnamed, mut separator) = (word & width, "");
    for (name, bits) in members.filter(|&(_, bits)| word & bits == bits) {
        if unnamed & bits != 0 {
            write!(out, "{separator}{name}")?;
            (unnamed, separator) = (unnamed & !bits, " | ");
        }
    }
    if unnamed == 0 { Ok(()) } else { write!(out, "{separator}{unnamed:#X}") }
}
