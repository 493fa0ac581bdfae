//! *Metaltech: Earthsiege* (1994): the combat rules of its HERCs. They need no engine.
//!
//! [`files`] reads the game's data in place, and a [`Chassis`] is fitted from it. An [`Actor`] is one HERC's changing
//! state, and a [`Battlefield`] is what all actors share. A [`Victim`] joins them with a [`Pose`] to take hits, rays
//! and blasts, and tells a [`Listener`] of each [`Event`] as it happens.
//!
//! [`Earthsiege`] offers all of that to controllers, as a [`Game`](crate::Game).
//!
//! A number in brackets in a comment, such as (0x9c88), is the address of that routine in the original's code.

mod actor;
mod battlefield;
/// Generated from `interface.ctl`.
pub mod bindings;
mod chassis;
mod combat;
mod credit;
mod effects;
mod events;
pub mod files;
mod firing;
mod game;
mod ids;
pub mod math;
mod pose;
mod random;
mod rest_pose;
mod shields;
mod volumes;

pub use actor::{Accumulation, Actor, Cells, Flags, Power, accumulate};
pub use battlefield::Battlefield;
pub use chassis::{Chassis, Design, FitError, FittedWeapon, Section};
pub use combat::{Consequences, Difficulty, Impact, Reaction, Rules, Shot, Side, Victim};
pub use credit::{Action, Credit};
pub use effects::{Effects, EjectedWeapon, Sight, Smoke};
pub use events::{Event, Listener, Quirk};
pub use firing::Aim;
pub use game::{Earthsiege, Entrant, MAX_HERCS, RATIO_RANGE};
pub use ids::{
    ByInternal, BySection, CellId, EquipmentSlot, InternalId, PartId, SectionId, Sections,
    WeaponClass, WeaponId,
};
pub use pose::{Part, Pose};
pub use random::Random;
pub use rest_pose::{PoseError, RestPose};
pub use shields::{Interception, ShieldHalf, ShieldVolume, Shields};
pub use volumes::{Ray, Selection, Sphere, Volume, select_section};

/// The module `earthsiege`, which the game's controllers import and from which [`bindings`] is generated.
pub const INTERFACE_TEXT: &str = include_str!("interface.ctl");
