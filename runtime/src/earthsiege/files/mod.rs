//! Views of the game's files. Each is checked once by its `parse`, and then read in place.
//!
//! These check a file's own layout. What must agree between files is checked by [`Chassis::fit`](super::Chassis::fit).

mod archive;
mod body;
mod debris;
mod error;
mod flights;
#[doc(hidden)]
pub mod layout;
mod profile;
mod reader;
mod roster;
mod shape;
mod weapons;

pub use archive::{Archive, Entry};
pub use body::{
    Collision, CollisionGroup, Damage, Dependency, Mount, Mounts, SectionFlags, SectionRecord,
    SphereList,
};
pub use debris::{Debris, DebrisGroup, DebrisPiece};
pub use error::{FileError, Reason};
pub use flights::{Bullets, Flight, Flights, Rockets};
pub use profile::{ChassisNames, Profile};
pub use reader::List;
pub use roster::{Condition, Roster, RosterHerc};
pub use shape::Shape;
pub use weapons::{Projectile, Weapon, Weapons};
