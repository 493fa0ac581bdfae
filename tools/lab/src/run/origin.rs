//! Where a snapshot came from, which it does not say.

use super::{Ending, Incident, Plan, Run, Storage};
use crate::{error::Result, program::Legend};

/// The latest frame at which a snapshot is checked for being of a failed run, since that plays up to it.
const LATEST_DOUBTED_FRAME: u32 = 100_000;

/// What a plan has to do with a state.
#[derive(Debug)]
pub enum Origin {
    /// Playing the plan leads to it.
    Plan,
    /// Playing the plan fails, and leaves it half done.
    Failure(Box<Incident>),
    /// Another seed or other inputs led to it.
    Elsewhere,
}

impl Origin {
    /// Plays a plan from the beginning, to the frame that `restored` is at.
    pub fn of(restored: &Run<'_>, plan: &Plan) -> Result<Self> {
        let plan = Plan { frames: restored.world().frame(), ..plan.clone() };
        let mut storage = Storage::default();
        let mut run = Run::new(&plan, &mut storage)?;
        let ending = run.finish();
        run.check_limit()?;
        Ok(match ending {
            _ if run.hash() != restored.hash() => Self::Elsewhere,
            Ending::Failed(failure) => {
                let legend = Legend::of(restored.program())?;
                Self::Failure(Box::new(Incident::in_world(failure, run.world(), &legend)))
            }
            _ => Self::Plan,
        })
    }

    /// Whether to ask if a restored state is of a failed run. Only the release that made version 1 images wrote
    /// such snapshots, and a snapshot belongs to one image.
    pub fn is_in_doubt(restored: &Run<'_>) -> bool {
        restored.program().shape().version == 1 && restored.world().frame() <= LATEST_DOUBTED_FRAME
    }
}
