//! The numbers that name a HERC's pieces, and tables that they index.

use core::ops::{Index, IndexMut};

macro_rules! bounded_id {
    ($(#[$doc:meta])* $name:ident, $count:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// How many there can be.
            pub const COUNT: usize = $count;

            /// The one with this number, if it is in range.
            pub fn new(number: impl TryInto<u8>) -> Option<Self> {
                number.try_into().ok().filter(|&number| number < $count).map(Self)
            }

            /// Its number.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// All, in ascending order.
            pub fn all() -> impl Iterator<Item = Self> + Clone {
                (0..$count).map(Self)
            }
        }
    };
}

macro_rules! table {
    ($(#[$doc:meta])* $name:ident, $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name<T>(pub [T; $id::COUNT]);

        #[allow(clippy::indexing_slicing, reason = "an id is always below its count")]
        impl<T> Index<$id> for $name<T> {
            type Output = T;

            fn index(&self, id: $id) -> &T {
                &self.0[id.index()]
            }
        }

        #[allow(clippy::indexing_slicing, reason = "an id is always below its count")]
        impl<T> IndexMut<$id> for $name<T> {
            fn index_mut(&mut self, id: $id) -> &mut T {
                &mut self.0[id.index()]
            }
        }
    };
}

bounded_id!(
    /// An armoured piece of the body, or a weapon.
    SectionId, 28
);
bounded_id!(
    /// A system behind the armour.
    InternalId, 21
);
bounded_id!(
    /// A place for a weapon.
    EquipmentSlot, 9
);
bounded_id!(
    /// A record of `WEAPONS.DAT`.
    WeaponId, 17
);
bounded_id!(
    /// A piece of the model that is drawn intact, damaged or not at all.
    CellId, 128
);
table!(
    /// A value for each section.
    BySection, SectionId
);
table!(
    /// A value for each internal.
    ByInternal, InternalId
);

const FIRST_WEAPON_SECTION: u8 = 19;
const FIRST_WEAPON_INTERNAL: u8 = 12;

impl SectionId {
    /// Front and rear.
    pub const COCKPIT: [Self; 2] = [Self(0), Self(1)];
    /// Left and right.
    pub const UPPER_LEGS: [Self; 2] = [Self(7), Self(8)];
    /// Left and right.
    pub const REAR_UPPER_LEGS: [Self; 2] = [Self(13), Self(14)];

    /// The slot whose weapon this section is, if it is one.
    pub fn slot(self) -> Option<EquipmentSlot> {
        self.0.checked_sub(FIRST_WEAPON_SECTION).map(EquipmentSlot)
    }
}

impl InternalId {
    /// Left and right.
    pub const LEG_ACTUATORS: [Self; 2] = [Self(0), Self(1)];
    /// The reactor.
    pub const ENGINE: Self = Self(5);
    /// Whose loss is fatal.
    pub const PILOT: Self = Self(9);
    /// Left and right.
    pub const REAR_LEG_ACTUATORS: [Self; 2] = [Self(10), Self(11)];
}

impl EquipmentSlot {
    /// The section of its weapon.
    pub const fn section(self) -> SectionId {
        SectionId(FIRST_WEAPON_SECTION + self.0)
    }

    /// The mechanism of its weapon.
    pub const fn internal(self) -> InternalId {
        InternalId(FIRST_WEAPON_INTERNAL + self.0)
    }
}

impl WeaponId {
    /// What a list of equipment has for an empty slot.
    pub const EMPTY: i16 = 17;

    /// How it fires, whatever its record holds.
    pub const fn class(self) -> WeaponClass {
        match self.0 {
            0..=2 | 9..=11 | 16 => WeaponClass::Rounds,
            3 => WeaponClass::Elf,
            5 => WeaponClass::Grenade,
            13 => WeaponClass::Ecm,
            _ => WeaponClass::Energy,
        }
    }
}

/// How a weapon fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponClass {
    /// From a magazine.
    Rounds,
    /// From a capacitor.
    Energy,
    /// From a capacitor, in bursts.
    Elf,
    /// It spends rounds, and launches nothing.
    Grenade,
    /// It jams, and never fires.
    Ecm,
}

/// A jointed part of the model. A negative one is the actor itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartId(pub i16);

impl PartId {
    /// No part: the actor itself.
    pub const ACTOR: Self = Self(-1);
}

/// A set of sections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sections(u32);

impl Sections {
    /// Whether the section is in the set.
    pub const fn contains(self, section: SectionId) -> bool {
        self.0 >> section.0 & 1 != 0
    }

    /// Whether `other` has all of these.
    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    /// Adds a section, and tells whether it is new.
    pub const fn insert(&mut self, section: SectionId) -> bool {
        let is_new = !self.contains(section);
        self.0 |= 1 << section.0;
        is_new
    }

    /// Takes a section out.
    pub const fn remove(&mut self, section: SectionId) {
        self.0 &= !(1 << section.0);
    }

    /// The members, in ascending order.
    pub fn iter(self) -> impl Iterator<Item = SectionId> {
        SectionId::all().filter(move |&section| self.contains(section))
    }

    pub(super) const fn to_word(self) -> i32 {
        self.0 as i32
    }

    pub(super) fn from_word(word: i32) -> Option<Self> {
        (word >> SectionId::COUNT == 0).then_some(Self(word as u32))
    }
}

impl FromIterator<SectionId> for Sections {
    fn from_iter<I: IntoIterator<Item = SectionId>>(sections: I) -> Self {
        Self(sections.into_iter().fold(0, |bits, section| bits | 1 << section.0))
    }
}
