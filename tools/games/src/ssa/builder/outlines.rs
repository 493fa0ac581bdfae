//! Derives lines from the sectors' outlines.

use std::collections::{BTreeSet, HashMap, hash_map::Entry};

use camwheel_runtime::ssa::map::Map;

use super::{Result, geometry::Segment, plan::Plan};
use crate::ssa::map_source::{AuthoredMap, Line, Point, Sector};

/// A line is an edge of at most two sectors.
const MAX_EDGES: usize = 2 * Map::MAX_LINES;
/// An outline is a sector's first ring, and its holes are the others.
const OUTLINE: usize = 0;

/// A stretch of a ring, with its sector on its right.
#[derive(Clone, Copy)]
struct Edge {
    segment: Segment,
    sector: u16,
    ring: usize,
}

pub(super) fn plan(source: &AuthoredMap) -> Result<Plan> {
    let mut edges = Vec::new();
    for (number, sector) in (0..).zip(&source.sectors) {
        add_sector(number, sector, &mut edges)?;
    }
    let corners = edges.iter().map(|edge| edge.segment.from);
    let switch_ends = source.switches.iter().flat_map(|switch| [switch.from, switch.to]);
    let edges = split(&edges, &corners.chain(switch_ends).collect())?;
    let owners = owners(&edges)?;
    check_crossings(&edges)?;
    check_nesting(&edges, &owners, source.sectors.len())?;

    let mut plan = Plan { vertices: Vec::new(), lines: Vec::new() };
    let mut numbers = HashMap::new();
    let mut vertex = |point: Point| {
        *numbers.entry(point).or_insert_with(|| {
            plan.vertices.push(point);
            plan.vertices.len() as u16 - 1
        })
    };
    // A shared edge faces away from a door, as the original's do, and otherwise into the earlier sector.
    let rank = |sector: u16| (source.sectors[usize::from(sector)].door.is_some(), sector);
    for &Edge { segment, sector: front, .. } in &edges {
        let back = owners.get(&segment.reversed()).copied();
        if back.is_none_or(|back| rank(front) < rank(back)) {
            let (v1, v2) = (vertex(segment.from), vertex(segment.to));
            plan.lines.push(Line { v1, v2, front, back, ..Line::default() });
        }
    }
    Ok(plan)
}

fn add_sector(number: u16, sector: &Sector, edges: &mut Vec<Edge>) -> Result {
    let Some(outline) = &sector.outline else {
        refuse!("sector {number} has no `outline`, and in this form every sector needs one");
    };
    if sector.ceiling.is_some_and(|ceiling| ceiling < sector.floor) {
        refuse!("sector {number} has its ceiling below its floor");
    }
    for (ring, points) in [outline].into_iter().chain(&sector.holes).enumerate() {
        let name = if ring == OUTLINE { "the outline" } else { "a hole" };
        // The first point may be repeated at the end.
        let points = match points.as_slice() {
            [first, .., last] if first == last => &points[..points.len() - 1],
            points => points,
        };
        check_edge_count(edges.len() + points.len())?;
        let next_points = points.iter().cycle().skip(1);
        let segments = points.iter().zip(next_points).map(|(&from, &to)| Segment { from, to });
        let area: i64 = segments.clone().map(Segment::area).sum();
        if area == 0 {
            refuse!(
                "{name} of sector {number} encloses nothing: give at least three points, in order around it"
            );
        }
        let is_backward = (area > 0) != (ring == OUTLINE);
        for segment in segments {
            if segment.from == segment.to {
                refuse!(
                    "{name} of sector {number} has an edge of no length, at {:?}",
                    segment.from
                );
            }
            let segment = if is_backward { segment.reversed() } else { segment };
            edges.push(Edge { segment, sector: number, ring });
        }
    }
    Ok(())
}

fn check_edge_count(count: usize) -> Result {
    if count > MAX_EDGES {
        refuse!("the outlines make too many lines: the limit is {}", Map::MAX_LINES);
    }
    Ok(())
}

/// Cuts each edge at every corner on it, so that neighbours share whole edges.
fn split(edges: &[Edge], corners: &BTreeSet<Point>) -> Result<Vec<Edge>> {
    let mut parts = Vec::new();
    for edge in edges {
        let Segment { from, to } = edge.segment;
        let nearby = corners.range(from.min(to)..from.max(to)).copied();
        let mut points: Vec<Point> =
            nearby.filter(|&point| edge.segment.passes_through(point)).collect();
        if from > to {
            points.reverse();
        }
        let mut start = from;
        for end in points.into_iter().chain([to]) {
            parts.push(Edge { segment: Segment { from: start, to: end }, ..*edge });
            start = end;
        }
        check_edge_count(parts.len())?;
    }
    Ok(parts)
}

/// The sector to the right of each segment, of which there can be only one.
fn owners(edges: &[Edge]) -> Result<HashMap<Segment, u16>> {
    let mut owners = HashMap::new();
    for &Edge { segment, sector, .. } in edges {
        if owners.get(&segment.reversed()) == Some(&sector) {
            refuse!("sector {sector} runs both ways along the edge {segment}");
        }
        match owners.entry(segment) {
            Entry::Vacant(entry) => entry.insert(sector),
            Entry::Occupied(other) => {
                refuse!("sectors {} and {sector} overlap beside the edge {segment}", other.get())
            }
        };
    }
    Ok(owners)
}

fn check_crossings(edges: &[Edge]) -> Result {
    for (position, later) in edges.iter().enumerate() {
        if let Some(earlier) =
            edges[..position].iter().find(|edge| edge.segment.crosses(later.segment))
        {
            refuse!(
                "sector {}'s edge {} crosses sector {}'s edge {}",
                earlier.sector,
                earlier.segment,
                later.sector,
                later.segment
            );
        }
    }
    Ok(())
}

/// No edge may lie inside another sector, and a hole's must lie inside the rest of its own.
fn check_nesting(edges: &[Edge], owners: &HashMap<Segment, u16>, sector_count: usize) -> Result {
    for &Edge { segment, sector, ring } in edges {
        let neighbour = owners.get(&segment.reversed()).copied();
        let mut is_inside = vec![false; sector_count];
        for other in edges {
            if (other.sector, other.ring) != (sector, ring) && Some(other.sector) != neighbour {
                is_inside[usize::from(other.sector)] ^= other.segment.is_east_of_middle(segment);
            }
        }
        if std::mem::take(&mut is_inside[usize::from(sector)]) != (ring != OUTLINE) {
            refuse!("a hole of sector {sector} is not inside it, near the edge {segment}");
        }
        if let Some(outer) = is_inside.iter().position(|&is_inside| is_inside) {
            refuse!(
                "sector {sector}'s edge {segment} is inside sector {outer}: \
                 to put one sector within another, list its outline in the other's `holes`"
            );
        }
    }
    Ok(())
}
