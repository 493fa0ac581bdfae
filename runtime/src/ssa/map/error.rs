//! Why bytes are not a map.

use core::{error::Error, fmt};

use super::layout::Section;

/// The first guard that a decoded map fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum MapError {
    /// Its `size` in bytes is too small for a header.
    NoHeader { size: usize },
    /// It does not begin with `WOD0`.
    WrongMagic,
    /// The header's `stated` size in bytes is not its `size`.
    WrongSize { stated: usize, size: usize },
    /// A section begins in the header or ends past the data.
    SectionOutside(Section),
    /// Two sections share bytes.
    SectionsOverlap(Section, Section),
    /// The `count` of a `section` is past our `limit`.
    TooMany { section: Section, count: usize, limit: usize },
    /// The list of a `sector` begins in the header or ends past the data.
    SectorListOutside { sector: usize },
    /// The reject table lacks a bit for some pair of sectors.
    RejectTooShort,
    /// The tree has no leaf, so no point has a sector.
    NoLeaves,
    /// A `record` of a `section` names an `index` that the `target` section lacks.
    Missing { section: Section, record: usize, target: Section, index: usize },
    /// A `node` has a `child` node that does not come before it, so a search might never end.
    NodeOrder { node: usize, child: u16 },
    /// The grid's `width` or `height` is not positive.
    GridSize { width: i16, height: i16 },
    /// The grid's table of cells runs past its section.
    GridCellsOutside,
    /// The list of a `cell` has no terminator within the grid's section.
    GridListUnended { cell: usize },
    /// A `cell` lists a `line` that the map lacks.
    GridLine { cell: usize, line: u16 },
}

impl fmt::Display for MapError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoHeader { size } => write!(out, "{size} bytes are too short for a map's header"),
            Self::WrongMagic => write!(out, "not a map: it does not begin with \"WOD0\""),
            Self::WrongSize { stated, size } => {
                write!(out, "the header states {stated} bytes, and the map has {size}")
            }
            Self::SectionOutside(section) => {
                write!(out, "the {section} do not lie between the header and the map's end")
            }
            Self::SectionsOverlap(first, second) => write!(out, "the {first} overlap the {second}"),
            Self::TooMany { section, count, limit } => {
                write!(out, "the map has {count} {section}, and the limit is {limit}")
            }
            Self::SectorListOutside { sector } => {
                write!(
                    out,
                    "sector {sector}'s list does not lie between the header and the map's end"
                )
            }
            Self::RejectTooShort => {
                write!(out, "the reject table lacks a bit for each pair of sectors")
            }
            Self::NoLeaves => write!(out, "the tree has no leaves"),
            Self::Missing { section, record, target, index } => write!(
                out,
                "entry {record} of the {section} names entry {index} of the {target}, which does not exist"
            ),
            Self::NodeOrder { node, child } => {
                write!(
                    out,
                    "node {node} has node {child} as a child, which does not come before it"
                )
            }
            Self::GridSize { width, height } => {
                write!(out, "the grid is {width} by {height} cells, and both must be positive")
            }
            Self::GridCellsOutside => write!(out, "the grid's cells run past its section"),
            Self::GridListUnended { cell } => {
                write!(out, "the list of grid cell {cell} does not end within the grid's section")
            }
            Self::GridLine { cell, line } => {
                write!(out, "grid cell {cell} lists line {line}, which does not exist")
            }
        }
    }
}

impl Error for MapError {}
