//! What tools need to know of a program: its names, its values as text and JSON, and its bounds.

mod bounds;
mod legend;
mod named;
mod overflows;
mod path;
mod scalar;
mod script_text;
mod scripts;
mod slots;
mod threads;
mod variable;

pub use bounds::{Bound, Bounds};
pub use legend::{EventType, Legend, NamedPool};
pub(crate) use named::parse_word;
pub use named::{Named, no_member, parse_named};
pub use overflows::Overflow;
pub use path::{Path, Stretch};
pub use scalar::Scalar;
pub use script_text::ScriptLine;
pub(crate) use scripts::written_global;
pub use scripts::{FormatId, ScriptAddress};
pub(crate) use slots::extent;
pub use slots::{ControllerLayout, FieldSize, PoolLayout};
pub use threads::ScriptThread;
pub(crate) use variable::indices_of;
pub use variable::{Value, Variable, part_of};

const WORD_BYTES: usize = size_of::<i32>();
