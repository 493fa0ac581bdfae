//! Writers of Earthsiege's file formats, from plain data. Bytes that combat does not read are zero.
//!
//! A writer refuses only what its format cannot hold. The readers in [`camwheel_runtime::earthsiege::files`] and the
//! fitting of a chassis judge the rest.
//!
//! A record that is only numbers has the reader's own type. The others have a type here, since a reader's borrows its
//! lists from the file, and since an author may leave figures out.

mod archive;
mod chassis;
mod roster;
mod shape;
mod tables;
mod writer;

pub use archive::{archive, chassis_names};
pub use camwheel_runtime::earthsiege::files::{Condition, Projectile};
pub use chassis::{
    ChassisFiles, CollisionGroup, Mount, Profile, Section, SphereList, collision, damage, mounts,
    profile,
};
pub use roster::{RosterHerc, roster};
pub use shape::{Sequence, Shape, ShapePart, shape};
pub use tables::{Bullet, DebrisGroup, Rocket, Weapon, bullets, debris, rockets, weapons};
pub use writer::WriteError;
