//! The grid of square cells, each listing the lines near it.

use super::layout::{NONE, signed, word};
use super::{LineId, MapError};
use crate::Fixed;
use crate::ssa::math::units;

type Word = [u8; 2];

/// Origin x, origin y, width and height come before the cells.
const HEADER_WORDS: usize = 4;
/// The check remembers one answer for this many words.
const BLOCK_WORDS: usize = 64;

/// A map's grid. Columns run from the least x and rows from the least y.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Grid<'a> {
    /// The least x of column 0.
    pub origin_x: i16,
    /// The least y of row 0.
    pub origin_y: i16,
    /// How many columns there are.
    pub width: u16,
    /// How many rows there are.
    pub height: u16,
    words: &'a [Word],
}

impl<'a> Grid<'a> {
    /// A cell's side is 1 shifted by this, in whole units.
    pub const CELL_SHIFT: u32 = 7;

    pub(super) fn new(section: &'a [u8], line_count: usize) -> Result<Self, MapError> {
        let [origin_x, origin_y, width, height] = [0, 2, 4, 6].map(|at| signed(section, at));
        if width <= 0 || height <= 0 {
            return Err(MapError::GridSize { width, height });
        }
        let (width, height) = (width.cast_unsigned(), height.cast_unsigned());
        let grid = Self { origin_x, origin_y, width, height, words: section.as_chunks().0 };
        grid.check_lists(line_count).map(|()| grid)
    }

    /// The origin in 16.16.
    #[inline]
    pub const fn origin(&self) -> (Fixed, Fixed) {
        (units(self.origin_x), units(self.origin_y))
    }

    /// The column that holds an x. It may be outside the grid.
    #[inline]
    pub const fn column(&self, x: Fixed) -> i32 {
        cell_along(x, self.origin_x)
    }

    /// The row that holds a y. It may be outside the grid.
    #[inline]
    pub const fn row(&self, y: Fixed) -> i32 {
        cell_along(y, self.origin_y)
    }

    /// A cell's number, counted row by row, or `None` outside the grid.
    #[inline]
    pub fn cell(&self, column: i32, row: i32) -> Option<u16> {
        let column = u16::try_from(column).ok().filter(|&column| column < self.width)?;
        let row = u16::try_from(row).ok().filter(|&row| row < self.height)?;
        row.checked_mul(self.width)?.checked_add(column)
    }

    /// A cell's lines, in their stored order. A cell outside the grid has none.
    #[inline(always)]
    pub fn lines_in(
        &self,
        column: i32,
        row: i32,
    ) -> impl Iterator<Item = LineId> + Clone + use<'a> {
        let entry = self
            .cell(column, row)
            .and_then(|cell| self.words.get(HEADER_WORDS + usize::from(cell)));
        let list = entry.and_then(|entry| self.words.get(first_word(entry)..)).unwrap_or_default();
        values(list).take_while(|&line| line != NONE).map(LineId)
    }

    /// Every list must reach a terminator before any other word that is not a line.
    ///
    /// Lists may overlap, so walking each would take quadratic time. Instead each block of words notes the first such
    /// word from its start on, and a list is walked only to the end of its block.
    fn check_lists(&self, line_count: usize) -> Result<(), MapError> {
        let cells = usize::from(self.width) * usize::from(self.height);
        let table = self.words.get(HEADER_WORDS..HEADER_WORDS + cells);
        let table = table.ok_or(MapError::GridCellsOutside)?;
        let stop_in = |words: &[Word]| values(words).find(|&line| usize::from(line) >= line_count);

        let mut ends_well = [false; (1 << u16::BITS) / BLOCK_WORDS];
        let mut later = false;
        for (answer, block) in ends_well.iter_mut().zip(self.words.chunks(BLOCK_WORDS)).rev() {
            later = stop_in(block).map_or(later, |stop| stop == NONE);
            *answer = later;
        }
        for (cell, first) in table.iter().map(first_word).enumerate() {
            let list = self.words.get(first..).unwrap_or_default();
            let in_block = list.get(..BLOCK_WORDS - first % BLOCK_WORDS).unwrap_or(list);
            let next_block = ends_well.get(first / BLOCK_WORDS + 1);
            if !stop_in(in_block).map_or(next_block == Some(&true), |stop| stop == NONE) {
                let unended = MapError::GridListUnended { cell };
                return Err(stop_in(list).map_or(unended, |line| MapError::GridLine { cell, line }));
            }
        }
        Ok(())
    }
}

#[inline]
const fn cell_along(coordinate: Fixed, origin: i16) -> i32 {
    coordinate.wrapping_sub(units(origin)).to_bits() >> (Fixed::FRAC_NBITS + Grid::CELL_SHIFT)
}

/// Where a cell's lines begin: a list starts with one word that is skipped.
#[inline]
fn first_word(entry: &Word) -> usize {
    usize::from(word(entry, 0)) + 1
}

#[inline]
fn values(words: &[Word]) -> impl Iterator<Item = u16> + Clone {
    words.iter().map(|bytes| u16::from_le_bytes(*bytes))
}
