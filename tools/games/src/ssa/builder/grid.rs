//! Builds the grid: each cell lists every line that touches its closed square.

use std::ops::RangeInclusive;

use camwheel_runtime::ssa::map;

use super::{
    Result,
    geometry::{Segment, Wide},
    plan::Plan,
};
use crate::ssa::map_source::Grid;

const CELL: i64 = 1 << map::Grid::CELL_SHIFT;
/// How far the origin lies below the least vertex.
const MARGIN: i16 = 8;

/// The columns or the rows.
#[derive(Clone, Copy)]
struct Axis {
    origin: i16,
    cells: u16,
}

impl Axis {
    fn new(name: &str, coordinates: impl Iterator<Item = i16> + Clone) -> Result<Self> {
        let (least, greatest) =
            (coordinates.clone().min().unwrap_or(0), coordinates.max().unwrap_or(0));
        let Some(origin) = least.checked_sub(MARGIN) else {
            refuse!("the map reaches {name} = {least}, and the limit is {}", i16::MIN + MARGIN);
        };
        // Positions are measured from the origin in 16.16, where more would wrap.
        let Some(span) = greatest.checked_sub(origin) else {
            refuse!(
                "the map spans {} units along {name}, and the limit is {}",
                greatest.abs_diff(least),
                i16::MAX - MARGIN
            );
        };
        Ok(Self { origin, cells: (span.cast_unsigned() >> map::Grid::CELL_SHIFT) + 1 })
    }

    /// The cells whose closed span meets the one between two coordinates.
    fn touched(self, one: i16, other: i16) -> RangeInclusive<i64> {
        let offset = |coordinate: i16| i64::from(coordinate - self.origin);
        (offset(one.min(other)) - 1) / CELL..=offset(one.max(other)) / CELL
    }

    fn start_of(self, cell: i64) -> i64 {
        i64::from(self.origin) + cell * CELL
    }
}

pub(super) fn build(plan: &Plan) -> Result<Grid> {
    let columns = Axis::new("x", plan.vertices.iter().map(|&[x, _]| x))?;
    let rows = Axis::new("y", plan.vertices.iter().map(|&[_, y]| y))?;
    let mut cells = vec![Vec::new(); usize::from(columns.cells) * usize::from(rows.cells)];
    for (line, segment) in (0..).zip(plan.segments()) {
        let ([from_x, from_y], [to_x, to_y]) = (segment.from, segment.to);
        for row in rows.touched(from_y, to_y) {
            for column in columns.touched(from_x, to_x) {
                if meets_square(segment, [columns.start_of(column), rows.start_of(row)]) {
                    cells[(row * i64::from(columns.cells) + column) as usize].push(line);
                }
            }
        }
    }
    let (origin_x, origin_y) = (columns.origin, rows.origin);
    Ok(Grid { origin_x, origin_y, width: columns.cells, height: rows.cells, cells })
}

/// Whether the segment's line, extended, touches the cell with this least corner.
fn meets_square(segment: Segment, [x, y]: Wide) -> bool {
    let [dx, dy] = segment.delta();
    2 * segment.rightward([x + CELL / 2, y + CELL / 2]).abs() <= CELL * (dx.abs() + dy.abs())
}
