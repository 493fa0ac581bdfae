//! The types of generated programs. Every program declares the same flag set, enums and structs.

use Type::{Bool, Fixed, Flags, I8, I16, I32, Ref, U8, U16, U32};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    Fixed,
    Ref,
    /// The one flag set, whose members are [`FLAGS`].
    Flags,
    /// A ref to a controller or a behaviour.
    RefTo(Group),
    Enum(&'static Enum),
    Struct(&'static Struct),
    /// Its word is the function's index plus one.
    Function(&'static Signature),
}

/// Some kinds of entity, by an index into the program's list of such things.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Group {
    #[default]
    Everyone,
    Controller(usize),
    Behaviour(usize),
    Pool(usize),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Enum {
    pub name: &'static str,
    pub members: &'static [(&'static str, i32)],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Struct {
    pub name: &'static str,
    pub members: &'static [Member],
}

#[derive(Debug, PartialEq, Eq)]
pub struct Member {
    pub name: &'static str,
    pub shape: Shape<'static>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Signature {
    pub parameters: &'static [Type],
    pub results: &'static [Type],
    pub has_self: bool,
}

/// A type, or an array of it. Its words go element by element, which is not how the compiler keeps structs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape<'a> {
    pub of: Type,
    /// Outermost first.
    pub dimensions: &'a [usize],
}

pub const FLAGS: [(&str, i32); 3] = [("LOW", 0x01), ("MIDDLE", 0x20), ("HIGH", 0x8000)];

/// Its members count from 0, so it can be an index.
pub const MODE: Type =
    Type::Enum(&Enum { name: "Mode", members: &[("IDLE", 0), ("CHASE", 1), ("FLEE", 2)] });
const SPARSE: Type = Type::Enum(&Enum {
    name: "Sparse",
    members: &[("BELOW", -2), ("NEAR", -1), ("ZERO", 0), ("FIVE", 5), ("SIX", 6), ("FAR", 300)],
});
pub const ENUMS: [Type; 2] = [MODE, SPARSE];

macro_rules! record {
    ($name:literal, $($member:ident: $of:ident $([$length:literal])*),+) => {
        Type::Struct(&Struct {
            name: $name,
            members: &[$(Member {
                name: stringify!($member),
                shape: Shape { of: $of, dimensions: &[$($length),*] },
            }),+],
        })
    };
}

/// It comes with `math`.
pub const VECTOR: Type = record!("Vec2", x: Fixed, y: Fixed);
const SINGLE: Type = record!("Single", only: I8);
const POINT: Type = record!("Point", x: I32, y: I16, z: U8);
const GUN: Type = record!("Gun", shots: U8, is_hot: Bool, mode: MODE, rate: U32);
/// The structs that any variable may have.
pub const STRUCTS: [Type; 8] = [
    VECTOR,
    SINGLE,
    POINT,
    GUN,
    record!("Body", mass: I8, at: VECTOR, spin: I16[2]),
    record!("Link", marks: Bool[3], to: Ref, mask: Flags),
    record!("Squad", points: POINT[2], tag: U16, odd: SPARSE),
    record!("Grid", cells: U8[2][2], leads: SINGLE[2]),
];

pub const ACTION: Type =
    Type::Function(&Signature { parameters: &[I32], results: &[I32], has_self: true });
pub const SIGNATURES: [Type; 4] = [
    ACTION,
    Type::Function(&Signature { parameters: &[], results: &[], has_self: true }),
    Type::Function(&Signature { parameters: &[U8, Fixed], results: &[I16], has_self: false }),
    Type::Function(&Signature { parameters: &[POINT, Ref], results: &[VECTOR], has_self: false }),
];
/// A row of a table of actions.
pub const STEP: Type = record!("Step", tics: I8, action: ACTION, next: U8);

impl Type {
    /// The type of a value that is read from a place of this type.
    pub fn widened(self) -> Self {
        if matches!(self, I8 | U8 | I16 | U16) { I32 } else { self }
    }

    /// What a place of this type keeps of a word.
    pub fn wrap(self, word: i32) -> i32 {
        match self {
            Bool => word & 1,
            I8 => (word as i8).into(),
            U8 => (word as u8).into(),
            I16 => (word as i16).into(),
            U16 | Flags => (word as u16).into(),
            _ => word,
        }
    }

    /// The number that a word of this type stands for, unscaled.
    pub fn number(self, word: i32) -> i64 {
        if self == U32 { word.cast_unsigned().into() } else { word.into() }
    }

    /// The entities that it may name, if it is a ref.
    pub fn group(self) -> Option<Group> {
        match self {
            Ref => Some(Group::Everyone),
            Self::RefTo(group) => Some(group),
            _ => None,
        }
    }

    /// None, unless it is a struct.
    pub fn members(self) -> &'static [Member] {
        if let Self::Struct(declared) = self { declared.members } else { &[] }
    }

    pub fn is_struct(self) -> bool {
        matches!(self, Self::Struct(_))
    }

    pub fn words(self) -> usize {
        self.words_before(self.members().len()).max(1)
    }

    /// Where a member begins.
    pub fn words_before(self, member: usize) -> usize {
        self.members()[..member].iter().map(|member| member.shape.words()).sum()
    }

    /// The type of each of its words.
    pub fn word_types(self) -> Vec<Self> {
        match self.members() {
            [] => vec![self],
            members => members.iter().flat_map(|member| member.shape.word_types()).collect(),
        }
    }

    /// Whether any of its words is of such a type.
    pub fn holds(self, is_wanted: impl Fn(Self) -> bool) -> bool {
        self.word_types().into_iter().any(is_wanted)
    }
}

impl Group {
    pub fn ref_type(self) -> Type {
        match self {
            Self::Everyone | Self::Pool(_) => Ref,
            _ => Type::RefTo(self),
        }
    }
}

impl Shape<'_> {
    pub fn elements(self) -> usize {
        self.dimensions.iter().product()
    }

    pub fn words(self) -> usize {
        self.of.words() * self.elements()
    }

    pub fn word_types(self) -> Vec<Type> {
        self.of.word_types().repeat(self.elements())
    }

    /// That of an array's elements.
    pub fn element(self) -> Self {
        Self { dimensions: &self.dimensions[1..], ..self }
    }
}
