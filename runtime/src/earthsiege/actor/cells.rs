//! How each piece of the model is drawn.

use crate::earthsiege::CellId;

const CELLS_PER_WORD: usize = 16;
const MASK: u32 = 3;

/// The state of every cell, in two bits each. Sections can share a cell, and the last to change sets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub(super) [u32; CellId::COUNT / CELLS_PER_WORD]);

impl Cells {
    /// The armour holds.
    pub const INTACT: u8 = 0;
    /// The armour is gone.
    pub const DAMAGED: u8 = 1;
    /// The section is gone.
    pub const DETACHED: u8 = 2;

    /// The state of a cell.
    pub fn get(&self, cell: CellId) -> u8 {
        self.0
            .get(cell.index() / CELLS_PER_WORD)
            .map_or(0, |word| (word >> shift(cell) & MASK) as u8)
    }

    pub(crate) fn set(&mut self, cell: CellId, state: u8) {
        if let Some(word) = self.0.get_mut(cell.index() / CELLS_PER_WORD) {
            *word = *word & !(MASK << shift(cell)) | u32::from(state) << shift(cell);
        }
    }
}

fn shift(cell: CellId) -> usize {
    cell.index() % CELLS_PER_WORD * 2
}
