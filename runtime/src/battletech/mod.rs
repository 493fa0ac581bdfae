//! *BattleTech 4.10*, as the host of programs that `use battletech;`.
//!
//! Its subsystems are controllers and its data is params, so the host has no state. It keeps the clock, routes damage
//! to zones, and refuses params that the controllers cannot work with. An [`UpdateRecord`] carries a mech to its
//! replicant in another engine.

/// Generated from `interface.ctl`.
pub mod bindings;
mod params;
mod record;
mod zones;

pub use crate::tesla::params::ParamError;
pub use params::check_params;
pub use record::{RecordError, UpdateRecord};

use core::ops::RangeInclusive;

use crate::{Context, Failure, Fault, Fixed, Frame, Game, Interface, IntrinsicId, Observer};
use bindings::Globals;

/// The module `battletech`, which the game's controllers import and from which [`bindings`] is generated.
pub const INTERFACE_TEXT: &str = include_str!("interface.ctl");

/// The shortest and the longest frame in seconds, to which the game clamps `dt`.
pub const DT_RANGE: RangeInclusive<Fixed> = Fixed::lit("0.0009765625")..=Fixed::lit("0.125");
/// The frame's length in seconds if the host has not set `dt`.
pub const USUAL_DT: Fixed = Fixed::lit("0.03125");

/// The game. Starting it with params that [`check_params`] refuses is a fault.
#[derive(Clone, Copy, Debug, Default)]
pub struct BattleTech;

impl Game for BattleTech {
    fn interface(&self) -> Interface<'static> {
        bindings::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        bindings::dispatch(self, intrinsic, context)
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        check_params(frame.world()).map_err(ParamError::fault)?;
        frame.run_start(self)
    }

    fn play(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        let world = frame.world();
        let dt = if world.dt().is_zero() { USUAL_DT } else { world.dt() };
        world.set_dt(dt.clamp(*DT_RANGE.start(), *DT_RANGE.end()));
        frame.run_entities(self)?;
        // Controllers only subtract times, so the clock may wrap.
        world.set_now(world.now().wrapping_add(world.dt()));
        Ok(())
    }
}
