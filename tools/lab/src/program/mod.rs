//! What tools need to know of a program: its names, its values as text and JSON, and its bounds.

mod bounds;
mod legend;
mod named;
mod overflows;
mod scalar;
mod variable;

pub use bounds::{Bound, Bounds};
pub use legend::{EventType, Legend};
pub use named::{Named, no_member, parse_named};
pub use overflows::Overflow;
pub use scalar::Scalar;
pub use variable::{Value, Variable};
