//! What is in the way of a move: first the bodies at its end, then the lines along its sweep.

use super::contact::Contact;
use super::geometry::{Cell, cell_index};
use super::{Contacts, Point, Space};
use crate::ssa::bindings::{Fields, Globals};
use crate::ssa::map::{Line, LineId, SectorId, SlopeClass, Vertex};
use crate::ssa::math::units;
use crate::{Entity, Fixed, Ref, Slot};
use core::ops::Range;

/// How far outside its box a move looks for the centres of bodies.
///
/// Quirk: radii reach 90, so a large body can go unseen however deep the overlap.
const BODY_PADDING: Fixed = Fixed::const_from_int(32);

/// The room that some sectors leave between them, in whole units.
// Aligned, so that a processor that cannot load an unaligned word copies it with no call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub struct Clearance {
    /// The highest floor.
    pub floor: i16,
    /// The lowest ceiling.
    pub ceiling: i16,
    /// The lowest floor.
    pub low_floor: i16,
}

impl Clearance {
    pub(super) fn narrowed(self, other: Self) -> Self {
        Self {
            floor: self.floor.max(other.floor),
            ceiling: self.ceiling.min(other.ceiling),
            low_floor: self.low_floor.min(other.low_floor),
        }
    }

    /// How far the highest floor is above the lowest.
    pub(super) fn step(self) -> i32 {
        i32::from(self.floor) - i32::from(self.low_floor)
    }
}

/// What [`Space::query`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// The body that was in the way, or none.
    pub blocker: Ref,
    /// The line that was in the way.
    pub wall: Option<LineId>,
    /// The sector of the destination.
    pub sector: SectorId,
    /// The room along the sweep, as far as the query got.
    pub clearance: Clearance,
}

impl Query {
    /// Whether nothing was in the way.
    pub fn is_clear(&self) -> bool {
        self.blocker.is_none() && self.wall.is_none()
    }
}

impl Space<'_> {
    /// Looks for what would stop a body on its way to a point, and stores the global `blocker`.
    ///
    /// The pickups that it touches stay touched, whatever the answer.
    #[inline(never)]
    pub fn query(
        &mut self,
        body: Entity<'_>,
        x: Fixed,
        y: Fixed,
        ignoring: Option<Slot>,
        contacts: &mut impl Contacts,
    ) -> Query {
        let to = Point { x, y };
        let sweep = Rectangle::swept(body, to);
        let sector = self.map.sector_at(x, y);
        let mut clearance = self.clearance_of(sector);
        let mut blocker = None;
        for cell in self.cells_under(sweep.widened(BODY_PADDING)) {
            blocker = self.blocker_in(cell, body, to, ignoring, contacts);
            if blocker.is_some() {
                break;
            }
        }
        self.world.set_blocker(blocker.unwrap_or(Ref::NONE));
        let wall = match blocker {
            Some(_) => None,
            None => self.find_in_sweep(sweep, contacts, &mut |line| {
                let Some(opening) = self.opening(line) else { return true };
                clearance = clearance.narrowed(opening.clearance);
                // Quirk: a ceiling that is below the floor passes here.
                clearance.ceiling == clearance.floor
            }),
        };
        Query { blocker: blocker.unwrap_or(Ref::NONE), wall, sector, clearance }
    }

    /// Reports the special lines between a body and a point, through walls and bodies alike.
    pub fn special_lines(&self, body: Entity<'_>, to: Point, contacts: &mut impl Contacts) {
        self.find_in_sweep(Rectangle::swept(body, to), contacts, &mut |_| false);
    }

    fn blocker_in(
        &mut self,
        cell: Cell,
        mover: Entity<'_>,
        to: Point,
        ignoring: Option<Slot>,
        contacts: &mut impl Contacts,
    ) -> Option<Ref> {
        let mut taken = None;
        for other in self.bodies_in(cell) {
            if Some(other.slot()) == ignoring {
                continue;
            }
            match Contact::between(mover, to, other) {
                Contact::Block => return Some(other.id()),
                // Quirk: taking a pickup ends the search of its cell, solid bodies included.
                Contact::Touch if contacts.touch(mover, other) => {
                    taken = Some(other);
                    break;
                }
                Contact::Touch | Contact::Pass => {}
            }
        }
        self.remove(taken?);
        None
    }

    /// The first line across a sweep that `stops` it. The special lines up to that one are reported.
    ///
    /// A line is met again in each cell that lists it. Narrowing twice changes nothing, so only the reports need care.
    #[inline(never)]
    fn find_in_sweep(
        &self,
        sweep: Rectangle,
        contacts: &mut dyn Contacts,
        stops: &mut dyn FnMut(&Line) -> bool,
    ) -> Option<LineId> {
        let mut place = 0;
        for cell in self.cells_under(sweep) {
            for id in self.lines_in(cell) {
                if self.map.ends(id).is_some_and(|ends| sweep.meets_box_of(ends))
                    && let Some(line) = &self.map.line(id)
                    && sweep.lies_across(line)
                {
                    if line.special != 0 && !self.is_listed_before(sweep, id, place) {
                        contacts.special_line(id);
                    }
                    if stops(line) {
                        return Some(id);
                    }
                }
                place += 1;
            }
        }
        None
    }

    /// Whether a line is among the first that a sweep's cells list.
    #[cold]
    #[inline(never)]
    fn is_listed_before(&self, sweep: Rectangle, line: LineId, place: usize) -> bool {
        let listed = self.cells_under(sweep).flat_map(|cell| self.lines_in(cell));
        listed.take(place).any(|earlier| earlier == line)
    }

    fn cells_under(&self, area: Rectangle) -> Block {
        let (low, high) = (self.on_grid(area.low), self.on_grid(area.high));
        let span = |low: Fixed, high: Fixed, count: i32| {
            cell_index(low).max(0)..count.min(cell_index(high) + 1)
        };
        let (columns, rows) = self.grid_size();
        let rows = span(low.y, high.y, rows);
        let columns = if rows.is_empty() { 0..0 } else { span(low.x, high.x, columns) };
        Block { row: rows.start, columns, rows }
    }
}

/// A block of cells, column by column from the left, and upward in each.
struct Block {
    /// Those that are not finished. Empty if there are no rows.
    columns: Range<i32>,
    rows: Range<i32>,
    row: i32,
}

impl Iterator for Block {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.columns.is_empty() {
            return None;
        }
        let cell = Cell { column: self.columns.start as u8, row: self.row as u8 };
        self.row += 1;
        if self.row == self.rows.end {
            (self.columns.start, self.row) = (self.columns.start + 1, self.rows.start);
        }
        Some(cell)
    }
}

#[derive(Clone, Copy)]
struct Rectangle {
    low: Point,
    high: Point,
}

impl Rectangle {
    /// Holds a body's square both where it is and at `to`.
    fn swept(body: Entity<'_>, to: Point) -> Self {
        let from = Point::of(body);
        let low = Point::new(from.x.min(to.x), from.y.min(to.y));
        let high = Point::new(from.x.max(to.x), from.y.max(to.y));
        Self { low, high }.widened(body.radius())
    }

    fn widened(self, margin: Fixed) -> Self {
        let margin = Point::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Whether it overlaps the box around a line's ends.
    #[inline(always)]
    fn meets_box_of(self, (v1, v2): (Vertex, Vertex)) -> bool {
        let Self { low, high } = self;
        high.x > units(v1.x.min(v2.x))
            && low.x < units(v1.x.max(v2.x))
            && high.y > units(v1.y.min(v2.y))
            && low.y < units(v1.y.max(v2.y))
    }

    /// For a line whose box it meets.
    fn lies_across(self, line: &Line) -> bool {
        let Self { low, high } = self;
        let side = |x: Fixed, y: Fixed| line.side_from_start(x, y);
        match line.slope_class {
            SlopeClass::Horizontal | SlopeClass::Vertical => true,
            SlopeClass::Rising => side(low.x, high.y) != side(high.x, low.y),
            // Quirk: a line that rises at less than 45° is classed here, so bodies can sink partly into it.
            SlopeClass::Falling => side(high.x, high.y) != side(low.x, low.y),
        }
    }
}
