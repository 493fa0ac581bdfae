//! Types: how they are written, and which may be stored in which.

use camwheel_vm::ValueType;

use super::declarations::Symbol;
use super::{Checker, fold};
use crate::help::{Edit, Help};
use crate::limits::{MAX_ARRAY_WORDS, MAX_DIMENSIONS};
use crate::source::Span;
use crate::syntax::ast::{Annotation, Element, Name, Term};
use crate::tree::{Expression, Scalar};

const BUILT_IN: [(&str, ValueType); 9] = [
    ("bool", ValueType::Bool),
    ("i8", ValueType::I8),
    ("u8", ValueType::U8),
    ("i16", ValueType::I16),
    ("u16", ValueType::U16),
    ("i32", ValueType::I32),
    ("u32", ValueType::U32),
    ("fixed", ValueType::Fixed),
    ("ref", ValueType::Ref),
];

/// What can have fields of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Controller(u32),
    Behaviour(u32),
}

/// What tells a type from the others that are stored in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nature {
    Plain,
    /// Of this group.
    Flags(u32),
    /// An enum that names no integer type, and its group.
    Enum(u32),
    Ref(Owner),
    /// The `self` of a function, which is whatever its callers' is.
    Caller,
    Struct {
        index: u32,
        words: u16,
    },
    /// A function as a value, and its signature.
    Function(u32),
}

/// A word, a struct or an array. A value keeps its narrow type until it is operated on, which saves wrapping it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub stored_as: ValueType,
    pub nature: Nature,
    /// Outermost first, then zeros.
    lengths: [u16; MAX_DIMENSIONS],
}

impl Default for Type {
    fn default() -> Self {
        Self::REF
    }
}

impl Type {
    pub const BOOL: Self = Self::plain(ValueType::Bool);
    pub const I32: Self = Self::plain(ValueType::I32);
    pub const U32: Self = Self::plain(ValueType::U32);
    pub const FIXED: Self = Self::plain(ValueType::Fixed);
    pub const REF: Self = Self::plain(ValueType::Ref);
    pub const KIND: Self = Self::plain(ValueType::U16);
    pub const STATE: Self = Self::plain(ValueType::U8);
    pub const ANGLE: Self = Self::plain(ValueType::U16);

    pub const fn plain(stored_as: ValueType) -> Self {
        Self { stored_as, nature: Nature::Plain, lengths: [0; MAX_DIMENSIONS] }
    }

    pub const fn with(self, nature: Nature) -> Self {
        Self { nature, ..self }
    }

    /// An array of this many of it.
    pub fn repeated(mut self, length: u32) -> Self {
        self.lengths.rotate_right(1);
        self.lengths[0] = length as u16;
        self
    }

    pub fn built_in(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|(known, _)| *known == name).map(|&(_, stored)| Self::plain(stored))
    }

    pub fn is_array(self) -> bool {
        self.lengths[0] != 0
    }

    pub fn is_flags(self) -> bool {
        matches!(self.nature, Nature::Flags(_)) && !self.is_array()
    }

    pub fn is_enum(self) -> bool {
        matches!(self.nature, Nature::Enum(_)) && !self.is_array()
    }

    pub fn is_function(self) -> bool {
        matches!(self.nature, Nature::Function(_)) && !self.is_array()
    }

    pub fn is_ref(self) -> bool {
        self.stored_as == ValueType::Ref && !self.is_array()
    }

    pub fn is_struct(self) -> bool {
        matches!(self.nature, Nature::Struct { .. }) && !self.is_array()
    }

    /// Whether it is an array or a struct, and so not handled as one word.
    pub fn is_compound(self) -> bool {
        self.is_array() || self.is_struct()
    }

    pub fn is_integer(self) -> bool {
        matches!(self.widened(), Self::I32 | Self::U32)
    }

    pub fn is_number(self) -> bool {
        self.is_integer() || self == Self::FIXED
    }

    /// The type that operators see, and that a variable takes from its first value.
    pub fn widened(self) -> Self {
        use ValueType::{I8, I16, U8, U16};
        if self.nature == Nature::Caller {
            return self.with(Nature::Plain);
        }
        let is_narrow = matches!(self.stored_as, I8 | U8 | I16 | U16);
        if is_narrow && self == Self::plain(self.stored_as) { Self::I32 } else { self }
    }

    pub fn dimensions(self) -> impl DoubleEndedIterator<Item = u32> {
        self.lengths.into_iter().filter(|&length| length != 0).map(u32::from)
    }

    pub fn words(self) -> usize {
        let each = if let Nature::Struct { words, .. } = self.nature { words.into() } else { 1 };
        self.dimensions().product::<u32>() as usize * each
    }

    /// An array's element type and length.
    pub fn element(mut self) -> Option<(Self, u32)> {
        let length = std::mem::take(&mut self.lengths[0]);
        self.lengths.rotate_left(1);
        (length != 0).then_some((self, length.into()))
    }

    /// The type without its arrays.
    pub fn word(self) -> Self {
        Self { lengths: [0; MAX_DIMENSIONS], ..self }
    }

    /// The least and greatest number that a word of this type stands for.
    pub fn bounds(self) -> (i64, i64) {
        match self.stored_as {
            ValueType::Bool => (0, 1),
            ValueType::I8 => (i8::MIN.into(), i8::MAX.into()),
            ValueType::U8 => (0, u8::MAX.into()),
            ValueType::I16 => (i16::MIN.into(), i16::MAX.into()),
            ValueType::U16 => (0, u16::MAX.into()),
            ValueType::U32 => (0, u32::MAX.into()),
            _ => (i32::MIN.into(), i32::MAX.into()),
        }
    }

    pub fn holds(self, number: i64) -> bool {
        (self.bounds().0..=self.bounds().1).contains(&number)
    }

    /// The number that `word` stands for.
    pub fn number(self, word: i32) -> i64 {
        if self.stored_as == ValueType::U32 { (word as u32).into() } else { word.into() }
    }

    /// Whether a value of this type may be stored in a place of type `place`.
    pub fn fits(self, place: Self) -> bool {
        let (from, to) = (self.word(), place.word());
        self.lengths == place.lengths
            && (from.widened() == to
                || (from.is_ref() && to == Self::REF)
                || (from.is_integer() && to.is_integer() && to.widened() != to))
    }

    /// Whether a place of that type holds every number of this one.
    pub fn always_fits(self, place: Self) -> bool {
        let (least, greatest) = self.bounds();
        place.holds(least) && place.holds(greatest)
    }

    /// Cuts a word of this type to fit `place`, unless it always does.
    pub fn wrap(self, word: Expression, place: Self) -> Expression {
        if self.always_fits(place) { word } else { fold::wrap(place.stored_as, word) }
    }

    pub fn scalar(self) -> Scalar {
        let group = match self.nature {
            Nature::Flags(group) | Nature::Enum(group) => Some(group as usize),
            _ => None,
        };
        Scalar { stored_as: self.stored_as, group }
    }
}

/// What to write for a type of another language, where the nearest spelling would mislead.
fn counterpart(name: &str) -> Option<&'static str> {
    Some(match name.to_ascii_lowercase().trim_end_matches("_t") {
        "f16" | "f32" | "f64" | "f128" | "float" | "float32" | "float64" | "double" | "real"
        | "number" => {
            "there are no floats: use `fixed`, which is 16.16 and takes literals such as `0.25`"
        }
        "i64" | "i128" | "int64" | "long" => "the widest integers have 32 bits: use `i32`",
        "u64" | "u128" | "uint64" | "ulong" => "the widest integers have 32 bits: use `u32`",
        "int" | "integer" | "isize" | "int32" | "s32" => "use `i32`",
        "uint" | "unsigned" | "usize" | "size" | "uint32" => "use `u32`",
        "short" | "int16" | "s16" => "use `i16`",
        "ushort" | "uint16" => "use `u16`",
        "sbyte" | "int8" | "s8" => "use `i8`",
        "byte" | "char" | "uint8" => "use `u8`",
        "boolean" => "use `bool`",
        "str" | "string" => "a string is not a value: name the choices with an `enum`",
        "entity" => "any entity is held in a `ref`",
        _ => return None,
    })
}

impl<'a> Checker<'a> {
    pub(super) fn resolve_type(&mut self, annotation: &'a Annotation) -> Option<Type> {
        let mut ty = match &annotation.element {
            Element::Named(name) => self.named_type(name),
            Element::Ref(owner) => self.named_ref(owner),
            Element::Function(parameters, result) => {
                self.function_type(parameters, result.as_deref())
            }
        };
        for length in &annotation.lengths {
            let length = self.array_length(length);
            ty = ty.zip(length).and_then(|(ty, length)| self.array_of(ty, length, annotation.span));
        }
        ty
    }

    /// The type of a field, a global or an input, which starts at zero and is saved.
    pub(super) fn state_type(&mut self, annotation: &'a Annotation) -> Option<Type> {
        let ty = self.resolve_type(annotation)?;
        self.refuse_functions(ty, annotation.span);
        self.refuse_memberless_zero(ty, annotation.span);
        Some(ty)
    }

    fn named_type(&mut self, name: &Name) -> Option<Type> {
        if let Some(ty) = Type::built_in(&name.text) {
            return Some(ty);
        }
        let otherwise = match (self.symbol(&name.text, name.span), counterpart(&name.text)) {
            (Some(Symbol::Group(group)), _) => return Some(self.declared.groups[group].ty),
            (Some(Symbol::Struct(index)), _) => return self.struct_type(index, name.span),
            (None, Some(help)) => {
                return self.unknown("type", &name.text, name.span, help, |_| Vec::new());
            }
            (Some(Symbol::Controller(_) | Symbol::Behaviour(_)), _) => {
                let help = format!("an entity is held in a `ref`, or in a `ref {}`", name.text);
                return self.unknown("type", &name.text, name.span, &help, |_| Vec::new());
            }
            _ => {
                "the types are bool, i8, u8, i16, u16, i32, u32, fixed, ref, flag sets, enums and structs"
            }
        };
        self.unknown("type", &name.text, name.span, otherwise, |checker| {
            let groups =
                checker.declared.groups.iter().map(|group| group.syntax.name.text.as_str());
            let structs = checker.declared.structs.iter().map(|it| it.name);
            groups.chain(structs).chain(BUILT_IN.map(|(name, _)| name)).collect()
        })
    }

    pub(super) fn array_length(&mut self, term: &'a Term) -> Option<usize> {
        match self.constant_integer(term, None, "an array's length")? {
            length @ 1.. => Some(length as usize),
            _ => self.report.fail(term.span, "an array cannot be empty", "give it a length from 1"),
        }
    }

    pub(super) fn array_of(&mut self, element: Type, length: usize, span: Span) -> Option<Type> {
        const HELP: &str = "split it into several arrays";
        let inner = self.leaves(element).iter().map(|leaf| leaf.ty.dimensions().count()).max();
        let dimensions = inner.unwrap_or_default() + 1;
        self.report.within(span, dimensions, MAX_DIMENSIONS, "dimensions in an array", HELP)?;
        let words = element.words().saturating_mul(length);
        self.report.within(span, words, MAX_ARRAY_WORDS, "words in an array", HELP)?;
        Some(element.repeated(length as u32))
    }

    /// A type as it is written.
    pub(super) fn spell(&self, ty: Type) -> String {
        let word = match ty.nature {
            Nature::Flags(group) | Nature::Enum(group) => {
                self.declared.groups[group as usize].syntax.name.text.clone()
            }
            Nature::Ref(owner) => format!("ref {}", self.owner_name(owner)),
            Nature::Struct { index, .. } => self.declared.structs[index as usize].name.to_owned(),
            Nature::Function(signature) => self.spell_function_type(signature),
            Nature::Plain | Nature::Caller => ty.stored_as.name().to_owned(),
        };
        ty.dimensions().rev().fold(word, |inner, length| format!("[{inner}; {length}]"))
    }

    pub(super) fn mismatch<T>(&mut self, span: Span, expected: Type, found: Type) -> Option<T> {
        let text = self.conversion_help(expected, found);
        let help = match expected.is_number() && found.is_number() {
            true => Help::with(text, Edit::Convert(self.spell(expected))),
            false => text.into(),
        };
        let (expected, found) = (self.spell(expected), self.spell(found.widened()));
        self.report.fail(span, format!("expected `{expected}`, found `{found}`"), help)
    }

    pub(super) fn conversion_help(&self, to: Type, from: Type) -> String {
        let name = self.spell(to);
        match to {
            _ if to.is_array() || from.is_array() => {
                "an array goes where one of the same length and type is wanted; `a[i]` is one element".into()
            }
            _ if to.is_struct() => format!("make one with `{name} {{ … }}`"),
            _ if from.is_struct() => "take one of its fields with `.name`".into(),
            _ if to.is_function() => "name a function with those parameters and that result".into(),
            _ if from.is_function() => "call it, or compare it with `none`".into(),
            _ if to.is_enum() => format!("name a member, `{name}.…`, or convert a number with `as {name}`"),
            _ if to.is_ref() && from.is_ref() => format!(
                "`as {name}` gives `none` for any other kind; a variable for any entity is declared with `: ref`"
            ),
            Type::BOOL if from.is_ref() => "compare it with `none`, or call `alive(…)`".into(),
            Type::BOOL if from.is_flags() => "test it with `.has(…)` or `.any(…)`".into(),
            Type::BOOL => "compare it, as in `!= 0`".into(),
            _ if to.is_ref() => "a `ref` comes from `self`, `spawn(…)`, `none` or another `ref`".into(),
            _ if from.is_ref() => "a `ref` is not a number: read one of its fields".into(),
            _ if from == Type::FIXED && to.is_integer() => {
                format!("`as {name}` rounds it down; `bits(…)` gives its raw word")
            }
            _ if from.is_integer() || to.is_integer() => format!("convert it with `as {name}`"),
            _ => format!("convert it with `as i32 as {name}`"),
        }
    }
}
