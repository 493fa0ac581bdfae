//! Why a chassis is refused.

use core::fmt;

/// Data on which the original divides by zero or reads out of bounds. Records are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is explained by its message, below")]
pub enum FitError {
    TooManyInternals { count: usize },
    TooManySections { count: usize },
    NoSuchSlot { mount: usize, slot: i8 },
    NoSuchWeapon { slot: usize, weapon: i16 },
    WeaponWithoutInternals { weapon: usize },
    NegativeWeight { section: usize },
    WeightsTooLarge { section: usize },
    NoSuchInternal { section: usize, internal: i16 },
    NoSuchParent { section: usize, parent: i8 },
    NoSuchCell { section: usize },
    SectionWithoutCapacity { section: usize },
    InternalWithoutCapacity { internal: usize },
    NoSuchSection { list: usize, section: i16 },
    NoCollisionList { section: usize },
    PartNotPosed { part: i16 },
}

impl FitError {
    /// The kind of file to mend, such as `DMG`. None if the equipment or the pose is at fault.
    pub fn file(&self) -> Option<&'static str> {
        match self {
            Self::NoSuchWeapon { .. } | Self::PartNotPosed { .. } => None,
            Self::NoSuchSlot { .. } => Some("GL"),
            Self::WeaponWithoutInternals { .. } => Some("WEAPONS"),
            Self::NoSuchSection { .. } | Self::NoCollisionList { .. } => Some("COL"),
            _ => Some("DMG"),
        }
    }
}

impl fmt::Display for FitError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooManyInternals { count } => {
                write!(out, "there are {count} internals, and the limit is 21")
            }
            Self::TooManySections { count } => {
                write!(out, "there are {count} sections, and the limit is 28")
            }
            Self::NoSuchSlot { mount, slot } => {
                write!(out, "mount {mount}: slot {slot} is beyond the equipment or the sections")
            }
            Self::NoSuchWeapon { slot, weapon } => {
                write!(out, "slot {slot}: there is no weapon {weapon}")
            }
            Self::WeaponWithoutInternals { weapon } => {
                write!(out, "weapon {weapon}: it has no internals")
            }
            Self::NegativeWeight { section } => {
                write!(out, "section {section}: a weight is negative")
            }
            Self::WeightsTooLarge { section } => {
                write!(out, "section {section}: its weights sum past 32767")
            }
            Self::NoSuchInternal { section, internal } => {
                write!(out, "section {section}: there is no internal {internal}")
            }
            Self::NoSuchParent { section, parent } => {
                write!(out, "section {section}: its parent {parent} does not exist")
            }
            Self::NoSuchCell { section } => {
                write!(out, "section {section}: the model lacks its cell")
            }
            Self::SectionWithoutCapacity { section } => {
                write!(out, "section {section}: its total capacity is zero")
            }
            Self::InternalWithoutCapacity { internal } => {
                write!(
                    out,
                    "internal {internal}: the engine, the pilot and each leg need a capacity other than zero"
                )
            }
            Self::NoSuchSection { list, section } => {
                write!(out, "sphere list {list}: there is no section {section}")
            }
            Self::NoCollisionList { section } => {
                write!(out, "section {section}: it is present but has no sphere list")
            }
            Self::PartNotPosed { part } => write!(out, "the pose lacks part {part}"),
        }
    }
}

impl core::error::Error for FitError {}
