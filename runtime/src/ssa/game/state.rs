//! What the game keeps beside the world.

use super::Stage;
use super::group_members::GroupMembers;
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
    pub(super) group_members: GroupMembers,
}

impl State {
    /// As a level begins.
    pub(super) fn of(stage: &Stage<'_>) -> Result<Self, MoverError> {
        let (mut heights, mut movers, mut switches) =
            (Heights::new(), Movers::new(), Switches::new());
        heights.load(&stage.map);
        movers.load(stage.movers, &mut heights)?;
        switches.load(&stage.map, stage.switch_on_textures)?;
        Ok(Self {
            heights,
            cells: Cells::new(),
            movers,
            switches,
            scripts: Machine::new(),
            group_members: GroupMembers::default(),
        })
    }

    pub(super) fn encode(&self, write: &mut impl FnMut(i32)) {
        self.heights.encode(write);
        self.cells.encode(write);
        self.movers.encode(write);
        self.switches.encode(write);
        self.scripts.encode(|word| write(word.cast_signed()));
        self.group_members.encode(write);
    }

    /// `None` unless the words are exactly a state of this stage.
    pub(super) fn decode(words: &mut impl Iterator<Item = i32>, stage: &Stage<'_>) -> Option<Self> {
        let state = Self {
            heights: Heights::decode(words)?,
            cells: Cells::decode(words)?,
            movers: Movers::decode(words)?,
            switches: Switches::decode(words)?,
            scripts: Machine::decode(&mut words.map(i32::cast_unsigned)).ok()?,
            group_members: GroupMembers::decode(words)?,
        };
        let fits = state.heights.pairs().len() == stage.map.sector_count()
            && state.movers.flags().len() == stage.movers.len()
            && state.movers.closing().iter().all(|&sector| stage.map.sector(sector).is_some());
        (fits && words.next().is_none()).then_some(state)
    }
}
