//! Reading inputs within a limit, and writing outputs whole or not at all.

mod destination;
mod input;
mod interrupts;
mod kind;
mod output;
mod pipe;
mod saved;
mod temporary;
mod watch;

pub use camwheel_compiler::text::decoded;
pub use input::{has_extension, peek, read, read_decoded, read_text, text, too_large, unreadable};
pub use interrupts::{defer_interrupt, is_interrupted};
pub use kind::Kind;
pub use output::{OutputFile, unwritable};
pub use pipe::UntilClosed;
pub use saved::SavedText;
pub use temporary::abandon_unfinished;
pub use watch::whenever_saved;
