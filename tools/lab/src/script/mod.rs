//! A game's own scripts, read by their declared format: decoded, listed, checked and assembled.
//!
//! A [`Decoder`] reads one instruction. A [`Map`] follows scripts from where they begin, a [`Listing`] accounts for every
//! byte and prints the text that [`assemble`] reads, and an [`Analysis`] follows the stacks and finds mistakes.

mod analysis;
mod assembler;
mod decoder;
mod dump;
mod encoder;
mod flow;
mod journal;
mod listing;
mod map;
mod number;
mod record;
mod spelling;
mod syntax;

pub use analysis::{Analysis, Finding, Problem};
pub use assembler::{Assembled, MAX_TEXT_BYTES, Mistake, Section, assemble};
pub use camwheel_compiler::script_format::{Format, Op, Target};
pub use decoder::{Decoder, Instruction, Undecodable};
#[doc(hidden)]
pub use journal::{Deed, Journal, Moment};
pub use listing::Listing;
pub use map::Map;
pub use record::Reference;
