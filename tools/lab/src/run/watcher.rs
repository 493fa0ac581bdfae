//! Observers behind `dyn`, so that each tool does not compile an interpreter of its own for every game.

use camwheel_runtime::{Observer, forward_hooks, hooks};

/// Any observer that does not meter. `CLOSELY` is whether it watches instructions.
pub struct Erased<'a, const CLOSELY: bool>(pub &'a mut dyn hooks::AnyObserver);

impl<const CLOSELY: bool> Observer for Erased<'_, CLOSELY> {
    const WATCHES_INSTRUCTIONS: bool = CLOSELY;
    const WATCHES_PROBES: bool = CLOSELY;
    forward_hooks!(Self(observer) => observer);
}
