//! Level scripts as text.

mod lines;
mod type_names;

pub use lines::{entry_line, record_line};
pub use type_names::{TypeNames, type_name};
