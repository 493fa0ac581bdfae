//! Gives an authored map its lines, tree and grid. The rules are ours: how the original's tools did it is unknown.

/// Returns a [`BuildError`] with this message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::ssa::builder::BuildError(format!($($message)*)))
    };
}

mod features;
mod geometry;
mod grid;
mod outlines;
mod plan;
mod tree;
mod writer;

use std::{error::Error, fmt};

use camwheel_runtime::ssa::{
    map::{Heights, Map, layout::Section},
    movers::{Mover, Movers, Switches},
};

use super::map_source::{AuthoredMap, Grid, Node};
use plan::Plan;

type Result<T = ()> = std::result::Result<T, BuildError>;

/// What the runtime loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltMap {
    /// The map in the cartridge's decoded layout, which [`Map::new`] accepts.
    pub decoded: Vec<u8>,
    /// Its doors and lifts, in the cartridge's records.
    pub movers: Vec<[u8; Mover::SIZE]>,
}

/// What is wrong with an authored map, in words for its author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuildError(String);

impl BuildError {
    fn from_cause(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }
}

impl fmt::Display for BuildError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Error for BuildError {}

/// What is worked out from the lines.
struct Derived {
    angles: Vec<u16>,
    nodes: Vec<Node>,
    leaves: Vec<u16>,
    grid: Grid,
}

/// Builds a map. Any angles, tree and grid that it came with are ignored.
pub fn build(source: &AuthoredMap) -> Result<BuiltMap> {
    let plan = Plan::new(source)?;
    // The game's own maps have slips, which it plays without harm.
    if source.level_index.is_none() {
        plan.check_sectors(source.sectors.len())?;
    }
    let derived = Derived {
        angles: plan.segments().map(geometry::Segment::angle).collect(),
        grid: grid::build(&plan)?,
        nodes: tree::build(&plan)?,
        leaves: (0..source.sectors.len() as u16).collect(),
    };
    finish(source, &plan, &derived)
}

/// Builds a map with the angles, tree and grid that it came with. One that lacks them is [built](build) as usual.
pub fn build_as_stored(source: &AuthoredMap) -> Result<BuiltMap> {
    let (Some(nodes), Some(leaves), Some(grid)) = (&source.nodes, &source.leaves, &source.grid)
    else {
        return build(source);
    };
    if grid.cells.len() != usize::from(grid.width) * usize::from(grid.height) {
        refuse!(
            "the grid is {} by {}, and has {} cells",
            grid.width,
            grid.height,
            grid.cells.len()
        );
    }
    let plan = Plan::new(source)?;
    let lines = plan.lines.iter().zip(plan.segments());
    let angles = lines.map(|(line, segment)| line.angle.unwrap_or(segment.angle())).collect();
    let derived =
        Derived { angles, nodes: nodes.clone(), leaves: leaves.clone(), grid: grid.clone() };
    finish(source, &plan, &derived)
}

/// Writes the bytes, and loads them once so that what is built always loads.
fn finish(source: &AuthoredMap, plan: &Plan, derived: &Derived) -> Result<BuiltMap> {
    let decoded = writer::write(source, plan, derived)?;
    let movers = features::movers(source)?;
    let map = Map::new(&decoded).map_err(BuildError::from_cause)?;
    let mut heights = Heights::new();
    heights.load(&map);
    Movers::new().load(&movers, &mut heights).map_err(BuildError::from_cause)?;
    Switches::new().load(&map, Switches::AUTHORED_ON).map_err(BuildError::from_cause)?;
    Ok(BuiltMap { decoded, movers })
}

fn check_count(section: Section, count: usize, limit: usize) -> Result {
    if count > limit {
        refuse!("the map has {count} {section}, and the limit is {limit}");
    }
    Ok(())
}
