//! A map's vertices and lines, however they were written, once they are known to make sense.

use std::collections::BTreeMap;

use camwheel_runtime::ssa::map::{Map, layout::Section};

use super::{Result, check_count, features, geometry::Segment, outlines};
use crate::ssa::map_source::{AuthoredMap, Line, Point};

pub(super) struct Plan {
    pub vertices: Vec<Point>,
    pub lines: Vec<Line>,
}

impl Plan {
    pub fn new(source: &AuthoredMap) -> Result<Self> {
        check_count(Section::Sectors, source.sectors.len(), Map::MAX_SECTORS)?;
        let has_outlines = source
            .sectors
            .iter()
            .any(|sector| sector.outline.is_some() || !sector.holes.is_empty());
        let mut plan = match (has_outlines, source.lines.is_empty()) {
            (true, true) if source.vertices.is_empty() => outlines::plan(source)?,
            (true, _) => {
                refuse!("the map has both outlines and `vertices` or `lines`: use one form")
            }
            (false, true) => refuse!("the map has no lines, and no sector has an `outline`"),
            (false, false) => {
                Self { vertices: source.vertices.clone(), lines: source.lines.clone() }
            }
        };
        check_count(Section::Lines, plan.lines.len(), Map::MAX_LINES)?;
        plan.check_lines(source.sectors.len())?;
        features::mark_lines(source, &mut plan)?;
        Ok(plan)
    }

    /// Where each line runs.
    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        self.lines.iter().map(|line| self.segment(line))
    }

    fn segment(&self, line: &Line) -> Segment {
        Segment {
            from: self.vertices[usize::from(line.v1)],
            to: self.vertices[usize::from(line.v2)],
        }
    }

    fn check_lines(&self, sector_count: usize) -> Result {
        let vertex_count = self.vertices.len();
        for (number, line) in self.lines.iter().enumerate() {
            let vertex = line.v1.max(line.v2);
            if usize::from(vertex) >= vertex_count {
                refuse!(
                    "line {number} names vertex {vertex}, and the map has only {vertex_count}, counted from 0"
                );
            }
            let sector = line.front.max(line.back.unwrap_or(0));
            if usize::from(sector) >= sector_count {
                refuse!(
                    "line {number} names sector {sector}, and the map has only {sector_count}, counted from 0"
                );
            }
            let segment = self.segment(line);
            if segment.from == segment.to {
                refuse!("line {number} has no length: both its ends are at {:?}", segment.from);
            }
            if segment.delta().into_iter().any(|delta| i16::try_from(delta).is_err()) {
                refuse!("the line {segment} is too long: the limit is {} units each way", i16::MAX);
            }
        }
        Ok(())
    }

    /// Each sector must be closed, with its inside to the right of its edges.
    pub fn check_sectors(&self, sector_count: usize) -> Result {
        let mut departures: BTreeMap<(u16, Point), i32> = BTreeMap::new();
        let mut areas = vec![0; sector_count];
        for (line, segment) in self.lines.iter().zip(self.segments()) {
            let back = line.back.map(|back| (back, segment.reversed()));
            for (sector, edge) in [(line.front, segment)].into_iter().chain(back) {
                *departures.entry((sector, edge.from)).or_default() += 1;
                *departures.entry((sector, edge.to)).or_default() -= 1;
                areas[usize::from(sector)] += edge.area();
            }
        }
        if let Some(((sector, point), _)) = departures.iter().find(|&(_, &surplus)| surplus < 0) {
            refuse!(
                "sector {sector} is not closed: an edge arrives at {point:?} and none goes on from there"
            );
        }
        if let Some(sector) = areas.iter().position(|&area| area < 0) {
            refuse!(
                "sector {sector} is inside out: its lines must run clockwise, with `front` on their right"
            );
        }
        Ok(())
    }
}
