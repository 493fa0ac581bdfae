//! What the game keeps beside the world.

use super::Stage;
use crate::ssa::map::Heights;
use crate::ssa::movers::{MoverError, Movers, Switches};
use crate::ssa::space::Cells;
use camwheel_vm::level_script::Machine;

/// Everything about a level that changes and is not in an entity or a global. It holds no pointers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// The sectors' floors and ceilings.
    pub heights: Heights,
    /// Which bodies are linked where.
    pub cells: Cells,
    /// The doors and lifts.
    pub movers: Movers,
    /// The switches.
    pub switches: Switches,
    /// The level scripts' threads and groups.
    pub scripts: Machine,
}

impl State {
    /// As a level begins.
    pub(super) fn of(stage: &Stage<'_>) -> Result<Self, MoverError> {
        let (mut heights, mut movers, mut switches) =
            (Heights::new(), Movers::new(), Switches::new());
        heights.load(&stage.map);
        movers.load(stage.movers, &mut heights)?;
        switches.load(&stage.map, stage.switch_on_textures)?;
        Ok(Self { heights, cells: Cells::new(), movers, switches, scripts: Machine::new() })
    }

    pub(super) fn encode(&self, write: &mut impl FnMut(i32)) {
        self.heights.encode(write);
        self.cells.encode(write);
        self.movers.encode(write);
        self.switches.encode(write);
        self.scripts.encode(|word| write(word.cast_signed()));
    }
}
