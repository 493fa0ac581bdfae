//! The names that a program gives to values, as its debug data holds them.

use camwheel_vm::ValueType;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_EXPANDED_WORDS;
use crate::symbols::own_field_name;
use crate::tree::{ConstantGroup, Program, Signature, Variable};

/// A program's enums, flag sets and constants, and what is of each enum or flag set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Vocabulary {
    /// The enums and flag sets.
    pub groups: Vec<Group>,
    /// The `const`s.
    pub constants: Vec<NamedConstant>,
    /// Each field that is of a group, by its first word and in that order.
    pub fields: Vec<(u16, GroupId)>,
    /// The same for packed fields and controllers' own, which share words: by their symbols' names, and in that order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub named_fields: Vec<(String, GroupId)>,
    /// The same for globals, inputs and params.
    pub globals: Vec<(u16, GroupId)>,
    /// The same for events' parameters, by the event's number and the parameter's position.
    pub parameters: Vec<((u16, u8), GroupId)>,
    /// The same for exports' parameters.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<((u16, u8), GroupId)>,
}

/// An index into a program's enums and flag sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GroupId(pub usize);

/// An enum or a flag set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// As written.
    pub name: String,
    /// True for `flags`.
    pub is_flags: bool,
    /// True for an enum that is a type of its own, and so holds nothing but its members.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_own_type: bool,
    /// Its integer type.
    #[serde(rename = "type", with = "by_name")]
    pub value_type: ValueType,
    /// Each member's name and word, in source order.
    pub members: Vec<(String, i32)>,
}

/// A `const`, which may be an array.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NamedConstant {
    /// As written.
    pub name: String,
    /// The type of each word.
    #[serde(rename = "type", with = "by_name")]
    pub value_type: ValueType,
    /// The enum or flag set that each word is of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupId>,
    /// Array lengths, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dimensions: Vec<u32>,
    /// Its value.
    pub words: Vec<i32>,
}

impl Vocabulary {
    pub(crate) fn of(program: &Program) -> Self {
        let placed = |variable: &Variable| {
            Some((variable.offset as u16, program.group_of(variable.scalar, variable.span)?))
        };
        let whole_words = program.fields.iter().filter(|field| field.first_bit.is_none());
        Self {
            groups: program.groups.iter().map(Group::from).collect(),
            constants: constants(program),
            fields: whole_words.filter_map(placed).collect(),
            named_fields: named_fields(program),
            globals: program.globals.iter().filter_map(|global| placed(&global.variable)).collect(),
            parameters: parameters(program, &program.events),
            arguments: parameters(program, program.exports.iter().map(|export| &export.signature)),
        }
    }

    /// Whether it names nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

fn named_fields(program: &Program) -> Vec<(String, GroupId)> {
    let packed = program.fields.iter().filter(|field| field.first_bit.is_some());
    let own = program.controllers.iter().flat_map(|controller| {
        controller.fields.iter().map(|field| (own_field_name(controller, field), field))
    });
    let fields = packed.map(|field| (field.name.clone(), field)).chain(own);
    let mut named: Vec<(String, GroupId)> = fields
        .filter_map(|(name, field)| Some((name, program.group_of(field.scalar, field.span)?)))
        .collect();
    named.sort_by(|(one, _), (other, _)| one.cmp(other));
    named
}

fn parameters<'a>(
    program: &Program,
    signatures: impl IntoIterator<Item = &'a Signature>,
) -> Vec<((u16, u8), GroupId)> {
    let typed = (0..=u16::MAX).zip(signatures).flat_map(|(number, signature)| {
        let declared = signature.parameters.iter().zip(&signature.parameter_spans);
        (0..).zip(declared).filter_map(move |(position, (&(_, scalar), &span))| {
            Some(((number, position), program.group_of(scalar, span)?))
        })
    });
    typed.collect()
}

fn constants(program: &Program) -> Vec<NamedConstant> {
    // A short source can give one long array many names, so those past a limit are left out.
    let mut words_left = MAX_EXPANDED_WORDS;
    let kept = program.declared_constants.iter().filter(|(_, words)| {
        words.len() == 1
            || words_left.checked_sub(words.len()).inspect(|&left| words_left = left).is_some()
    });
    let named = kept.map(|(constant, words)| NamedConstant {
        name: constant.name.clone(),
        value_type: constant.scalar.stored_as,
        group: program.group_of(constant.scalar, constant.span),
        dimensions: constant.dimensions.clone(),
        words: words.to_vec(),
    });
    named.collect()
}

impl From<&ConstantGroup> for Group {
    fn from(group: &ConstantGroup) -> Self {
        let members = group.members.iter().map(|member| (member.name.clone(), member.value));
        Self {
            name: group.name.clone(),
            is_flags: group.is_flags,
            is_own_type: group.is_own_type,
            value_type: group.stored_as,
            members: members.collect(),
        }
    }
}

/// A type as the source spells it.
mod by_name {
    use camwheel_vm::ValueType;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value_type: &ValueType, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(value_type.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<ValueType, D::Error> {
        let name = String::deserialize(input)?;
        let found = ValueType::ALL.iter().find(|known| known.name() == name);
        found.copied().ok_or_else(|| D::Error::custom(format_args!("there is no type `{name}`")))
    }
}
