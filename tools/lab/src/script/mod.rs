//! A game's own scripts, read by their declared format: decoded, listed, checked and assembled.

mod decoder;
mod flow;
mod map;
mod number;
mod record;
mod spelling;

pub use camwheel_compiler::script_format::{Format, Op, Target};
pub use decoder::{Decoder, Instruction, Undecodable};
pub use map::Map;
pub use record::Reference;
