//! The kit of a game that needs none of its own.

use std::marker::PhantomData;

use camwheel_runtime::Game;

use super::{AnyKit, Kit, Profile, Setting};
use crate::error::Result;

/// Plays a program that has no intrinsics.
pub(crate) const NO_GAME: &dyn AnyKit =
    &Plain::<()>::new(Profile::new("none").with_resumable(true));

/// The kit of a game that is made by `Default`, and has no data, scenery or tables.
#[derive(Debug)]
pub struct Plain<G>(Profile, PhantomData<fn() -> G>);

impl<G> Plain<G> {
    /// For a `static`.
    pub const fn new(profile: Profile) -> Self {
        Self(profile, PhantomData)
    }
}

impl<G: Game + Default + 'static> Kit for Plain<G> {
    type Game<'a> = G;

    fn profile(&self) -> &Profile {
        &self.0
    }

    fn game(&self, _: Setting<'_>) -> Result<G> {
        Ok(G::default())
    }
}
